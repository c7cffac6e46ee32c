import { Command, Option } from 'commander';
import { createGame } from '../../env/games.js';
import type { DeckName } from '../../env/kards/decks/deck-options.js';
import { hasExpansion, ownCards } from '../../env/kards/language/checks/card-set.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { type SerializedGame, serializeGame } from '../../runtime/workers/serialized-game.js';
import {
  addGameFlags,
  formatGameFlags,
  type GameFlags,
  readGameOptions,
} from '../../scripts/cli/game-flags.js';
import { workerCount, WorkerPool } from '../../runtime/workers/pool.js';
import { wholeNumber, workersOption } from '../../scripts/cli/flags.js';
import { type ReportProgress, withProgress } from '../../scripts/cli/progress.js';
import { runProgram } from '../../scripts/cli/run.js';
import { soakTask, type SoakResult } from './soaker.js';

const GAMES_IN_ROUND = 10_000;
const MAX_FAILURES_SHOWN = 20;

interface Flags extends GameFlags {
  readonly generated?: true;
  readonly games: number;
  readonly seed: number;
  readonly workers?: number;
}

/** Unless the flags name decks, each seat draws one from all that the cards have. */
async function gameOf(flags: Flags): Promise<SerializedGame> {
  const options: KardsOptions = await readGameOptions('kards', flags);
  const decks: DeckName[] = ['starters', 'random'];
  if (hasExpansion(options)) decks.push('expansion');
  if (ownCards(options).length > 0) decks.push('own-cards');
  return serializeGame(createGame('kards', { decks, ...options }));
}

/** Stops after the first round that has a failure. */
async function soak(flags: Flags, report: ReportProgress): Promise<SoakResult> {
  const { games, seed, workers, generated } = flags;
  const total: SoakResult = { games: 0, actions: 0, failures: [] };
  const pool = await WorkerPool.start(soakTask, generated ? null : await gameOf(flags), workerCount(workers));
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
  const cards = flags.generated ? '--generated' : formatGameFlags(flags);
  console.log(`To replay one: npm run soak -- --games 1 --seed ${failures[0].seed} ${cards}`.trim());
  process.exitCode = 1;
}

await runProgram(
  addGameFlags(new Command('soak'), ['kards'])
    .description('Play random KARDS games, checking every position. Without --decks, all decks are played.')
    .addOption(
      new Option('--generated', 'play generated cards: a new set for every 200 games').conflicts([
        'cards',
        'decks',
        'plugin',
      ]),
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
