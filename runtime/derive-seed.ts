import seedrandom from 'seedrandom';
import { type Seed, seedToInteger } from '../env/core/random.js';

/**
 * An integer seed for one purpose, such as `deriveSeed(seed, 'train', worker)`. Each seed and purpose gives
 * an unrelated 52-bit value, so the ranges of seeds that count up from them do not overlap or overflow.
 */
export function deriveSeed(seed: Seed, ...purpose: readonly (string | number)[]): number {
  return Math.floor(seedrandom(JSON.stringify([seedToInteger(seed), ...purpose]))() * 2 ** 52);
}
