import { type Autoreset, Batch, checkReset, requireActionCount } from '../../env/core/batch.js';
import { requireOneOf, UsageError } from '../../env/core/checks.js';
import { type DrawnOpponent, EnvBatch } from '../../env/core/env-batch.js';
import {
  type EnvOptions,
  type OpponentOption,
  type ResetArguments,
  resolveEnvOptions,
  resolveOpponents,
} from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { bytesFor } from '../../env/core/observation-buffer.js';
import { skipDraws, STREAM_SIZE } from '../../env/core/random.js';
import { requireRecord } from '../../env/core/sub-env.js';
import { serializeOpponents } from './agent-source.js';
import { BatchShare, type Rows, type SharedArrays, zeroShared } from './batch-share.js';
import { Command } from './lockstep.js';
import { workerCount } from './pool.js';
import { canLeaveThread, serializeGame } from './serialized-game.js';
import type { ShareSetup } from './serve-share.js';
import { ShareThreads } from './share-threads.js';

type ShareMethod = Exclude<keyof BatchShare, 'batch' | 'step' | 'sample'>;

/** A batch that `workers` threads step. The calling thread is one of them, unless `background` is set. */
export function createBatch(
  game: Game,
  options: EnvOptions,
  count: number,
  autoreset: Autoreset,
  workers: number = 1,
  background: boolean = false,
): EnvBatch {
  requireOneOf('background', background, [true, false]);
  const observationSize = game.encodingOf(options.observation ?? 'default').observation.length;
  const shares = splitRows(count, workerCount(workers), observationSize);
  if (shares.length === 1 && !background) return new Batch(game, options, count, autoreset);
  return new ThreadedBatch(game, options, count, autoreset, shares, background);
}

/** Even shares. Observations are written eight bytes at a time, so each share's must start at a multiple of eight. */
function splitRows(count: number, workers: number, observationSize: number): Rows[] {
  const unit = observationSize % 8 === 0 ? 1 : 8;
  const units = Math.ceil(count / unit);
  const shares = Math.min(workers, units);
  const startOf = (share: number): number => Math.min(count, unit * Math.floor((share * units) / shares));
  return Array.from({ length: shares }, (_, share) => ({
    first: startOf(share),
    count: startOf(share + 1) - startOf(share),
  }));
}

const sharedIntegers = (length: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));

const partOf = <Item>(list: readonly Item[], { first, count }: Rows): Item[] =>
  list.slice(first, first + count);

/** Each thread keeps the games of some rows, and writes their results straight into arrays that all share. */
class ThreadedBatch extends EnvBatch {
  private readonly arrays: SharedArrays;
  private readonly threads: ShareThreads;
  /** The calling thread's share, which is the first. */
  private readonly local: BatchShare | undefined;
  private readonly remoteRows: readonly Rows[];
  /** What the calling thread's part of the last command threw. It waits until the other threads are done. */
  private failure: { readonly error: unknown } | undefined;
  private copies: readonly Game[] | undefined;
  /** Fetched for all envs at once, and kept until they move. */
  private drawn: readonly DrawnOpponent[] | undefined;

