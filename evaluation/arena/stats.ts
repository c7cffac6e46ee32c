import type { Seed } from '../../env/core/random.js';
import { DesignBoard, type DesignNames, type DesignResult } from './design/design-board.js';
import { type PairResult, Scoreboard, type Standing } from './scoreboard.js';
import { Ledger } from './tally.js';

/** An arena's labels and sizes: with a ledger's sums, all that its result is made from. */
export interface Programme {
  readonly game: string;
  readonly seed: Seed;
  /** Games for each pair. */
  readonly games: number;
  readonly agents: readonly string[];
  /** Given if figures are kept for KARDS decks and cards. */
  readonly design?: DesignNames;
}

export interface ArenaResult extends Pick<Programme, 'game' | 'seed' | 'games'>, Partial<DesignResult> {
  readonly pairs: readonly PairResult[];
  readonly standings: readonly Standing[];
}

/** All that is counted in an arena, or in a part of one. */
export class ArenaStats {
  readonly ledger: Ledger = new Ledger();
  readonly scoreboard: Scoreboard;
  readonly designBoard: DesignBoard | undefined;

  constructor(readonly programme: Programme) {
    const { agents, design } = programme;
    this.scoreboard = new Scoreboard(agents, this.ledger);
    this.designBoard = design && new DesignBoard(design, agents, this.ledger);
  }

  async result(): Promise<ArenaResult> {
    // Its matrix library is slow to load, and no worker or shard needs it.
    const { rateAgents } = await import('./elo.js');
    const { game, seed, games } = this.programme;
    return {
      game,
      seed,
      games,
      pairs: this.scoreboard.pairResults(),
      standings: this.scoreboard.standings(rateAgents(this.scoreboard.crosstable())),
      ...this.designBoard?.results(),
    };
  }
}
