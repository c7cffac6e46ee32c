import { CHARACTERS } from '../../../env/boss/characters.js';
import { narrate } from '../../../env/boss/narration.js';
import type { Floor } from '../../../env/boss/options.js';
import type { BossView } from '../../../env/boss/view.js';
import type { Language } from '../../../env/core/text/language.js';

/** The view as it told of its first moves. */
export const upTo = (view: BossView, count: number): BossView => ({
  ...view,
  moves: view.moves.slice(0, count),
  winner: count === view.moves.length ? view.winner : null,
});

/** A sentence or two for each move of the fight, from the view of seat 0. */
export function fightLog(view: BossView, floor: Floor, language: Language): string[] {
  return view.moves.map((_, index) => narrate(upTo(view, index + 1), CHARACTERS[floor], language));
}
