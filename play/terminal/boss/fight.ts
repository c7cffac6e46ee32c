import type { BossFight } from '../../../env/boss/fight.js';
import { quote, requireOneOf, UsageError } from '../../../env/core/checks.js';
import { type Language, LANGUAGES } from '../../../env/core/text/language.js';
import type { HintModel } from '../../hints/hint-settings.js';
import type { SaveGame } from '../screen/io.js';

/** What the loop needs of a fight. A stand-in may leave out the rest, and gets plainer help and hints. */
export type Fight = Pick<
  BossFight,
  'gameOver' | 'winner' | 'isPlayerTurn' | 'playerAction' | 'bossTurn' | 'getDisplayState'
> &
  Partial<Pick<BossFight, 'language' | 'floor' | 'hintsUsed' | 'playerSeat'>>;

/** The host game's state. It may hold anything else besides. */
export interface GameState {
  inBossFight: boolean;
  /** Of the loop's own text. The default is the fight's language. */
  language?: Language;
  /** A language model to ask for hints. Without one, nothing is sent anywhere. */
  hintModel?: HintModel;
  /** With this, `save [FILE]` is a command. */
  saveGame?: SaveGame;
}

export function requireFight(fight: Fight): void {
  if (typeof fight?.getDisplayState === 'function') return;
  throw new UsageError(`Give a fight, such as new BossFight() makes, not ${quote(fight)}.`);
}

export function languageOf(gameState: GameState, fight: Fight | undefined): Language {
  if (typeof gameState === 'object' && gameState !== null)
    return requireOneOf('language', gameState.language ?? fight?.language ?? 'zh', LANGUAGES);
  throw new UsageError(`gameState must be an object such as { inBossFight: true }, not ${quote(gameState)}.`);
}
