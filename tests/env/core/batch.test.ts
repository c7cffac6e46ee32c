import { describe, expect, test } from 'vitest';
import { Autoreset, Batch } from '../../../env/core/batch.js';
import { createGame, Env, KardsEnv, makeVec, VectorEnv } from '../../../env/index.js';
import { ScriptedGame } from '../../scripted-game.js';

const scripted = (...movers) => new ScriptedGame({ movers, winner: 0 });
const opponent = { act: () => 0 };
const ILLEGAL = 99;

function started(game, options, autoreset, count = 1) {
  const batch = new Batch(game, options, count, autoreset);
  batch.reset({ seed: 1 });
  return batch;
}

/** Takes these actions in a batch of one. After each: the move on show, the reward, and how the episode ended. */
const trace = (batch, ...actions) =>
  actions.map((action) => {
    batch.step([action]);
    const ending = batch.terminated[0] ? 'terminated' : batch.truncated[0] ? 'truncated' : 'goes on';
    return [batch.current.observations[0], batch.rewards[0], ending];
  });

test('a large batch of boss fights has the rows of a small one', () => {
  const [small, large] = [300, 3000].map((count) => makeVec('BossFight-v0', { count, opponent: 'self' }));
  for (const envs of [small, large]) envs.reset({ seed: 1 });
  for (let step = 0; step < 20; step++) {
    const actions = large.sampleActions();
    large.step(actions);
    small.step(actions.subarray(0, small.count));
  }
  for (const name of ['observations', 'actionMasks', 'players'])
    expect(large[name].subarray(0, small[name].length)).toEqual(small[name]);
});

describe('a reset in the same step', () => {
  test("goes on to the learner's first decision", () => {
    const batch = started(scripted(0, 1, 1), { opponent, seat: 1 }, Autoreset.SameStep);
    expect(trace(batch, 0, 0, 0)).toEqual([
      [3, 0, 'goes on'],
      [2, -1, 'terminated'],
      [3, 0, 'goes on'],
    ]);
  });

  test('forgives no illegal action in the step after', () => {
    const batch = started(scripted(0), { opponent }, Autoreset.SameStep);
    batch.step([0]);
    expect(() => batch.step([ILLEGAL])).toThrow(/^Env 0: An action is/);
  });
});

describe('a reset in the next step', () => {
  test.each([0, ILLEGAL])(
    "ignores that step's action, %i, and goes on to the learner's decision",
    (action) => {
      const batch = started(scripted(0, 1, 1), { opponent, seat: 1 }, Autoreset.NextStep);
      expect(trace(batch, 0, 0, action, 0)).toEqual([
        [3, 0, 'goes on'],
        [4, -1, 'terminated'],
        [2, 0, 'goes on'],
        [3, 0, 'goes on'],
      ]);
    },
  );

  test('shows each finished game as its last actor sees it, even after other rows are reset', () => {
    const batch = started(createGame('boss'), { opponent: 'self' }, Autoreset.NextStep, 64);
    const { observations, observationSize: size, players } = batch.current;
    let turnedRound = 0;
    for (let step = 0; step < 20; step++) {
      const actors = players.slice();
      batch.step(batch.games.map((game) => (game.over ? 0 : game.seat().randomAction())));
      if (step % 2 === 1) batch.resetEach([{ seed: step }]);
      for (const [row, game] of batch.games.entries()) {
        if (!game.over) continue;
        expect(players[row]).toBe(actors[row]);
        expect(observations.slice(row * size, (row + 1) * size)).toEqual(game.observation(actors[row]));
        turnedRound += +(game.player !== actors[row]);
      }
    }
    expect(turnedRound).toBeGreaterThan(0);
  });

  test('does not count towards maxSteps', () => {
    const batch = started(scripted(0, 1, 0, 1), { opponent: 'self', maxSteps: 2 }, Autoreset.NextStep);
    expect(trace(batch, 0, 0, 0, 0, 0).map(([, , ending]) => ending)).toEqual([
      'goes on',
      'truncated',
      'goes on',
      'goes on',
      'truncated',
    ]);
  });

  test('still refuses an illegal action in an episode that goes on', () => {
    const batch = started(scripted(0, 0), { opponent }, Autoreset.NextStep);
    expect(() => batch.step([ILLEGAL])).toThrow(/^Env 0: An action is/);
  });
});

describe("a game that ends before the learner's first decision", () => {
  test.each([
    ['same', Autoreset.SameStep],
    ['next', Autoreset.NextStep],
  ])('is dealt again, at reset() and at a reset in the %s step', (_, autoreset) => {
    const batch = started(scripted(0), { opponent, seat: 'random' }, autoreset, 8);
    const seats = () => batch.envs.map(({ learner }) => learner);
    for (let step = 0; step < 4; step++) {
      expect(seats()).toEqual(Array(8).fill(0));
      batch.step(Array(8).fill(0));
    }
  });

  test('is refused if they all do', () => {
    expect(() => new Env(scripted(), { opponent: 'self' }).reset()).toThrow(/end before the learner/);
    expect(() => new Env(scripted(0), { opponent, seat: 1 }).reset()).toThrow(
      /end before the learner can move/,
    );
  });
});

