import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Knapsack } from '../../../../env/kards/bots/knapsack.js';

test('a knapsack buys the best set of items that the kredits allow', () => {
  const knapsack = new Knapsack();
  const item = fc.record({ cost: fc.nat(12), gain: fc.integer({ min: 1, max: 99 }) });
  const property = fc.property(fc.array(item, { maxLength: 8 }), fc.nat(24), (items, kredits) => {
    const sum = (set, field) =>
      items.reduce((total, each, index) => total + ((set >> index) & 1) * each[field], 0);
    const sets = Array.from({ length: 2 ** items.length }, (_, set) => set);
    const best = Math.max(
      ...sets.filter((set) => sum(set, 'cost') <= kredits).map((set) => sum(set, 'gain')),
    );
    knapsack.clear();
    for (const { cost, gain } of items) knapsack.add(cost, gain);
    const chosen = knapsack.choose(kredits);
    expect(sum(chosen, 'cost')).toBeLessThanOrEqual(kredits);
    expect(sum(chosen, 'gain')).toBe(best);
    expect([knapsack.canGain(best, kredits), knapsack.canGain(best + 1, kredits)]).toEqual([true, false]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
