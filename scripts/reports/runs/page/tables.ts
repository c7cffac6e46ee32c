import { compact, whole } from '../../numbers.js';
import { formatWinRate, type RunSummary } from '../data.js';
import { type Cell, element, table } from '../../page/element.js';
import { colourOf, duration } from '../../page/look.js';

const keysOf = (records: readonly object[]): string[] => [...new Set(records.flatMap(Object.keys))];

export const opponentsOf = (runs: readonly RunSummary[]): string[] => keysOf(runs.map((run) => run.winRates));

/** The settings that some runs have other values of, and those that all have alike. */
function splitSettings(runs: readonly RunSummary[]): { differing: string[]; shared: [string, string][] } {
  const all = runs.map((run) => run.settings).filter((settings) => Object.keys(settings).length > 0);
  const valuesOf = (key: string): string[] => [...new Set(all.map((settings) => settings[key]))];
  const keys = keysOf(all);
  return {
    differing: keys.filter((key) => valuesOf(key).length > 1),
    shared: keys.filter((key) => valuesOf(key).length === 1).map((key) => [key, valuesOf(key)[0]]),
  };
}

function winRateCell({ finalWinRates, seeds }: RunSummary, bot: string): Cell {
  if (!Object.hasOwn(finalWinRates, bot)) return '-';
  const winRate = finalWinRates[bot];
  const basis = seeds === undefined ? ` of ${whole(winRate.games)}` : ` across ${seeds} seeds`;
  return element('span', {}, formatWinRate(winRate), element('small', {}, basis));
}

/** The legend too: each run has its colour, and a box that shows or hides it. */
export function runsTable(
  runs: readonly RunSummary[],
  show: (run: number, shown: boolean) => void,
): HTMLElement {
  const bots = opponentsOf(runs);
  const { differing } = splitSettings(runs);
  const rows = runs.map((run, index) => {
    const box = element('input', {
      type: 'checkbox',
      checked: true,
      onchange: () => show(index, box.checked),
    });
    box.style.accentColor = colourOf(index);
    return [
      element('label', {}, box, run.name),
      ...bots.map((bot) => winRateCell(run, bot)),
      compact(run.steps),
      duration(run.seconds),
      run.seconds > 0 ? compact(run.steps / run.seconds) : '-',
      ...differing.map((key) => element('span', { className: 'setting' }, run.settings[key] ?? '-')),
    ];
  });
  const head = [
    'Run',
    ...bots.map((bot) => `Against ${bot} (95% interval)`),
    'Steps',
    'Time',
    'Steps/s',
    ...differing,
  ];
  return table(head, rows);
}

export function settingsSection(runs: readonly RunSummary[]): HTMLElement[] {
  const entries = splitSettings(runs).shared.map(([key, value]) =>
    element('div', {}, element('dt', {}, key), element('dd', {}, value)),
  );
  if (entries.length === 0) return [];
  return [
    element('h2', {}, runs.length === 1 ? 'Settings' : 'Settings in common'),
    element('dl', {}, ...entries),
  ];
}
