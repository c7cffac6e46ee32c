import { Header, Outcome, type Player, winFor } from '../../core/header.js';
import { hqOf } from '../state/cells.js';
import type { KardsState } from '../state/state.js';

/** Rule 1.2. Returns whether the game is over. */
export function checkHqs(state: KardsState): boolean {
  const firstStands = state.defenseOf(hqOf(0)) > 0;
  const secondStands = state.defenseOf(hqOf(1)) > 0;
  if (firstStands && secondStands) return false;
  endGame(state, firstStands ? 0 : secondStands ? 1 : null);
  return true;
}

export function endGame(state: KardsState, winner: Player | null): void {
  state.cells[Header.Outcome] = winner === null ? Outcome.Draw : winFor(winner);
  state.report?.gameOver(winner);
}

export const isOver = (state: KardsState): boolean => state.cells[Header.Outcome] !== Outcome.Undecided;
