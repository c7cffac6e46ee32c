import { expect, onTestFinished, test } from 'vitest';
import { ArenaStats } from '../../../evaluation/arena/stats.js';
import { arenaTask } from '../../../evaluation/arena/task.js';
import { serializeGame } from '../../../runtime/workers/serialized-game.js';
import { WorkerPool } from '../../../runtime/workers/pool.js';
import { defineTask } from '../../../runtime/workers/task.js';
import { createGame, UsageError } from '../../../env/index.js';

async function startPool(task, setup, count) {
  const pool = await WorkerPool.start(task, setup, count);
  onTestFinished(() => pool.close());
  return pool;
}

/** Worker 0 does nothing, so whatever happens, happens in the threads. */
const idle = (name) => defineTask(name, async () => ({ start: () => ({ play() {}, missing() {} }) }));

const planOf = (agents) => ({
  games: [serializeGame(createGame('boss'))],
  agents,
  spec: { game: 'boss', seed: 0, games: 20, agents },
  shard: { index: 1, count: 1 },
  firstSeed: 0,
  blocksTaken: new Int32Array(new SharedArrayBuffer(4)),
  gamesPlayed: new BigInt64Array(new SharedArrayBuffer(8)),
});

test('a pool of one copies nothing, and keeps its state between calls', async () => {
  const start = (step, place) => ({
    place,
    total: 0,
    add(times) {
      return (this.total += times * step());
    },
  });
  const pool = await startPool(
    defineTask('sum', async () => ({ start })),
    () => 2,
    1,
  );
  expect([await pool.call('add', 1), await pool.call('add', 2)]).toEqual([[2], [6]]);
  expect(pool.local.place).toEqual({ index: 0, count: 1 });
});

test('a thread shares memory with the caller, and keeps its state between calls', async () => {
  const plan = planOf(['random', 'honest']);
  const pool = await startPool(idle(arenaTask.name), plan, 2);
  const [, first] = await pool.call('play');
  expect(plan.gamesPlayed[0]).toBe(20n);
  plan.blocksTaken.fill(0);
  const [, second] = await pool.call('play');
  const gamesIn = (sums) => {
    const stats = new ArenaStats(plan.spec);
    stats.counters.merge(sums);
    return stats.agents.pairResults()[0].games;
  };
  expect([first, second].map(gamesIn)).toEqual([20, 40]);
});

test("a thread's UsageError stays one, for every call", async () => {
  const pool = await startPool(idle(arenaTask.name), planOf(['random', 'nobody']), 2);
  await expect(pool.call('play')).rejects.toThrow(UsageError);
  await expect(pool.call('play')).rejects.toThrow(/"nobody"/);
});

test('any other error keeps its stack, and leaves the thread working', async () => {
  const pool = await startPool(idle(arenaTask.name), planOf(['random', 'honest']), 2);
  const error = await pool.call('missing').catch((thrown) => thrown);
  expect(error).not.toBeInstanceOf(UsageError);
  expect(error.stack).toMatch(/TypeError[^]*callMethod/);
  expect(await pool.call('play')).toHaveLength(2);
});

test('a task that the worker does not list, and a closed pool, give errors', async () => {
  const pool = await startPool(idle('unlisted'), {}, 2);
  await expect(pool.call('play')).rejects.toThrow(/no task named unlisted/);
  await pool.close();
  await expect(pool.call('play')).rejects.toThrow(/Worker 1 stopped/);
});
