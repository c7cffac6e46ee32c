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

/** All the tallies of an arena. Ledgers that opened the same tallies and saw different deals can be merged. */
export class Ledger {
  private readonly tallies: Tally[] = [];

  open(): Tally {
    const tally = new Tally();
    this.tallies.push(tally);
    return tally;
  }

  sums(): Sums[] {
    return this.tallies.map((tally) => tally.sums);
  }

  merge(others: readonly Sums[]): void {
    this.tallies.forEach(({ sums }, index) => {
      for (const key of Object.keys(sums) as (keyof Sums)[]) sums[key] += others[index][key];
    });
  }
}
