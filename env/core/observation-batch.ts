import type { Game } from './game.js';
import type { Player } from './header.js';
import type { ObservationKind } from './layout.js';
import { bytesFor, ObservationBuffer, wordAt } from './observation-buffer.js';

/** Where the rows of a batch are kept. They may be some of the rows of a larger batch, which threads share. */
export interface BatchMemory {
  /** The number of the first row, in that larger batch. */
  readonly first: number;
  /** Zeroed bytes, `width` for each row. Their buffer has room to round them up to whole longs. */
  allocate(width: number): Uint8Array;
  zero(bytes: Uint8Array, from: number, to: number): void;
}

const zero = (bytes: Uint8Array, from: number, to: number): void => void bytes.fill(0, from, to);

export const ownMemory = (rows: number): BatchMemory => ({
  first: 0,
  allocate: (width) => new Uint8Array(new ArrayBuffer(bytesFor(rows * width)), 0, rows * width),
  zero,
});

/** Flat buffers with one row for each game: an observation, an action mask, and whose they are. */
export class ObservationBatch {
  readonly observations: Uint8Array;
  readonly buffer: ObservationBuffer;
  readonly masks: Uint8Array;
  readonly maskWriter: DataView;
  readonly players: Uint8Array;
  readonly observationSize: number;
  private readonly actionCount: number;
  private rowViews: readonly Int32Array[] | undefined = undefined;

  constructor(
    game: Game,
    rows: number,
    private readonly kind: ObservationKind = 'default',
    private readonly memory: BatchMemory = ownMemory(rows),
  ) {
    const { actionCount } = game;
    const observationSize = game.encodingOf(kind).observation.length;
    this.observationSize = observationSize;
    this.actionCount = actionCount;
    const { length, buffer, byteOffset } = memory.allocate(observationSize);
    this.buffer = new ObservationBuffer(length, buffer, byteOffset);
    this.observations = this.buffer.bytes;
    this.masks = memory.allocate(actionCount);
    this.maskWriter = new DataView(this.masks.buffer, this.masks.byteOffset, this.masks.length);
    this.players = memory.allocate(1);
  }

  /** Each observation as an array of its own, if it is whole words. A store at a constant index takes half the instructions. */
  get rowWords(): readonly Int32Array[] {
    return this.rowViews ?? this.makeRowViews();
  }

  clear(from: number, to: number): void {
    this.memory.zero(this.observations, from * this.observationSize, to * this.observationSize);
    this.memory.zero(this.masks, from * this.actionCount, to * this.actionCount);
  }

  /** Fills a cleared row. */
  write(row: number, game: Game, player: Player): void {
    this.players[row] = player;
    const at = row * this.observationSize;
    if (this.kind === 'default') game.writeObservation(player, this.buffer, at);
    else game.writeObservationOf(this.kind, player, this.buffer, at);
    game.legal.writeMask(this.maskWriter, row * this.actionCount);
  }

  private makeRowViews(): readonly Int32Array[] {
    const width = wordAt(this.observationSize);
    const viewOf = (row: number): Int32Array => this.buffer.words.subarray(row * width, (row + 1) * width);
    return (this.rowViews = Array.from(this.players.keys(), viewOf));
  }
}
