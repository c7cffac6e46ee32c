import { Autoreset, Batch, MAX_ENVS } from '../../env/core/batch.js';
import { requireInteger, UsageError } from '../../env/core/checks.js';
import type { EnvOptions, ResetArguments } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { CallNamed } from './calls.js';
import { type Channel, HEADER_SIZE, Kind } from './channel.js';
import { openEnv } from './options.js';

/** By the names of Gymnasium's modes. */
const AUTORESETS = { Disabled: Autoreset.Never, SameStep: Autoreset.SameStep, NextStep: Autoreset.NextStep };

/** The environments of one client, and the messages that show them to it. */
export class ServedBatch {
  private readonly batch: Batch<unknown, object>;
  private readonly actions: Int32Array;
  /** A `Frames` message is these, one after the other. */
  private readonly columns: readonly Uint8Array[];
  private readonly frames: Buffer;
  /** A `Finals` message has an observation, a mask and a player for each row that ended. */
  private readonly finals: Buffer;

  private constructor(
    private readonly channel: Channel,
    private readonly game: Game,
    options: EnvOptions,
    private readonly count: number,
    private readonly autoreset: Autoreset,
  ) {
    const batch = (this.batch = new Batch(game, options, count, autoreset));
    const { observations, masks, players } = batch.current;
    const rewards = new Uint8Array(batch.rewards.buffer);
    this.actions = new Int32Array(count);
    this.columns = [
      rewards,
      batch.terminated,
      batch.truncated,
      batch.forfeited,
      players,
      observations,
      masks,
    ];
    this.frames = Buffer.alloc(this.columns.reduce((size, column) => size + column.length, HEADER_SIZE));
    this.finals = Buffer.alloc(autoreset === Autoreset.SameStep ? this.frames.length : 0);
  }

  static async open(channel: Channel, call: CallNamed<'open'>): Promise<ServedBatch> {
    const autoreset = AUTORESETS[call.autoreset];
    const count = requireInteger('num_envs', call.count, 1, autoreset === Autoreset.Never ? 1 : MAX_ENVS);
    return new ServedBatch(channel, ...(await openEnv(call.id, call.options)), count, autoreset);
  }

  /** What the client builds its spaces from. */
  describe(): object {
    const { observationLayout, actionCount } = this.game;
    return { observationLayout, actionCount };
  }

  reset(resetArguments: ResetArguments<object>): void {
    this.batch.reset(resetArguments);
    this.writeFrames();
    this.channel.send(Kind.Frames, this.frames);
  }

  /** Takes the actions in the message last received. */
  step(): void {
    const { batch, channel, autoreset } = this;
    if (autoreset === Autoreset.Never && batch.hasEnded(0)) {
      throw new UsageError('The episode has ended. Call reset() to start the next.');
    }
    batch.step(channel.readActions(this.actions));
    this.writeFrames();
    if (autoreset !== Autoreset.SameStep) this.showEndings();
    channel.send(Kind.Frames, this.frames);
    if (autoreset === Autoreset.SameStep) channel.send(Kind.Finals, this.finals, this.writeFinals());
  }

  /** A row's game, and the player whose observation the client last got of it. */
  row(index: unknown): [game: Game, observer: Player] {
    const { batch } = this;
    batch.requireReady();
    const row = requireInteger('index', index, 0, this.count - 1);
    const frames = this.autoreset !== Autoreset.SameStep && batch.hasEnded(row) ? batch.final : batch.current;
    return [batch.matches[row].game, frames.players[row] as Player];
  }

  private writeFrames(): void {
    const { columns, frames } = this;
    for (let index = 0, at = HEADER_SIZE; index < columns.length; at += columns[index++].length) {
      frames.set(columns[index], at);
    }
  }

  /** Puts each finished episode's last frame in its row. */
  private showEndings(): void {
    const { batch, frames, count } = this;
    const { observationSize, actionCount } = this.game;
    const masksAt = frames.length - count * actionCount;
    const observationsAt = masksAt - count * observationSize;
    const playersAt = observationsAt - count;
    for (let row = 0; row < count; row++) {
      if (!batch.hasEnded(row)) continue;
      copyRow(batch.final.observations, row, observationSize, frames, observationsAt + row * observationSize);
      copyRow(batch.final.masks, row, actionCount, frames, masksAt + row * actionCount);
      frames[playersAt + row] = batch.final.players[row];
    }
  }

  /** Returns where the message ends. */
  private writeFinals(): number {
    const { batch, finals } = this;
    const { observationSize, actionCount } = this.game;
    let at = HEADER_SIZE;
    for (let row = 0; row < this.count; row++) {
      if (!batch.hasEnded(row)) continue;
      at = copyRow(batch.final.observations, row, observationSize, finals, at);
      at = copyRow(batch.final.masks, row, actionCount, finals, at);
      finals[at++] = batch.final.players[row];
    }
    return at;
  }
}

function copyRow(source: Uint8Array, row: number, width: number, target: Uint8Array, at: number): number {
  target.set(source.subarray(row * width, (row + 1) * width), at);
  return at + width;
}
