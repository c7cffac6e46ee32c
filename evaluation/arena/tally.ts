import { type DealSums, type Interval, scoreInterval } from './interval.js';

/** How one side fared. A draw is not a win. */
export interface WinRecord {
  readonly games: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** Wins divided by games, or null if there were none. */
  readonly winRate: number | null;
  /** The 95% confidence interval of the win rate. */
  readonly interval: Interval;
}

export interface Sums extends DealSums {
  draws: number;
}

/** A score for each game, summed by deal. All the games of a deal must be added before the next deal's. */
export class Tally {
  readonly sums: Sums = {
    deals: 0,
    games: 0,
    score: 0,
    gamesSquared: 0,
    scoreSquared: 0,
    gamesTimesScore: 0,
    draws: 0,
  };
  private deal = -1;
  private dealGames = 0;
  private dealScore = 0;

  add(deal: number, score: number): void {
    const { sums } = this;
    if (deal !== this.deal) {
      this.deal = deal;
      this.dealGames = this.dealScore = 0;
      sums.deals++;
    }
    const { dealGames: games, dealScore: before } = this;
    const after = before + score;
    sums.games++;
    sums.score += score;
    sums.gamesSquared += 2 * games + 1;
    sums.scoreSquared += after * after - before * before;
    sums.gamesTimesScore += (games + 1) * after - games * before;
    this.dealGames = games + 1;
    this.dealScore = after;
  }

  /** Scores 1 for a win, given the side's reward. */
  addResult(deal: number, reward: number): void {
    this.add(deal, +(reward > 0));
    this.sums.draws += +(reward === 0);
  }

  /** The mean score, or null before the first game. */
  get mean(): number | null {
    return this.sums.games === 0 ? null : this.sums.score / this.sums.games;
  }

  record(): WinRecord {
    const { games, score: wins, draws } = this.sums;
    const interval = scoreInterval(this.sums, 0);
    return { games, wins, draws, losses: games - wins - draws, winRate: this.mean, interval };
  }
}

const SUM_NAMES = Object.keys(new Tally().sums) as (keyof Sums)[];
const NO_GAMES: WinRecord = Object.freeze(new Tally().record());

/** A list of tallies that makes each on its first use, since most pairs of decks in a long list never meet. */
export class TallyList {
  readonly used: Map<number, Tally> = new Map();

  constructor(readonly length: number) {}

  at(index: number): Tally {
    if (!this.used.has(index)) this.used.set(index, new Tally());
    return this.used.get(index)!;
  }

  records(): WinRecord[] {
    return Array.from({ length: this.length }, (_, index) => this.used.get(index)?.record() ?? NO_GAMES);
  }
}

export type CounterEntry = readonly [position: number, value: number];

/**
 * All the whole numbers that an arena counts, each at a fixed position. Shards store them by position, so the
 * order in which they are added is part of that format. The counters of different deals add up exactly.
 */
export class Counters {
  size = 0;
  private readonly parts: { readonly start: number; readonly list: TallyList | number[] }[] = [];

  addTally(): Tally {
    return this.addTallies(1).at(0);
  }

  addTallies(count: number): TallyList {
    return this.append(new TallyList(count), count * SUM_NAMES.length);
  }

  addNumbers(count: number): number[] {
    return this.append(Array(count).fill(0), count);
  }

  /** The counters that are in use. */
  entries(): CounterEntry[] {
    return this.parts.flatMap(({ start, list }): CounterEntry[] =>
      Array.isArray(list)
        ? list.map((value, at) => [start + at, value])
        : [...list.used].flatMap(([index, { sums }]) =>
            SUM_NAMES.map((name, at): CounterEntry => [start + index * SUM_NAMES.length + at, sums[name]]),
          ),
    );
  }

  toArray(): number[] {
    const values = Array<number>(this.size).fill(0);
    for (const [position, value] of this.entries()) values[position] = value;
    return values;
  }

  /** Adds the entries of counters with the same parts. A part's entries must come before the next part's. */
  merge(entries: Iterable<CounterEntry>): void {
    let part = 0;
    for (const [position, value] of entries) {
      if (value === 0) continue;
      while (position >= (this.parts[part + 1]?.start ?? Infinity)) part++;
      const { start, list } = this.parts[part];
      const at = position - start;
      if (Array.isArray(list)) list[at] += value;
      else list.at(Math.floor(at / SUM_NAMES.length)).sums[SUM_NAMES[at % SUM_NAMES.length]] += value;
    }
  }

  private append<List extends TallyList | number[]>(list: List, size: number): List {
    this.parts.push({ start: this.size, list });
    this.size += size;
    return list;
  }
}
