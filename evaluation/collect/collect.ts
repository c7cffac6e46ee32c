import { setImmediate } from 'node:timers/promises';
import {
  gameForAgents,
  type GameOrEnv,
  requireOwnCardsInPlay,
  type ResultSetup,
  setupOf,
} from '../../agents/game-for-agents.js';
import type { Agent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { ObservationKind } from '../../env/core/layout.js';
import type { Seed } from '../../env/core/random.js';
import type { GameName } from '../../env/game-names.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { workerCount, WorkerPool } from '../../runtime/workers/pool.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import { DEFAULT_COLLECT_STEPS, MAX_GAMES } from '../arena/limits.js';
import { nameAgents } from '../arena/named-agent.js';
import { bytesOfStep, columnsFor, Dataset } from './dataset.js';
import { collectTask } from './task.js';
import type { CollectWorker, GameRange } from './worker.js';

export interface CollectOptions<View = unknown> {
  /** A game or env whose options to use, or a game's name, which takes its options from the agents' runs. */
  game: GameName | GameOrEnv<View>;
  /** Names, paths or agents. One alone plays itself, and of several each plays each of the others. */
  agents: readonly (string | Agent<View>)[];
  /** The folder for the arrays. */
  out: string;
  /** Whole games are played until they have this many decisions. */
  steps?: number;
  games?: number;
  observation?: ObservationKind;
  /** False leaves out the policies, which saves time and space. */
  policies?: boolean;
  seed?: Seed;
  /** Threads to use. The files are the same for any number. */
  workers?: number;
  /** Ends the work early. The games so far are kept. */
  signal?: AbortSignal;
  onProgress?(progress: CollectProgress): void;
}

interface Counts {
  steps: number;
  games: number;
}

export interface CollectProgress extends Readonly<Counts> {
  readonly fraction: number;
}

export interface CollectResult extends ResultSetup, Readonly<Counts> {
  readonly out: string;
  readonly seed: Seed;
  /** The array `agents` holds places in this list. */
  readonly agents: readonly string[];
  readonly observation: ObservationKind;
  readonly bytes: number;
  readonly interrupted: boolean;
}

const OPTION_NAMES = [
  'game',
  'agents',
  'out',
  'steps',
  'games',
  'observation',
  'policies',
  'seed',
  'workers',
];

/** In each round, a worker holds this much data, and plays for about this long, at most. */
const ROUND_BYTES = 2 ** 24;
const ROUND_MS = 1000;
const MAX_GAMES_IN_ROUND = 1024;

/** Plays games, and writes every decision to a folder of arrays that NumPy loads. */
export function collect<View>(options: CollectOptions<View>): Promise<CollectResult>;
export async function collect(options: CollectOptions): Promise<CollectResult> {
  requireKnownKeys('collect option', options, [...OPTION_NAMES, 'signal', 'onProgress']);
  const { agents, out, seed = 0, observation = 'default', policies = true, signal } = options;
  const names = nameAgents(agents, 1);
  const wanted = parseCounts(options);
  if (typeof out !== 'string' || out.trim() === '')
    throw new UsageError(`out must be a folder's path, not ${quote(out)}.`);
  const game = await gameForAgents(options.game, agents);
  requireOwnCardsInPlay(game);
  const encoding = game.encodingOf(observation);
  const columns = columnsFor(encoding, requireOneOf('policies', policies, [true, false]));

  const stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const job = {
    game: serializeGame(game),
    agents,
    names,
    observation,
    columns,
    out,
    firstSeed: deriveSeed(seed, 'collect'),
    stop,
  };
  const workers = Math.min(workerCount(options.workers), canLeaveThread(game, agents) ? wanted.games : 1);
  const done = { steps: 0, games: 0 };
  const describe = (): CollectResult => ({
    ...setupOf(game),
    out,
    seed,
    agents: names,
    observation,
    ...done,
    bytes: done.steps * bytesOfStep(columns),
    interrupted: fractionOf(done, wanted) < 1,
  });

  const halt = (): void => void Atomics.store(stop, 0, 1);
  const pool = await WorkerPool.start(collectTask, job, workers);
  let dataset: Dataset | undefined;
  try {
    signal?.addEventListener('abort', halt);
    dataset = new Dataset(out, columns, options.games ?? wanted.steps);
    await playRounds({ pool, workers, dataset, wanted, done }, options);
  } finally {
    signal?.removeEventListener('abort', halt);
    halt();
    await pool.close();
    const { out: _, ...result } = describe();
    const actionNames = encoding.actions.map(({ name }) => name);
    dataset?.close({ ...result, env: game.ruleset.id, observationLayout: encoding.observation, actionNames });
  }
  return describe();
}

const fractionOf = (done: Counts, wanted: Counts): number =>
  Math.min(1, Math.max(done.steps / wanted.steps, done.games / wanted.games));

interface Collection {
  readonly pool: WorkerPool<CollectWorker>;
  readonly workers: number;
  readonly dataset: Dataset;
  readonly wanted: Counts;
  /** What the files hold. */
  readonly done: Counts;
}

/** A game depends only on its number, and games are written in order. So the size of a round changes nothing in the files. */
async function playRounds(
  { pool, workers, dataset, wanted, done }: Collection,
  { signal, onProgress }: CollectOptions,
): Promise<void> {
  for (let each = 1; fractionOf(done, wanted) < 1 && !signal?.aborted;) {
    const began = performance.now();
    const edge = (worker: number): number => Math.min(done.games + worker * each, wanted.games);
    const ranges = Array.from({ length: workers }, (_, worker): GameRange => [
      edge(worker),
      edge(worker + 1),
    ]);
    const played = await pool.call('play', ranges);
    if (played.includes(undefined)) return;

    const next = { ...done };
    const orders = played.map((lengths = []) => {
      const order = { games: 0, firstRow: next.steps };
      while (order.games < lengths.length && next.steps < wanted.steps) next.steps += lengths[order.games++];
      next.games += order.games;
      return order;
    });
    await pool.call('write', orders);
    dataset.commit(next.steps);
    Object.assign(done, next);
    onProgress?.({ ...done, fraction: fractionOf(done, wanted) });

    const steps = Math.min(ROUND_BYTES / bytesOfStep(dataset.columns), (wanted.steps - done.steps) / workers);
    const inTime = (each * ROUND_MS) / (performance.now() - began);
    each = Math.ceil(Math.min((steps * done.games) / done.steps, inTime, 4 * each, MAX_GAMES_IN_ROUND));
    // Lets signals and timers in.
    await setImmediate();
  }
}

function parseCounts({ steps, games }: CollectOptions): Counts {
  if (steps !== undefined && games !== undefined) throw new UsageError('Give steps or games, not both.');
  if (games !== undefined) return { steps: Infinity, games: requireInteger('games', games, 1, MAX_GAMES) };
  return { steps: requireInteger('steps', steps ?? DEFAULT_COLLECT_STEPS, 1), games: MAX_GAMES };
}
