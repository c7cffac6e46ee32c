/** Deals of one matchup that are played side by side. */
export interface Block {
  readonly matchup: number;
  readonly deals: readonly number[];
}

const LARGEST_BLOCK = 128;
const MOST_GAMES_AT_ONCE = 4096;
/** Blocks are small, so that workers finish together, but larger for agents that gain by a batch. */
const FEWEST_BLOCKS = 200;
const FEWEST_BATCHED_BLOCKS = 16;

/** Cuts the deals into blocks, the same for any number of workers. Deals take the matchups in turn. */
export class Schedule {
  private readonly blockSize: number;
  private readonly blocksInMatchup: number;

  constructor(
    private readonly deals: number,
    private readonly matchups: number,
    gamesInDeal: number,
    batched: boolean,
  ) {
    this.blockSize = Math.ceil(
      Math.min(
        LARGEST_BLOCK,
        MOST_GAMES_AT_ONCE / gamesInDeal,
        deals / (batched ? FEWEST_BATCHED_BLOCKS : FEWEST_BLOCKS),
      ),
    );
    this.blocksInMatchup = Math.ceil(deals / matchups / this.blockSize);
  }

  /** Undefined after the last. One near the end of its matchup may be short, or empty. */
  block(index: number): Block | undefined {
    const matchup = Math.floor(index / this.blocksInMatchup);
    if (matchup >= this.matchups) return undefined;
    const firstRound = (index % this.blocksInMatchup) * this.blockSize;
    const deals: number[] = [];
    for (let round = firstRound; round < firstRound + this.blockSize; round++) {
      const deal = round * this.matchups + matchup;
      if (deal < this.deals) deals.push(deal);
    }
    return { matchup, deals };
  }
}
