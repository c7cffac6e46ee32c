import { describe, expect, test } from 'vitest';
import { GAME_NAMES } from '../../../env/game-names.js';
import { BossFightEnv, createGame, KardsEnv, make, makeVec, UsageError } from '../../../env/index.js';

const firstLegal = (env) => env.actionMasks().indexOf(1);
const firstIllegal = (env) => env.actionMasks().indexOf(0);

/** Plays a started episode out, and returns each step's result. */
function finish(env) {
  env.actionSpace.seed(0);
  const steps = [];
  while (!steps.at(-1)?.[2] && !steps.at(-1)?.[3])
    steps.push(env.step(env.actionSpace.sample(env.actionMasks())));
  return steps;
}

function started(id, options = {}, seed = 0) {
  const env = make(id, options);
  env.reset({ seed });
  return env;
}

describe.each([
  ['Kards-v0', 'kards', KardsEnv],
  ['BossFight-v0', 'boss', BossFightEnv],
])('%s', (id, name, Class) => {
  test('make gives the class, with spaces that fit the game', () => {
    const env = make(id);
    const [observation, info] = env.reset();
    expect(env).toBeInstanceOf(Class);
    expect(env.observationSpace.contains(observation)).toBe(true);
    expect([observation.length]).toEqual(env.observationSpace.shape);
    expect(info.actionMask.length).toBe(env.actionSpace.n);
    expect([env.view(), env.render()]).toEqual([env.game.view(info.player), env.game.render(info.player)]);
    env.close();
  });

  test('createGame gives a game in play, and a different one each time', () => {
    expect(GAME_NAMES).toContain(name);
    expect(createGame(name).legalActions().length).toBeGreaterThan(0);
    expect(createGame(name).save()).not.toEqual(createGame(name).save());
  });

  test.each([0, 2 ** 53 - 1, 'words'])('the seed %s reseeds, and no seed continues its stream', (seed) => {
    const env = make(id);
    const twoEpisodes = () => [env.reset({ seed }), finish(env), env.reset(), finish(env)];
    const episodes = twoEpisodes();
    expect(twoEpisodes()).toEqual(episodes);
    expect(episodes[3]).not.toEqual(episodes[1]);
  });

  test.each([{ seed: -1 }, { seed: 0.5 }, { sead: 1 }, { options: { deal: 1 } }, 7])(
    'reset(%j) is refused, and the episode goes on',
    (mistake) => {
      const env = started(id);
      expect(() => env.reset(mistake)).toThrow(UsageError);
      expect(finish(env)).toEqual(finish(started(id)));
    },
  );

  test('stepping before reset or after the end throws', () => {
    const env = make(id);
    for (const call of [() => env.step(0), () => env.actionMasks(), () => env.view(), () => env.render()]) {
      expect(call).toThrow(/Call reset/);
    }
    env.reset();
    finish(env);
    expect(() => env.step(0)).toThrow(/episode has ended/);
  });

  test('only the last step has a reward, an episode and an empty mask', () => {
    const env = started(id);
    const steps = finish(env);
    const [, reward, terminated, truncated, info] = steps.at(-1);
    expect([reward, terminated, truncated]).toEqual([env.game.winner === info.player ? 1 : -1, true, false]);
    expect(info.episode).toEqual({ r: reward, l: steps.length });
    expect([info.actionMask.includes(1), env.actionMasks().includes(1)]).toEqual([false, false]);
    for (const [, early, , , { episode, actionMask }] of steps.slice(0, -1)) {
      expect([early, episode, actionMask.includes(1)]).toEqual([0, undefined, true]);
    }
  });

  test('every call returns fresh arrays, which the caller may keep or spoil', () => {
    const [env, reference] = [make(id), started(id)];
    const [observation, info] = env.reset({ seed: 0 });
    for (const array of [observation, info.actionMask, env.actionMasks()]) array.fill(9);
    const first = env.step(firstLegal(env));
    env.step(firstLegal(env));
    expect(first).toEqual(reference.step(firstLegal(reference)));
    expect(observation.every((value) => value === 9)).toBe(true);
    for (const array of [first[0], first[4].actionMask]) expect(array.buffer.byteLength).toBe(array.length);
  });

  test('with copy: false it plays the same game, in arrays that it reuses', () => {
    const [env, reference] = [make(id, { copy: false }), make(id)];
    const [observation, info] = env.reset({ seed: 0 });
    expect([observation, info]).toEqual(reference.reset({ seed: 0 }));
    for (let ended = false; !ended;) {
      const action = firstLegal(reference);
      const result = env.step(action);
      expect(result).toEqual(reference.step(action));
      ended = result[2];
      expect([result[0] === observation, result[4].actionMask === info.actionMask]).toEqual([true, true]);
    }
    expect(() => make(id, { copy: 0 })).toThrow(/copy must be/);
  });

  test('an illegal action throws and changes nothing', () => {
    const env = started(id);
    for (const action of [firstIllegal(env), -1, 999, 0.5, NaN, '0', null, undefined, 1n]) {
      expect(() => env.step(action)).toThrow(UsageError);
    }
    expect(finish(env)).toEqual(finish(started(id)));
  });

  test("illegalAction: 'lose' ends the game at -1, but what is no action at all still throws", () => {
    const env = started(id, { illegalAction: 'lose' });
    expect(() => env.step(999)).toThrow(/whole number from 0/);
    const [, reward, terminated, , info] = env.step(firstIllegal(env));
    expect([reward, terminated, info.illegalAction, info.episode]).toEqual([-1, true, true, { r: -1, l: 1 }]);
    env.reset();
    expect(env.step(firstLegal(env))[4].illegalAction).toBeUndefined();
  });

  test("maxSteps truncates after that many of the learner's steps, and keeps the mask", () => {
    const env = started(id, { maxSteps: 2 });
    env.step(firstLegal(env));
    const [observation, reward, terminated, truncated, info] = env.step(firstLegal(env));
    expect([reward, terminated, truncated, info.episode]).toEqual([0, false, true, { r: 0, l: 2 }]);
    expect(observation).toEqual(env.game.observation(info.player));
    expect(info.actionMask.indexOf(1)).toBe(env.game.legalActions()[0]);
    expect(() => env.step(firstLegal(env))).toThrow(/episode has ended/);
  });

  test('a game that ends on its last allowed step is terminated, not truncated', () => {
    const steps = finish(started(id));
    expect(finish(started(id, { maxSteps: steps.length }))).toEqual(steps);
  });

  test.each([0, 1])(
    'in seat %i the learner sees only its own turns, and the opponent only its seat',
    (seat) => {
      const seats = new Set();
      const opponent = { act: (own) => (seats.add(own.player), own.legalActions().at(-1)) };
      const steps = finish(started(id, { seat, opponent }));
      expect([...new Set(steps.map((step) => step[4].player))]).toEqual([seat]);
      expect([...seats]).toEqual([1 - seat]);
    },
  );

  test('the seat is random in KARDS and 0 in the boss fight, unless given', () => {
    const seatsOf = (env) => new Set(Array.from({ length: 20 }, (_, seed) => env.reset({ seed })[1].player));
    expect(seatsOf(make(id))).toEqual(new Set(name === 'kards' ? [0, 1] : [0]));
    expect(seatsOf(make(id, { seat: 'random' })).size).toBe(2);
  });

  test("the opponent's use of chance never changes the deal", () => {
    const opponent = (draws) => ({
      act(seat) {
        for (let draw = 0; draw < draws; draw++) seat.random();
        return seat.legalActions().at(-1);
      },
    });
    expect(finish(started(id, { opponent: opponent(5) }))).toEqual(
      finish(started(id, { opponent: opponent(0) })),
    );
  });

  test("an opponent's illegal move is named as such, and a reset recovers", () => {
    let isBroken = true;
    const opponent = { act: (seat) => (isBroken ? -1 : seat.legalActions().at(-1)) };
    const env = make(id, { opponent, seat: 1 });
    expect(() => env.reset()).toThrow(/opponent's move was refused/);
    expect(() => env.step(0)).toThrow(/Call reset/);
    isBroken = false;
    expect(env.reset()[1].player).toBe(1);
  });

  test("in self-play the observation is the next mover's, and the reward the last mover's", () => {
    const env = started(id, { opponent: 'self' }, 3);
    const game = createGame(name);
    game.reset(3);
    while (!game.over) {
      const mover = game.player;
      const action = game.seat().randomAction();
      game.apply(action);
      const [observation, reward, , , info] = env.step(action);
      const observer = game.over ? mover : game.player;
      expect([observation, info.player]).toEqual([game.observation(observer), observer]);
      expect(info.rewards).toEqual(game.over ? (game.winner === 0 ? [1, -1] : [-1, 1]) : [0, 0]);
      expect(reward).toBe(info.rewards[mover]);
    }
  });

  test.each([
    [{ oponent: 'random' }, /Unknown option "oponent". Did you mean "opponent"/],
    [{ count: 2 }, /Unknown option "count"/],
    [{ opponent: 'randon' }, /Did you mean "random"/],
    [{ opponent: 'constructor' }, /Unknown opponent/],
    [{ opponent: {} }, /agent with act/],
    [{ seat: 2 }, /seat must be one of/],
    [{ maxSteps: 0 }, /maxSteps must be/],
    [{ illegalAction: 'skip' }, /illegalAction must be/],
    [null, /by name in an object/],
  ])('the options %j are refused', (options, message) => {
    expect(() => make(id, options)).toThrow(message);
  });
});

test('unknown games and environments, and env options given to a game, are refused by name', () => {
  expect(() => createGame('bos')).toThrow('Unknown game "bos". Did you mean "boss"?');
  expect(() => make('Kards-v1')).toThrow('Did you mean "Kards-v0"?');
  expect(() => createGame('boss', { opponent: 'honest' })).toThrow('Unknown option "opponent"');
  expect(() => createGame('kards', { floor: 4 })).toThrow('Unknown option "floor"');
});

test("the hands' `player` is seat 0, whichever seat the learner has", () => {
  const env = new BossFightEnv({ seat: 1, opponent: 'honest' });
  env.reset({ options: { hands: { player: [5, 0, 0], boss: [0, 1, 1] } } });
  expect(env.view()).toMatchObject({ player: 1, hand: { good: 0, evil: 1, neutral: 1 }, handSizes: [2, 2] });
});

test("the first KARDS deck is the learner's, whichever seat it has", () => {
  const env = started('Kards-v0', { decks: ['japan', 'usa'], seat: 1 });
  expect(env.game.playerNames).toEqual(['USA', 'Japan']);
});

describe('restoring the game of an env', () => {
  const playToEnd = (env) => {
    const steps = [];
    while (!env.game.over) steps.push(env.step(env.game.legalActions().at(-1)));
    return steps;
  };

  test('starts an episode there, in the seat to move, even after the end', () => {
    const env = make('Kards-v0', { opponent: 'random' });
    const [, { actionMask, player }] = env.reset({ seed: 1 });
    const saved = env.game.save();
    const steps = playToEnd(env);
    while (env.reset()[1].player === player);
    playToEnd(env);
    env.game.restore(saved);
    expect([env.actionMasks(), env.view().player]).toEqual([actionMask, player]);
    expect(playToEnd(env)).toEqual(steps);
  });

  test("rewrites a vector env's row, as a reset of the game does", () => {
    const envs = makeVec('BossFight-v0', { count: 2, opponent: 'self' });
    envs.reset({ seed: 1 });
    const before = [envs.observations.slice(), envs.actionMasks.slice(), envs.players.slice()];
    const saved = envs.games[1].save();
    envs.step(envs.sampleActions());
    envs.games[0].reset(1);
    envs.games[1].restore(saved);
    expect([envs.observations, envs.actionMasks, envs.players]).toEqual(before);
  });

  test('needs a reset if that game is over', () => {
    const env = make('BossFight-v0');
    env.reset({ seed: 1 });
    playToEnd(env);
    const saved = env.game.save();
    env.reset();
    env.game.restore(saved);
    expect(() => env.actionMasks()).toThrow('Call reset() first.');
  });
});

test("resetting one game of a vector env leaves the next row's mask alone", () => {
  const envs = makeVec('BossFight-v0', { count: 2 });
  envs.reset({ seed: 0 });
  const before = envs.actionMasks.slice(envs.actionCount);
  envs.games[0].reset(5);
  expect([before[0], envs.actionMasks.slice(envs.actionCount)]).toEqual([1, before]);
});