  constructor(
    private readonly game: Game,
    options: EnvOptions,
    count: number,
    autoreset: Autoreset,
    private readonly shares: readonly Rows[],
    background: boolean,
  ) {
    const results: SharedArrayBuffer[] = [];
    function allocate(width: number): Uint8Array {
      results.push(new SharedArrayBuffer(bytesFor(count * width)));
      return new Uint8Array(results.at(-1)!, 0, count * width);
    }
    super(game, count, options.observation ?? 'default', { first: 0, allocate, zero: zeroShared });
    this.arrays = { results, actions: sharedIntegers(count), stream: sharedIntegers(STREAM_SIZE) };
    this.remoteRows = background ? shares : shares.slice(1);
    const setup = shareSetup(game, options, autoreset, this.arrays);
    this.threads = new ShareThreads(this.remoteRows.length, options.record);
    try {
      this.threads.ask(this.remoteRows.map((rows) => ({ method: 'start', args: [setup, rows] })));
      this.local = background ? undefined : new BatchShare(game, options, autoreset, this.arrays, shares[0]);
      this.threads.collect();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get games(): readonly Game[] {
    if (this.copies !== undefined) return this.copies;
    const copies: Game[] = [];
    for (let index = 0; index < this.count; index++)
      Object.defineProperty(copies, index, { enumerable: true, get: () => this.gameAt(index) });
    return (this.copies = copies);
  }

  reset(resetArguments: ResetArguments<object>): number | undefined {
    const seed = checkReset(this.game, resetArguments);
    this.restart('reset', () => [seed, resetArguments.options]);
    return seed;
  }

  resetEach(starts: readonly (ResetArguments<object> | undefined)[]): void {
    const all = Array.from({ length: this.count }, (_, index) => starts[index]);
    if (all.includes(undefined)) this.requireReady();
    for (const start of all) if (start !== undefined) checkReset(this.game, start);
    this.restart('resetEach', (rows) => [partOf(all, rows)]);
  }

  step(actions: ArrayLike<number>): void {
    this.send(actions);
    this.receive();
  }

  override send(actions: ArrayLike<number>): void {
    const { threads } = this;
    this.requireReady();
    requireActionCount(actions, this.count);
    if (!(actions instanceof Int32Array)) this.requireIntegers(actions);
    this.arrays.actions.set(actions);
    this.drawn = undefined;
    threads.give(Command.Step, this.shares.length);
    try {
      this.local?.step(threads.lockstep);
    } catch (error) {
      this.failure = { error };
    }
  }

  override receive(): void {
    try {
      this.collect();
    } catch (error) {
      // A refused step has changed nothing.
      if (this.threads.lockstep.wasAgreed) this.ready = false;
      throw error;
    }
  }

  sampleActions(stream: Int32Array, actions: Int32Array): void {
    for (let at = 0; at < STREAM_SIZE; at++) this.arrays.stream[at] = stream[at];
    this.threads.give(Command.Sample);
    this.local?.sample();
    this.collect();
    skipDraws(stream, 0, this.count);
    if (actions instanceof Int32Array) actions.set(this.arrays.actions);
    else Object.assign(actions, this.arrays.actions);
  }

  setOpponent(opponent: OpponentOption): void {
    resolveOpponents(this.game.ruleset, opponent);
    this.callWorkers('loadOpponents', serializeOpponents(opponent, this.game));
    this.callWorkers('useOpponents');
    this.local?.batch.setOpponent(opponent);
  }

  opponentAt(index: number): DrawnOpponent {
    return (this.drawn ??= this.call('drawnOpponents', () => []).flat())[index];
  }

  override gameAt(index: number): Game {
    const copy = this.game.clone();
    if (!this.ready) return copy;
    const holds = ({ first, count }: Rows): boolean => index >= first && index < first + count;
    const saved = this.call('saveGame', (rows) => (holds(rows) ? [index - rows.first] : undefined));
    copy.restore(saved[this.shares.findIndex(holds)]);
    return copy;
  }

  saveEnvs(): Uint8Array[] {
    return this.call('saveEnvs', () => []).flat();
  }

  restoreEnvs(saved: readonly Uint8Array[], observers: readonly (Player | undefined)[] = []): void {
    this.restart('restoreEnvs', (rows) => [partOf(saved, rows), partOf(observers, rows)]);
  }

  override requireReady(): void {
    this.threads.requireRunning();
    super.requireReady();
  }

  override close(): void {
    this.threads.close();
  }

  /** Copying an action such as 1.5 would turn it into one that may be legal. */
  private requireIntegers(actions: ArrayLike<number>): void {
    for (let index = 0; index < actions.length; index++) {
      const action = actions[index];
      if (typeof action !== 'number' || (action | 0) !== action)
        throw new UsageError(`Env ${index}: ${this.game.refusal(action)}`);
    }
  }

  private restart<Name extends ShareMethod>(
    method: Name,
    argumentsFor: (rows: Rows) => Parameters<BatchShare[Name]>,
  ): void {
    this.ready = false;
    this.drawn = undefined;
    this.call(method, argumentsFor);
    this.ready = true;
  }

  /** Calls a method of each share that has arguments, and gives the results in the shares' order. */
  private call<Name extends ShareMethod>(
    method: Name,
    argumentsFor: (rows: Rows) => Parameters<BatchShare[Name]> | undefined,
  ): ReturnType<BatchShare[Name]>[] {
    const { local } = this;
    this.threads.ask(this.remoteRows.map(argumentsFor).map((args) => args && { method, args }));
    const own: unknown[] = [];
    try {
      const args = local && argumentsFor(this.shares[0]);
      if (local) own.push(args && Reflect.apply(local[method], local, args));
    } catch (error) {
      this.failure = { error };
    }
    return [...own, ...(this.collect() ?? [])] as ReturnType<BatchShare[Name]>[];
  }

  private callWorkers(method: 'loadOpponents' | 'useOpponents', ...args: unknown[]): void {
    this.threads.ask(this.remoteRows.map(() => ({ method, args })));
    this.collect();
  }

  /** Waits for the other threads. Of several errors, that of the lowest rows is thrown, as on one thread. */
  private collect(): unknown[] | undefined {
    const { failure } = this;
    this.failure = undefined;
    if (failure === undefined) return this.threads.collect();
    try {
      this.threads.collect();
    } catch {
      this.threads.requireRunning();
    }
    throw failure.error;
  }
}

/** Refuses any mistake in the options before a thread is started. */
function shareSetup(game: Game, options: EnvOptions, autoreset: Autoreset, arrays: SharedArrays): ShareSetup {
  const { opponent, record, seat, maxSteps, illegalAction, observation } = options;
  resolveEnvOptions(game.ruleset, options);
  if (record !== undefined) requireRecord(record);
  if (!canLeaveThread(game)) {
    throw new UsageError(
      "Other threads cannot load this game's code. Load its plug-ins with loadPlugin, or leave out workers and background.",
    );
  }
  return {
    game: serializeGame(game),
    options: { seat, maxSteps, illegalAction, observation },
    opponents: serializeOpponents(opponent ?? game.ruleset.defaultOpponent, game),
    records: record !== undefined,
    autoreset,
    arrays,
  };
}
