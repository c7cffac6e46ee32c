import seedrandom from 'seedrandom';
import { type Seed, seedToInteger } from '../env/core/random.js';

/**
 * An integer seed for one purpose, such as `deriveSeed(seed, 'train', worker)`. Other seeds and other
 * purposes land far away, so counting up from it meets nobody else's deals, and never overflows.
 */
export function deriveSeed(seed: Seed, ...purpose: readonly (string | number)[]): number {
  return Math.floor(seedrandom(JSON.stringify([seedToInteger(seed), ...purpose]))() * 2 ** 52);
}
