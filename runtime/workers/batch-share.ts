import { type Autoreset, Batch, seedAfter } from '../../env/core/batch.js';
import type { DrawnOpponent } from '../../env/core/env-batch.js';
import type { EnvOptions, ResetArguments } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { BatchMemory } from '../../env/core/observation-batch.js';
import { skipDraws, STREAM_SIZE } from '../../env/core/random.js';
import type { Lockstep } from './lockstep.js';

/** The memory of a batch that every thread can reach. */
export interface SharedArrays {
  /** Those of an `EnvBatch`, in the order in which it allocates them. */
  readonly results: readonly SharedArrayBuffer[];
  readonly actions: Int32Array;
  /** The stream of `sampleActions`. */
  readonly stream: Int32Array;
}

export interface Rows {
  readonly first: number;
  readonly count: number;
}

const ZEROS = new Uint8Array(4096);

/** V8 fills shared memory a byte at a time. Node's fill with a pattern is some twenty times faster. */
export function zeroShared(bytes: Uint8Array, from: number, to: number): void {
  Buffer.prototype.fill.call(bytes, ZEROS, from, to);
}

function memoryOf({ results }: SharedArrays, { first, count }: Rows): BatchMemory {
  let next = 0;
  const allocate = (width: number): Uint8Array =>
    new Uint8Array(results[next++], first * width, count * width);
  return { first, allocate, zero: zeroShared };
}

/** The envs of a threaded batch that one thread steps. Its methods take the arguments for its own rows. */
export class BatchShare {
  readonly batch: Batch<unknown, object>;
  private readonly actions: Int32Array;
  private readonly stream: Int32Array = new Int32Array(STREAM_SIZE);

  constructor(
    game: Game,
    options: EnvOptions,
    autoreset: Autoreset,
    private readonly arrays: SharedArrays,
    private readonly rows: Rows,
  ) {
    this.batch = new Batch(game, options, rows.count, autoreset, undefined, memoryOf(arrays, rows));
    this.actions = arrays.actions.subarray(rows.first, rows.first + rows.count);
  }

  /** No share moves until all have found their actions legal. */
  step(lockstep: Lockstep): void {
    try {
      this.batch.checkActions(this.actions);
    } catch (error) {
      lockstep.agree(false);
      throw error;
    }
    if (lockstep.agree(true)) this.batch.stepChecked(this.actions);
  }

  /** Each env gets the draw that it would get on one thread. */
  sample(): void {
    for (let at = 0; at < STREAM_SIZE; at++) this.stream[at] = this.arrays.stream[at];
    skipDraws(this.stream, 0, this.rows.first);
    this.batch.sampleActions(this.stream, this.actions);
  }

  reset(seed: number | undefined, options: object | undefined): void {
    this.batch.reset({ seed: seed === undefined ? seed : seedAfter(seed, this.rows.first), options });
  }

  resetEach(starts: readonly (ResetArguments<object> | undefined)[]): void {
    this.batch.resetEach(starts);
  }

  saveGame(index: number): Uint8Array {
    return this.batch.games[index].save();
  }

  saveEnvs(): Uint8Array[] {
    return this.batch.saveEnvs();
  }

  restoreEnvs(saved: readonly Uint8Array[], observers: readonly (Player | undefined)[]): void {
    this.batch.restoreEnvs(saved, observers);
  }

  drawnOpponents(): DrawnOpponent[] {
    return this.batch.envs.map((_, index) => ({ ...this.batch.opponentAt(index), agent: undefined }));
  }
}
