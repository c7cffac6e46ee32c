import type { Game } from './game.js';

/** From this many cells on, the games' states no longer stay in a core's own cache between steps. */
const MANY_CELLS = 2 ** 18;
const CELLS_IN_CACHE_LINE = 16;
/** Games keep what most steps touch at the start of their state. */
const MAX_BUSY_CELLS = 320;

const busyCellsOf = ({ cells }: Game): number => Math.min(MAX_BUSY_CELLS, cells.length);

export const needsPreload = (game: Game, count: number): boolean => count * busyCellsOf(game) >= MANY_CELLS;

/** Keeps the reads from being optimized away. */
const sink = new Int32Array(1);

/** Reads these states in one tight loop, where the waits for memory overlap. In the rules they would not. */
export function preload(games: readonly Game[]): void {
  const busyCells = busyCellsOf(games[0]);
  let seen = 0;
  for (let index = 0; index < games.length; index++) {
    const { cells } = games[index];
    for (let at = 0; at < busyCells; at += CELLS_IN_CACHE_LINE) seen |= cells[at];
  }
  sink[0] = seen;
}
