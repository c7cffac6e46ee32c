import type { SearchHeuristics } from '../../core/game.js';
import { Global, Stage } from '../state/cells.js';
import { Lookahead, type Position } from './lookahead.js';

/** The lead, in the points of `evaluate`, that counts as half a win. */
const HALF_WIN = 300;

export function searchHeuristics(game: Position): SearchHeuristics {
  const lookahead = new Lookahead(game);
  return {
    bot: game.ruleset.bots.greedy,
    actions: lookahead.actions[0],
    list: (): number => lookahead.list(0),
    repaysSearch: (): boolean => game.state.global(Global.Stage) !== Stage.Mulligan,
    estimate(): number {
      const lead = lookahead.evaluate(0);
      return lead / (Math.abs(lead) + HALF_WIN);
    },
  };
}
