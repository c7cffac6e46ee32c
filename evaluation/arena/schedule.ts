/** Deals of one matchup that are played side by side. */
export interface Block {
  readonly matchup: number;
  readonly deals: readonly number[];
}

/** One of `count` parts of an arena, numbered from 1. */
export interface Share {
  readonly index: number;
  readonly count: number;
}

const LARGEST_BLOCK = 128;
const MAX_GAMES_AT_ONCE = 4096;
/** Blocks are small, so that workers finish together, but larger for agents that gain by a batch. */
const MIN_BLOCKS = 200;
const MIN_BATCHED_BLOCKS = 16;

/**
 * Cuts the deals into blocks, the same for any number of workers or shards, so that even an agent's batches
 * are. Deals take the matchups in turn, and shards take the blocks in turn.
 */
export class Schedule {
  private readonly blockSize: number;
  private readonly blocksInMatchup: number;

  constructor(
    private readonly deals: number,
    private readonly matchups: number,
    gamesInDeal: number,
    batched: boolean,
    private readonly share: Share,
  ) {
    this.blockSize = Math.ceil(
      Math.min(
        LARGEST_BLOCK,
        MAX_GAMES_AT_ONCE / gamesInDeal,
        deals / (batched ? MIN_BATCHED_BLOCKS : MIN_BLOCKS),
      ),
    );
    this.blocksInMatchup = Math.ceil(deals / matchups / this.blockSize);
  }

  /** A block of this share, or undefined after the last. One near the end of its matchup may be short, or empty. */
  block(index: number): Block | undefined {
    const { matchup, first, length } = this.locate(index);
    if (matchup >= this.matchups) return undefined;
    const deals: number[] = [];
    for (let round = 0; round < length; round++) deals.push(first + round * this.matchups);
    return { matchup, deals };
  }

  countDeals(): number {
    let deals = 0;
    for (let index = 0; ; index++) {
      const { matchup, length } = this.locate(index);
      if (matchup >= this.matchups) return deals;
      deals += length;
    }
  }

  private locate(index: number): { matchup: number; first: number; length: number } {
    const overall = index * this.share.count + this.share.index - 1;
    const matchup = Math.floor(overall / this.blocksInMatchup);
    const first = (overall % this.blocksInMatchup) * this.blockSize * this.matchups + matchup;
    const roundsLeft = Math.max(0, Math.ceil((this.deals - first) / this.matchups));
    return { matchup, first, length: Math.min(this.blockSize, roundsLeft) };
  }
}
