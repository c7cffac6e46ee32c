import { setImmediate } from 'node:timers/promises';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { type RunRecord, writeCheckpoint } from '../checkpoints/checkpoint.js';
import type { RunFolder } from '../checkpoints/folder.js';
import type { WorkerPool } from '../../runtime/workers/pool.js';
import { fractionSpent } from './budget.js';
import { lifetimeSteps } from './first-network.js';
import type { Iteration, Learner } from './learner.js';
import { snapshotAt } from './league.js';
import type { TrainOptions } from './options.js';
import { meanLosses, type Metrics, type RunFacts, type Standing } from './progress.js';
import type { Settings } from '../checkpoints/settings.js';
import { divergence, type Shared } from './shared.js';

export interface TrainResult extends RunFacts, Standing, Omit<Settings, 'network'> {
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
  readonly pool: WorkerPool<Learner>;
  readonly shared: Shared;
  readonly folder: RunFolder;
  readonly facts: RunFacts;
  /** The fixed opponents that progress is measured against. */
  readonly bots: readonly string[];
  /** When `train` was called, by `performance.now`. */
  readonly calledAt: number;
}

const CHECKPOINT_EVERY_MS = 10_000;
/** Win rates are measured on a game for each so many steps, so that a short run is not kept waiting. */
const STEPS_FOR_A_PROBE_GAME = 10_000;
const MIN_PROBE_GAMES = 20;
const MAX_PROBE_GAMES = 200;
/** Training goes on for this many times as long as measuring the win rates took. */
const PROBE_SPACING = 60;
/** The shares of the learning rate and of the entropy bonus that are left at the end of the budget. */
const FINAL_LEARNING_RATE = 0.05;
const FINAL_ENTROPY = 0.2;
/** A high rate suits the first steps only. Past these it also falls as the square root of the steps. */
const SETTLING_STEPS = 1_000_000;

/** The loop of a run: it orders each iteration, then measures, logs and saves. */
export class Trainer {
  private record: RunRecord;
  private standing: Standing = { winRates: {}, winRateGames: 0 };
  private probeDue = 0;
  private checkpointDue = 0;

  constructor(
    private readonly parts: TrainerParts,
    private readonly start: RunRecord,
  ) {
    this.record = start;
  }

  async run({ signal, onProgress }: TrainOptions): Promise<TrainResult> {
    const { pool, folder, facts } = this.parts;
    await this.save();
    // However short the time, a new run learns something.
    while ((this.fraction < 1 || this.record.steps === 0) && !signal?.aborted) {
      const iteration = this.planIteration();
      const losses = meanLosses(await pool.call('iterate', iteration));
      this.count(iteration);
      if (this.fraction === 1 || performance.now() >= this.probeDue) await this.probe();

      const metrics = { ...this.rate, ...losses, ...this.standing };
      folder.log(metrics);
      if (performance.now() >= this.checkpointDue) await this.save();
      await onProgress?.({ ...metrics, ...facts, fraction: this.fraction }, pool.local.agent);
      // Lets signals and timers in.
      await setImmediate();
    }
    await this.save();
    const { settings, design, steps } = this.record;
    const outcome = {
      newSteps: steps - this.start.steps,
      ...this.standing,
      interrupted: this.fraction < 1,
    };
    return { ...this.rate, ...facts, ...outcome, ...settings, network: design.network };
  }

  private get fraction(): number {
    return fractionSpent(this.record.budget, this.record);
  }

  private get rate(): Pick<Metrics, 'steps' | 'seconds' | 'stepsPerSecond'> {
    const { steps, seconds } = this.record;
    return { steps, seconds, stepsPerSecond: (steps - this.start.steps) / this.elapsed };
  }

  private get elapsed(): number {
    return (performance.now() - this.parts.calledAt) / 1000;
  }

  private planIteration(): Iteration {
    const { settings, budget, steps, updates } = this.record;
    const stepsLeft = budget.unit === 'steps' ? budget.total - steps : Infinity;
    const rounds = Math.ceil(Math.min(settings.rollout, stepsLeft) / settings.envs);
    const anneal = (first: number, finalShare: number): number =>
      first * (1 - this.fraction * (1 - finalShare));
    return {
      rounds,
      batches: Math.ceil((rounds * settings.envs) / settings.batchSize),
      updatesSoFar: updates,
      learningRate:
        anneal(settings.learningRate, FINAL_LEARNING_RATE) /
        Math.sqrt(1 + lifetimeSteps(this.record) / SETTLING_STEPS),
      entropy: anneal(settings.entropy, FINAL_ENTROPY),
    };
  }

  private count({ rounds, batches }: Iteration): void {
    const { settings, steps, updates } = this.record;
    this.record = {
      ...this.record,
      steps: steps + rounds * settings.envs,
      updates: updates + batches * settings.epochs,
      seconds: this.start.seconds + this.elapsed,
    };
    const { snapshots, weights } = this.parts.shared;
    const due = snapshotAt(this.record.steps);
    if (due > snapshotAt(steps)) snapshots[due % snapshots.length]?.set(weights);
  }

  /** Measures on deals of its own, so when it happens changes nothing that is learned. */
  private async probe(): Promise<void> {
    const began = performance.now();
    const firstSeed = deriveSeed(this.record.settings.seed, 'probe', this.record.steps);
    const earned = 2 * Math.ceil(this.record.steps / STEPS_FOR_A_PROBE_GAME / 2);
    const games = Math.min(Math.max(earned, MIN_PROBE_GAMES), MAX_PROBE_GAMES);
    const winRates: Record<string, number> = {};
    for (const bot of this.parts.bots) {
      const wins = await this.parts.pool.call('probe', bot, games, firstSeed);
      winRates[bot] = wins.reduce((sum, share) => sum + share) / games;
    }
    this.standing = { winRates, winRateGames: games };
    this.record = { ...this.record, seconds: this.start.seconds + this.elapsed };
    this.probeDue = began + PROBE_SPACING * (performance.now() - began);
  }

  private async save(): Promise<void> {
    const { pool, shared, folder } = this.parts;
    const { weights, firstMoments, secondMoments, snapshots } = shared;
    if (![weights, firstMoments, secondMoments].every((vector) => vector.every(Number.isFinite)))
      throw divergence();
    const tables = (await pool.call('saveTables')).flat();
    const progress = { firstMoments, secondMoments, snapshots, tables };
    folder.lock.requireHeld();
    writeCheckpoint(folder.path, { record: this.record, weights, progress });
    this.checkpointDue = performance.now() + CHECKPOINT_EVERY_MS;
  }
}
