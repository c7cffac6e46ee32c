import { spawn, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { getBackend, matMul, ones, tidy } from '@tensorflow/tfjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadAgent, logToTensorBoard, train } from '../../../scripts/entries/agents.js';
import { fasterBackend, runOnWasm, selectBackend } from '../../../agents/networks/backend.js';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { createGame } from '../../../env/index.js';
import { scratch } from '../../scratch.js';
import { CLI } from '../../scripts/run-cli.js';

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

test('TensorBoard gets an event file on the default backend', async () => {
  const out = scratch()('run');
  await train({ game: 'boss', ...SMALL, steps: 256, out, onProgress: logToTensorBoard });
  expect(eventFiles(out)).toHaveLength(1);
  expect(readFileSync(`${out}/${eventFiles(out)[0]}`, 'latin1')).toContain('loss/policy');
});

test.skipIf(hasNative)('the native backend is refused in one line where it is not built', async () => {
  await expect(selectBackend('tensorflow')).rejects.toThrow(
    /^@tensorflow\/tfjs-node does not load.*wasm backend.*$/,
  );
});

test('only a large model, or one with other layers than dense ones, prefers the native backend', () => {
  const layers = (name) => ({
    network: 'layers',
    topology: { class_name: 'Model', config: { layers: [{ class_name: name, config: {} }] } },
  });
  expect(fasterBackend({ network: 'cards', width: 512 }, 1e7)).toBe('wasm');
  expect(fasterBackend(layers('Dense'), 4000)).toBe('wasm');
  expect(fasterBackend(layers('Dense'), 200_000)).toBe('auto');
  expect(fasterBackend(layers('Conv1D'), 4000)).toBe('auto');
});

describe('where the native library kills the process that loads it', () => {
  // npm removes the optional package if it fails to build, so the script also pretends that it is installed.
  const CRASH = `
    const Module = require('node:module');
    const find = Module._resolveFilename;
    Module._resolveFilename = (name, ...rest) => (name.includes('tfjs-node') ? name : find(name, ...rest));
    const load = Module._load;
    Module._load = (name, ...rest) =>
      name.includes('tfjs-node') ? process.kill(process.pid, 'SIGKILL') : load(name, ...rest);`;

  function runNode(...args) {
    const path = scratch({ 'crash.cjs': CRASH });
    const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(path('crash.cjs'))}` };
    return spawnSync(process.execPath, args, { cwd: path(), env, encoding: 'utf8' });
  }

  test('a large model trains on wasm', () => {
    const program = `require(${JSON.stringify(resolve('dist/agents.js'))})
      .train({ game: 'boss', ...${JSON.stringify(SMALL)}, steps: 256, out: 'run', model: ${String(model).replace('16', '1024')} })
      .then(({ backend }) => console.log(backend));`;
    expect(runNode('-e', program)).toMatchObject({ status: 0, stdout: 'wasm\n' });
  });

  test('asking for it is refused in one line', () => {
    expect(runNode(CLI, ...'train boss --workers 1 --backend tensorflow'.split(' '))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*tfjs-node does not load.*SIGKILL.*\n$/m),
    });
  });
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

  test('a built-in network still trains on wasm by default', async () => {
    expect(await train({ game: 'boss', ...SMALL, steps: 256, out: scratch()('run') })).toMatchObject({
      backend: 'wasm',
    });
  });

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
});
