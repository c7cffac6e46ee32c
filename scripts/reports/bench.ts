import type { BenchResult, CaseResult } from '../../benchmarks/bench.js';
import type { Comparison } from '../../benchmarks/compare.js';
import { oneLine } from '../../env/core/text/paint.js';
import { formatTable } from '../cli/table.js';
import { compact, threeDigits } from './numbers.js';

interface Row extends CaseResult {
  readonly comparison?: Comparison;
}

export interface BenchReport extends BenchResult {
  readonly version: string;
  /** The game flags of this run, and of the one that it is compared with. */
  readonly settings: string;
  readonly savedSettings?: string;
  readonly cases: readonly Row[];
}

function duration(seconds: number): string {
  if (seconds < 1e-6) return `${threeDigits(seconds * 1e9)} ns`;
  return seconds < 1e-3 ? `${threeDigits(seconds * 1e6)} µs` : `${threeDigits(seconds * 1e3)} ms`;
}

function change(comparison: Comparison | undefined): string {
  if (comparison === undefined) return '';
  const { ratio, withinNoise } = comparison;
  return `${ratio.toFixed(2)}x ${withinNoise ? '  same' : ratio > 1 ? 'faster' : 'slower'}`;
}

const COLUMNS: Readonly<Record<string, (row: Row) => string>> = {
  Case: (row) => row.name,
  Rate: (row) => `${compact(row.perSecond)} ${row.unit}s/s`,
  Each: (row) => duration(1 / row.perSecond),
  Yardsticks: (row) => (row.unit === 'step' ? row.yardsticks.toFixed(3) : ''),
  Spread: (row) => `±${Math.round(100 * row.spread)}%`,
  GCs: (row) => String(row.collections),
  Memory: (row) => `${(row.heldBytes / 1e6).toFixed(1)} MB`,
  'To one worker': (row) => (row.speedUp === undefined ? '' : `${row.speedUp.toFixed(2)}x`),
  'To saved': (row) => change(row.comparison),
};

export function formatBench({
  version,
  machine,
  yardstick,
  settings,
  savedSettings,
  cases,
  skipped,
}: BenchReport): string {
  const columns = Object.entries(COLUMNS).filter(([, cell]) => cases.some((row) => cell(row) !== ''));
  const lines = [
    `kards-gym ${version} on ${machine.cpu}, ${machine.cores} cores, Node ${machine.node}. A yardstick is ${compact(yardstick)}/s.`,
    `Games: ${settings}`,
  ];
  if (savedSettings !== undefined && savedSettings !== settings) {
    lines.push(`The saved result is of other games: ${savedSettings}`);
  }
  lines.push(...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`));
  const table = formatTable(
    columns.map(([head]) => head),
    cases.map((row) => columns.map(([, cell]) => cell(row))),
  );
  return `${lines.map(oneLine).join('\n')}\n\n${table}`;
}
