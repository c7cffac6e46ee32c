import { describe, expect, test, vi } from 'vitest';
import { estimateAdvantages, normalizeAdvantages } from '../../../agents/ppo/advantages.js';
import { Collector } from '../../../agents/ppo/collector.js';
import { Rollout } from '../../../agents/ppo/rollout.js';
import { NO_ROW, Table } from '../../../agents/ppo/table.js';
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

function play(
  script,
  rounds,
  { lambda = 1, valueLambda = lambda, discount = 1, opponents = [null], ...options } = {},
) {
  const game = new ScriptedGame(script);
  const rivals = opponents.map((opponent) => ({ opponent, share: 1 / opponents.length }));
  const rollout = new Rollout(game.ruleset.encoding, rounds);
  new Collector([new Table(game, rivals, 1)], evaluatorOf(), rollout, options).collect(rounds);
  estimateAdvantages(rollout, { discount, lambda, valueLambda });
  const moves = Array.from({ length: rounds }, (_, row) => moveOf(rollout.decisions, row));
  return { rollout, moves, returns: [...rollout.returns] };
}

test("the value's sign flips when the mover changes, not at every step", () => {
  expect(play({ movers: [0, 0, 1, 1, 1, 0], winner: 0 }, 4).returns).toEqual([-5 / 8, -5 / 8, 5 / 8, 5 / 8]);
});

test("a decision is judged by the same player's next one", () => {
  const { returns } = play({ movers: [0, 0, 1, 1, 0], winner: 0 }, 5, { lambda: 0 });
  expect(returns).toEqual([2 / 8, 5 / 8, 4 / 8, -1, 1]);
});

test('the waiting player gets the result too', () => {
  expect(play({ movers: [0, 1, 1], winner: 1 }, 3).returns).toEqual([-1, 1, 1]);
  expect(play({ movers: [0, 1, 1], winner: 0 }, 3).returns).toEqual([1, -1, -1]);
});

test('truncation bootstraps from the final observation, which the reset does not overwrite', () => {
  const { moves, returns } = play({ movers: [0, 1, 0, 0], winner: 0 }, 4, { maxSteps: 2 });
  expect(moves).toEqual([1, 2, 1, 2]);
  expect(returns).toEqual([3 / 8, -3 / 8, 3 / 8, -3 / 8]);
});

test('a game that ends on its last allowed step is not truncated', () => {
  expect(play({ movers: [0, 1], winner: 0 }, 2, { maxSteps: 2 }).returns).toEqual([1, -1]);
});

test('the trace stops at a reset', () => {
  expect(play({ movers: [0, 0], winner: 1 }, 3).returns).toEqual([-1, -1, 2 / 8]);
});

test('discount and lambda weigh later surprises', () => {
  const { rollout, returns } = play({ movers: [0, 0], winner: 0 }, 2, { lambda: 0.5, discount: 0.5 });
  expect(returns).toEqual([0.5 * (0.5 * (2 / 8) + 0.5 * 1), 1]);
  expect([...rollout.advantages]).toEqual([returns[0] - 1 / 8, returns[1] - 2 / 8]);
});

test('a forced move is played but not trained on', () => {
  const { moves, returns } = play({ movers: [0, 0, 1, 1], winner: 1, forced: [2, 4] }, 4);
  expect(moves).toEqual([1, 3, 1, 3]);
  expect(returns).toEqual([-1, 1, -1, 1]);
});

test('a game with no choice in it is refused', () => {
  expect(() => play({ movers: [0], winner: 0, forced: [1] }, 1)).toThrow('cannot learn');
});

test('against a fixed opponent the learner takes both seats, and trains only on its own moves', () => {
  const { moves, returns } = play({ movers: [0, 1], winner: 0 }, 20, { opponents: [randomAgent] });
  expect(new Set(moves)).toEqual(new Set([1, 2]));
  expect(returns).toEqual(moves.map((move) => (move === 1 ? 1 : -1)));
});

test('each game draws one of the opponents', () => {
  const met = new Set();
  const opponents = ['a', 'b'].map((name) => ({ act: () => (met.add(name), 0) }));
  play({ movers: [0, 1], winner: 0 }, 20, { opponents });
  expect(met.size).toBe(2);
});

