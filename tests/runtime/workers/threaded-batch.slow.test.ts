import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadAgent } from '../../../agents/load-agent.js';
import { Autoreset } from '../../../env/core/batch.js';
import { createGame, makeVec as makeVecAnywhere, UsageError } from '../../../env/index.js';
import { makeVec } from '../../../runtime/workers/make-vec.js';
import { WorkerCrashError } from '../../../runtime/workers/task.js';
import { createBatch } from '../../../runtime/workers/threaded-batch.js';
import { scratch } from '../../scratch.js';

const BOSS = 'BossFight-v0';

function closing(envs) {
  onTestFinished(() => envs.close());
  return envs;
}

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** The names of the arrays in which two envs or batches differ. */
function differences(one, other) {
  const parts = (envs) => Object.entries({ ...envs, ...envs.current, last: envs.final?.observations });
  const others = Object.fromEntries(parts(other));
  const arrays = parts(one).filter(
    ([, value]) => value instanceof Uint8Array || value instanceof Float32Array,
  );
  expect(arrays.length).toBeGreaterThan(6);
  return arrays
    .filter(([name, array]) => !bytesOf(array).equals(bytesOf(others[name])))
    .map(([name]) => name);
}

function expectSameSteps(one, many, steps) {
  let endings = 0;
  for (let step = 0; step < steps; step++) {
    const actions = one.sampleActions();
    expect(many.sampleActions()).toEqual(actions);
    one.step(actions);
    if (step % 2 === 0) many.step([...actions]);
    else {
      many.send(actions);
      many.recv();
    }
    expect(differences(one, many)).toEqual([]);
    endings += one.terminated.reduce((sum, ended, row) => sum + ended + one.truncated[row], 0);
  }
  expect(endings).toBeGreaterThan(0);
}

test.each([
  ['Kards-v0', { count: 7, decks: 'starters' }, { workers: 3 }],
  ['Kards-v0', { count: 19, opponent: 'self', observation: 'full', maxSteps: 30 }, { workers: 2 }],
  [BOSS, { count: 5, floor: 7, opponent: ['boss', 'random', 'self'] }, { workers: 2, background: true }],
])('%s with %j plays the same games with %j', (id, options, threads) => {
  const [one, many] = [makeVec(id, options), closing(makeVec(id, { ...options, ...threads }))];
  for (const envs of [one, many]) envs.reset({ seed: Number.MAX_SAFE_INTEGER - 2 });
  expectSameSteps(one, many, 60);
  const state = (envs) =>
    envs.games.map((game, row) => [game.view(1), envs.view(row), envs.opponentIndex(row)]);
  expect(state(many)).toEqual(state(one));
  for (const envs of [one, many]) envs.reset();
  expect(differences(one, many)).toEqual([]);
});

test('threads load an opponent again, and their replays come in the same order', async () => {
  const path = scratch({ 'last.mjs': 'export default { act: (seat) => seat.legalActions().at(-1) };' });
  const replays = [[], []];
  const [one, many] = [1, 2].map((workers, which) =>
    closing(makeVec(BOSS, { count: 4, workers, record: (...made) => replays[which].push(made) })),
  );
  const opponents = [await loadAgent(path('last.mjs'), many), one.games[0].ruleset.bots.random];
  for (const envs of [one, many]) {
    envs.reset({ seed: 1 });
    envs.setOpponent(opponents);
  }
  expect(() => many.setOpponent({ act: () => 0 })).toThrow('Other threads cannot call this opponent.');
  expectSameSteps(one, many, 40);
  expect(replays[1]).toEqual(replays[0]);
  expect(new Set(replays[1].map(([, row]) => row)).size).toBe(4);
});

