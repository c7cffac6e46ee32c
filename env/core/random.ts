import seedrandom from 'seedrandom';
import { quote, UsageError } from './checks.js';

/** A whole number from 0, or any text. */
export type Seed = number | string;

/** A stream is a counter and a key in two cells of a state, so it is copied and saved with the state. */
export const STREAM_SIZE = 2;

/** Streams of one seed are unrelated as long as their purposes differ. */
export const enum Purpose {
  Chance,
  Seat,
  Deck = 3,
  Playout = 5,
  Episodes,
  Sampling,
}

const GOLDEN_RATIO = 0x9e3779b9 | 0;
const WORD = 2 ** 32;
const HIGH_WORD_MASK = 2 ** 21 - 1;

export function seedToInteger(seed: Seed): number {
  if (typeof seed === 'string') return Math.floor(seedrandom(seed)() * 2 ** 53);
  if (Number.isSafeInteger(seed) && seed >= 0) return seed;
  throw new UsageError(`A seed must be a whole number from 0 to 2^53 - 1, or text, not ${quote(seed)}.`);
}

export const freshSeed = (): number => Math.floor(Math.random() * 2 ** 52);

// Seeds travel as two 32-bit halves, because V8 allocates for any larger number that crosses a call.
export const lowWord = (seed: number): number => seed | 0;
export const highWord = (seed: number): number => (seed / WORD) & HIGH_WORD_MASK;

/** A keyed permutation of the 32-bit integers, with the multipliers of Chris Wellons' triple32. */
export function scramble(value: number, key: number): number {
  let bits = Math.imul(value ^ (value >>> 17), 0xed5ad4bb) ^ key;
  bits = Math.imul(bits ^ (bits >>> 11), 0xac4c1b51);
  bits = Math.imul(bits ^ (bits >>> 15), 0x31848bab);
  return bits ^ (bits >>> 14);
}

export function hashText(text: string, from: number = 0, to: number = text.length): number {
  let hash = to - from;
  for (let at = from; at < to; at++) hash = scramble(hash, text.charCodeAt(at));
  return hash;
}

export function seedStream(cells: Int32Array, at: number, low: number, high: number, purpose: number): void {
  const counter = scramble(low, Math.imul(purpose + 1, GOLDEN_RATIO));
  cells[at] = counter;
  cells[at + 1] = scramble(high, counter);
}

/** A stream that is no part of any game's state. It starts at cell 0. */
export function createStream(seed: Seed, purpose: Purpose): Int32Array {
  const stream = new Int32Array(STREAM_SIZE);
  const integer = seedToInteger(seed);
  seedStream(stream, 0, lowWord(integer), highWord(integer), purpose);
  return stream;
}

/** A draw is `scramble(counter, key)` of the next counter. A loop of many draws may keep both in variables. */
export const nextCounter = (counter: number): number => (counter + GOLDEN_RATIO) | 0;

export function nextBits(cells: Int32Array, at: number): number {
  const counter = nextCounter(cells[at]);
  cells[at] = counter;
  return scramble(counter, cells[at + 1]);
}

/** Leaves the stream as this many draws would. */
export function skipDraws(cells: Int32Array, at: number, draws: number): void {
  cells[at] += Math.imul(draws, GOLDEN_RATIO);
}

export const nextHighWord = (cells: Int32Array, at: number): number => nextBits(cells, at) & HIGH_WORD_MASK;

const toFraction = (bits: number): number => (bits >>> 0) / WORD;

/** Uniform in [0, 1). */
export const nextFraction = (cells: Int32Array, at: number): number => toFraction(nextBits(cells, at));

/** Random bits, as one of 0 to `bound` - 1. The fraction stays inside, since V8 allocates to return one. */
export const scaleBelow = (bits: number, bound: number): number => (toFraction(bits) * bound) | 0;

/** Uniform among 0 to `bound` - 1. */
export const nextBelow = (cells: Int32Array, at: number, bound: number): number =>
  scaleBelow(nextBits(cells, at), bound);
