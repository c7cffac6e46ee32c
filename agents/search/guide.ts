import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import type { Assessment } from '../networks/network-agent.js';
import type { SearchHeuristics } from './heuristics.js';

/** An agent that also gives its policy and value, as a trained one does. */
export interface SearchNetwork extends Agent {
  assess(seat: Seat): Assessment;
}

/** The search's source of priors, playouts and values. Like `SearchHeuristics`, it speaks of one game. */
export interface Guide {
  /** Plays both sides of a playout. */
  readonly agent: Agent;
  /** Fills in `priors`, by action, for the first `count` of the lore's actions. Returns the one to play. */
  advise(count: number, priors: Float64Array): number;
  /** The mover's prospects, between -1 and 1. Without it, playouts go on to the end. */
  readonly estimate?: () => number;
}

/** The part of the prior that is spread evenly, so that no action goes untried for good. */
const BOT_DOUBT = 0.6;
const NETWORK_DOUBT = 0.2;

/** Keeps a win in hand above any that a network promises. */
const SUREST_ESTIMATE = 0.98;

export function botGuide(game: Game, { bot, actions, estimate }: SearchHeuristics): Guide {
  return {
    agent: bot,
    estimate,
    advise(count: number, priors: Float64Array): number {
      const choice = bot.act(game.seat());
      for (let index = 0; index < count; index++) priors[actions[index]] = BOT_DOUBT / count;
      // Without an estimate the bot plays at random, and its choice says nothing.
      if (estimate !== undefined) priors[choice] += 1 - BOT_DOUBT;
      return choice;
    },
  };
}

export function networkGuide(game: Game, { actions }: SearchHeuristics, network: SearchNetwork): Guide {
  return {
    agent: network,
    estimate: (): number =>
      Math.max(-SUREST_ESTIMATE, Math.min(SUREST_ESTIMATE, network.assess(game.seat()).value)),
    advise(count: number, priors: Float64Array): number {
      const { policy } = network.assess(game.seat());
      let choice = actions[0];
      for (let index = 0, action = 0; index < count; index++) {
        const kept = actions[index];
        let share = 0;
        for (; action <= kept; action++) share += policy[action];
        priors[kept] = (1 - NETWORK_DOUBT) * share + NETWORK_DOUBT / count;
        if (priors[kept] > priors[choice]) choice = kept;
      }
      return choice;
    },
  };
}
