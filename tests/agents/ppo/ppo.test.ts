import { describe, expect, test, vi } from 'vitest';
import { resolveSettings } from '../../../agents/checkpoints/settings.js';
import { estimateAdvantages, normalizeAdvantages, Ppo } from '../../../agents/ppo/ppo.js';
import { NO_ROW } from '../../../agents/ppo/rollout.js';
import { createSharedMemory, WorkerGroup } from '../../../agents/ppo/worker-group.js';
import { randomAgent } from '../../../env/core/agent.js';
import { ScriptedGame } from '../../scripted-game.js';

const moveOf = (decisions, row) => decisions.observations[row];

/** A policy, uniform unless told, by which move n is worth n eighths to its mover. */
const evaluatorOf = (logitsOf = (_row) => [0, 0]) => ({
  load() {},
  evaluate: (decisions, rows) => ({
    logits: Float32Array.from([...rows].flatMap(logitsOf)),
    values: Float32Array.from(rows, (row) => moveOf(decisions, row) / 8),
  }),
});

async function collect(script, envs, steps, { opponents = [null], logitsOf, maxSteps, reward } = {}) {
  const ppo = new Ppo(resolveSettings({ envs, rollout: envs * steps, maxSteps }), {
    game: new ScriptedGame(script),
    envCount: envs,
    opponents: opponents.map((agent) => ({ agent, share: 1 / opponents.length })),
    policy: evaluatorOf(logitsOf),
    reward,
    workers: new WorkerGroup(createSharedMemory(0, 1, 0), { index: 0, count: 1 }),
  });
  ppo.envs.batch.beginReset({ seed: 1 });
  await ppo.collect(steps);
  return ppo;
}

async function play(script, steps, { lambda = 1, valueLambda = lambda, discount = 1, ...options } = {}) {
  const { rollout } = await collect(script, 1, steps, options);
  estimateAdvantages(rollout, { discount, lambda, valueLambda });
  const moves = Array.from({ length: steps }, (_, row) => moveOf(rollout.inputs, row));
  return { rollout, moves, returns: [...rollout.returns] };
}

test("the value's sign flips when the mover changes, not at every step", async () => {
  expect((await play({ movers: [0, 0, 1, 1, 1, 0], winner: 0 }, 4)).returns).toEqual([
    -5 / 8,
    -5 / 8,
    5 / 8,
    5 / 8,
  ]);
});

test("a decision is judged by the same player's next one", async () => {
  const { returns } = await play({ movers: [0, 0, 1, 1, 0], winner: 0 }, 5, { lambda: 0 });
  expect(returns).toEqual([2 / 8, 5 / 8, 4 / 8, -1, 1]);
});

test('the waiting player gets the result too', async () => {
  expect((await play({ movers: [0, 1, 1], winner: 1 }, 3)).returns).toEqual([-1, 1, 1]);
  expect((await play({ movers: [0, 1, 1], winner: 0 }, 3)).returns).toEqual([1, -1, -1]);
});

test('truncation bootstraps from the final observation, which the reset does not overwrite', async () => {
  const { moves, returns } = await play({ movers: [0, 1, 0, 0], winner: 0 }, 4, { maxSteps: 2 });
  expect(moves).toEqual([1, 2, 1, 2]);
  expect(returns).toEqual([3 / 8, -3 / 8, 3 / 8, -3 / 8]);
});

test('a game that ends on its last allowed step is not truncated', async () => {
  expect((await play({ movers: [0, 1], winner: 0 }, 2, { maxSteps: 2 })).returns).toEqual([1, -1]);
});

test('the trajectory stops at a reset', async () => {
  expect((await play({ movers: [0, 0], winner: 1 }, 3)).returns).toEqual([-1, -1, 2 / 8]);
});

test('discount and lambda weigh later TD errors', async () => {
  const { rollout, returns } = await play({ movers: [0, 0], winner: 0 }, 2, { lambda: 0.5, discount: 0.5 });
  expect(returns).toEqual([0.5 * (0.5 * (2 / 8) + 0.5 * 1), 1]);
  expect([...rollout.advantages]).toEqual([returns[0] - 1 / 8, returns[1] - 2 / 8]);
});

test('a forced move is played but not trained on', async () => {
  const { moves, returns } = await play({ movers: [0, 0, 1, 1], winner: 1, forced: [2, 4] }, 4);
  expect(moves).toEqual([1, 3, 1, 3]);
  expect(returns).toEqual([-1, 1, -1, 1]);
});

test('a game with no choice in it is refused', async () => {
  await expect(play({ movers: [0], winner: 0, forced: [1] }, 1)).rejects.toThrow(
    'end before the learner can move',
  );
});

