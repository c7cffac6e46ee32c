import { readdirSync, readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { arena, loadAgent, train } from '../../../scripts/entries/agents.js';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { createGame } from '../../../env/games.js';
import { scratch } from '../../scratch.js';
import { expectClose, smallModel } from '../networks/fixtures.js';

const SMALL = { envs: 16, rollout: 512, batchSize: 128, workers: 1 };

const learned = (out) => {
  const { weights, progress } = readCheckpoint(out);
  return Buffer.concat([
    ...[weights, progress.firstMoments, progress.secondMoments, ...progress.snapshots].map(({ buffer }) =>
      Buffer.from(buffer),
    ),
    Buffer.from(progress.response.buffer),
    ...progress.envs,
  ]);
};

const metricsOf = (out) =>
  readFileSync(`${out}/metrics.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function stopAt(steps) {
  const stopping = new AbortController();
  return {
    signal: stopping.signal,
    onProgress: (progress) => void (progress.steps >= steps && stopping.abort()),
  };
}

async function winRate(game, agent) {
  return (await arena({ game, agents: [agent, 'random'], games: 400, workers: 1 })).pairs[0].winRate;
}

describe('learning', () => {
  test.each([
    ['boss', 'in self-play on two threads', { workers: 2, opponent: 'self' }],
    ['boss', 'with the flat network', { network: 'flat', width: 32 }],
    ['boss', "with a user's model", { model: smallModel }],
  ] as const)('%s is learned %s', async (game, _, options) => {
    const out = scratch()('run');
    await train({ ...SMALL, envs: 64, rollout: 2048, batchSize: 512, ...options, game, out, steps: 30_000 });
    expect(await winRate(game, out)).toBeGreaterThan(0.8);
  });

  test('a shaped reward is what gets learned', async () => {
    const out = scratch()('run');
    const reward = (transition) => -transition.reward;
    const result = await train({ ...SMALL, game: 'boss', out, steps: 20_000, reward, workers: 2 });
    expect(result.workers).toBe(1);
    expect(await winRate('boss', out)).toBeLessThan(0.2);
  });

  test('two workers take the same step as one', async () => {
    const path = scratch();
    // Advantages are normalized by each worker, so only a loss without them is the same for any count.
    const valueOnly = {
      ...SMALL,
      game: 'kards',
      network: 'flat',
      width: 32,
      batchSize: 512,
      steps: 512,
      epochs: 1,
    } as const;
    for (const workers of [1, 2]) await train({ ...valueOnly, workers, out: path(`${workers}`) });
    const [one, two] = ['1', '2'].map((name) =>
      readCheckpoint(path(name)).progress.firstMoments.slice(-2000),
    );
    const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
    expectClose(unit(two), unit(one));
  });

  test('the seed decides the run, and measuring it changes nothing', async () => {
    const path = scratch();
    const options = { ...SMALL, game: 'boss', steps: 2048 } as const;
    const game = createGame('boss');
    await train({ ...options, out: path('a') });
    await train({ ...options, out: path('b'), onProgress: (_, agent) => void agent.act(game.seat()) });
    await train({ ...options, out: path('c'), seed: 1 });
    expect(learned(path('a')).equals(learned(path('b')))).toBe(true);
    expect(learned(path('a')).equals(learned(path('c')))).toBe(false);
  });

  test('the budget in steps is kept to within one decision an env, and each iteration is logged', async () => {
    const out = scratch()('run');
    const result = await train({ ...SMALL, game: 'boss', out, steps: 1100 });
    expect(result).toMatchObject({
      steps: 1104,
      out,
      workers: 1,
      epochs: expect.any(Number),
      interrupted: false,
    });
    expect(result.parameters).toBe(readCheckpoint(out).weights.length);
    expect(metricsOf(out).map(({ steps }) => steps)).toEqual([512, 1024, 1104]);
    expect(Object.keys(metricsOf(out)[2].winRates)).toEqual(['random', 'boss']);
    expect(readdirSync(out).sort()).toEqual(['checkpoint.bin', 'metrics.jsonl', 'run-config.json']);
  });

  test.each([
    ['spends its budget', { steps: 10_240 }],
    ['is stopped', { steps: 99_999, ...stopAt(10_240) }],
  ])('a run that %s ends with a larger rating, which is in its last line of metrics', async (_, options) => {
    const out = scratch()('run');
    const { winRates, winRateGames } = await train({
      ...SMALL,
      rollout: 5120,
      batchSize: 1024,
      game: 'boss',
      out,
      ...options,
    });
    expect(metricsOf(out)).toMatchObject([{ winRateGames: 20 }, { steps: 10_240, winRates, winRateGames }]);
    expect(winRateGames).toBeGreaterThanOrEqual(200);
    expect(Math.abs(winRates.random - (await winRate('boss', out)))).toBeLessThan(0.12);
  });

  test('no tensor is leaked', async () => {
    const before = tf.memory().numTensors;
    const counts = new Set();
    const onProgress = () => void counts.add(tf.memory().numTensors);
    await train({ ...SMALL, game: 'boss', out: scratch()('run'), steps: 512 * 4, onProgress });
    expect([counts.size, tf.memory().numTensors]).toEqual([1, before]);
  });
});

describe('resuming', () => {
  test.each([
    ['one worker', { game: 'kards', width: 32, opponent: ['self', 'random'], maxSteps: 20 }],
    ['two workers', { game: 'boss', leagueShare: 0.5, width: 32, workers: 2 }],
    ["a user's model", { game: 'boss', model: smallModel }],
  ] as const)('with %s ends where an unbroken run does', async (_, options) => {
    const path = scratch();
    const all = { ...SMALL, ...options, steps: 2048, seed: 'resume' };
    await train({ ...all, out: path('unbroken') });
    expect(await train({ ...all, out: path('broken'), ...stopAt(1024) })).toMatchObject({
      steps: 1024,
      interrupted: true,
    });
    await train({ game: all.game, workers: all.workers, out: path('broken'), resume: true });
    expect(learned(path('broken')).equals(learned(path('unbroken')))).toBe(true);
    expect(metricsOf(path('broken')).map(({ kl }) => kl)).toEqual(
      metricsOf(path('unbroken')).map(({ kl }) => kl),
    );
  });

  test('keeps the game options, counts steps from the start and minutes from now', async () => {
    const out = scratch()('run');
    await train({ ...SMALL, game: createGame('boss', { floor: 7 }), out, steps: 512 });
    const resume = (budget) => train({ game: 'boss', out, resume: true, workers: 1, ...budget });
    expect(await resume({})).toMatchObject({ steps: 512, newSteps: 0 });
    expect(await resume({ steps: 1024 })).toMatchObject({ steps: 1024, newSteps: 512 });
    expect((await resume({ minutes: 1e-6 })).newSteps).toBe(512);
    expect(readCheckpoint(out).record.options).toMatchObject({ floor: 7 });
  });

  test.each([
    [{ game: 'kards' }, 'is for "BossFight-v0", not Kards-v0'],
    [{ game: createGame('boss', { floor: 7 }) }, 'other game options'],
    [{ seed: 5 }, 'has seed 0'],
    [{ opponent: 'random' }, 'plays against an agent of your own'],
    [{ opponent: undefined }, 'Give the same opponent again'],
    [{ model: smallModel }, 'built-in network'],
    [{ reward: () => 0 }, 'no shaped reward'],
  ])('refuses other settings (%#), and changes nothing', async (change, reason) => {
    const path = scratch({ 'mine.mjs': 'export default { act: (seat) => seat.legalActions()[0] };' });
    const options = {
      ...SMALL,
      game: 'boss',
      out: path('run'),
      steps: 512,
      opponent: path('mine.mjs'),
    } as const;
    await train(options);
    const before = readFileSync(path('run/checkpoint.bin'));
    await expect(train({ ...options, resume: true, ...change })).rejects.toThrow(reason);
    expect(readFileSync(path('run/checkpoint.bin')).equals(before)).toBe(true);
  });
});

describe('failure', () => {
  test('a loss that is not finite stops the run and keeps the good weights', async () => {
    const out = scratch()('run');
    let scale = 1;
    const options = {
      ...SMALL,
      game: 'boss',
      out,
      steps: 4096,
      reward: ({ reward }) => scale * reward,
    } as const;
    await train({ ...options, ...stopAt(1024) });
    const good = learned(out);
    scale = 1e300;
    await expect(train({ ...options, resume: true })).rejects.toThrow('no longer a finite number');
    expect(learned(out).equals(good)).toBe(true);
  });

  test('a worker that dies ends the run with a clear error and a whole checkpoint', async () => {
    const path = scratch({
      'dies.mjs': `import { isMainThread } from 'node:worker_threads';
        export default { act: (seat) => (isMainThread ? seat.legalActions()[0] : process.exit(3)) };`,
    });
    const options = {
      ...SMALL,
      game: 'boss',
      out: path('run'),
      opponent: path('dies.mjs'),
      workers: 2,
    } as const;
    await expect(train(options)).rejects.toMatchObject({
      name: 'WorkerCrashError',
      message: expect.stringContaining('Worker 1 stopped early'),
    });
    expect(await loadAgent(path('run'), createGame('boss'))).toHaveProperty('act');
  });

  test.each([
    [{ game: 'chess' }, 'Unknown game'],
    [{ stepz: 5 }, 'Did you mean "steps"?'],
    [{ steps: 5, minutes: 1 }, 'not both'],
    [{ minutes: -1 }, 'minutes must be a number above 0'],
    [{ width: 100 }, 'width must be a multiple of 32, up to 1024, not 100.'],
    [{ envs: 0 }, 'envs must be a whole number from 1 to 16384, not 0.'],
    [{ lambda: '1' }, 'lambda must be a number from 0 to 1, not "1".'],
    [{ seed: -1 }, 'seed must be a whole number'],
    [{ network: 'deep' }, '"cards" or "sorted" or "flat"'],
    [{ backend: 'cpu' }, 'backend must be one of'],
    [{ opponent: 'honset' }, 'Did you mean "honest"?'],
    [{ opponent: [] }, 'opponent must be'],
    [{ reward: 1 }, 'reward must be a function'],
    [{ model: () => ({}) }, 'must give a tf.LayersModel'],
    [
      { model: (tensorflow, sizes) => smallModel(tensorflow, { ...sizes, actionCount: 3 }) },
      'to [3] and [1]',
    ],
    [{ model: smallModel, width: 64 }, 'built-in network'],
    [{ resume: true }, 'no boss run to resume'],
  ])('%o is refused, and leaves nothing behind', async (mistake, reason) => {
    const path = scratch();
    const error = await train({ ...SMALL, game: 'boss', out: path('run'), ...mistake }).catch(
      (thrown) => thrown,
    );
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(reason) });
    expect(readdirSync(path())).toEqual([]);
  });
});
