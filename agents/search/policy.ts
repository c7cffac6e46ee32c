import { randomAgent } from '../../env/core/agent.js';
import type { Game, SearchHeuristics } from '../../env/core/game.js';
import type { SearchAssessment } from '../networks/assessment.js';
import { sample } from '../networks/softmax.js';
import type { Assessor, Request } from './assessor.js';

/** The search's source of priors, playouts and values. Like `SearchHeuristics`, it is bound to one `Game` object. */
export interface SearchPolicy {
  /** PUCT's constant: the weight of an action's prior against its results so far. */
  readonly exploration: number;
  /** Call it once for each position, before the others. If it returns false, the network has to run first. */
  prepare(needsPolicy: boolean): boolean;
  /** Plays both sides of a playout. */
  act(): number;
  /** Fills in `priors`, in the order of `actions`. Returns the action to play. */
  writePriors(actions: Int32Array, priors: number[]): number;
  /** The position's value for the mover, between -1 and 1. Without it, playouts go on to the end. */
  readonly estimate?: () => number;
}

/** The part of the prior that is spread evenly, so that every action is tried in the end. */
const BOT_UNIFORM_SHARE = 0.6;
const NETWORK_UNIFORM_SHARE = 0.15;

/** A network's values of one position's moves lie close together, so its results need more weight. */
const BOT_EXPLORATION = 1;
const NETWORK_EXPLORATION = 0.3;

/** Keeps a network's estimate below the value of a real win. */
const MAX_ESTIMATE = 0.98;

/** For a game that has no heuristics of its own: every legal action, and random playouts. */
function defaultHeuristics(game: Game): SearchHeuristics {
  const actions = new Int32Array(game.actionCount);
  return {
    bot: randomAgent,
    actions,
    list: () => game.legal.writeList(actions, 0),
    repaysSearch: () => true,
  };
}

export const heuristicsFor = (game: Game): SearchHeuristics =>
  game.ruleset.searchHeuristics?.(game) ?? defaultHeuristics(game);

/** A game with no heuristics may be one of bluffing, where always making the likeliest move is poor play. */
export const mayNeedBluffs = (game: Game): boolean => game.ruleset.searchHeuristics === undefined;

export function botPolicy(game: Game, { bot, estimate }: SearchHeuristics): SearchPolicy {
  return {
    exploration: BOT_EXPLORATION,
    prepare: () => true,
    act: () => bot.act(game.seat()),
    estimate,
    writePriors(actions: Int32Array, priors: number[]): number {
      const choice = bot.act(game.seat());
      // Without an estimate the bot plays at random, and its choice says nothing.
      const favour = estimate === undefined ? 0 : 1 - BOT_UNIFORM_SHARE;
      for (const action of actions)
        priors.push(BOT_UNIFORM_SHARE / actions.length + (action === choice ? favour : 0));
      return choice;
    },
  };
}

/** Each listed action's probability, with that of the equivalent actions just before it. */
export function sharesOf(actions: ArrayLike<number>, policy: ArrayLike<number>): number[] {
  const shares: number[] = [];
  for (let index = 0, action = 0; index < actions.length; index++) {
    let share = 0;
    for (; action <= actions[index]; action++) share += policy[action];
    shares.push(share);
  }
  return shares;
}

export class NetworkPolicy implements SearchPolicy {
  readonly exploration: number = NETWORK_EXPLORATION;
  private request: Request = { assessment: undefined };

  constructor(
    private readonly game: Game,
    private readonly assessor: Assessor,
  ) {}

  private get assessment(): SearchAssessment {
    return this.request.assessment!;
  }

  prepare(needsPolicy: boolean): boolean {
    this.request = this.assessor.request(this.game, needsPolicy);
    return this.request.assessment !== undefined;
  }

  /** The likeliest move makes playouts less noisy, and lets them share more of the network's work. */
  act(): number {
    const { game, assessment } = this;
    if (mayNeedBluffs(game)) {
      const { policy } = assessment;
      const action = sample(policy, policy.length, game.seat().random());
      if (game.legal.has(action)) return action;
    }
    return assessment.likeliest;
  }

  readonly estimate = (): number => Math.max(-MAX_ESTIMATE, Math.min(MAX_ESTIMATE, this.assessment.value));

  writePriors(actions: Int32Array, priors: number[]): number {
    for (const share of sharesOf(actions, this.assessment.policy))
      priors.push((1 - NETWORK_UNIFORM_SHARE) * share + NETWORK_UNIFORM_SHARE / actions.length);
    return this.act();
  }
}
