import { expect, test } from 'vitest';
import { field } from '../../../env/core/layout.js';
import { Box, Discrete } from '../../../env/index.js';

const draws = (space, mask) => Array.from({ length: 200 }, () => space.sample(mask));

test('Discrete samples every allowed value and no other', () => {
  const space = new Discrete(4);
  space.seed(1);
  expect(new Set(draws(space))).toEqual(new Set([0, 1, 2, 3]));
  expect(new Set(draws(space, [0, 1, 0, 1]))).toEqual(new Set([1, 3]));
  expect(() => space.sample([0, 0, 0, 0])).toThrow(/allows no action/);
  expect(() => space.sample([1])).toThrow(/4 entries/);
  expect([0, 3, 4, -1, 0.5, '1'].map((value) => space.contains(value))).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test.each([31, 32, 37, 200])('Discrete(%i) draws the same from a mask of bytes as from a list', (size) => {
  const space = new Discrete(size);
  const seeded = (mask) => (space.seed(1), draws(space, mask));
  for (const step of [1, 3, 10, size]) {
    const list = Array.from({ length: size }, (_, value) => ((size - 1 - value) % step ? 0 : 255 - value));
    expect(seeded(Uint8Array.from(list))).toEqual(seeded(list));
  }
  expect(() => space.sample(new Uint8Array(size))).toThrow(/allows no action/);
});

test('Box samples and contains vectors within its bounds', () => {
  const space = new Box([field('flag', 1, ''), field('count', 2, '')]);
  space.seed(1);
  expect(new Set(draws(space).map(String))).toEqual(new Set(['0,0', '0,1', '0,2', '1,0', '1,1', '1,2']));
  expect([[1, 2], [2, 0], [1], [0, 0.5], null].map((value) => space.contains(value))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('a seed makes samples repeat', () => {
  const space = new Discrete(100);
  const seeded = (seed) => (space.seed(seed), draws(space));
  expect(seeded('a')).toEqual(seeded('a'));
  expect(seeded('a')).not.toEqual(seeded('b'));
});
