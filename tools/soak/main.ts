import { Command } from 'commander';
import { workerCount, WorkerPool } from '../../runtime/workers/pool.js';
import { wholeNumber, workersOption } from '../../scripts/cli/flags.js';
import { type ReportProgress, withProgress } from '../../scripts/cli/progress.js';
import { runProgram } from '../../scripts/cli/run.js';
import { soakTask, type SoakResult } from './soaker.js';

const GAMES_IN_ROUND = 10_000;
const MAX_FAILURES_SHOWN = 20;

interface Flags {
  readonly games: number;
  readonly seed: number;
  readonly workers?: number;
}

/** Stops after the first round that has a failure. */
async function soak({ games, seed, workers }: Flags, report: ReportProgress): Promise<SoakResult> {
  const total: SoakResult = { games: 0, actions: 0, failures: [] };
  const pool = await WorkerPool.start(soakTask, null, workerCount(workers));
  try {
    while (total.games < games && total.failures.length === 0) {
      const count = Math.min(GAMES_IN_ROUND, games - total.games);
      for (const result of await pool.call('play', seed + total.games, count)) {
        total.games += result.games;
        total.actions += result.actions;
        total.failures.push(...result.failures);
      }
      report(total.games / games);
    }
  } finally {
    await pool.close();
  }
  return total;
}

async function run(flags: Flags): Promise<void> {
  const started = performance.now();
  const { games, actions, failures } = await withProgress('Soaking', (report) => soak(flags, report));
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  for (const { seed, decks, error } of failures.slice(0, MAX_FAILURES_SHOWN)) {
    console.log(`Seed ${seed} (${decks.join(' against ')}): ${error}`);
  }
  console.log(`${games} games, ${actions} actions, ${seconds} s, ${failures.length} failures.`);
  if (failures.length === 0) return;
  console.log(`To replay one: npm run soak -- --games 1 --seed ${failures[0].seed}`);
  process.exitCode = 1;
}

await runProgram(
  new Command('soak')
    .description(
      'Play random KARDS games over all pairs of starter and random decks, checking every position.',
    )
    .option('--games <count>', 'games to play', wholeNumber(1, 2 ** 52), 10_000)
    .option(
      '--seed <seed>',
      "the first game's seed; each next game's is one higher",
      wholeNumber(0, 2 ** 52),
      0,
    )
    .addOption(workersOption())
    .action(run),
);
