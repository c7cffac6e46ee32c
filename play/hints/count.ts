import { HINTS_PER_FIGHT } from '../../env/boss/fight.js';

/** Where a game's count lives: the `BossFight`, or any object that is kept and saved with the game. */
export interface HintCounter {
  hintsUsed?: number;
}

export const hintsLeftInFight = ({ hintsUsed = 0 }: HintCounter): number =>
  Math.max(0, HINTS_PER_FIGHT - hintsUsed);

/** Null in KARDS, where only the requests to a language model are limited. */
export const hintsLeft = (game: string, counter: HintCounter): number | null =>
  game === 'boss' ? hintsLeftInFight(counter) : null;
