import { Header, Outcome, winFor } from '../../core/header.js';
import { hqOf } from '../state/cells.js';
import type { KardsState } from '../state/state.js';

/** Rule 1.2. Returns whether the game is over. */
export function checkHqs(state: KardsState): boolean {
  const firstStands = state.defenseOf(hqOf(0)) > 0;
  const secondStands = state.defenseOf(hqOf(1)) > 0;
  if (firstStands && secondStands) return false;
  const winner = firstStands ? 0 : secondStands ? 1 : null;
  state.cells[Header.Outcome] = winner === null ? Outcome.Draw : winFor(winner);
  state.report?.gameOver(winner);
  return true;
}

export const isOver = (state: KardsState): boolean => state.cells[Header.Outcome] !== Outcome.Undecided;
