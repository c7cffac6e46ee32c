import { setImmediate } from 'node:timers/promises';
import { UsageError } from '../../env/core/checks.js';
import type { Learned } from '../checkpoints/checkpoint.js';

/** The memory through which a run's workers learn together. */
export interface Shared extends Learned {
  /** Each worker's gradient of its part of the batch. */
  readonly gradients: readonly Float32Array[];
  /** The sum of squares of each worker's slice of the whole batch's gradient. */
  readonly squares: Float32Array;
  readonly barrier: Int32Array;
}

const enum Barrier {
  Arrived,
  Generation,
  Abandoned,
  Size,
}

/** Most waits are shorter than falling asleep and waking would be. */
const LOOKS_BEFORE_SLEEP = 30_000;
const WAIT_MS = 50;
const SMALLEST_MOMENT = 1e-18;

export const divergence = (): UsageError =>
  new UsageError(
    'The loss is no longer a finite number, so training stopped. The last checkpoint is unharmed. ' +
      'Try a lower learning rate or smaller rewards.',
  );

/** Rounds moments to zero before they turn subnormal, which many processors are slow at. */
export function dropTiny(moments: Float32Array): void {
  for (let at = 0; at < moments.length; at++) if (Math.abs(moments[at]) < SMALLEST_MOMENT) moments[at] = 0;
}

export function createShared(parameters: number, workers: number, snapshots: number): Shared {
  const cells = (length: number): SharedArrayBuffer => new SharedArrayBuffer(4 * length);
  const vector = (): Float32Array => new Float32Array(cells(parameters));
  return {
    weights: vector(),
    firstMoments: vector(),
    secondMoments: vector(),
    snapshots: Array.from({ length: snapshots }, vector),
    gradients: Array.from({ length: workers }, vector),
    squares: new Float32Array(cells(workers)),
    barrier: new Int32Array(cells(Barrier.Size)),
  };
}

/** Waits until every worker has come this far. */
export async function meet({ barrier, gradients }: Shared): Promise<void> {
  const generation = Atomics.load(barrier, Barrier.Generation);
  if (Atomics.add(barrier, Barrier.Arrived, 1) === gradients.length - 1) {
    Atomics.store(barrier, Barrier.Arrived, 0);
    Atomics.add(barrier, Barrier.Generation, 1);
    Atomics.notify(barrier, Barrier.Generation);
  }
  for (let looks = 0; Atomics.load(barrier, Barrier.Generation) === generation; looks++) {
    if (looks < LOOKS_BEFORE_SLEEP) continue;
    if (Atomics.wait(barrier, Barrier.Generation, generation, WAIT_MS) !== 'timed-out') continue;
    // News of a worker's death comes through the event loop.
    await setImmediate();
    if (Atomics.load(barrier, Barrier.Abandoned) === 1) throw new Error('The run has ended.');
  }
}

/** Makes anyone who still waits for a worker give up. */
export function abandon({ barrier }: Shared): void {
  Atomics.store(barrier, Barrier.Abandoned, 1);
}

/** Where the `index`th of `count` even shares of `total` starts and ends. */
export function shareOf(total: number, index: number, count: number): [number, number] {
  return [Math.floor((total * index) / count), Math.floor((total * (index + 1)) / count)];
}
