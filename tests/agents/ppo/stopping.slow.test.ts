import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { train } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';

/** While the file `slow` exists it sleeps on every move, so that one rollout takes half a minute or more. */
const OPPONENT = `
  import { existsSync } from 'node:fs';
  export default {
    act(seat) {
      if (existsSync(new URL('slow', import.meta.url))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
      return seat.randomAction();
    },
  };`;
const ROLLOUT = 2048;

function setUp(workers) {
  const path = scratch({ 'opponent.mjs': OPPONENT, slow: '' });
  const sizes = { envs: 8, rollout: ROLLOUT, batchSize: 128, width: 32, workers };
  return { path, options: { ...sizes, game: 'boss', out: path('run'), opponent: path('opponent.mjs') } };
}

test.each([1, 2])(
  'the time budget ends a slow rollout on %i workers, and it is learned from',
  async (workers) => {
    const { options } = setUp(workers);
    const result = await train({ ...options, minutes: 0.001 });
    expect(result).toMatchObject({ workers, interrupted: false });
    expect(result.steps).toBeGreaterThan(0);
    expect(result.steps).toBeLessThan(ROLLOUT);
    const { record, progress } = readCheckpoint(options.out);
    expect(record.steps).toBe(result.steps);
    expect(progress.firstMoments.some(Boolean)).toBe(true);
  },
);

test('a slow rollout shows its progress, and a signal ends it with its steps kept', async () => {
  const { path, options } = setUp(2);
  const stopping = new AbortController();
  const onStatus = ({ steps }) => void (steps > 8 && stopping.abort());
  const { steps, interrupted } = await train({ ...options, minutes: 10, signal: stopping.signal, onStatus });
  expect([interrupted, steps > 8, steps < ROLLOUT]).toEqual([true, true, true]);

  // The games were saved in the middle of the opponent's turns.
  rmSync(path('slow'));
  expect(await train({ ...options, resume: true, steps: steps + 64 })).toMatchObject({ newSteps: 64 });
});

test('with a budget in steps, a run that a signal stops in a slow rollout resumes exactly', async () => {
  const { path, options } = setUp(2);
  const steps = ROLLOUT;
  const stopping = new AbortController();
  const stopped = await train({
    ...options,
    steps,
    signal: stopping.signal,
    onStatus: () => stopping.abort(),
  });
  expect(stopped).toMatchObject({ steps: 0, interrupted: true });
  rmSync(path('slow'));
  await train({ ...options, resume: true });
  await train({ ...options, steps, out: path('unbroken') });
  expect(readCheckpoint(options.out).weights).toEqual(readCheckpoint(path('unbroken')).weights);
});

test('a long update ends with the time budget too', async () => {
  const out = scratch()('run');
  const sizes = { envs: 64, rollout: 8192, batchSize: 64, epochs: 100, width: 32, workers: 2 };
  await train({ ...sizes, game: 'boss', out, minutes: 0.001 });
  const { updates } = readCheckpoint(out).record;
  expect([updates > 0, updates < (100 * 8192) / 64]).toEqual([true, true]);
});
