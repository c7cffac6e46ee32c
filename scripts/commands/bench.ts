import type { Command } from 'commander';
import { workerCount } from '../../runtime/workers/pool.js';
import type { BenchSetup } from '../../benchmarks/case.js';
import { GAME_NAMES } from '../../env/game-names.js';
import manifest from '../../package.json' with { type: 'json' };
import { jsonOption, positiveNumber, workersOption } from '../cli/flags.js';
import { addGameFlags, formatGameFlags, type GameFlags, readGameOptions } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';

interface BenchFlags extends GameFlags {
  all?: boolean;
  list?: boolean;
  seconds?: number;
  compare?: string;
  workers?: number;
  json?: boolean;
}

const SECONDS_FOR_A_FEW = 2;
const SECONDS_FOR_ALL = 0.5;
const DEFAULT_FLAGS: GameFlags = { decks: ['starters'], floor: 7 };

export function addBenchCommand(program: Command): void {
  const command = program
    .command('bench')
    .summary('measure speed')
    .description('Measure steps per second in both games, by default on the starter decks and on floor 7.')
    .argument('[filters...]', 'run the cases with one of these in their names, such as boss or clone')
    .option('--all', 'run every case, not just the headline ones')
    .option('--list', "print the cases' names and run nothing")
    .option(
      '--seconds <seconds>',
      `time for each case (default: ${SECONDS_FOR_A_FEW}, or ${SECONDS_FOR_ALL} with --all)`,
      positiveNumber,
    )
    .option('--compare <file>', 'compare with a result saved from --json')
    .addOption(workersOption())
    .addOption(jsonOption());
  addGameFlags(command).action(runBench);
}

async function runBench(filters: string[], typedFlags: BenchFlags): Promise<void> {
  const flags = { ...DEFAULT_FLAGS, ...typedFlags };
  const { bench, selectCases } = await import('../../benchmarks/bench.js');
  const setup = await benchSetupOf(flags);
  const cases = selectCases(setup, filters, (benchCase) => {
    const asksForThreads = flags.workers !== undefined && benchCase.name.includes('/vector-workers-');
    return flags.all || benchCase.headline || asksForThreads;
  });
  const names = cases.map(({ name }) => name);
  if (flags.list) return flags.json ? printJson(names) : console.log(names.join('\n'));

  const { compare, readSavedResult } = await import('../../benchmarks/compare.js');
  const saved = flags.compare === undefined ? undefined : await readSavedResult(flags.compare);
  const seconds = flags.seconds ?? (flags.all ? SECONDS_FOR_ALL : SECONDS_FOR_A_FEW);
  const result = await withProgress('Measuring', (report) =>
    bench(setup, cases, seconds, (index) => report(index / cases.length, names[index])),
  );
  const report = {
    version: manifest.version,
    settings: formatGameFlags(flags),
    savedSettings: saved?.settings,
    ...result,
    cases: result.cases.map((one) => ({ ...one, comparison: saved && compare(one, saved) })),
  };
  if (flags.json) return printJson(report);
  const { formatBench } = await import('../reports/bench.js');
  console.log(formatBench(report));
}

async function benchSetupOf(flags: BenchFlags): Promise<BenchSetup> {
  const { createGame } = await import('../../env/games.js');
  const games = await Promise.all(
    GAME_NAMES.map(async (name) => [name, createGame<string>(name, await readGameOptions(name, flags))]),
  );
  return {
    games: Object.fromEntries(games),
    workers: workerCount(flags.workers),
  };
}
