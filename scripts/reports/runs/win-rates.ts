import type { WinRates } from '../../../agents/ppo/progress.js';
import { rateAcrossSeeds } from '../../../evaluation/arena/across-seeds.js';
import { scoreInterval } from '../../../evaluation/arena/interval.js';
import type { RunSummary, WinRate } from './data.js';

const list = new Intl.ListFormat('en-GB');

/** Each game of a rating has a deal of its own, and scores 1 for a win or else 0. */
export function withIntervals({ winRates, winRateGames: games }: WinRates): Record<string, WinRate> {
  const entries = Object.entries(winRates).map(([bot, rate]) => {
    const score = rate * games;
    const sums = {
      deals: games,
      games,
      score,
      gamesSquared: games,
      scoreSquared: score,
      gamesTimesScore: score,
    };
    return [bot, { rate, games, interval: scoreInterval(sums, 0) }];
  });
  return Object.fromEntries(entries);
}

/** The mean of one rating from each seed, against each bot that all of them met. */
export function winRatesAcrossSeeds(
  ratings: readonly Readonly<Record<string, WinRate>>[],
): Record<string, WinRate> {
  const bots = Object.keys(ratings[0]).filter((bot) => ratings.every((rating) => Object.hasOwn(rating, bot)));
  const entries = bots.map((bot) => {
    const rates = ratings.map((rating) => rating[bot]);
    const { winRate, interval } = rateAcrossSeeds(
      rates.map((one) => [{ winRate: one.rate, interval: one.interval }]),
    );
    return [bot, { rate: winRate, games: rates.reduce((sum, { games }) => sum + games, 0), interval }];
  });
  return Object.fromEntries(entries);
}

/** Whether the 95% interval of the difference is above zero, by Newcombe's method. */
const isAhead = (one: WinRate, other: WinRate): boolean =>
  one.rate - other.rate > Math.hypot(one.rate - one.interval[0], other.interval[1] - other.rate);

/** For each bot, a sentence that says which run is best against it, or which are too close to call. */
export function compareRuns(runs: readonly RunSummary[]): string[] {
  if (new Set(runs.flatMap(({ game }) => game ?? [])).size > 1) {
    return ['These runs played different games, so they are not ranked.'];
  }
  const bots = new Set(runs.flatMap(({ finalWinRates }) => Object.keys(finalWinRates)));
  return [...bots].flatMap((bot) => {
    const ranked = runs
      .filter(({ finalWinRates }) => Object.hasOwn(finalWinRates, bot))
      .map(({ name, finalWinRates }) => ({ name, ...finalWinRates[bot] }))
      .sort((one, other) => other.rate - one.rate);
    if (ranked.length < 2) return [];
    const leaders = ranked.filter((run) => !isAhead(ranked[0], run)).map(({ name }) => name);
    if (leaders.length === 1) return `Against ${bot}, ${leaders[0]} is ahead.`;
    const rest = leaders.length < ranked.length ? ' The other runs are behind.' : '';
    return `Against ${bot}, ${list.format(leaders)} are too close to call.${rest}`;
  });
}
