import { setImmediate } from 'node:timers/promises';
import { UsageError } from '../../env/core/checks.js';
import type { VectorEnv } from '../../env/core/vector-env.js';
import { Pacer } from '../../runtime/signals.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import type { LearnerState } from '../checkpoints/checkpoint.js';

/** The memory that a run's threads share. */
export interface SharedMemory extends LearnerState {
  /** The tables of the league's response. It is empty if the run has none. */
  readonly responseValues: Float32Array;
  /** Each worker's gradient of its part of the minibatch. */
  readonly gradients: readonly Float32Array[];
  /** A number from each worker, for `WorkerGroup.sum`. */
  readonly terms: Float32Array;
  /** Indexed by `Control`. */
  readonly control: Int32Array;
}

export const enum Control {
  /** The barrier: how many workers wait at it, and how many times it has opened. */
  Arrived,
  Generation,
  /** The `Stop` that the trainer asks for, and its value when the barrier last opened. */
  Stop,
  AgreedStop,
  /** The steps collected in this iteration so far. */
  Steps,
  Size,
}

/** How much of an iteration to leave undone. */
export const enum Stop {
  Nothing,
  Collecting,
  Updating,
  /** The run has ended, perhaps because a worker died, so nobody may wait for the others. */
  Everything,
}

/** Most waits are shorter than falling asleep and waking would be. */
const SPINS_BEFORE_SLEEP = 30_000;
const WAIT_MS = 50;

export function createSharedMemory(
  parameters: number,
  workers: number,
  snapshots: number,
  responseSize: number = 0,
): SharedMemory {
  const cells = (length: number): SharedArrayBuffer => new SharedArrayBuffer(4 * length);
  const vector = (): Float32Array => new Float32Array(cells(parameters));
  return {
    weights: vector(),
    firstMoments: vector(),
    secondMoments: vector(),
    snapshots: Array.from({ length: snapshots }, vector),
    responseValues: new Float32Array(cells(responseSize)),
    gradients: Array.from({ length: workers }, vector),
    terms: new Float32Array(cells(workers)),
    control: new Int32Array(cells(Control.Size)),
  };
}

/** One worker's link to the others. Worker 0 is the main thread, so long work pauses to let signals in. */
export class WorkerGroup implements WorkerPlace {
  readonly index: number;
  readonly count: number;
  private readonly pacer = new Pacer();

  constructor(
    readonly memory: SharedMemory,
    place: WorkerPlace,
  ) {
    this.index = place.index;
    this.count = place.count;
  }

  /** Waits until every worker has come this far. */
  async barrier(): Promise<void> {
    const { control } = this.memory;
    const generation = Atomics.load(control, Control.Generation);
    if (Atomics.add(control, Control.Arrived, 1) === this.count - 1) {
      Atomics.store(control, Control.Arrived, 0);
      Atomics.store(control, Control.AgreedStop, this.stop);
      Atomics.add(control, Control.Generation, 1);
      Atomics.notify(control, Control.Generation);
    }
    for (let spins = 0; Atomics.load(control, Control.Generation) === generation; spins++) {
      if (spins < SPINS_BEFORE_SLEEP) continue;
      if (Atomics.wait(control, Control.Generation, generation, WAIT_MS) !== 'timed-out') continue;
      await setImmediate();
      this.requireRunning();
    }
  }

  /** Adds up a number from each worker, as 32-bit floats. A barrier must come between two sums. */
  async sum(term: number): Promise<number> {
    this.memory.terms[this.index] = term;
    await this.barrier();
    return this.memory.terms.reduce((sum, other) => sum + other);
  }

  /** Lets the envs' opponents move. Returns false if the rollout must end here, finished or not. */
  async finishStep(envs: VectorEnv): Promise<boolean> {
    for (;;) {
      const isFinished = envs.batch.finish(() => this.pacer.isDue);
      await this.pauseIfDue();
      if (this.stop >= Stop.Collecting) return false;
      if (isFinished) return true;
    }
  }

  countSteps(steps: number): void {
    Atomics.add(this.memory.control, Control.Steps, steps);
  }

  /** Between two barriers, every worker gets the same answer. */
  async mayUpdate(): Promise<boolean> {
    await this.pauseIfDue();
    return Atomics.load(this.memory.control, Control.AgreedStop) < Stop.Updating;
  }

  private get stop(): Stop {
    return Atomics.load(this.memory.control, Control.Stop);
  }

  private async pauseIfDue(): Promise<void> {
    if (this.pacer.isDue) await this.pacer.pause();
    this.requireRunning();
  }

  private requireRunning(): void {
    if (this.stop === Stop.Everything) throw new Error('The run has ended.');
  }
}

/** Ends a run that has diverged. */
export function requireFinite(value: number): void {
  if (Number.isFinite(value)) return;
  throw new UsageError(
    'The loss is no longer a finite number, so training stopped. The last checkpoint is unharmed. ' +
      'Try a lower learning rate or smaller rewards.',
  );
}

/** Where the `index`th of `count` even shares of `total` starts and ends. */
export function shareOf(total: number, index: number, count: number): [number, number] {
  return [Math.floor((total * index) / count), Math.floor((total * (index + 1)) / count)];
}
