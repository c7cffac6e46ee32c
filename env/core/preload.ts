import type { Game } from './game.js';

/** From this many games on, large states no longer stay in a core's own cache between steps. */
const MANY_GAMES = 1024;
const CELLS_IN_CACHE_LINE = 16;
/** Games keep what most steps touch at the start of their state. */
const BUSY_CELLS = 320;

export const needsPreload = (game: Game, count: number): boolean =>
  count >= MANY_GAMES && game.cells.length >= BUSY_CELLS;

/** Keeps the reads from being optimized away. */
const sink = new Int32Array(1);

/** Reads these states in one tight loop, where the waits for memory overlap. In the rules they would not. */
export function preload(games: readonly Game[]): void {
  let seen = 0;
  for (let index = 0; index < games.length; index++) {
    const { cells } = games[index];

    for (let at = 0; at < BUSY_CELLS; at += CELLS_IN_CACHE_LINE) seen |= cells[at];
  }
  sink[0] = seen;
}
