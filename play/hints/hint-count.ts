import { HINTS_PER_FIGHT } from '../../env/boss/fight.js';
import { BOSS_ID } from '../../env/boss/options.js';
import type { Game } from '../../env/core/game.js';

/** Holds a game's count of hints, as a `BossFight` does. */
export interface HintCounter {
  hintsUsed?: number;
}

export const hintsLeftInFight = ({ hintsUsed = 0 }: HintCounter): number =>
  Math.max(0, HINTS_PER_FIGHT - hintsUsed);

/** Null outside the boss fight, where only the requests to a language model are limited. */
export const hintsLeft = ({ ruleset }: Game, counter: HintCounter): number | null =>
  ruleset.id === BOSS_ID ? hintsLeftInFight(counter) : null;
