import { type Agent, isAgent } from './agent.js';
import { quote, requireInteger, requireOneOf, suggest, UsageError } from './checks.js';
import type { Ruleset } from './game.js';
import type { Player } from './header.js';
import type { ObservationKind } from './layout.js';
import type { Seed } from './random.js';
import type { Replay } from './recording/replay.js';

/** A scripted bot's name, any agent, or `'self'` to play both seats. From a list, each game draws one. */
export type OpponentOption<View = unknown> = string | Agent<View> | readonly (string | Agent<View>)[];

export interface EnvOptions<View = unknown> {
  opponent?: OpponentOption<View>;
  /** The learner's seat, when there is an opponent. In a position, the default is the seat to move. */
  seat?: Player | 'random';
  /** Truncates an episode after this many of the learner's steps. */
  maxSteps?: number;
  illegalAction?: 'throw' | 'lose';
  /** The kind that the learner gets. An opponent asks its seat for the kind that it reads. */
  observation?: ObservationKind;
  /** Is handed each episode as it ends, with the number of its env. */
  record?(replay: Replay<View>, index: number): void;
}

export interface ResetArguments<ResetOptions> {
  seed?: Seed;
  options?: ResetOptions;
}

/** An opponent, and its share of the games. A null agent means self-play. */
export interface WeightedOpponent<View = unknown> {
  readonly agent: Agent<View> | null;
  readonly share: number;
  /** For replays. */
  readonly name?: string;
}

/** The options of a vector env that only the trainer uses. */
export interface TrainingEnvOptions<View = unknown> {
  /** Each game draws one of these, in place of `opponent`. The shares add up to 1. */
  readonly opponents?: readonly WeightedOpponent<View>[];
  /** The env plays the learner's move whenever only one is legal. */
  readonly skipForcedMoves?: boolean;
  /** Called as an episode ends, while the env still holds its game. */
  readonly onEpisodeEnd?: (index: number) => void;
}

export interface EnvSettings<View> extends TrainingEnvOptions<View> {
  opponents: readonly WeightedOpponent<View>[];
  /** Whether each game takes a random number to choose its opponent. The trainer's do even with one to choose. */
  drawsOpponent: boolean;
  readonly seat: Player | 'random';
  /** Whether the learner has the seat to move in a game that starts from a position. */
  readonly takesSeatToMove: boolean;
  readonly maxSteps: number;
  readonly illegalAction: 'throw' | 'lose';
}

export const ENV_OPTION_NAMES = [
  'opponent',
  'seat',
  'maxSteps',
  'illegalAction',
  'observation',
  'record',
] as const;

const UNLIMITED_STEPS = 2 ** 31 - 1;

export function resolveEnvOptions<View>(
  ruleset: Ruleset<View>,
  options: EnvOptions<View>,
  { opponents, skipForcedMoves = false, onEpisodeEnd }: TrainingEnvOptions<View> = {},
): EnvSettings<View> {
  const chosen = opponents ?? resolveOpponents(ruleset, options.opponent ?? ruleset.defaultOpponent);
  return {
    opponents: chosen,
    drawsOpponent: opponents !== undefined || chosen.length > 1,
    seat: requireOneOf('seat', options.seat ?? ruleset.defaultSeat, [0, 1, 'random']),
    takesSeatToMove: options.seat === undefined,
    maxSteps: requireInteger('maxSteps', options.maxSteps ?? UNLIMITED_STEPS, 1, UNLIMITED_STEPS),
    illegalAction: requireOneOf('illegalAction', options.illegalAction ?? 'throw', ['throw', 'lose']),
    skipForcedMoves,
    onEpisodeEnd,
  };
}

/** Each gets an even share of the games. */
export function resolveOpponents<View>(
  { bots }: Ruleset<View>,
  given: OpponentOption<View>,
): WeightedOpponent<View>[] {
  const list: readonly (string | Agent<View>)[] = Array.isArray(given) ? given : [given];
  if (list.length === 0) throw new UsageError('The list of opponents is empty. Give at least one.');
  return Array.from(list, (opponent) => ({
    agent: opponent === 'self' ? null : resolveAgent('opponent', opponent, bots, ['self']),
    share: 1 / list.length,
    name: typeof opponent === 'string' ? opponent : undefined,
  }));
}

/** The agent that an option gives, itself or by a bot's name. `otherNames` are the caller's to handle. */
export function resolveAgent<View>(
  option: string,
  agent: string | Agent<View>,
  bots: Ruleset<View>['bots'],
  otherNames: readonly string[] = [],
): Agent<View> {
  if (typeof agent === 'string') {
    if (Object.hasOwn(bots, agent)) return bots[agent];
    const advice = suggest(agent, [...Object.keys(bots), ...otherNames]);
    throw new UsageError(
      `Unknown ${option} ${quote(agent)}. ${advice} For others, pass what loadAgent gives.`,
    );
  }
  if (isAgent(agent)) return agent;
  const advice = (agent as unknown) instanceof Promise ? ' Await it first.' : '';
  throw new UsageError(
    `${option} must be a bot's name or an agent with act(seat), not ${quote(agent)}.${advice}`,
  );
}