test('against a fixed opponent the learner takes both seats, and trains only on its own moves', async () => {
  const { moves, returns } = await play({ movers: [0, 1], winner: 0 }, 20, { opponents: [randomAgent] });
  expect(new Set(moves)).toEqual(new Set([1, 2]));
  expect(returns).toEqual(moves.map((move) => (move === 1 ? 1 : -1)));
});

test('each game draws one of the opponents', async () => {
  const met = new Set();
  const opponents = ['a', 'b'].map((name) => ({ act: () => (met.add(name), 0) }));
  await play({ movers: [0, 1], winner: 0 }, 20, { opponents });
  expect(met.size).toBe(2);
});

test("a shaped reward spans from a player's decision to their next", async () => {
  const reward = ({ before, after, reward }) => 10 * (after.move - before.move) + reward;
  const { rollout } = await play({ movers: [0, 1, 1, 0], winner: 0 }, 4, { reward });
  expect([...rollout.rewards]).toEqual([30, 10, 19, 11]);
});

test('a shaped reward must be a finite number', async () => {
  await expect(play({ movers: [0], winner: 0 }, 1, { reward: () => NaN })).rejects.toThrow(
    'finite number, not NaN',
  );
});

test('advantages are normalized', async () => {
  const { rollout } = await play({ movers: [0, 1], winner: 0 }, 2);
  normalizeAdvantages(rollout);
  expect([...rollout.advantages]).toEqual([1, -1]);
});

test('advantages that are all alike are normalized to 0', async () => {
  const { rollout } = await play({ movers: [0], winner: 0 }, 2);
  normalizeAdvantages(rollout);
  expect([...rollout.advantages]).toEqual([0, 0]);
});

test('advantages and returns each follow their own lambda', async () => {
  const script = { movers: [0, 0, 0, 1], winner: 0 };
  const { rollout, returns } = await play(script, 4, { lambda: 0, valueLambda: 1 });
  expect(returns).toEqual([1, 1, 1, -1]);
  expect([...rollout.advantages]).toEqual([1 / 8, 1 / 8, 1 - 3 / 8, -1 - 4 / 8]);
});

describe('in several envs', () => {
  const script = { movers: [0, 1, 0], winner: 0 };

  test('each trajectory keeps to its own env', async () => {
    const { rollout } = await collect(script, 2, 3);
    estimateAdvantages(rollout, { discount: 1, lambda: 1, valueLambda: 1 });
    expect([...rollout.nextRows]).toEqual([4, 5, NO_ROW, NO_ROW, NO_ROW, NO_ROW]);
    expect([...rollout.returns]).toEqual([1, 1, -1, -1, 1, 1]);
  });

  test('a row holds the action that was played, and how likely its own logits made it', async () => {
    const chanceOfRight = (row) => (row + 1) / 20;
    const logitsOf = (row) => [1 - chanceOfRight(row), chanceOfRight(row)].map((p) => row + Math.log(p));
    const { envs, rollout } = await collect(script, 3, 6, { logitsOf });
    const choices = [...rollout.choices];
    const chanceOf = (choice, row) => (choice === 1 ? chanceOfRight(row) : 1 - chanceOfRight(row));
    expect(new Set(choices)).toEqual(new Set([0, 1]));
    expect(envs.games.map((game) => game.played)).toEqual(
      envs.games.map((_, env) => choices.filter((_, row) => row % 3 === env)),
    );
    expect([...rollout.logProbabilities].map(Math.exp)).toEqual(
      choices.map((choice, row) => expect.closeTo(chanceOf(choice, row), 4)),
    );
  });

  test('a policy that is sure plays its action from the first row on', async () => {
    const { envs } = await collect(script, 2, 1, { logitsOf: () => [-Infinity, 0] });
    expect(envs.games.map((game) => game.played)).toEqual([[1], [1]]);
  });

  test('an opponent moves only in the games that drew it', async () => {
    const always = (action) => ({ act: () => action });
    const options = { opponents: [always(1), always(0), null], logitsOf: () => [0, -Infinity] };
    const { envs } = await collect({ movers: [0, 1, 0, 1, 0, 1], winner: 0 }, 20, 1, options);
    const drewFirst = envs.batch.envs.map(({ agents }) => agents.includes(options.opponents[0]));
    expect(new Set(drewFirst).size).toBe(2);
    expect(envs.games.map((game) => game.played.includes(1))).toEqual(drewFirst);
  });

  test('a reward is shaped once for each decision', async () => {
    const reward = vi.fn<() => number>(() => 0);
    await collect(script, 2, 4, { reward });
    expect(reward).toHaveBeenCalledTimes(2 * 4);
  });
});
