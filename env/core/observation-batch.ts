import type { Game } from './game.js';
import type { Player } from './header.js';
import type { ObservationKind } from './layout.js';
import { ObservationBuffer } from './observation-buffer.js';

/** Flat buffers with one row for each game: an observation, an action mask, and whose they are. */
export class ObservationBatch {
  readonly observations: Uint8Array;
  readonly buffer: ObservationBuffer;
  readonly masks: Uint8Array;
  readonly maskWriter: DataView;
  readonly players: Uint8Array;
  readonly observationSize: number;
  private readonly actionCount: number;

  constructor(
    game: Game,
    rows: number,
    private readonly kind: ObservationKind = 'default',
  ) {
    const { actionCount } = game;
    const observationSize = game.encodingOf(kind).observation.length;
    this.observationSize = observationSize;
    this.actionCount = actionCount;
    this.buffer = new ObservationBuffer(rows * observationSize);
    this.maskWriter = new DataView(new ArrayBuffer(rows * actionCount));
    this.observations = this.buffer.bytes;
    this.masks = new Uint8Array(this.maskWriter.buffer);
    this.players = new Uint8Array(rows);
  }

  clear(from: number, to: number): void {
    this.observations.fill(0, from * this.observationSize, to * this.observationSize);
    this.masks.fill(0, from * this.actionCount, to * this.actionCount);
  }

  /** Fills a cleared row. */
  write(row: number, game: Game, player: Player): void {
    this.players[row] = player;
    const at = row * this.observationSize;
    if (this.kind === 'default') game.writeObservation(player, this.buffer, at);
    else game.writeObservationOf(this.kind, player, this.buffer, at);
    game.legal.writeMask(this.maskWriter, row * this.actionCount);
  }
}
