import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { arena, train } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';

const SMALL = { envs: 16, rollout: 512, batchSize: 128, workers: 1 };

test('KARDS is learned against a fixed opponent', async () => {
  const out = scratch()('run');
  await train({
    game: 'kards',
    opponent: 'random',
    width: 32,
    envs: 64,
    rollout: 2048,
    batchSize: 512,
    workers: 1,
    out,
    steps: 60_000,
  });
  const { pairs } = await arena({ game: 'kards', agents: [out, 'random'], games: 400, workers: 1 });
  expect(pairs[0].winRate).toBeGreaterThan(0.8);
});

test('memory stays flat, in tensors and in resident bytes', async () => {
  const before = tf.memory().numTensors;
  const samples = [];
  const onProgress = () =>
    void samples.push({ tensors: tf.memory().numTensors, bytes: process.memoryUsage.rss() });
  await train({ ...SMALL, game: 'kards', out: scratch()('run'), steps: 512 * 100, onProgress });
  expect(new Set(samples.map(({ tensors }) => tensors)).size).toBe(1);
  expect(samples[99].bytes - samples[50].bytes).toBeLessThan(50e6);
  expect(tf.memory().numTensors).toBe(before);
});
