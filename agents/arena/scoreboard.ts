import { enemyOf, type Player } from '../../env/core/header.js';
import { pairsBelow } from './matchups.js';
import type { Ledger, Tally, WinRecord } from './tally.js';

/** Two agents' games, from the first one's side. */
export interface PairResult extends WinRecord {
  readonly agents: readonly [string, string];
  /** The first agent's games in seat 0, and in seat 1. */
  readonly seats: readonly [WinRecord, WinRecord];
}

/** An agent's games against all the others. */
export interface Standing extends WinRecord {
  readonly agent: string;
}

/** One way to seat a pair. Every deal is played once in each seating. */
export interface Seating {
  /** The agents' numbers, by seat. */
  readonly agents: readonly [number, number];
  /** The tallies that a game counts toward, each with the seat whose result it takes. */
  readonly counts: readonly (readonly [Tally, Player])[];
}

interface Pair {
  readonly agents: readonly [number, number];
  readonly total: Tally;
  readonly seats: readonly [Tally, Tally];
}

/** The results of a round robin. */
export class Scoreboard {
  /** Each pair's two seatings, one after the other. */
  readonly seatings: readonly Seating[];
  private readonly pairs: readonly Pair[];
  private readonly field: readonly Tally[];

  constructor(
    private readonly names: readonly string[],
    ledger: Ledger,
  ) {
    this.field = names.map(() => ledger.open());
    this.pairs = pairsBelow(names.length).map((agents) => ({
      agents,
      total: ledger.open(),
      seats: [ledger.open(), ledger.open()],
    }));
    this.seatings = this.pairs.flatMap((pair) => [this.seat(pair, 0), this.seat(pair, 1)]);
  }

  pairResults(): PairResult[] {
    return this.pairs.map(({ agents: [first, second], total, seats }) => ({
      agents: [this.names[first], this.names[second]],
      ...total.record(),
      seats: [seats[0].record(), seats[1].record()],
    }));
  }

  /** Best first. */
  standings(): Standing[] {
    return this.field
      .map((tally, index) => ({ agent: this.names[index], ...tally.record() }))
      .sort((one, other) => other.wins - one.wins);
  }

  private seat({ agents: [first, second], total, seats }: Pair, seat: Player): Seating {
    return {
      agents: seat === 0 ? [first, second] : [second, first],
      counts: [
        [total, seat],
        [seats[seat], seat],
        [this.field[first], seat],
        [this.field[second], enemyOf(seat)],
      ],
    };
  }
}
