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

/**
 * All the whole numbers that an arena counts. Ledgers that opened the same accounts and saw different deals
 * merge into exactly the ledger of all those deals.
 */
export class Ledger {
  private readonly accounts: (Sums | number[])[] = [];
  size = 0;

  open(): Tally {
    const tally = new Tally();
    this.keep(tally.sums);
    return tally;
  }

  openCounters(count: number): number[] {
    return this.keep(Array(count).fill(0));
  }

  sums(): number[] {
    return this.accounts.flatMap((account) => Object.values(account));
  }

  merge(sums: readonly number[]): void {
    let at = 0;
    for (const account of this.accounts as object[] as Record<string, number>[]) {
      for (const key in account) account[key] += sums[at++];
    }
  }

  private keep<Account extends Sums | number[]>(account: Account): Account {
    this.accounts.push(account);
    this.size += Object.keys(account).length;
    return account;
  }
}
