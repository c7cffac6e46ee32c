import { MASK_PADDING } from './action-set.js';
import type { Game } from './game.js';
import type { Player } from './header.js';

/** Flat buffers with one row for each game: an observation, an action mask, and whose they are. */
export class Frames {
  readonly observations: Uint8Array;
  /** For a game whose observation is whole words: a store here is cheaper than through a DataView. */
  readonly observationWords: Int32Array;
  readonly masks: Uint8Array;
  readonly maskWriter: DataView;
  readonly players: Uint8Array;
  private readonly observationSize: number;
  private readonly actionCount: number;
  private readonly observationWriter: DataView;

  constructor({ observationSize, actionCount }: Game, rows: number) {
    this.observationSize = observationSize;
    this.actionCount = actionCount;
    this.observationWriter = new DataView(new ArrayBuffer(rows * observationSize));
    this.maskWriter = new DataView(new ArrayBuffer(rows * actionCount + MASK_PADDING));
    this.observations = new Uint8Array(this.observationWriter.buffer);
    this.observationWords = new Int32Array(this.observationWriter.buffer, 0, this.observations.length >> 2);
    this.masks = new Uint8Array(this.maskWriter.buffer, 0, rows * actionCount);
    this.players = new Uint8Array(rows);
  }

  clear(from: number, to: number): void {
    this.observations.fill(0, from * this.observationSize, to * this.observationSize);
    this.masks.fill(0, from * this.actionCount, to * this.actionCount);
  }

  /** Fills a cleared row. Rows go in ascending order, since a mask may zero the start of the next. */
  write(row: number, game: Game, player: Player): void {
    this.players[row] = player;
    game.writeObservation(player, this.observationWriter, row * this.observationSize);
    game.legal.writeMask(this.maskWriter, row * this.actionCount);
  }
}
