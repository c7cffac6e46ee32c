import type { Agent } from './agent.js';
import { quote, requireInteger, requireOneOf, suggest, UsageError } from './checks.js';
import type { Ruleset } from './game.js';
import type { Player } from './header.js';
import type { Seed } from './random.js';

export interface EnvOptions<View = unknown> {
  /** A scripted bot's name, any agent, or `'self'` to play both seats. */
  opponent?: string | Agent<View>;
  /** The learner's seat, when there is an opponent. */
  seat?: Player | 'random';
  /** Truncates an episode after this many of the learner's steps. */
  maxSteps?: number;
  illegalAction?: 'throw' | 'lose';
}

export interface ResetArguments<ResetOptions> {
  seed?: Seed;
  options?: ResetOptions;
}

export interface EnvSettings<View> {
  /** Null in self-play. */
  readonly opponent: Agent<View> | null;
  readonly seat: Player | 'random';
  readonly maxSteps: number;
  readonly illegalAction: 'throw' | 'lose';
}

export const ENV_OPTION_NAMES = ['opponent', 'seat', 'maxSteps', 'illegalAction'] as const;

const UNLIMITED_STEPS = 2 ** 31 - 1;

export function resolveEnvOptions<View>(
  ruleset: Ruleset<View>,
  options: EnvOptions<View>,
): EnvSettings<View> {
  return {
    opponent: resolveOpponent(ruleset, options.opponent ?? ruleset.defaultOpponent),
    seat: requireOneOf('seat', options.seat ?? ruleset.defaultSeat, [0, 1, 'random']),
    maxSteps: requireInteger('maxSteps', options.maxSteps ?? UNLIMITED_STEPS, 1, UNLIMITED_STEPS),
    illegalAction: requireOneOf('illegalAction', options.illegalAction ?? 'throw', ['throw', 'lose']),
  };
}

function resolveOpponent<View>({ bots }: Ruleset<View>, opponent: string | Agent<View>): Agent<View> | null {
  if (opponent === 'self') return null;
  if (typeof opponent === 'string') {
    if (Object.hasOwn(bots, opponent)) return bots[opponent];
    const advice = suggest(opponent, [...Object.keys(bots), 'self']);
    throw new UsageError(
      `Unknown opponent ${quote(opponent)}. ${advice} For others, pass what loadAgent gives.`,
    );
  }
  if (typeof opponent.act === 'function') return opponent;
  throw new UsageError(`opponent must be a bot's name or an agent with act(seat), not ${quote(opponent)}.`);
}
