import { UsageError } from './checks.js';
import type { ObservationField } from './layout.js';
import { bytesFor, ObservationBuffer } from './observation-buffer.js';
import { createStream, freshSeed, nextBelow, Purpose, type Seed } from './random.js';

/** A shorter mask is not worth copying. */
const LONG_MASK = 32;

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
  /** A copy of the mask, in which to skip four zeros at a time. */
  private readonly mask: ObservationBuffer;
  private readonly usedWords: Int32Array;

  constructor(readonly n: number) {
    super();
    this.mask = new ObservationBuffer(bytesFor(n));
    this.usedWords = new Int32Array(this.mask.words.length);
    this.candidates = new Int32Array(bytesFor(n));
  }

  /** Uniform among the values whose mask entry is 1, or among all of them without a mask. */
  sample(mask?: ArrayLike<number>): number {
    if (mask === undefined) return this.below(this.n);
    if (mask.length !== this.n) throw new UsageError(`A mask has ${this.n} entries, not ${mask.length}.`);
    const allowed =
      mask instanceof Uint8Array && this.n >= LONG_MASK ? this.listByWords(mask) : this.list(mask);
    if (allowed === 0) throw new UsageError('The mask allows no action: the game is over, so reset it.');
    return this.candidates[this.below(allowed)];
  }

  contains(value: unknown): boolean {
    return isWholeBetween(value, 0, this.n - 1);
  }

  /** Puts the allowed values in `candidates`, and returns how many there are. */
  private list(mask: ArrayLike<number>): number {
    const { candidates, n } = this;
    let allowed = 0;
    for (let value = 0; value < n; value++) if (mask[value]) candidates[allowed++] = value;
    return allowed;
  }

  /** Each entry is stored and then kept or overwritten, which is cheaper than a branch that mispredicts. */
  private listByWords(mask: Uint8Array): number {
    const { candidates, usedWords } = this;
    const { bytes, words } = this.mask;
    bytes.set(mask);
    let used = 0;
    for (let word = 0; word < usedWords.length; word++) {
      usedWords[used] = word;
      used += +(words[word] !== 0);
    }
    let allowed = 0;
    for (let index = 0; index < used; index++) {
      const first = 4 * usedWords[index];
      for (let byte = 0; byte < 4; byte++) {
        candidates[allowed] = first + byte;
        allowed += +(bytes[first + byte] !== 0);
      }
    }
    return allowed;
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
