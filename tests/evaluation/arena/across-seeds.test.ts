import { expect, test } from 'vitest';
import { groupBySeed, seedFolder } from '../../../agents/checkpoints/seeds.js';
import { pairsAcrossSeeds, rateAcrossSeeds, seedMargin } from '../../../evaluation/arena/across-seeds.js';

const exact = (winRate) => ({ winRate, interval: [winRate, winRate] as const });

test.each([
  [2, 12.706],
  [3, 4.303],
  [8, 2.365],
  [10, 2.262],
  [32, 2.04],
])("the margin for %i seeds uses Student's t of %f", (count, t) => {
  // One value of 1 among zeros has a standard error of 1 / count.
  expect(count * seedMargin([1, ...Array(count - 1).fill(0)])).toBeCloseTo(t, 2);
});

test('the spread of both sides widens the interval, and runs that agree keep their own', () => {
  const table = [0.49, 0.5, 0.51].map((rate) => [-0.01, 0, 0.01].map((shift) => exact(rate + shift)));
  const margin = (4.303 * 0.01) / Math.sqrt(3);
  expect(rateAcrossSeeds(table.map((row) => [row[1]])).interval[1]).toBeCloseTo(0.5 + margin, 4);
  expect(rateAcrossSeeds(table).interval[1]).toBeCloseTo(0.5 + Math.SQRT2 * margin, 4);
  const sweep = { winRate: 1, interval: [0.9, 1] as const };
  expect(rateAcrossSeeds([[sweep], [sweep]])).toEqual(sweep);
});

test('names are grouped if they differ only in the folder of a seed', () => {
  const names = [
    'a/seed-0',
    'a/seed-1/',
    'b/seed-0',
    'a/seed-0/step-9',
    'a/seed-1/step-9',
    'my-seed-1',
    'my-seed-2',
  ];
  const searches = ['ismcts:network=a/seed-0,ms=5', 'ismcts:network=a/seed-1,ms=5'];
  expect(groupBySeed([...names, ...searches], (name) => name).map(({ name }) => name)).toEqual([
    'a/seed-*',
    'b/seed-0',
    'a/seed-*/step-9',
    'my-seed-1',
    'my-seed-2',
    'ismcts:network=a/seed-*,ms=5',
  ]);
});

test("a group's rate is its own, whichever side of a pair it is on, and a draw is no win", () => {
  const pair = (agents, wins, losses) => ({
    agents,
    games: 100,
    wins,
    losses,
    draws: 100 - wins - losses,
    ...exact(wins / 100),
  });
  const pairs = [
    pair(['a/seed-0', 'bot'], 60, 40),
    pair(['a/seed-0', 'a/seed-1'], 50, 50),
    pair(['bot', 'a/seed-1'], 10, 80),
  ];
  expect(pairsAcrossSeeds(['a/seed-0', 'bot', 'a/seed-1'], pairs)).toMatchObject([
    { agents: ['a/seed-*', 'bot'], seeds: [2, 1], winRate: 0.7 },
  ]);
  expect(pairsAcrossSeeds(['a/seed-0', 'bot'], pairs)).toEqual([]);
});

test("a sweep's runs, whose names have other settings too, are not seeds of one run", () => {
  const sizes = (names) => groupBySeed(names, (name) => name).map(({ members }) => members.length);
  expect(sizes(['a/seed-1_width-32', 'a/seed-1_width-64'])).toEqual([1, 1]);
  expect(sizes([seedFolder('a', 'my_seed'), seedFolder('a', 2)])).toEqual([2]);
});
