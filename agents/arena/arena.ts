import { type Agent, isAgent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { GameName } from '../../env/games.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { KardsGame } from '../../env/kards/game.js';
import { deriveSeed } from '../derive-seed.js';
import { type GameOrEnv, resolveGame } from '../load-agent.js';
import { workerCount } from '../workers/count.js';
import { canLeaveThread, packGame } from '../workers/packed-game.js';
import { WorkerPool } from '../workers/pool.js';
import type { DesignResult } from './design-board.js';
import { DEFAULT_GAMES, MOST_AGENTS, MOST_GAMES } from './limits.js';
import { Count, type Plan } from './referee.js';
import type { PairResult, Standing } from './scoreboard.js';
import { arenaTask } from './task.js';
import { applyVariant } from './variant.js';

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
  onProgress?(progress: ArenaProgress): void;
}

/** Counted for each pair, as `games` is. */
export interface ArenaProgress {
  readonly played: number;
  readonly games: number;
}

export interface ArenaResult extends Partial<DesignResult> {
  readonly game: string;
  readonly seed: Seed;
  /** Games for each pair. */
  readonly games: number;
  readonly pairs: readonly PairResult[];
  readonly standings: readonly Standing[];
}

const OPTION_NAMES = ['game', 'agents', 'games', 'seed', 'workers', 'design', 'variant', 'onProgress'];

/** Plays every pair of agents on the same deals, each deal from both seats. */
export async function arena<View>(options: ArenaOptions<View>): Promise<ArenaResult> {
  requireKnownKeys('arena option', options, OPTION_NAMES);
  const { agents, seed = 0, onProgress } = options;
  const game = resolveGame(options.game);
  const deals = Math.ceil(requireInteger('games', options.games ?? DEFAULT_GAMES, 1, MOST_GAMES) / 2);
  const plan: Plan = {
    game: packGame(game),
    ...planDesign(game, options),
    agents,
    names: nameAgents(agents),
    deals,
    firstSeed: deriveSeed(seed, 'arena'),
    counts: new Int32Array(new SharedArrayBuffer(Count.Size * Int32Array.BYTES_PER_ELEMENT)),
  };
  const workers = Math.min(workerCount(options.workers), deals, canLeaveThread(game, agents) ? Infinity : 1);
  const report = (): void =>
    onProgress?.({ played: 2 * Atomics.load(plan.counts, Count.DealsPlayed), games: 2 * deals });

  const pool = await WorkerPool.start(arenaTask, plan, workers);
  const { local } = pool;
  try {
    local.onPause = report;
    const [, ...others] = await pool.call('play');
    for (const sums of others) local.ledger.merge(sums);
    report();
  } finally {
    local.stop();
    await pool.close();
  }
  return {
    game: game.ruleset.name,
    seed,
    games: 2 * deals,
    pairs: local.scoreboard.pairResults(),
    standings: local.scoreboard.standings(),
    ...local.designBoard?.results(),
  };
}

function planDesign(
  game: Game,
  { design = false, variant }: Pick<ArenaOptions, 'design' | 'variant'>,
): Pick<Plan, 'design' | 'variant'> {
  if (!requireOneOf('design', design, [true, false]) && variant === undefined) return { design: false };
  if (!(game instanceof KardsGame))
    throw new UsageError('Only KARDS has decks, cards and variants to report on.');
  return { design: true, variant: variant === undefined ? undefined : packGame(applyVariant(game, variant)) };
}

function nameAgents(agents: unknown): string[] {
  if (!Array.isArray(agents) || agents.length < 2 || agents.length > MOST_AGENTS) {
    throw new UsageError(`An arena needs a list of 2 to ${MOST_AGENTS} agents: names, paths or objects.`);
  }
  return agents.map((agent, index) => {
    if (typeof agent === 'string') return agent;
    if (isAgent(agent)) return `agent ${index + 1}`;
    throw new UsageError(`Agent ${index + 1} must be a name, a path or { act(seat) }, not ${quote(agent)}.`);
  });
}
