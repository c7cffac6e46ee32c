import { quote, UsageError } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';

/** A game, or anything that holds one: an env, a vector env, a battle. */
export type GameOrEnv<View = unknown> =
  Game<View> | { readonly game: Game<View> } | { readonly games: readonly Game<View>[] };

export function gameOf<View>(holder: GameOrEnv<View>): Game<View> {
  if (typeof holder === 'object' && holder !== null) {
    if ('ruleset' in holder) return holder;
    if ('games' in holder) return holder.games[0];
    if ('game' in holder) return gameOf(holder.game);
  }
  throw new UsageError(`Expected a game or an env, such as createGame gives, not ${quote(holder)}.`);
}
