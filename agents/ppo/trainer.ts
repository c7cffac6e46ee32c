import { setImmediate, setTimeout } from 'node:timers/promises';
import { deriveSeed } from '../../runtime/derive-seed.js';
import type { WorkerPool } from '../../runtime/workers/pool.js';
import { lifetimeSteps, type RunRecord, writeCheckpoint } from '../checkpoints/checkpoint.js';
import type { RunFolder } from '../checkpoints/folder.js';
import type { Settings } from '../checkpoints/settings.js';
import { packValues } from '../tabular/packed-values.js';
import { scheduleFraction, snapshotsToFill } from './snapshot-schedule.js';
import { fractionSpent, type Spent } from './budget.js';
import { snapshotAt } from './league.js';
import type { TrainOptions } from './options.js';
import type { IterationLog } from './ppo.js';
import { addLosses, type Metrics, NO_LOSSES, type RunInfo, type WinRates } from './progress.js';
import type { TrainingWorker } from './worker.js';
import { Control, requireFinite, type SharedMemory, Stop } from './worker-group.js';

export interface TrainResult extends RunInfo, WinRates, Omit<Settings, 'network'> {
  readonly network: RunRecord['design']['network'];
  readonly steps: number;
  readonly seconds: number;
  /** Steps trained on in this call, and their rate. */
  readonly newSteps: number;
  readonly stepsPerSecond: number;
  /** Whether `signal` ended the run before its budget was spent. */
  readonly interrupted: boolean;
}

export interface TrainerParts {
  readonly pool: WorkerPool<TrainingWorker>;
  readonly memory: SharedMemory;
  readonly folder: RunFolder;
  readonly info: RunInfo;
  /** The fixed opponents that win rates are measured against. */
  readonly bots: readonly string[];
  /** When `train` was called, by `performance.now`. */
  readonly calledAt: number;
}

const CHECKPOINT_EVERY_MS = 10_000;
const STATUS_EVERY_MS = 200;
/** Once a run has to stop, the rollout gets this long to finish, and then so does the update. */
const GRACE_MS = 1500;

/** Games against each bot: one for each `stepsPerGame` of the run, so that a short run is not kept waiting. */
const PERIODIC_RATING = { stepsPerGame: 10_000, maxGames: 200 };
const FINAL_RATING = { stepsPerGame: 50, maxGames: 2000 };
const MIN_RATING_GAMES = 20;
/** A rating plays this many games at a time, and a slow network gets fewer in all. */
const RATING_BATCH = 200;
const MAX_RATING_MS = 3000;
/** Training goes on for this many times as long as the last rating took. */
const RATING_SPACING = 60;

/** The outer loop of a run. It starts each iteration of PPO, keeps to the budget, rates, logs and saves. */
export class Trainer {
  private record: RunRecord;
  private rating: WinRates = { winRates: {}, winRateGames: 0 };
  private saved: readonly [RunRecord, WinRates];
  private ratingDue = 0;
  private checkpointDue = 0;

  constructor(
    private readonly parts: TrainerParts,
    private readonly start: RunRecord,
    private readonly options: TrainOptions,
  ) {
    this.record = start;
    this.saved = [start, this.rating];
  }

  async run(): Promise<TrainResult> {
    const { pool, memory, folder, info } = this.parts;
    const { signal, onProgress } = this.options;
    await this.save();
    // However short the time, a new run starts one iteration.
    let isLast = (this.fraction === 1 && this.record.steps > 0) || signal?.aborted;
    while (!isLast) {
      const began = performance.now();
      const logs = await this.iterate();
      if (memory.control[Control.Stop] !== Stop.Nothing && this.record.budget.unit === 'steps') {
        return this.revertToCheckpoint();
      }
      const stepsBefore = this.record.steps;
      this.count(logs[0]);
      if (logs[0].updates === 0) break;
      const hasKept = this.keepIfDue(stepsBefore);

      isLast = this.fraction === 1 || signal?.aborted;
      if (isLast || performance.now() >= this.ratingDue)
        await this.rate(isLast ? FINAL_RATING : PERIODIC_RATING);
      const samples = logs.reduce((sum, log) => sum + log.samples, 0);
      const losses = logs.reduce((mean, log) => addLosses(mean, log.losses, 1 / samples), NO_LOSSES);
      const metrics = { ...this.speed(this.record), ...losses, ...this.rating };
      folder.log(metrics);
      // After a slow iteration the next may be cut short, and the run would then return to this checkpoint.
      const isDue = hasKept || performance.now() >= Math.min(this.checkpointDue, began + GRACE_MS);
      if (isDue && !isLast) await this.save();
      await onProgress?.({ ...metrics, ...info, fraction: this.fraction }, pool.local.agent);
      // Lets signals and timers in.
      await setImmediate();
      if (isLast || !signal?.aborted) continue;
      isLast = true;
      await this.rate(FINAL_RATING);
      folder.replaceLastMetrics({ ...metrics, ...this.rating });
    }
    await this.save();
    return this.result;
  }

  private get result(): TrainResult {
    const { record, rating } = this;
    const outcome = { newSteps: record.steps - this.start.steps, ...rating, interrupted: this.fraction < 1 };
    const settings = { ...record.settings, network: record.design.network };
    return { ...this.speed(record), ...this.parts.info, ...outcome, ...settings };
  }

  private get fraction(): number {
    return fractionSpent(this.record.budget, this.record);
  }