test('an illegal action in any share refuses the whole batch, as on one thread', () => {
  const [one, many] = [1, 2].map((workers) => closing(makeVec(BOSS, { count: 4, workers })));
  expect(() => many.step([0, 0, 0, 0])).toThrow('Call reset() first.');
  for (const envs of [one, many]) envs.reset({ seed: 1 });
  for (const actions of [
    [0, 0, 0, 10],
    [0, 10, 0, 10],
    [0, 0, 0.5, 0],
    [0, 0, '0', 0],
    [0, 0, 2 ** 32, 0],
    [0],
  ]) {
    const [expected, error] = [one, many].map((envs) => {
      try {
        return envs.step(actions);
      } catch (thrown) {
        return thrown;
      }
    });
    expect([error instanceof UsageError, error.message]).toEqual([true, expected.message]);
  }
  expect(() => many.reset({ seed: -1 })).toThrow(UsageError);
  expectSameSteps(one, many, 30);

  expect(() => many.recv()).toThrow('Call send(actions) first.');
  many.send(many.sampleActions());
  expect(() => many.view(0)).toThrow('Call recv() first.');
  many.close();
  expect(() => many.reset()).toThrow('This env is closed.');
});

test('a batch that resets in the next step can be reset in part, saved and restored', () => {
  const game = createGame('boss');
  const [one, many] = [1, 2].map((workers) => closing(createBatch(game, {}, 4, Autoreset.NextStep, workers)));
  const play = (batch) => {
    const actions = Int32Array.from({ length: 4 }, (_, row) => batch.current.masks.indexOf(1, 11 * row) % 11);
    batch.step(actions);
  };
  for (const batch of [one, many]) {
    batch.reset({ seed: 2 });
    play(batch);
    batch.resetEach([undefined, { seed: 9 }, undefined, {}]);
    const saved = batch.saveEnvs();
    play(batch);
    batch.restoreEnvs(saved.toReversed());
    for (let step = 0; step < 21; step++) play(batch);
  }
  expect(differences(one, many)).toEqual([]);
});

describe('a failure in a worker', () => {
  async function failingEnvs(failure) {
    const path = scratch({ 'agent.mjs': `export default { act() { ${failure} } };` });
    const opponent = await loadAgent(path('agent.mjs'), createGame('boss'));
    const envs = closing(makeVec(BOSS, { count: 2, opponent, background: true }));
    envs.reset();
    return envs;
  }

  test('is thrown by the step, after which the env can be reset', async () => {
    const envs = await failingEnvs('throw new Error("No idea.");');
    expect(() => envs.step([0, 0])).toThrow('No idea.');
    expect(() => envs.step([0, 0])).toThrow('Call reset() first.');
    envs.setOpponent('random');
    envs.reset();
    envs.step([0, 0]);
  });

  test('is thrown by every later call, if it ends the thread', async () => {
    const envs = await failingEnvs('process.exit(3);');
    expect(() => envs.step([0, 0])).toThrow('Worker 1 stopped early, with exit code 3.');
    expect(() => envs.reset()).toThrow(WorkerCrashError);
  });
});

test('what threads cannot do is refused', () => {
  const plugins = [{ name: 'mine' }];
  expect(() => makeVec('Kards-v0', { count: 2, workers: 2, plugins })).toThrow('with loadPlugin');
  expect(() => makeVec(BOSS, { count: 2, workers: 0 })).toThrow('workers must be');
  expect(() => makeVec(BOSS, { count: 2, background: 'yes' as never })).toThrow('background must be');
  expect(() => makeVecAnywhere(BOSS, { count: 2, workers: 2 })).toThrow('in Node');
});

test('the package gives Node its threads, and they do not keep a process alive', () => {
  const program = `import { makeVec } from 'kards-gym';
    const envs = (globalThis.kept = makeVec('${BOSS}', { count: 2, workers: 2 }));
    envs.reset();
    console.log(envs.observations.buffer.constructor.name);`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    timeout: 60_000,
  });
  expect([status, `${stdout}`]).toEqual([0, 'SharedArrayBuffer\n']);
});

test.runIf(process.platform === 'linux')('close ends the threads', async () => {
  const threads = () => Number(/Threads:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
  const envs = makeVec(BOSS, { count: 3, workers: 3 });
  const running = threads();
  envs.close();
  await expect.poll(threads, { timeout: 20_000 }).toBeLessThanOrEqual(running - 3);
});
