import { expect, test } from 'vitest';
import { opponentIn } from '../../../evaluation/decks/field.js';
import { solveMix } from '../../../evaluation/decks/mix.js';
import { findFairCost } from '../../../evaluation/decks/rate-cards.js';

test('the mix of a weighted rock-paper-scissors is its equilibrium, without the row that always loses', () => {
  const payoffs = [
    [0, -1, 2, 1],
    [1, 0, -1, 1],
    [-2, 1, 0, 1],
    [-1, -1, -1, 0],
  ];
  expect(solveMix(payoffs)).toEqual([...[0.25, 0.5, 0.25].map((share) => expect.closeTo(share, 2)), 0]);
});

test('opponents are met as often as their shares say, and equally from both seats', () => {
  const shares = [0.5, 0, 0.2, 0.3];
  const met = shares.map(() => [0, 0]);
  for (let deal = 0; deal < 1000; deal++) met[opponentIn(deal, shares)][deal % 2]++;
  met.forEach(([first, second], deck) => {
    expect(first).toBe(second);
    expect(Math.abs(first - 500 * shares[deck])).toBeLessThan(3);
  });
});

test.each([
  [[9, 5, 1, -3, -6], 2],
  [[9, 5, 3, -1, -6], 3],
  [[9, 0.4, 6, 3, -0.5, -6], 4],
  [[0.5, -2, -3], 0],
  [[9, 7, 5], null],
  [[-2, -3, -4], null],
])('with the worths %j by cost, the fair cost is %j', (worths, fair) => {
  const costs = worths.map((worth, cost) => ({ cost, deals: 9, worth, interval: [worth - 1, worth + 1] }));
  expect(findFairCost(costs)).toBe(fair);
});
