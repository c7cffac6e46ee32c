import { writevSync } from 'node:fs';
import { bytesOf, HEADER_SIZE, jsonBeforeArrays, Kind, writeHeader } from '../../agents/python/messages.js';
import { Autoreset } from '../../env/core/batch.js';
import { requireInteger, UsageError } from '../../env/core/checks.js';
import type { EnvBatch } from '../../env/core/env-batch.js';
import type { ResetArguments } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Channel } from './channel.js';
import type { ClientAgents } from './client-agents.js';
import { observeAll } from './game-server.js';
import { readResetOptions } from './options.js';

type Start = ResetArguments<object>;

/** Resets and steps the client's environments, and sends it the results. */
export class EnvServer {
  private readonly count: number;
  private readonly actions: Int32Array;
  private readonly actionBytes: Uint8Array;
  /** A step's result is these arrays. With `SameStep`, it goes on with the last observation, mask and player of each ended episode. */
  private readonly columns: readonly Uint8Array[];
  private readonly columnBytes: number;
  private readonly message: Buffer;

  constructor(
    private readonly channel: Channel,
    private readonly game: Game,
    private readonly agents: ClientAgents,
    private readonly batch: EnvBatch,
    private readonly autoreset: Autoreset,
    /** The descriptor of a file that the client has mapped into its memory. */
    private readonly sharedFile: number | undefined,
  ) {
    const count = (this.count = batch.count);
    const { rewards, terminated, truncated, forfeited, current } = this.batch;
    const { observations, masks, players } = current;
    this.actions = new Int32Array(count);
    this.actionBytes = bytesOf(this.actions);
    this.columns = [bytesOf(rewards), terminated, truncated, forfeited, players, observations, masks];
    this.columnBytes = this.columns.reduce((size, column) => size + column.length, 0);
    this.message = Buffer.alloc(HEADER_SIZE + 2 * this.columnBytes);
  }

  /** A list has the arguments for each env, and leaves out the envs that keep playing. */
  async reset(given: Start | (Start | undefined)[]): Promise<void> {
    // Many envs often have the same options, whose files are read once.
    const read = new Map<string, object | undefined>();
    const starts: (Start | undefined)[] = [];
    for (const start of Array.isArray(given) ? given.slice(0, this.count) : [given]) {
      const key = JSON.stringify([start?.options]);
      if (!read.has(key)) read.set(key, await readResetOptions(start?.options, this.game));
      starts.push(start && { seed: start.seed, options: read.get(key) });
    }
    if (Array.isArray(given)) this.batch.resetEach(starts);
    else this.batch.reset(starts[0]!);
    this.sendStep();
  }

  step(actions: Buffer): void {
    this.advance(actions);
    this.sendStep();
  }

  /** The arrays go to the shared file, and the reply has only the endings. */
  stepIntoSlot(body: Buffer): void {
    const { sharedFile, columns } = this;
    const end = body.length - Float64Array.BYTES_PER_ELEMENT;
    if (sharedFile === undefined || end < 0) throw new UsageError('There is no such slot.');
    // An opponent's answer may overwrite the body.
    const offset = body.readDoubleLE(end);
    this.advance(body.subarray(0, end));
    if (writevSync(sharedFile, columns, offset) < this.columnBytes) throw new Error('Memory has run out.');
    this.sendEndingsAfter(HEADER_SIZE);
  }

  /** Gives the numbers of the client's agents that are still needed. */
  async setOpponent(given: unknown): Promise<number[]> {
    const opponents = await this.agents.loadOpponents(given);
    this.batch.setOpponent(opponents);
    const inPlay = this.rows().map((row) => this.batch.opponentAt(row).agent);
    return this.agents.keepOnly(new Set([...opponents, ...inPlay]));
  }

  opponentIndices(): number[] {
    this.batch.requireReady();
    return this.rows().map((row) => this.batch.opponentAt(row).index);
  }

  /** An env's game, and the player whose observation the client has. */
  gameAt(index: unknown): [game: Game, observer: Player] {
    const { batch } = this;
    batch.requireReady();
    const row = requireInteger('index', index, 0, this.count - 1);
    return [batch.gameAt(row), batch.current.players[row] as Player];
  }

  /** One env's game, or without an index all of them. */
  games(index: unknown): Game[] {
    const indices = index === undefined ? this.rows() : [index];
    return indices.map((row) => this.gameAt(row)[0]);
  }

  observeBothSeats(index: unknown): Uint8Array {
    const twice = this.games(index).flatMap((game) => [game, game]);
    return observeAll(twice, (row) => (row % 2) as Player, this.batch.observationKind);
  }

  /** Who has the last observation of each env that shows an ending, and then each env's bytes. Before a reset there are none. */
  save(): Uint8Array[] {
    if (!this.isReady()) return [jsonBeforeArrays({})];
    const observers = this.rows().map((row) => (this.showsEnding(row) ? this.gameAt(row)[1] : null));
    return [jsonBeforeArrays({ observers }), ...this.batch.saveEnvs()];
  }

  restore(observers: readonly (Player | undefined)[], data: Uint8Array): void {
    const size = data.length / this.count;
    this.batch.restoreEnvs(
      this.rows().map((row) => data.subarray(row * size, (row + 1) * size)),
      observers,
    );
    this.sendStep();
  }

  private isReady(): boolean {
    try {
      this.batch.requireReady();
      return true;
    } catch {
      return false;
    }
  }

  private rows(): number[] {
    return Array.from({ length: this.count }, (_, row) => row);
  }

  private showsEnding(row: number): boolean {
    return this.autoreset !== Autoreset.SameStep && this.batch.hasEnded(row);
  }

  private advance(body: Buffer): void {
    const { actions, count, batch } = this;
    for (let row = 0; this.autoreset === Autoreset.Never && row < count; row++) {
      if (!batch.hasEnded(row)) continue;
      const which = count === 1 ? '' : `Env ${row}: `;
      throw new UsageError(`${which}The episode has ended. Call reset() to start the next.`);
    }
    if (body.length !== actions.byteLength)
      throw new UsageError(`Expected ${count} actions, not ${body.length / actions.BYTES_PER_ELEMENT}.`);
    this.actionBytes.set(body);
    batch.step(actions);
  }

  private sendStep(): void {
    const { columns, message } = this;
    let at = HEADER_SIZE;
    for (let index = 0; index < columns.length; at += columns[index++].length)
      message.set(columns[index], at);
    this.sendEndingsAfter(at);
  }

  private sendEndingsAfter(at: number): void {
    const { batch, message } = this;
    for (let row = 0; this.autoreset === Autoreset.SameStep && row < this.count; row++) {
      if (!batch.hasEnded(row)) continue;
      at = copyRow(batch.final.observations, row, batch.final.observationSize, message, at);
      at = copyRow(batch.final.masks, row, this.game.actionCount, message, at);
      message[at++] = batch.final.players[row];
    }
    this.channel.write(writeHeader(message, Kind.Arrays, at), at);
  }
}

function copyRow(source: Uint8Array, row: number, width: number, target: Uint8Array, at: number): number {
  target.set(source.subarray(row * width, (row + 1) * width), at);
  return at + width;
}
