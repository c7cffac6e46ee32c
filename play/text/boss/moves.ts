import { commandFor } from '../../../env/boss/actions.js';
import { CHARACTERS } from '../../../env/boss/characters.js';
import { narrate } from '../../../env/boss/narration.js';
import type { Floor } from '../../../env/boss/options.js';
import type { BossMove, BossView } from '../../../env/boss/view.js';
import type { Seat } from '../../../env/core/seat.js';
import type { Language } from '../../../env/core/text/language.js';
import { BOSS_WORDS } from './words.js';

export type FollowMove = Extract<BossMove, { action: 'follow' }>;

export const typedMove = (action: number, language: Language): string =>
  BOSS_WORDS[language].command(commandFor(action));

/** The move as its maker would see it. The rules pick a follow's cards, so it is made in a copy of the fight. */
export function previewMove(seat: Seat<BossView>, action: number): BossMove {
  const trial = seat.resample(0);
  trial.apply(action);
  return trial.view(seat.player).moves.at(-1)!;
}

/** The view with only its first `count` moves. */
export const upTo = (view: BossView, count: number): BossView => ({
  ...view,
  moves: view.moves.slice(0, count),
  winner: count === view.moves.length ? view.winner : null,
});

/** A sentence or two for each move of the fight, from the view of seat 0. */
export function fightLog(view: BossView, floor: Floor, language: Language): string[] {
  return view.moves.map((_, index) => narrate(upTo(view, index + 1), CHARACTERS[floor], language));
}
