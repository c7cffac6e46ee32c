import seedrandom from 'seedrandom';
import type { Seed } from '../../env/core/random.js';

/** Seeded random choices. */
export class Dice {
  private readonly random: () => number;

  constructor(seed: Seed) {
    this.random = seedrandom(String(seed));
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  /** Both ends count. */
  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** That many different items, or all of them, in a random order. */
  sample<Item>(items: readonly Item[], count: number): Item[] {
    const rest = [...items];
    const length = Math.min(count, rest.length);
    return Array.from({ length }, () => rest.splice(this.between(0, rest.length - 1), 1)[0]);
  }

  nudge(value: number, least: number): number {
    return Math.max(least, value + this.pick([-1, 0, 0, 1]));
  }
}
