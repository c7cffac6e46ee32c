/** Whole-number sums over deals. Those of two sets of deals add up to exactly those of both together. */
export interface DealSums {
  deals: number;
  games: number;
  score: number;
  /** The squares and the product of each deal's own games and score. */
  gamesSquared: number;
  scoreSquared: number;
  gamesTimesScore: number;
}

export type Interval = readonly [low: number, high: number];

export const Z_95 = 1.959964;

/**
 * A 95% interval for the mean score of a game, where a game scores from `worst` to 1.
 *
 * The games of one deal share their luck, so the deal is the unit of sampling. As in the Agresti-Coull
 * interval, about two pseudo-deals are added at each extreme, so that a rate of 0 or 1 still has an interval.
 */
export function scoreInterval(sums: DealSums, worst: number): Interval {
  if (sums.deals === 0) return [worst, 1];
  const gamesInDeal = sums.games / sums.deals;
  const addedAtEachEnd = Z_95 ** 2 / 2;
  const games = sums.games + 2 * addedAtEachEnd * gamesInDeal;
  const mean = (sums.score + addedAtEachEnd * gamesInDeal * (worst + 1)) / games;

  const realSpread = sums.scoreSquared - 2 * mean * sums.gamesTimesScore + mean ** 2 * sums.gamesSquared;
  const addedSpread = addedAtEachEnd * gamesInDeal ** 2 * ((1 - mean) ** 2 + (mean - worst) ** 2);
  const margin = (Z_95 * Math.sqrt(realSpread + addedSpread)) / games;
  return [Math.max(worst, mean - margin), Math.min(1, mean + margin)];
}
