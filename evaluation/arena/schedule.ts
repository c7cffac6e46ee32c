import { createStream, nextBelow, Purpose } from '../../env/core/random.js';

/** One of `count` shards of an arena, numbered from 1. */
export interface ShardIndex {
  readonly index: number;
  readonly count: number;
}

/** Deals that are played side by side, with the same decks. */
export interface Block {
  /** In KARDS, which of the game's decks each seat has. */
  readonly decks: readonly [number, number];
  readonly deals: readonly number[];
}

export interface ScheduleOptions {
  readonly deals: number;
  /** How many decks the game has, or 0 if it has none to choose from. */
  readonly decks: number;
  readonly gamesPerDeal: number;
  /** Whether an agent decides for many games at once. */
  readonly batched: boolean;
  /** Whether the arena may stop early. If so, it changes decks with every block, so that any start is balanced. */
  readonly stoppable: boolean;
  readonly seed: number;
  readonly shard: ShardIndex;
}

const MAX_BLOCK_SIZE = 128;
/** An arena that stops early loses its unfinished block. */
const MAX_STOPPABLE_BLOCK_SIZE = 16;
const MAX_GAMES_AT_ONCE = 4096;
/** Blocks are small, so that workers finish together, but larger for agents that gain from a batch. */
const MIN_BLOCKS = 200;
const MIN_BATCHED_BLOCKS = 16;

/**
 * Gives each deal its decks, and cuts the deals into blocks. A round has one deal for each ordered pair of
 * decks. The blocks are the same for any number of workers or shards, so an agent's batches are too.
 */
export class Schedule {
  private readonly pairs: number;
  private readonly blockSize: number;
  private readonly blocksPerPair: number;
  /** The decks in a random order, so that a deck's place in the list does not decide whom it meets. */
  private readonly circle: number[];

  constructor(private readonly options: ScheduleOptions) {
    const { deals, decks, gamesPerDeal, batched, stoppable, seed } = options;
    const size = deals / (batched ? MIN_BATCHED_BLOCKS : MIN_BLOCKS);
    this.pairs = Math.max(1, decks * (decks - 1));
    const maxSize = !stoppable ? MAX_BLOCK_SIZE : batched ? MAX_STOPPABLE_BLOCK_SIZE : 1;
    this.blockSize = Math.ceil(Math.min(maxSize, MAX_GAMES_AT_ONCE / gamesPerDeal, size));
    this.blocksPerPair = Math.ceil(deals / this.pairs / this.blockSize);
    this.circle = [0, 1];
    if (decks <= 2) return;
    const stream = createStream(seed, Purpose.Sampling);
    this.circle = [];
    for (let deck = 0; deck < decks; deck++) this.circle.splice(nextBelow(stream, 0, deck + 1), 0, deck);
  }

  /** A block of this shard, or undefined after the last. A pair's last block may be short, or empty. */
  block(index: number): Block | undefined {
    const { pairs, blockSize, blocksPerPair } = this;
    const { deals: total, shard, stoppable } = this.options;
    const overall = index * shard.count + shard.index - 1;
    if (overall >= Math.min(pairs, total) * blocksPerPair) return undefined;
    const [rank, part] = stoppable
      ? [overall % pairs, Math.floor(overall / pairs)]
      : [Math.floor(overall / blocksPerPair), overall % blocksPerPair];
    const decks = this.pairAt(rank);
    const deals: number[] = [];
    for (let round = part * blockSize; deals.length < blockSize && round * pairs + rank < total; round++) {
      const isFullRound = (round + 1) * pairs <= total;
      deals.push(round * pairs + (isFullRound ? this.placeInFullRound(decks) : rank));
    }
    return { decks, deals };
  }

  countDeals(): number {
    if (this.options.shard.count === 1) return this.options.deals;
    let deals = 0;
    for (let index = 0, block; (block = this.block(index)) !== undefined; index++)
      deals += block.deals.length;
    return deals;
  }

  /**
   * The pairs in an order that stays balanced wherever it is cut off: each deck meets the next one in the
   * circle, then the one after that, and so on. Even places go before odd ones, so that no deck waits long.
   */
  private pairAt(rank: number): [number, number] {
    const { circle } = this;
    const { length } = circle;
    const step = 2 * (rank % length);
    const place = step < length ? step : step - 2 * Math.ceil(length / 2) + 1;
    return [circle[place], circle[(place + 1 + Math.floor(rank / length)) % length]];
  }

  /** A full round numbers its deals in the order of the list: (0, 1), (1, 0), (0, 2), (2, 0) and so on. */
  private placeInFullRound([first, second]: readonly [number, number]): number {
    const [low, high] = first < second ? [first, second] : [second, first];
    return low * (2 * this.circle.length - low - 1) + 2 * (high - low - 1) + +(first > second);
  }
}
