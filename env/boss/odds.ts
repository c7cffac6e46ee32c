import { deckSize, MAX_COPIES } from './options.js';

const rowStart = (from: number): number => (from * (from + 1)) >> 1;

const PASCALS_TRIANGLE = new Float64Array(rowStart(deckSize(MAX_COPIES) + 1));
for (let from = 0; from <= deckSize(MAX_COPIES); from++) {
  for (let count = 0, value = 1; count <= from; value = (value * (from - count)) / ++count) {
    PASCALS_TRIANGLE[rowStart(from) + count] = value;
  }
}

/** The number of ways to draw `count` cards out of `from`, for `count` from 0 to `from`. */
export const ways = (from: number, count: number): number => PASCALS_TRIANGLE[rowStart(from) + count];

/**
 * The chance that `drawn` cards out of a `pool` hold fewer than `needed` of the pool's `wanted` cards, given
 * that they hold no more than `most`. It is in percent, rounded up, since returning a fraction allocates.
 */
export function percentFewer(
  pool: number,
  wanted: number,
  drawn: number,
  needed: number,
  most: number,
): number {
  let short = 0;
  let all = 0;
  for (let hits = Math.max(0, drawn - (pool - wanted)); hits <= Math.min(drawn, wanted, most); hits++) {
    all += ways(wanted, hits) * ways(pool - wanted, drawn - hits);
    if (hits < needed) short = all;
  }
  return Math.ceil((100 * short) / all) | 0;
}
