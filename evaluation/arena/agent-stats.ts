import type { Game } from '../../env/core/game.js';
import { enemyOf, type Player } from '../../env/core/header.js';
import type { Counters, Tally, WinRecord } from './tally.js';

/** A round robin in which every pair met equally often. A win scores 1 and a draw a half. */
export interface Crosstable {
  /** Games for each pair. */
  readonly games: number;
  /** What each agent scored against each other one. */
  readonly scores: readonly (readonly number[])[];
  /** The covariance of the agents' total scores, as measured between deals. */
  readonly covariance: readonly (readonly number[])[];
}

export interface EloRating {
  /** Points above the middle agent of the standings. 400 points are odds of ten to one. */
  readonly elo: number;
  /** The 95% confidence interval. An end is null where the games set no limit, as after a clean sweep. */
  readonly eloInterval: readonly [low: number | null, high: number | null];
}

/** Two agents' games, from the first one's side. */
export interface PairResult extends WinRecord {
  readonly agents: readonly [string, string];
  /** The first agent's games in seat 0, and in seat 1. */
  readonly seats: readonly [WinRecord, WinRecord];
}

/** An agent's games against all the others. */
export interface Standing extends WinRecord, EloRating {
  readonly agent: string;
}

/** One way to seat a pair. Every deal is played once in each seating. */
export interface Seating {
  /** The agents' numbers, by seat. */
  readonly agents: readonly [number, number];
  /** The tallies that a game counts toward, each with the seat whose result it takes. */
  readonly counts: readonly { readonly tally: Tally; readonly seat: Player }[];
}

interface Pair {
  readonly agents: readonly [number, number];
  readonly total: Tally;
  readonly seats: readonly [Tally, Tally];
}

/** Each pair of the numbers from 0 to `count` - 1, the smaller first. */
export function pairsBelow(count: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let one = 0; one < count; one++)
    for (let other = one + 1; other < count; other++) pairs.push([one, other]);
  return pairs;
}

/** The results of a round robin. */
export class AgentStats {
  /** Each pair's two seatings, one after the other. */
  readonly seatings: readonly Seating[];
  private readonly pairs: readonly Pair[];
  private readonly field: readonly Tally[];
  /** For the covariance: the product of each two agents' total rewards in a deal, summed over the deals. */
  private readonly products: readonly number[][];
  private readonly dealRewards: number[];

  constructor(
    private readonly names: readonly string[],
    counters: Counters,
  ) {
    this.field = names.map(() => counters.addTally());
    this.products = names.map((_, agent) => counters.addNumbers(agent + 1));
    this.dealRewards = names.map(() => 0);
    this.pairs = pairsBelow(names.length).map((agents) => ({
      agents,
      total: counters.addTally(),
      seats: [counters.addTally(), counters.addTally()],
    }));
    this.seatings = this.pairs.flatMap((pair) => [this.seat(pair, 0), this.seat(pair, 1)]);
  }

  /** Counts a deal, whose games are at `place` in each seating's list. */
  add(deal: number, games: readonly (readonly Pick<Game, 'reward'>[])[], place: number): void {
    const { seatings, products, dealRewards: totals } = this;
    for (let agent = 0; agent < totals.length; agent++) totals[agent] = 0;
    for (let index = 0; index < seatings.length; index++) {
      const { agents, counts } = seatings[index];
      const game = games[index][place];
      for (const { tally, seat } of counts) tally.addResult(deal, game.reward(seat));
      totals[agents[0]] += game.reward(0);
      totals[agents[1]] += game.reward(1);
    }
    for (let one = 0; one < totals.length; one++) {
      for (let other = 0; other <= one; other++) products[one][other] += totals[one] * totals[other];
    }
  }

  pairResults(): PairResult[] {
    return this.pairs.map(({ agents: [first, second], total, seats }) => ({
      agents: [this.names[first], this.names[second]],
      ...total.record(),
      seats: [seats[0].record(), seats[1].record()],
    }));
  }

  /** Best first. */
  standings(ratings: readonly EloRating[]): Standing[] {
    return this.field
      .map((tally, index) => ({ agent: this.names[index], ...ratings[index], ...tally.record() }))
      .sort((one, other) => other.elo - one.elo);
  }

  crosstable(): Crosstable {
    const { games, deals } = this.pairs[0].total.sums;
    const scores = this.names.map(() => this.names.map(() => 0));
    for (const {
      agents: [first, second],
      total,
    } of this.pairs) {
      scores[first][second] = total.sums.score + total.sums.draws / 2;
      scores[second][first] = games - scores[first][second];
    }
    const rewards = this.field.map((tally) => tally.record()).map(({ wins, losses }) => wins - losses);
    // A score moves by half as much as a reward does.
    const covariance = rewards.map((ones, one) =>
      rewards.map((others, other) => {
        const product = this.products[Math.max(one, other)][Math.min(one, other)];
        return (product - (ones * others) / deals) / 4;
      }),
    );
    return { games, scores, covariance };
  }

  private seat({ agents: [first, second], total, seats }: Pair, seat: Player): Seating {
    return {
      agents: seat === 0 ? [first, second] : [second, first],
      counts: [
        { tally: total, seat },
        { tally: seats[seat], seat },
        { tally: this.field[first], seat },
        { tally: this.field[second], seat: enemyOf(seat) },
      ],
    };
  }
}
