import { keepIf, lesser } from '../../core/bits.js';
import { HAND_SIZE, LINE_SIZE, MAX_KREDITS } from '../state/limits.js';
import { atLeastZero } from '../state/state.js';

/** Each card in hand, and each place that a unit of one's own can stand in. */
const MAX_ITEMS = HAND_SIZE + 2 * LINE_SIZE;
const ROW = MAX_KREDITS + 1;

/** The knapsack problem: which plays together gain the most for the kredits at hand. */
export class Knapsack {
  private count = 0;
  private totalCost = 0;
  private totalGain = 0;
  private readonly costs: Int32Array = new Int32Array(MAX_ITEMS);
  private readonly gains: Int32Array = new Int32Array(MAX_ITEMS);
  /** Row n, column k: the most that the first n items gain for k kredits. */
  private readonly best: Int32Array = new Int32Array((MAX_ITEMS + 1) * ROW);

  clear(): void {
    this.count = this.totalCost = this.totalGain = 0;
  }

  /** Items are numbered from 0 as they are added. */
  add(cost: number, gain: number): void {
    this.costs[this.count] = cost;
    this.gains[this.count++] = gain;
    this.totalCost += cost;
    this.totalGain += gain;
  }

  canGain(amount: number, kredits: number): boolean {
    if (this.totalGain < amount) return false;
    return this.totalCost <= kredits || this.best[this.tabulate(kredits)] >= amount;
  }

  /** The items to buy, one bit each. */
  choose(kredits: number): number {
    if (this.totalCost <= kredits) return (1 << this.count) - 1;
    let chosen = 0;
    for (let item = this.count - 1, at = this.tabulate(kredits); item >= 0; item--, at -= ROW) {
      if (this.best[at] === this.best[at - ROW]) continue;
      chosen |= 1 << item;
      at -= this.costs[item];
    }
    return chosen;
  }

  /** Fills in `best`, and returns where the answer for all the items is. */
  private tabulate(kredits: number): number {
    const { best, costs, gains } = this;
    const most = Math.min(kredits, MAX_KREDITS);
    for (let item = 0; item < this.count; item++) {
      const row = item * ROW;
      const cost = lesser(costs[item], most + 1);
      const gain = gains[item];
      for (let spent = 0; spent <= most; spent++) {
        const without = best[row + spent];
        const withItem = keepIf(spent >= cost, best[row + atLeastZero(spent - cost)] + gain);
        best[row + ROW + spent] = without + atLeastZero(withItem - without);
      }
    }
    return this.count * ROW + most;
  }
}
