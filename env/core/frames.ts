import { MASK_PADDING } from './action-set.js';
import type { Game } from './game.js';
import type { Player } from './header.js';

function zero(out: DataView, start: number, length: number): void {
  const end = start + length;
  let at = start;
  for (; at + 8 <= end; at += 8) out.setFloat64(at, 0, true);
  for (; at < end; at++) out.setUint8(at, 0);
}

/** Flat buffers with one row for each game: an observation, an action mask, and whose they are. */
export class Frames {
  readonly observations: Uint8Array;
  readonly masks: Uint8Array;
  readonly players: Uint8Array;
  private readonly observationSize: number;
  private readonly actionCount: number;
  private readonly observationWriter: DataView;
  private readonly maskWriter: DataView;

  constructor({ observationSize, actionCount }: Game, rows: number) {
    this.observationSize = observationSize;
    this.actionCount = actionCount;
    this.observationWriter = new DataView(new ArrayBuffer(rows * observationSize));
    this.maskWriter = new DataView(new ArrayBuffer(rows * actionCount + MASK_PADDING));
    this.observations = new Uint8Array(this.observationWriter.buffer);
    this.masks = new Uint8Array(this.maskWriter.buffer, 0, rows * actionCount);
    this.players = new Uint8Array(rows);
  }

  clear(from: number, to: number): void {
    this.observations.fill(0, from * this.observationSize, to * this.observationSize);
    this.masks.fill(0, from * this.actionCount, to * this.actionCount);
  }

  /** For one row, a loop beats the calls that `clear` makes. */
  clearRow(row: number): void {
    zero(this.observationWriter, row * this.observationSize, this.observationSize);
    zero(this.maskWriter, row * this.actionCount, this.actionCount);
  }

  /** Fills a cleared row. Rows go in ascending order, since a mask may zero the start of the next. */
  write(row: number, game: Game, player: Player): void {
    this.players[row] = player;
    game.writeObservation(player, this.observationWriter, row * this.observationSize);
    game.legal.writeMask(this.maskWriter, row * this.actionCount);
  }
}
