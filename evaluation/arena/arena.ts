import type { Agent } from '../../env/core/agent.js';
import { requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { GameName } from '../../env/game-names.js';
import { KardsGame } from '../../env/kards/game.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { prepareReplayFolder } from '../../runtime/files/replay-file.js';
import { withSeedRuns } from '../../agents/checkpoints/seeds.js';
import {
  setupOf,
  gameForAgents,
  type GameOrEnv,
  requireOwnCardsInPlay,
} from '../../agents/game-for-agents.js';
import { workerCount, WorkerPool } from '../../runtime/workers/pool.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import type { PairResult } from './agent-stats.js';
import { designNames } from './design/design-stats.js';
import { DEFAULT_GAMES, MAX_GAMES, MAX_SHARDS } from './limits.js';
import { nameAgents } from './named-agent.js';
import { applyVariant, type Variant } from './design/variant.js';
import type { ShardIndex } from './schedule.js';
import type { ArenaShard } from './shards/format.js';
import type { ArenaResult, ArenaSpec, ArenaStats } from './stats.js';
import { arenaTask } from './task.js';
import type { ArenaJob } from './worker.js';

export interface ArenaOptions<View = unknown> {
  /** A game or env whose options to use, or a game's name, which takes its options from the agents' runs. */
  game: GameName | GameOrEnv<View>;
  /** Two or more names, paths or agents. Each plays each of the others. */
  agents: readonly (string | Agent<View>)[];
  /** Games for each pair, rounded up to an even number: every deal is played from both seats. */
  games?: number;
  seed?: Seed;
  /** Threads to use. The result is the same for any number. */
  workers?: number;
  /** In KARDS, adds `decks` and `cards` to the result. */
  design?: boolean;
  /** In KARDS, changed cards and decks, with which every deal is played again. It implies `design`. */
  variant?: Variant;
  /** A folder that gets a replay of each game, the variant's aside. */
  record?: string;
  onProgress?(progress: ArenaProgress): void;
}

/** Counted for each pair, as `games` is. */
export interface ArenaProgress {
  readonly played: number;
  readonly games: number;
}

const OPTION_NAMES = ['game', 'agents', 'games', 'seed', 'workers', 'design', 'variant', 'record'];

/** The checked options. */
interface CheckedArena {
  readonly game: Game;
  readonly variant?: Game;
  readonly agents: ArenaOptions['agents'];
  readonly spec: ArenaSpec;
}

const WHOLE: ShardIndex = { index: 1, count: 1 };

/** Plays every pair of agents on the same deals, each deal from both seats. */
export async function arena<View>(options: ArenaOptions<View>): Promise<ArenaResult> {
  const setup = await checkOptions(options);
  return (await play(setup, options, WHOLE)).result(setupOf(setup.game).version);
}

/** An arena of two agents that ends early once `shouldStop` says so. It counts the deals that were finished. */
export async function ratePair(options: ArenaOptions, shouldStop: () => boolean): Promise<PairResult> {
  return (await play(await checkOptions(options), options, WHOLE, shouldStop)).agents.pairResults()[0];
}

/** Plays part `index` of an arena's `count`, numbered from 1. `mergeShards` makes the result from all of them. */
export async function arenaShard<View>(options: ArenaOptions<View>, shard: ShardIndex): Promise<ArenaShard> {
  requireKnownKeys('part of a shard', shard, ['index', 'count']);
  requireInteger('index', shard.index, 1, requireInteger('count', shard.count, 1, MAX_SHARDS));
  const setup = await checkOptions(options);
  const { traceProvenance } = await import('./shards/provenance.js');
  const { makeShard } = await import('./shards/format.js');
  const provenance = traceProvenance(setup.game, setup.variant, setup.agents);
  const { counters } = await play(setup, options, shard);
  return makeShard({ shard, programme: setup.spec, provenance, sums: counters.toArray() });
}

async function checkOptions(options: ArenaOptions): Promise<CheckedArena> {
  requireKnownKeys('arena option', options, [...OPTION_NAMES, 'onProgress']);
  const { seed = 0, games = DEFAULT_GAMES, design = false, variant } = options;
  const agents = Array.isArray(options.agents) ? await withSeedRuns(options.agents) : options.agents;
  const names = nameAgents(agents, 2);
  const game = await gameForAgents(options.game, agents);
  requireOwnCardsInPlay(game);
  const spec = {
    game: game.ruleset.name,
    options: setupOf(game).options,
    seed,
    games: 2 * Math.ceil(requireInteger('games', games, 1, MAX_GAMES) / 2),
    agents: names,
  };
  if (!requireOneOf('design', design, [true, false]) && variant === undefined) return { game, agents, spec };
  if (!(game instanceof KardsGame))
    throw new UsageError('Only KARDS has decks, cards and variants to report on.');
  return {
    game,
    agents,
    variant: variant === undefined ? undefined : applyVariant(game, variant, agents),
    spec: { ...spec, design: designNames(game) },
  };
}

async function play(
  { game, variant, agents, spec }: CheckedArena,
  { record, workers, onProgress }: ArenaOptions,
  shard: ShardIndex,
  shouldStop?: () => boolean,
): Promise<ArenaStats> {
  if (record !== undefined) prepareReplayFolder(record, { isShared: shard.count > 1 });
  const job: ArenaJob = {
    games: (variant ? [game, variant] : [game]).map(serializeGame),
    agents,
    spec,
    shard,
    stoppable: shouldStop !== undefined,
    record,
    firstSeed: deriveSeed(spec.seed, 'arena'),
    blocksTaken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
    gamesPlayed: new BigInt64Array(new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT)),
  };
  // Only the calling thread can ask whether to stop.
  const canShare = !job.stoppable && canLeaveThread(game, agents);
  const maxWorkers = canShare ? Math.ceil(spec.games / 2 / shard.count) : 1;
  const pool = await WorkerPool.start(arenaTask, job, Math.min(workerCount(workers), maxWorkers));
  const { local } = pool;
  const games = 2 * local.schedule.countDeals();
  const pairs = (job.games.length * local.stats.agents.seatings.length) / 2;
  const report = (): void =>
    onProgress?.({ played: Math.floor(Number(Atomics.load(job.gamesPlayed, 0)) / pairs), games });
  local.onPause = (): void => {
    report();
    local.stopped ||= shouldStop?.() ?? false;
  };
  try {
    const [, ...others] = await pool.call('play');
    for (const entries of others) local.stats.counters.merge(entries);
    report();
  } finally {
    local.stopped = true;
    await pool.close();
  }
  return local.stats;
}
