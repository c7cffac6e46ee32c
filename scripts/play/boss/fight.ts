import type { BossFight } from '../../../env/boss/fight.js';
import type { Language } from '../../../env/core/language.js';

/** What the loop needs of a fight. A stand-in may leave out the rest, and gets plainer help and hints. */
export type Fight = Pick<
  BossFight,
  'gameOver' | 'winner' | 'isPlayerTurn' | 'playerAction' | 'bossTurn' | 'getDisplayState'
> &
  Partial<Pick<BossFight, 'language' | 'hintsUsed' | 'playerSeat'>>;

/** The host game's state. It may hold anything else besides. */
export interface GameState {
  inBossFight: boolean;
  /** Of the loop's own text. The default is the fight's language. */
  language?: Language;
}

export const languageOf = (gameState: GameState, fight: Fight | undefined): Language =>
  gameState.language ?? fight?.language ?? 'zh';
