import { spawn } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { getBackend, matMul, ones, tidy } from '@tensorflow/tfjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadAgent, logToTensorBoard, train } from '../../../scripts/entries/agents.js';
import { runOnWasm, selectBackend } from '../../../agents/networks/backend.js';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { createGame } from '../../../env/index.js';
import { scratch } from '../../scratch.js';

const hasNative = (await selectBackend()) === 'tensorflow';

const SMALL = { envs: 16, rollout: 256, batchSize: 128, workers: 1 };

function model(tf, { observationSize, actionCount }) {
  const input = tf.input({ shape: [observationSize] });
  const hidden = tf.layers.dense({ units: 16, activation: 'tanh' }).apply(input);
  return tf.model({
    inputs: input,
    outputs: [actionCount, 1].map((units) => tf.layers.dense({ units }).apply(hidden)),
  });
}

const distance = (one, other) =>
  Math.sqrt(one.reduce((sum, weight, at) => sum + (weight - other[at]) ** 2, 0));

const eventFiles = (folder) => readdirSync(folder).filter((name) => name.includes('tfevents'));

test('on wasm, TensorBoard gets nothing and training goes on', async () => {
  const out = scratch()('run');
  await train({ game: 'boss', ...SMALL, steps: 256, backend: 'wasm', out, onProgress: logToTensorBoard });
  expect(eventFiles(out)).toEqual([]);
});

test.skipIf(hasNative)('the native backend is refused in one line where it is not built', async () => {
  await expect(selectBackend('tensorflow')).rejects.toThrow(
    /^@tensorflow\/tfjs-node does not load.*wasm backend.*$/,
  );
});

// .ci/native builds it.
describe.runIf(hasNative)('with the native backend built', () => {
  const RUNS = [
    { name: 'a built-in network', game: 'kards', network: {} },
    { name: "a user's model", game: 'boss', network: { model } },
  ];
  const MOVES = [
    { from: 'wasm', to: 'tensorflow' },
    { from: 'tensorflow', to: 'wasm' },
  ];

  test.each(RUNS.flatMap((run) => MOVES.map((move) => ({ ...run, ...move }))))(
    '$name from $from plays and trains on in $to as it would have at home',
    async ({ game, network, from, to }) => {
      const path = scratch();
      await train({ game, ...SMALL, ...network, steps: 256, backend: from, out: path('start') });
      const position = createGame(game);
      const policies = [];
      for (const backend of [from, to]) {
        await selectBackend(backend);
        policies.push(Array.from((await loadAgent(path('start'), position)).policy(position.seat())));
        cpSync(path('start'), path(backend), { recursive: true });
        const result = await train({
          game,
          resume: true,
          steps: 512,
          workers: 1,
          backend,
          out: path(backend),
        });
        expect(result).toMatchObject({ backend, newSteps: 256 });
      }
      expect(distance(...policies)).toBeLessThan(1e-5);
      const [start, home, away] = ['start', from, to].map((name) => readCheckpoint(path(name)).weights);
      expect(distance(home, away)).toBeLessThan(distance(start, home) / 20);
    },
  );

  test('signals that arrive in the middle of long products do no harm', async () => {
    await selectBackend('tensorflow');
    const heard = vi.fn<() => void>();
    process.on('SIGWINCH', heard);
    const resizer = spawn(process.execPath, [
      '-e',
      `setInterval(() => process.kill(${process.pid}, 'SIGWINCH'), 1)`,
    ]);
    onTestFinished(() => {
      resizer.kill();
      process.off('SIGWINCH', heard);
    });
    const [wide, tall] = [ones([128, 1024]), ones([1024, 128])];
    while (heard.mock.calls.length < 1000) {
      const sum = tidy(() => matMul(wide, tall).sum().arraySync());
      expect(sum).toBe(128 * 128 * 1024);
      await setImmediate();
    }
  });

  test('work that is lent to wasm gives the backend back, even if it throws', async () => {
    await selectBackend('tensorflow');
    const lend = () =>
      runOnWasm(() => {
        throw new Error(getBackend());
      });
    expect(lend).toThrow('wasm');
    expect(getBackend()).toBe('tensorflow');
  });

  test('TensorBoard gets an event file, and a step past its limit does no harm', async () => {
    const out = scratch()('run');
    const onProgress = (progress) => {
      for (const steps of [progress.steps, 2 ** 31 - 2, 2 ** 31 - 1])
        logToTensorBoard({ ...progress, steps });
    };
    await train({ game: 'boss', ...SMALL, steps: 256, backend: 'tensorflow', out, onProgress });
    expect(eventFiles(out)).toHaveLength(1);
  });
});
