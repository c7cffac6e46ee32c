import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Language } from '../../env/core/text/language.js';
import type { HintModel } from '../hints/hint-model.js';
import type { Screen } from './screen/io.js';

export interface Seating {
  readonly game: Game;
  readonly seat: Player;
  readonly opponent: Agent;
  readonly language: Language;
  readonly hintModel?: HintModel;
}

/** Carries out a typed `save`, to the path if there is one, and says how that went. */
export type SaveGame = (path?: string) => string;

/** One game's typed commands. Dealing, saving and resuming are the same for every game, and are not its work. */
export interface Table {
  /** The game that is played, which may be a copy of the seating's. */
  readonly game: Game;
  readonly counter: { hintsUsed: number };
  /** Plays until the game is over, the player quits or the input ends. `past` is the events that the player has seen. */
  play(screen: Screen, saveGame: SaveGame, past: readonly unknown[]): Promise<void>;
}
