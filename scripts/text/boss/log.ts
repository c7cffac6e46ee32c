import { CHARACTERS } from '../../../env/boss/characters.js';
import { narrate } from '../../../env/boss/narration.js';
import type { Floor } from '../../../env/boss/options.js';
import type { BossView } from '../../../env/boss/view.js';
import type { Language } from '../../../env/core/text/language.js';

/** A sentence or two for each move of the fight, from the view of seat 0. */
export function fightLog(view: BossView, floor: Floor, language: Language): string[] {
  return view.moves.map((_, index) => {
    const moves = view.moves.slice(0, index + 1);
    const winner = moves.length === view.moves.length ? view.winner : null;
    return narrate({ ...view, moves, winner }, CHARACTERS[floor], language);
  });
}
