import { groupBySeed } from '../../agents/checkpoints/seeds.js';
import type { PairResult } from './agent-stats.js';
import { type Interval, Z_95 } from './interval.js';

/** A win rate with its 95% interval. */
export interface RateEstimate {
  readonly winRate: number;
  readonly interval: Interval;
}

/** Two agents, of which one or both are the runs of several seeds. The win rate is the first one's. */
export interface PairAcrossSeeds extends RateEstimate {
  readonly agents: readonly [string, string];
  /** How many runs each side has. */
  readonly seeds: readonly [number, number];
}

/** Student's t for a 95% interval, from one degree of freedom up to where the series below is accurate. */
const FIRST_T_95 = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447];

/** Past the table, this is the Cornish-Fisher expansion. */
function studentT95(degrees: number): number {
  const z = Z_95;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return FIRST_T_95[degrees - 1] ?? terms.reduce((sum, term, power) => sum + term / degrees ** power, 0);
}

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Half the width of the 95% interval for the mean of one value from each seed. It is 0 for a single value. */
export function seedMargin(values: readonly number[]): number {
  const degrees = values.length - 1;
  if (degrees === 0) return 0;
  const centre = mean(values);
  return studentT95(degrees) * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / degrees);
}

/**
 * The mean of a table with a row for each seed of an agent, and a column for each seed of its opponent. Runs can agree
 * by chance, or because they met the same deals, so the interval is never narrower than their own are on average.
 */
export function rateAcrossSeeds(table: readonly (readonly RateEstimate[])[]): RateEstimate {
  const meanRate = (cells: readonly RateEstimate[]): number => mean(cells.map(({ winRate }) => winRate));
  const columns = table[0].map((_, column) => table.map((row) => row[column]));
  const margin = Math.hypot(seedMargin(table.map(meanRate)), seedMargin(columns.map(meanRate)));
  const winRate = meanRate(table.flat());
  const [low, high] = [0, 1].map((end) => mean(table.flat().map(({ interval }) => interval[end])));
  return {
    winRate,
    interval: [Math.max(0, Math.min(low, winRate - margin)), Math.min(1, Math.max(high, winRate + margin))],
  };
}

/** Each group of seeds against each other group or agent. */
export function pairsAcrossSeeds(agents: readonly string[], pairs: readonly PairResult[]): PairAcrossSeeds[] {
  const groups = groupBySeed(agents, (name) => name).sort(
    (one, other) => Number(other.members.length > 1) - Number(one.members.length > 1),
  );
  function estimate(agent: string, against: string): RateEstimate {
    const pair = pairs.find(({ agents: both }) => both.includes(agent) && both.includes(against))!;
    const { games, wins, draws, losses, interval } = pair;
    if (pair.agents[0] === agent) return { winRate: wins / games, interval };
    const decided = 1 - draws / games;
    return { winRate: losses / games, interval: [decided - interval[1], decided - interval[0]] };
  }
  return groups.flatMap((one, index) =>
    groups.slice(one.members.length > 1 ? index + 1 : Infinity).map((other) => ({
      agents: [one.name, other.name],
      seeds: [one.members.length, other.members.length],
      ...rateAcrossSeeds(
        one.members.map((agent) => other.members.map((against) => estimate(agent, against))),
      ),
    })),
  );
}
