import { Autoreset, Batch } from '../../env/core/batch.js';
import { requireInteger, UsageError } from '../../env/core/checks.js';
import type { EnvOptions, ResetArguments } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { type Channel, HEADER_SIZE, Kind } from './channel.js';

type Start = ResetArguments<object>;

/** Resets and steps the client's environments, and sends it the results. */
export class EnvServer {
  readonly batch: Batch<unknown, object>;
  private readonly actions: Int32Array;
  /** A `Step` message is these arrays, and then the last observation, mask and player of each ended episode. */
  private readonly columns: readonly Uint8Array[];
  private readonly message: Buffer;

  constructor(
    private readonly channel: Channel,
    private readonly game: Game,
    options: EnvOptions,
    private readonly count: number,
    private readonly autoreset: Autoreset,
  ) {
    this.batch = new Batch(game, options, count, autoreset);
    const { rewards, terminated, truncated, forfeited, current } = this.batch;
    const { observations, masks, players } = current;
    this.actions = new Int32Array(count);
    this.columns = [
      new Uint8Array(rewards.buffer),
      terminated,
      truncated,
      forfeited,
      players,
      observations,
      masks,
    ];
    this.message = Buffer.alloc(this.columns.reduce((size, column) => size + 2 * column.length, HEADER_SIZE));
  }

  /** A list has the arguments for each env, and leaves out the envs that keep playing. */
  reset(starts: Start | (Start | undefined)[]): void {
    if (Array.isArray(starts)) this.batch.resetEach(starts.slice(0, this.count));
    else this.batch.reset(starts);
    this.sendStep();
  }

  /** Takes the actions in the message last received. */
  step(): void {
    for (let row = 0; this.autoreset === Autoreset.Never && row < this.count; row++) {
      if (!this.batch.hasEnded(row)) continue;
      const which = this.count === 1 ? '' : `Env ${row}: `;
      throw new UsageError(`${which}The episode has ended. Call reset() to start the next.`);
    }
    this.batch.step(this.channel.readActions(this.actions));
    this.sendStep();
  }

  /** An env's game, and the player whose observation the client has. */
  gameAt(index: unknown): [game: Game, observer: Player] {
    const { batch } = this;
    batch.requireReady();
    const row = requireInteger('index', index, 0, this.count - 1);
    const shown = this.autoreset !== Autoreset.SameStep && batch.hasEnded(row) ? batch.final : batch.current;
    return [batch.envs[row].game, shown.players[row] as Player];
  }

  private sendStep(): void {
    const { batch, columns, message } = this;
    let at = HEADER_SIZE;
    for (let index = 0; index < columns.length; at += columns[index++].length)
      message.set(columns[index], at);
    for (let row = 0; row < this.count; row++) {
      if (!batch.hasEnded(row)) continue;
      at = copyRow(batch.final.observations, row, batch.final.observationSize, message, at);
      at = copyRow(batch.final.masks, row, this.game.actionCount, message, at);
      message[at++] = batch.final.players[row];
    }
    this.channel.send(Kind.Step, message, at);
  }
}

function copyRow(source: Uint8Array, row: number, width: number, target: Uint8Array, at: number): number {
  target.set(source.subarray(row * width, (row + 1) * width), at);
  return at + width;
}
