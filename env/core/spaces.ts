import { UsageError } from './checks.js';
import type { ObservationField } from './layout.js';
import { createStream, freshSeed, nextBelow, Purpose, type Seed } from './random.js';

abstract class Space {
  private stream: Int32Array = createStream(freshSeed(), Purpose.Sampling);

  /** Makes `sample` repeatable. */
  seed(seed: Seed): void {
    this.stream = createStream(seed, Purpose.Sampling);
  }

  protected below(bound: number): number {
    return nextBelow(this.stream, 0, bound);
  }
}

/** The whole numbers from 0 to `n` - 1. */
export class Discrete extends Space {
  private readonly candidates: Int32Array;

  constructor(readonly n: number) {
    super();
    this.candidates = new Int32Array(n);
  }

  /** Uniform among the values whose mask entry is 1, or among all of them without a mask. */
  sample(mask?: ArrayLike<number>): number {
    if (mask === undefined) return this.below(this.n);
    if (mask.length !== this.n) throw new UsageError(`A mask has ${this.n} entries, not ${mask.length}.`);
    const { candidates } = this;
    let allowed = 0;
    for (let value = 0; value < candidates.length; value++) if (mask[value]) candidates[allowed++] = value;
    if (allowed === 0) throw new UsageError('The mask allows no action: the game is over, so reset it.');
    return candidates[this.below(allowed)];
  }

  contains(value: unknown): boolean {
    return isWholeBetween(value, 0, this.n - 1);
  }
}

/** Vectors of bytes, each within its own bounds. */
export class Box extends Space {
  readonly dtype = 'uint8';
  readonly shape: readonly [number];
  readonly low: Uint8Array;
  readonly high: Uint8Array;

  constructor(layout: readonly ObservationField[]) {
    super();
    this.shape = [layout.length];
    this.low = new Uint8Array(layout.map((field) => field.low));
    this.high = new Uint8Array(layout.map((field) => field.high));
  }

  sample(): Uint8Array {
    return this.low.map((low, at) => low + this.below(this.high[at] - low + 1));
  }

  contains(value: unknown): boolean {
    const vector = value as ArrayLike<unknown> | undefined;
    return (
      vector?.length === this.low.length &&
      this.low.every((low, at) => isWholeBetween(vector[at], low, this.high[at]))
    );
  }
}

function isWholeBetween(value: unknown, low: number, high: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= low && value <= high;
}
