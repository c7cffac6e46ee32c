import type { Seat } from '../env/core/seat.js';
import type { Game } from '../env/core/game.js';
import type { KardsView } from '../env/kards/encoding/view.js';
import { KardsGame } from '../env/kards/game.js';

/**
 * The pretrained network's observation does not show the cards or options of a choice, so `greedy` answers those.
 * Null for any other decision of `seat`, which is a seat of `game`.
 */
export function answerUnobservedChoice(game: Game, seat: Seat = game.seat()): number | null {
  if (!(game instanceof KardsGame) || !game.ruleset.table.needsExtension) return null;
  const isUnobserved = (seat.view() as KardsView).pendingChoice?.kind !== undefined;
  return isUnobserved ? game.ruleset.bots.greedy.act(seat as Seat<KardsView>) : null;
}
