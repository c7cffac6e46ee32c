import { GCProfiler } from 'node:v8';
import type { BenchCase, Work } from './case.js';
import { cpuSeconds, yardstick } from './yardstick.js';

export interface Measurement {
  readonly name: string;
  readonly unit: string;
  readonly clock: 'cpu' | 'wall';
  /** The median of the samples, as are `yardstick` and `yardsticks`. */
  readonly perSecond: number;
  readonly yardstick: number;
  /** Each sample's rate is divided by the yardstick taken just before it. */
  readonly yardsticks: number;
  /** Half the range between the quartiles of `yardsticks`, as a share of it. */
  readonly spread: number;
  readonly samples: number;
  /** The work in all samples together, and this thread's garbage collections during it. */
  readonly units: number;
  readonly collections: number;
  /** What the case keeps alive, and the size of its whole process. */
  readonly heldBytes: number;
  readonly residentBytes: number;
}

interface Sample {
  readonly units: number;
  readonly rate: number;
  readonly yardstick: number;
}

const SAMPLES = 7;
/** Work that outlasts its share of the time gets fewer samples. */
const MIN_SAMPLES = 3;
const WARM_UP_SHARE = 0.3;
const MIN_WARM_UP_SECONDS = 0.3;

const wallSeconds = (): number => performance.now() / 1000;

/** Times one case for about `seconds`. It needs a process of its own, started with --expose-gc. */
export async function measure(benchCase: BenchCase, seconds: number): Promise<Measurement> {
  const { name, unit, wallClock, minUnits = 0 } = benchCase;
  const clock = wallClock ? wallSeconds : cpuSeconds;
  yardstick();
  const bytesBefore = liveBytes();
  const work = await benchCase.prepare();
  const warmUpEnd = clock() + Math.max(MIN_WARM_UP_SECONDS, seconds * WARM_UP_SHARE);
  while (clock() < warmUpEnd) await workFor(work, MIN_WARM_UP_SECONDS / SAMPLES, 0);
  const heldBytes = Math.max(0, liveBytes() - bytesBefore);

  const profiler = new GCProfiler();
  profiler.start();
  const samples: Sample[] = [];
  const deadline = wallSeconds() + 2 * seconds + 1;
  while (samples.length < (wallSeconds() < deadline || minUnits > 0 ? SAMPLES : MIN_SAMPLES)) {
    const ticks = yardstick();
    const start = clock();
    const units = await workFor(work, seconds / SAMPLES, minUnits / SAMPLES);
    samples.push({ units, rate: units / (clock() - start), yardstick: ticks });
  }
  const collections = profiler.stop().statistics.length;

  const ratios = samples.map((sample) => sample.rate / sample.yardstick);
  return {
    name,
    unit,
    clock: wallClock ? 'wall' : 'cpu',
    perSecond: median(samples.map((sample) => sample.rate)),
    yardstick: median(samples.map((sample) => sample.yardstick)),
    yardsticks: median(ratios),
    spread: (quantile(ratios, 0.75) - quantile(ratios, 0.25)) / 2 / median(ratios),
    samples: samples.length,
    units: samples.reduce((sum, sample) => sum + sample.units, 0),
    collections,
    heldBytes,
    residentBytes: process.memoryUsage.rss(),
  };
}

export async function workFor(work: Work, seconds: number, minUnits: number): Promise<number> {
  const end = wallSeconds() + seconds;
  let units = 0;
  do {
    // Awaiting a plain number would allocate, and be counted against the case.
    const done = work();
    units += typeof done === 'number' ? done : await done;
  } while (units < minUnits || wallSeconds() < end);
  return units;
}

function liveBytes(): number {
  // Dead array buffers are freed in the background, and a second collection waits for that.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((one, other) => one - other);
  const at = (sorted.length - 1) * share;
  const below = sorted[Math.floor(at)];
  return below + (sorted[Math.ceil(at)] - below) * (at % 1);
}
