import { describe, expect, test } from 'vitest';
import { make, makeVec, UsageError } from '../../../env/index.js';
import { maskOf, rowOf } from '../conformance.js';

function started(id, options, seed = 0) {
  const envs = makeVec(id, { count: 4, ...options });
  envs.reset({ seed });
  return envs;
}

const BUFFERS = ['observations', 'actionMasks', 'players', 'rewards', 'terminated', 'truncated'];
const contents = (envs) => BUFFERS.map((name) => Buffer.from(envs[name].buffer).toString('hex'));
const run = (envs, steps) =>
  Array.from({ length: steps }, () => (envs.step(envs.sampleActions()), contents(envs)));

describe.each(['Kards-v0', 'BossFight-v0'])('%s', (id) => {
  test('the buffers are flat and reused', () => {
    const envs = started(id, {});
    const buffers = BUFFERS.map((name) => envs[name]);
    run(envs, 3);
    BUFFERS.forEach((name, index) => expect(envs[name]).toBe(buffers[index]));
    expect(buffers.map(({ length }) => length / 4)).toEqual([
      envs.observationSize,
      envs.actionCount,
      1,
      1,
      1,
      1,
    ]);
  });

  test('a seed repeats the games and the sampled actions', () => {
    expect(run(started(id, {}, 'a'), 50)).toEqual(run(started(id, {}, 'a'), 50));
    expect(run(started(id, {}, 'a'), 5)).not.toEqual(run(started(id, {}, 'b'), 5));
  });

  test('every row is right in a batch of many groups', () => {
    const envs = started(id, { count: 600, opponent: 'self' }, 10);
    const last = make(id, { opponent: 'self' });
    expect(rowOf(envs.observations, envs.observationSize, 599)).toEqual(last.reset({ seed: 609 })[0]);
    for (let step = 0; step < 30; step++) envs.step(envs.sampleActions());
    const rows = (make) => Buffer.concat(envs.games.map(make));
    expect(rows((game) => game.observation(game.player)).equals(envs.observations)).toBe(true);
    expect(rows(maskOf).equals(envs.actionMasks)).toBe(true);
    expect(envs.view(599)).toEqual(envs.games[599].view(envs.players[599]));
  });

  test('one illegal action refuses the whole batch', () => {
    const [envs, reference] = [started(id, {}), started(id, {})];
    const actions = envs.games.map((game) => game.legalActions()[0]);
    expect(() => envs.step(actions.with(3, maskOf(envs.games[3]).indexOf(0)))).toThrow(/^Env 3: Action/);
    for (const mistake of [actions.slice(1), actions.with(2, 0.5), undefined, 3]) {
      expect(() => envs.step(mistake)).toThrow(UsageError);
    }
    expect(run(envs, 10)).toEqual(run(reference, 10));
  });

  test("with illegalAction: 'lose', only that env loses and starts again", () => {
    const envs = started(id, { illegalAction: 'lose', opponent: 'self' });
    envs.step(envs.sampleActions().with(1, maskOf(envs.games[1]).indexOf(0)));
    const flags = () => [envs.rewards, envs.terminated, envs.illegalActions].map((buffer) => buffer.join());
    expect(flags()).toEqual(['0,-1,0,0', '0,1,0,0', '0,1,0,0']);
    envs.step(envs.sampleActions());
    expect(flags()).toEqual(['0,0,0,0', '0,0,0,0', '0,0,0,0']);
  });

  test('a truncated env resets in the same step, and keeps its last observation and mask apart', () => {
    const options = { maxSteps: 1, opponent: 'self' };
    const [envs, single] = [started(id, options), make(id, options)];
    single.reset({ seed: 2 });
    const actions = envs.sampleActions();
    envs.step(actions);
    const [observation, , , , info] = single.step(actions[2]);
    expect([envs.terminated[2], envs.truncated[2], envs.finalPlayers[2]]).toEqual([0, 1, info.player]);
    expect(rowOf(envs.finalObservations, envs.observationSize, 2)).toEqual(observation);
    expect(rowOf(envs.finalActionMasks, envs.actionCount, 2)).toEqual(info.actionMask);
    expect(rowOf(envs.observations, envs.observationSize, 2)).toEqual(single.reset()[0]);
  });

  test('an opponent with actBatch is asked in batches, and plays the same games', () => {
    const act = (seat) => seat.legalActions()[Math.floor(seat.random() * seat.legalActions().length)];
    const sizes = [];
    const actBatch = (seats) => (sizes.push(seats.length), seats.map(act));
    const [batched, plain] = [{ act, actBatch }, { act }].map((opponent) =>
      started(id, { opponent, seat: 1 }),
    );
    expect(run(batched, 80)).toEqual(run(plain, 80));
    expect([Math.min(...sizes), Math.max(...sizes)]).toEqual([1, 4]);
  });

  test('mistakes are refused by name', () => {
    const envs = makeVec(id, { count: 2 });
    for (const call of [() => envs.step([0, 0]), () => envs.sampleActions(), () => envs.view(0)]) {
      expect(call).toThrow(/Call reset/);
    }
    envs.reset();
    expect(() => envs.view(2)).toThrow(/index must be a whole number from 0 to 1/);
    expect(() => envs.sampleActions(new Int32Array(3))).toThrow(/room for 2/);
    for (const options of [undefined, {}, { count: 0 }, { count: 2 ** 21 }]) {
      expect(() => makeVec(id, options)).toThrow(/count must be/);
    }
    expect(() => makeVec(id, { count: 2, cont: 2 })).toThrow(/Did you mean "count"/);
  });
});

test('sampleActions is uniform among the legal actions', () => {
  const counts = Array(11).fill(0);
  for (const action of started('BossFight-v0', { count: 9000 }).sampleActions()) counts[action]++;
  expect(counts.map((count) => Math.round(count / 200))).toEqual([5, 5, 5, 5, 5, 5, 5, 5, 5, 0, 0]);
});
