import { type Agent, randomAgent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { evaluate } from '../../env/kards/bots/evaluate.js';
import { Lookahead } from '../../env/kards/bots/lookahead.js';
import { KardsGame } from '../../env/kards/game.js';
import { Global, Stage } from '../../env/kards/state/cells.js';

/** All that the search knows of a game beyond its rules. It speaks of one game, as that stands when asked. */
export interface SearchHeuristics {
  /** Plays both sides of a playout when there is no network. */
  readonly bot: Agent;
  /** Where `list` writes. */
  readonly actions: Int32Array;
  /** Lists the legal actions, ascending. One that is left out comes to the same as the next that is kept. */
  list(): number;
  /** False for a decision whose fruit lies further off than a playout sees. */
  repaysSearch(): boolean;
  /** The mover's prospects, between -1 and 1. Without this or a network, playouts go on to the end. */
  readonly estimate?: () => number;
}

/** The lead, in the points of `evaluate`, that counts as half a win. */
const HALF_WIN = 300;

function kardsLore(game: KardsGame): SearchHeuristics {
  const lookahead = new Lookahead(game);
  return {
    bot: game.ruleset.bots.greedy,
    actions: lookahead.actions[0],
    list: (): number => lookahead.list(0),
    repaysSearch: (): boolean => game.state.global(Global.Stage) !== Stage.Mulligan,
    estimate(): number {
      const lead = evaluate(game.state, game.player, lookahead.appraisals);
      return lead / (Math.abs(lead) + HALF_WIN);
    },
  };
}

function plainLore(game: Game): SearchHeuristics {
  const actions = new Int32Array(game.actionCount);
  return {
    bot: randomAgent,
    actions,
    list: (): number => game.legal.writeList(actions, 0),
    repaysSearch: (): boolean => true,
  };
}

export const loreOf = (game: Game): SearchHeuristics =>
  game instanceof KardsGame ? kardsLore(game) : plainLore(game);