  private get seconds(): number {
    return this.start.seconds + (performance.now() - this.parts.calledAt) / 1000;
  }

  private speed({ steps, seconds }: Spent): Pick<Metrics, 'steps' | 'seconds' | 'stepsPerSecond'> {
    return {
      steps,
      seconds,
      stepsPerSecond: (steps - this.start.steps) / (seconds - this.start.seconds) || 0,
    };
  }

  /** Runs one iteration on every worker. Meanwhile it reports the status, and cuts the iteration short if it must. */
  private async iterate(): Promise<IterationLog[]> {
    const { pool, memory, info } = this.parts;
    const { settings, budget, steps, updates } = this.record;
    const stepsLeft = budget.unit === 'steps' ? budget.total - steps : Infinity;
    Atomics.store(memory.control, Control.Steps, 0);
    const running = pool.call('iterate', {
      stepsPerEnv: Math.ceil(Math.min(settings.rollout, stepsLeft) / settings.envs),
      fraction: scheduleFraction(this.record),
      stepsSoFar: lifetimeSteps(this.record),
      updatesSoFar: updates,
    });
    for (let stopAskedAt = Infinity; ;) {
      const logs = await Promise.race([running, setTimeout(STATUS_EVERY_MS, undefined, { ref: false })]);
      if (logs !== undefined) return logs;
      const spent = { steps: steps + Atomics.load(memory.control, Control.Steps), seconds: this.seconds };
      const fraction = fractionSpent(budget, spent);
      this.options.onStatus?.({ ...info, ...this.speed(spent), ...this.rating, fraction });

      const isOutOfTime = budget.unit === 'seconds' && fraction === 1;
      if (isOutOfTime || this.options.signal?.aborted) stopAskedAt = Math.min(stopAskedAt, performance.now());
      const waited = performance.now() - stopAskedAt;
      if (waited > 2 * GRACE_MS) Atomics.store(memory.control, Control.Stop, Stop.Updating);
      else if (waited > GRACE_MS && budget.unit === 'seconds') {
        Atomics.store(memory.control, Control.Stop, Stop.Collecting);
      }
    }
  }

  private count({ steps, updates }: IterationLog): void {
    const before = this.record;
    this.record = {
      ...before,
      steps: before.steps + (updates === 0 ? 0 : steps),
      updates: before.updates + updates,
      seconds: this.seconds,
    };
    this.takeSnapshots(before);
  }

  private takeSnapshots(before: RunRecord): void {
    const { snapshots, weights } = this.parts.memory;
    if (before.settings.averaging > 0) {
      const fraction = scheduleFraction(before);
      for (const snapshot of snapshotsToFill(snapshots, before.settings, fraction)) snapshot.set(weights);
      return;
    }
    const due = snapshotAt(this.record.steps);
    if (due > snapshotAt(before.steps)) snapshots[due % snapshots.length]?.set(weights);
  }

  /** Keeps a copy of the agent if this iteration reached a multiple of `keepEvery`, and says whether it did. */
  private keepIfDue(stepsBefore: number): boolean {
    const { record } = this;
    const { keepEvery = Infinity } = record.settings;
    if (Math.floor(record.steps / keepEvery) === Math.floor(stepsBefore / keepEvery)) return false;
    const { weights } = this.parts.memory;
    weights.forEach(requireFinite);
    writeCheckpoint(this.parts.folder.makeKeptFolder(record.steps), { record, weights });
    return true;
  }

  /** A run with a budget in steps must resume exactly, so it cannot keep part of an iteration. */
  private revertToCheckpoint(): TrainResult {
    [this.record, this.rating] = this.saved;
    this.parts.folder.dropMetricsAfter(this.record.steps);
    return this.result;
  }

  /** Measures the win rates on deals of its own, so it changes nothing that is learned. */
  private async rate({ stepsPerGame, maxGames }: typeof FINAL_RATING): Promise<void> {
    const { pool, bots } = this.parts;
    const { settings, steps } = this.record;
    const began = performance.now();
    const firstSeed = deriveSeed(settings.seed, 'probe', steps);
    const wanted = Math.min(Math.max(2 * Math.ceil(steps / stepsPerGame / 2), MIN_RATING_GAMES), maxGames);
    const wins = bots.map(() => 0);
    let games = 0;
    do {
      const batch = Math.min(RATING_BATCH, wanted - games);
      for (const [index, bot] of bots.entries()) {
        for (const count of await pool.call('countWins', bot, batch, firstSeed + games)) wins[index] += count;
      }
      games += batch;
    } while (games < wanted && performance.now() - began < MAX_RATING_MS);
    const winRates = Object.fromEntries(bots.map((bot, index) => [bot, wins[index] / games]));
    this.rating = { winRates, winRateGames: games };
    this.ratingDue = began + RATING_SPACING * (performance.now() - began);
  }

  private async save(): Promise<void> {
    const { pool, memory, folder } = this.parts;
    const { weights, firstMoments, secondMoments, snapshots, responseValues } = memory;
    for (const vector of [weights, firstMoments, secondMoments]) vector.forEach(requireFinite);
    const envs = (await pool.call('saveEnvs')).flat();
    folder.lock.requireHeld();
    writeCheckpoint(folder.path, {
      record: this.record,
      weights,
      progress: { firstMoments, secondMoments, snapshots, response: packValues(responseValues), envs },
    });
    this.saved = [this.record, this.rating];
    this.checkpointDue = performance.now() + CHECKPOINT_EVERY_MS;
  }
}
