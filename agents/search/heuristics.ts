import { randomAgent } from '../../env/core/agent.js';
import type { Game, SearchHeuristics } from '../../env/core/game.js';

export type { SearchHeuristics };

function defaultHeuristics(game: Game): SearchHeuristics {
  const actions = new Int32Array(game.actionCount);
  return {
    bot: randomAgent,
    actions,
    list: (): number => game.legal.writeList(actions, 0),
    repaysSearch: (): boolean => true,
  };
}

export const loreOf = (game: Game): SearchHeuristics =>
  game.ruleset.searchHeuristics?.(game) ?? defaultHeuristics(game);