describe('rows', () => {
  test.each(['throw', 'lose'])(
    "each takes its own action, past the first group (illegalAction: '%s')",
    (illegalAction) => {
      const game = new ScriptedGame({ movers: [0, 0], winner: 0, forced: [2] });
      const envs = new VectorEnv(game, { count: 300, opponent, illegalAction });
      const actions = Array.from({ length: 300 }, (_, row) => +(row % 7 === 0));
      envs.reset();
      envs.step(actions);
      expect(envs.games.map(({ played }) => played[0])).toEqual(actions);
    },
  );

  test('each has its own ending, past the first group', () => {
    const game = new ScriptedGame({ movers: [0, 0], winner: 0, forced: [1] });
    const envs = new VectorEnv(game, { count: 300, opponent, illegalAction: 'lose' });
    const actions = Array.from({ length: 300 }, (_, row) => +(row % 7 === 0));
    envs.reset();
    envs.step(actions);
    expect([[...envs.terminated], [...envs.illegalActions]]).toEqual([actions, actions]);
  });

  test('their seeds wrap to 0 after the largest', () => {
    const envs = makeVec('BossFight-v0', { count: 4 });
    const game = createGame('boss');
    envs.reset({ seed: 2 ** 53 - 2 });
    expect(envs.games.map((each) => each.save())).toEqual(
      [2 ** 53 - 2, 2 ** 53 - 1, 0, 1].map((seed) => (game.reset(seed), game.save())),
    );
  });
});

test('an opponent that throws in the middle of a step leaves the env waiting for a reset', () => {
  const env = new Env(scripted(0, 1, 0), { opponent: { act: () => ILLEGAL } });
  env.reset();
  expect(() => env.step(0)).toThrow(/opponent's move was refused/);
  expect(() => env.step(0)).toThrow(/Call reset/);
});

test('so does one that throws in a later reset', () => {
  let action = 0;
  const env = new Env(scripted(0, 1), { opponent: { act: () => action }, seat: 1 });
  env.reset();
  action = ILLEGAL;
  expect(() => env.reset()).toThrow(/opponent's move was refused/);
  expect(() => env.step(0)).toThrow(/Call reset/);
});

test.each([
  ['same', Autoreset.SameStep],
  ['next', Autoreset.NextStep],
])('a reset in the %s step restarts only the row that ended', (_, autoreset) => {
  const game = new ScriptedGame({ movers: [0, 0, 0, 0], winner: 0, forced: [1] });
  const batch = started(game, { opponent, illegalAction: 'lose' }, autoreset, 2);
  batch.step([0, 1]);
  batch.step([0, 0]);
  expect([...batch.current.observations]).toEqual([3, autoreset === Autoreset.SameStep ? 2 : 1]);
});

test('an opponent that acts in bulk is given 256 games at a time', () => {
  const sizes = [];
  const actBatch = (seats) => (sizes.push(seats.length), seats.map(() => 0));
  makeVec('Kards-v0', { count: 300, seat: 1, opponent: { ...opponent, actBatch } }).reset();
  expect(new Set(sizes)).toEqual(new Set([256, 44]));
});

test('mistakes are named, with the row only where there are rows', () => {
  const [env, envs] = [new Env(scripted(0)), new VectorEnv(scripted(0), { count: 2 })];
  for (const each of [env, envs]) each.reset();
  expect(() => env.step(ILLEGAL)).toThrow(/^An action is/);
  expect(() => env.reset({ sead: 1 })).toThrow('Unknown argument of reset "sead"');
  expect(() => envs.step([0])).toThrow('step needs 2 actions, not 1.');
});

test('only self-play tells both rewards', () => {
  const infoAgainst = (opponent) => {
    const env = new Env(scripted(0), { opponent });
    env.reset();
    return env.step(0)[4];
  };
  expect([infoAgainst('self').rewards, infoAgainst('random').rewards]).toEqual([[1, -1], undefined]);
});

test.each([
  { opponent: 'random', seat: 0 },
  { opponent: 'self', seat: 1 },
])('with %j, seat 0 keeps the first deck', (options) => {
  const env = new KardsEnv({ decks: ['japan', 'usa'], ...options });
  env.reset();
  expect(env.game.playerNames).toEqual(['Japan', 'USA']);
});

test('a step that pauses after every move of the opponent ends as an unbroken one does', () => {
  const [whole, paused] = [0, 1].map(
    () => new Batch(createGame('boss'), { seat: 'random' }, 9, Autoreset.SameStep),
  );
  let pauses = 0;
  whole.reset({ seed: 3 });
  paused.beginReset({ seed: 3 });
  for (let step = 0; step < 30; step++) {
    while (!paused.finish(() => true)) pauses++;
    expect([paused.current.observations, paused.rewards]).toEqual([
      whole.current.observations,
      whole.rewards,
    ]);
    const actions = whole.legal.map((legal) => legal.nth(step % legal.size));
    whole.step(actions);
    paused.beginStep(actions);
  }
  expect(pauses).toBeGreaterThan(100);
});

test("a batch that was saved during the opponent's winning move goes on with a new game", () => {
  const [saved, restored] = [0, 1].map(() =>
    started(scripted(0, 0, 1), { opponent, seat: 0 }, Autoreset.SameStep),
  );
  saved.step([0]);
  saved.beginStep([0]);
  restored.beginRestore(saved.envs.map((env) => env.save()));
  restored.finish();
  expect(restored.envs[0].game.move).toBe(1);
});
