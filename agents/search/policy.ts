import { type Agent, randomAgent } from '../../env/core/agent.js';
import type { Game, SearchHeuristics } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import type { Assessment } from '../networks/network-agent.js';

/** An agent that also gives its policy and value, as a trained one does. */
export interface SearchNetwork extends Agent {
  assess(seat: Seat): Assessment;
}

/** The search's source of priors, playouts and values. Like `SearchHeuristics`, it is bound to one `Game` object. */
export interface SearchPolicy {
  /** Plays both sides of a playout. */
  readonly agent: Agent;
  /** Fills in `priors`, by action, for the first `count` of the heuristics' actions. Returns the one to play. */
  writePriors(count: number, priors: Float64Array): number;
  /** The position's value for the mover, between -1 and 1. Without it, playouts go on to the end. */
  readonly estimate?: () => number;
}

/** The part of the prior that is spread evenly, so that every action is tried in the end. */
const BOT_UNIFORM_SHARE = 0.6;
const NETWORK_UNIFORM_SHARE = 0.2;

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

export function botPolicy(game: Game, { bot, actions, estimate }: SearchHeuristics): SearchPolicy {
  return {
    agent: bot,
    estimate,
    writePriors(count: number, priors: Float64Array): number {
      const choice = bot.act(game.seat());
      for (let index = 0; index < count; index++) priors[actions[index]] = BOT_UNIFORM_SHARE / count;
      // Without an estimate the bot plays at random, and its choice says nothing.
      if (estimate !== undefined) priors[choice] += 1 - BOT_UNIFORM_SHARE;
      return choice;
    },
  };
}

export function networkPolicy(
  game: Game,
  { actions }: SearchHeuristics,
  network: SearchNetwork,
): SearchPolicy {
  return {
    agent: network,
    estimate: (): number =>
      Math.max(-MAX_ESTIMATE, Math.min(MAX_ESTIMATE, network.assess(game.seat()).value)),
    writePriors(count: number, priors: Float64Array): number {
      const { policy } = network.assess(game.seat());
      let choice = actions[0];
      for (let index = 0, action = 0; index < count; index++) {
        const kept = actions[index];
        let share = 0;
        for (; action <= kept; action++) share += policy[action];
        priors[kept] = (1 - NETWORK_UNIFORM_SHARE) * share + NETWORK_UNIFORM_SHARE / count;
        if (priors[kept] > priors[choice]) choice = kept;
      }
      return choice;
    },
  };
}
