import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Language } from '../../env/core/language.js';
import type { Seed } from '../../env/core/random.js';

/** What the `play` command asks of a game. */
export interface PlayRequest {
  /** Made from the game flags, which it has checked. */
  game: Game;
  /** A name or path for `loadAgent`. Without one, the game's usual opponent plays. */
  agent?: string;
  language: Language;
  seed?: Seed;
  seat: Player;
}
