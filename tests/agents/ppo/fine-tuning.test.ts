import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { train } from '../../../scripts/entries/agents.js';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { scratch } from '../../scratch.js';
import { smallModel } from '../networks/fixtures.js';

const SMALL = { game: 'boss', envs: 16, rollout: 256, batchSize: 256, steps: 256, workers: 1 } as const;

const largestChange = (before, after) =>
  before.reduce((most, weight, at) => Math.max(most, Math.abs(after[at] - weight)), 0);

test.each([{ width: 32 }, { network: 'flat', width: 32 }, { model: smallModel }])(
  "a run starts from another's network, and counts its own steps (%#)",
  async (shape) => {
    const path = scratch();
    await train({ ...SMALL, ...shape, out: path('first') });
    await train({ ...SMALL, from: path('first'), out: path('second') });
    await train({ ...SMALL, from: path('second'), out: path('third'), learningRate: 0 });
    const [first, second, third] = ['first', 'second', 'third'].map((name) => readCheckpoint(path(name)));
    expect(second.record.settings).toEqual(first.record.settings);
    expect(third.weights).toEqual(second.weights);
    expect(third.record).toMatchObject({ design: first.record.design, steps: 256, origin: { steps: 512 } });
  },
);

test('a network that has learned for long starts at a low rate', async () => {
  const out = scratch()('run');
  await train({ ...SMALL, from: 'pretrained', out, learningRate: 0.01 });
  const change = largestChange(
    readCheckpoint('agents/pretrained/boss-4').weights,
    readCheckpoint(out).weights,
  );
  expect(change).toBeGreaterThan(0);
  expect(change).toBeLessThan(0.003);
});

test('it resumes with the same from or none, and refuses another', async () => {
  const out = scratch()('run');
  await train({ ...SMALL, from: 'pretrained', out });
  const resume = (more) => train({ ...SMALL, out, resume: true, ...more });
  expect(await resume({ steps: 512, from: 'pretrained' })).toMatchObject({ newSteps: 256 });
  expect(await resume({ steps: 768 })).toMatchObject({ newSteps: 256 });
  await expect(resume({ from: out })).rejects.toThrow('did not start from');
});

test.each([
  [{ from: 'no-such-run' }, 'there is no folder'],
  [{ from: 'agents/pretrained/kards' }, 'is for "Kards-v0"'],
  [{ from: 'pretrained', width: 32 }, 'brings its own network'],
  [{ from: '' }, "must be a folder's path"],
])('%j is refused, and leaves no run', async (options, reason) => {
  const out = scratch()('run');
  await expect(train({ ...SMALL, ...options, out })).rejects.toThrow(reason);
  expect(existsSync(`${out}/checkpoint.bin`)).toBe(false);
});
