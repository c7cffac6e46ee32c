import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { Muon, orthogonalize } from '../../../agents/ppo/muon.js';
import { createSharedMemory } from '../../../agents/ppo/worker-group.js';
import { selectBackend } from '../../../agents/networks/backend.js';
import { expectClose, randomFloats } from '../networks/fixtures.js';

beforeAll(() => selectBackend());

const shapes = [
  { rows: 40, width: 32, deviation: 1 },
  { rows: 0, width: 32, deviation: 1 },
  { rows: 8, width: 64, deviation: 1 },
  { rows: 32, width: 32, deviation: 1 },
];
const SIZE = 40 * 32 + 8 * 64 + 32 * 32;

test('directions whose strengths differ a hundredfold come out about equal, and stay where they were', () => {
  const matrix = tf.tensor2d([
    [0, 100, 0],
    [-1, 0, 0],
    [0, 0, 0],
    [0, 0, 10],
  ]);
  for (const out of [orthogonalize(matrix), orthogonalize(matrix.transpose()).transpose()]) {
    const cells = [...out.dataSync()];
    expect(cells.map((cell) => Math.sign(cell) + 0)).toEqual([...matrix.dataSync()].map(Math.sign));
    for (const cell of cells.filter(Boolean)) expect(Math.abs(Math.abs(cell) - 1)).toBeLessThan(0.35);
  }
});

test('a gradient of zero is no step, and no NaN', () => {
  expect([...orthogonalize(tf.zeros([4, 2])).dataSync()]).toEqual(Array(8).fill(0));
});

test('any number of workers take one step downhill, on the hidden layers alone', () => {
  const gradient = randomFloats(SIZE + 5, 'gradient');
  const [alone, ...together] = [1, 2, 5].map((count) => {
    const shared = createSharedMemory(SIZE + 5, count, 0);
    shared.gradients[count - 1].set(gradient);
    for (let index = 0; index < count; index++) new Muon(shared, shapes, { index, count }).step(0.1, 1);
    return shared.weights;
  });
  for (const weights of together) expectClose(weights, alone);
  expect(alone.reduce((sum, weight, at) => sum + weight * gradient[at], 0)).toBeLessThan(0);
  expect(alone.subarray(0, SIZE).includes(0)).toBe(false);
  expect([...alone.subarray(SIZE)]).toEqual([0, 0, 0, 0, 0]);
});