test("a shaped reward spans from a player's decision to their next", () => {
  const reward = ({ before, after, reward }) => 10 * (after.move - before.move) + reward;
  const { rollout } = play({ movers: [0, 1, 1, 0], winner: 0 }, 4, { reward });
  expect([...rollout.rewards]).toEqual([30, 10, 19, 11]);
});

test('a shaped reward must be a finite number', () => {
  expect(() => play({ movers: [0], winner: 0 }, 1, { reward: () => NaN })).toThrow('finite number, not NaN');
});

test('advantages are normalized', () => {
  const { rollout } = play({ movers: [0, 1], winner: 0 }, 2);
  normalizeAdvantages(rollout);
  expect([...rollout.advantages]).toEqual([1, -1]);
});

test('advantages that are all alike are normalized to 0', () => {
  const { rollout } = play({ movers: [0], winner: 0 }, 2);
  normalizeAdvantages(rollout);
  expect([...rollout.advantages]).toEqual([0, 0]);
});

test('advantages and returns each follow their own lambda', () => {
  const script = { movers: [0, 0, 0, 1], winner: 0 };
  const { rollout, returns } = play(script, 4, { lambda: 0, valueLambda: 1 });
  expect(returns).toEqual([1, 1, 1, -1]);
  expect([...rollout.advantages]).toEqual([1 / 8, 1 / 8, 1 - 3 / 8, -1 - 4 / 8]);
});

describe('at several tables', () => {
  const game = new ScriptedGame({ movers: [0, 1, 0], winner: 0 });

  function collect(opponents, rounds, { logitsOf, ...options } = {}) {
    const tables = opponents.map((opponent, seed) => new Table(game, [{ opponent, share: 1 }], seed));
    const rollout = new Rollout(game.ruleset.encoding, rounds * tables.length);
    new Collector(tables, evaluatorOf(logitsOf), rollout, options).collect(rounds);
    return { tables, rollout };
  }

  test('each trace keeps to its own table', () => {
    const { rollout } = collect([null, null], 3);
    estimateAdvantages(rollout, { discount: 1, lambda: 1, valueLambda: 1 });
    expect([...rollout.nextRows]).toEqual([4, 5, NO_ROW, NO_ROW, NO_ROW, NO_ROW]);
    expect([...rollout.returns]).toEqual([1, 1, -1, -1, 1, 1]);
  });

  test('a row holds the action that was played, and how likely its own logits made it', () => {
    const chanceOfRight = (row) => (row + 1) / 20;
    const logitsOf = (row) => [1 - chanceOfRight(row), chanceOfRight(row)].map((p) => row + Math.log(p));
    const { tables, rollout } = collect([null, null, null], 6, { logitsOf });
    const choices = [...rollout.choices];
    const chanceOf = (choice, row) => (choice === 1 ? chanceOfRight(row) : 1 - chanceOfRight(row));
    expect(new Set(choices)).toEqual(new Set([0, 1]));
    expect(tables.map(({ game }) => game.played)).toEqual(
      tables.map((_, table) => choices.filter((_, row) => row % 3 === table)),
    );
    expect([...rollout.logProbabilities].map(Math.exp)).toEqual(
      choices.map((choice, row) => expect.closeTo(chanceOf(choice, row), 4)),
    );
  });

  test('a policy that is sure plays its action from the first row on', () => {
    const { tables } = collect([null, null], 1, { logitsOf: () => [-Infinity, 0] });
    expect(tables.map(({ game }) => game.played)).toEqual([[1], [1]]);
  });

  test('an opponent moves at its own table only', () => {
    const always = (action) => ({ act: () => action });
    const { tables } = collect([always(1), always(0), null], 10, { logitsOf: () => [0, -Infinity] });
    expect(tables.map(({ game }) => game.played.includes(1))).toEqual([true, false, false]);
  });

  test('a reward is shaped once for each decision', () => {
    const reward = vi.fn<() => number>(() => 0);
    collect([null, null], 4, { reward });
    expect(reward).toHaveBeenCalledTimes(2 * 4);
  });
});
