import { type Agent, isAgent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { GameName } from '../../env/game-names.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { KardsGame } from '../../env/kards/game.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { prepareReplayFolder } from '../../runtime/files/replay-file.js';
import { gameForAgents, requireOwnCardsInPlay } from '../../agents/game-for-agents.js';
import type { GameOrEnv } from '../../agents/resolve-game.js';
import { workerCount } from '../../runtime/workers/count.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import { WorkerPool } from '../../runtime/workers/pool.js';
import type { ArenaResult, ArenaStats, Programme } from './stats.js';
import { designNames } from './design/design-board.js';
import { applyVariant } from './design/variant.js';
import { DEFAULT_GAMES, MAX_AGENTS, MAX_GAMES, MAX_SHARDS } from './limits.js';
import { Count, type Plan } from './referee.js';
import type { Share } from './schedule.js';
import type { ArenaShard } from './shards/format.js';
import { arenaTask } from './task.js';

export interface ArenaOptions<View = unknown> {
  /** A game's name, or a game or env whose options to use. */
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
  /** In KARDS, cards that replace those with their ids while every deal is played again. It implies `design`. */
  variant?: readonly CardDefinition[];
  /** A folder that gets a replay of each game, the variant's aside. */
  record?: string;
  onProgress?(progress: ArenaProgress): void;
}

/** Counted for each pair, as `games` is. */
export interface ArenaProgress {
  readonly played: number;
  readonly games: number;
}

const OPTION_NAMES = [
  'game',
  'agents',
  'games',
  'seed',
  'workers',
  'design',
  'variant',
  'record',
  'onProgress',
];

/** The checked options. */
interface Setup {
  readonly game: Game;
  readonly variant: Game | undefined;
  readonly programme: Programme;
}

/** Plays every pair of agents on the same deals, each deal from both seats. */
export async function arena<View>(options: ArenaOptions<View>): Promise<ArenaResult> {
  return (await play(await setUp(options), options, { index: 1, count: 1 })).result();
}

/** Plays part `index` of an arena's `count`, numbered from 1. `mergeShards` makes the result from all of them. */
export async function arenaShard<View>(options: ArenaOptions<View>, shard: Share): Promise<ArenaShard> {
  requireKnownKeys('part of a shard', shard, ['index', 'count']);
  requireInteger('index', shard.index, 1, requireInteger('count', shard.count, 1, MAX_SHARDS));
  const setup = await setUp(options);
  const { traceProvenance } = await import('./shards/provenance.js');
  const { sealShard } = await import('./shards/format.js');
  const provenance = traceProvenance(setup.game, setup.variant, options.agents);
  const { programme, ledger } = await play(setup, options, shard);
  return sealShard({ shard, programme, provenance, sums: ledger.sums() });
}

async function setUp(options: ArenaOptions): Promise<Setup> {
  requireKnownKeys('arena option', options, OPTION_NAMES);
  const { seed = 0, games = DEFAULT_GAMES, design = false, variant } = options;
  const agents = nameAgents(options.agents);
  const game = await gameForAgents(options.game, options.agents);
  requireOwnCardsInPlay(game);
  const programme = {
    game: game.ruleset.name,
    seed,
    games: 2 * Math.ceil(requireInteger('games', games, 1, MAX_GAMES) / 2),
    agents,
  };
  if (!requireOneOf('design', design, [true, false]) && variant === undefined)
    return { game, variant, programme };
  if (!(game instanceof KardsGame))
    throw new UsageError('Only KARDS has decks, cards and variants to report on.');
  return {
    game,
    variant: variant === undefined ? undefined : applyVariant(game, variant),
    programme: { ...programme, design: designNames(game) },
  };
}

async function play(
  { game, variant, programme }: Setup,
  options: ArenaOptions,
  share: Share,
): Promise<ArenaStats> {
  const { agents, record, onProgress } = options;
  if (record !== undefined) prepareReplayFolder(record, { isShared: share.count > 1 });
  const plan: Plan = {
    game: serializeGame(game),
    variant: variant && serializeGame(variant),
    agents,
    programme,
    share,
    record,
    firstSeed: deriveSeed(programme.seed, 'arena'),
    counts: new Int32Array(new SharedArrayBuffer(Count.Size * Int32Array.BYTES_PER_ELEMENT)),
  };
  const mostWorkers = canLeaveThread(game, agents) ? Math.ceil(programme.games / 2 / share.count) : 1;
  const pool = await WorkerPool.start(arenaTask, plan, Math.min(workerCount(options.workers), mostWorkers));
  const { local } = pool;
  try {
    const games = 2 * local.schedule.countDeals();
    const report = (): void =>
      onProgress?.({ played: 2 * Atomics.load(plan.counts, Count.DealsPlayed), games });
    local.onPause = report;
    const [, ...others] = await pool.call('play');
    for (const sums of others) local.stats.ledger.merge(sums);
    report();
  } finally {
    local.stop();
    await pool.close();
  }
  return local.stats;
}

function nameAgents(agents: unknown): string[] {
  if (!Array.isArray(agents) || agents.length < 2 || agents.length > MAX_AGENTS) {
    throw new UsageError(`An arena needs a list of 2 to ${MAX_AGENTS} agents: names, paths or objects.`);
  }
  return agents.map((agent, index) => {
    if (typeof agent === 'string') return agent;
    if (isAgent(agent)) return `agent ${index + 1}`;
    throw new UsageError(`Agent ${index + 1} must be a name, a path or { act(seat) }, not ${quote(agent)}.`);
  });
}
