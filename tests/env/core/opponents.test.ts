import { expect, test } from 'vitest';
import { Env, make, makeVec, VectorEnv } from '../../../env/index.js';
import { ScriptedGame } from '../../scripted-game.js';

const scripted = () => new ScriptedGame({ movers: [0, 1, 0, 1], winner: 0 });
const [left, right] = [{ act: () => 0 }, { act: () => 1 }];

test('each game draws its opponent from a list, and says which', () => {
  const env = new Env(scripted(), { opponent: [left, right, right, 'self'] });
  const outcomes = [
    [0, 0, undefined],
    [0, 1, undefined],
    [0, 1, undefined],
    [1, 0, [0, 0]],
  ];
  const counts = [0, 0, 0, 0];
  for (let seed = 0; seed < 400; seed++) {
    const [, { opponent }] = env.reset({ seed });
    const info = env.step(0)[4];
    counts[opponent]++;
    expect(info.opponent).toBe(opponent);
    expect([info.player, env.game.played.at(-1), info.rewards]).toEqual(outcomes[opponent]);
  }
  expect(Math.min(...counts)).toBeGreaterThan(75);
});

test('a list of one plays the same games as its opponent alone', () => {
  const [alone, listed] = ['random', ['random']].map((opponent) => {
    const envs = makeVec('BossFight-v0', { count: 4, opponent, seat: 'random' });
    envs.reset({ seed: 3 });
    for (let step = 0; step < 50; step++) envs.step(envs.sampleActions());
    return envs.observations;
  });
  expect(listed).toEqual(alone);
});

test('a new opponent plays from the next game on', () => {
  const names = [];
  const record = ({ players }) => names.push(players[1]);
  const envs = new VectorEnv(scripted(), { count: 1, opponent: 'self', record });
  const step = (times) => Array.from({ length: times }, () => (envs.step([0]), envs.games[0].played.at(-1)));
  envs.reset({ seed: 1 });
  envs.setOpponent(right);
  expect(step(5)).toEqual([0, 0, 0, 0, 1]);
  envs.setOpponent(['random', 'random']);
  expect(step(1)).toEqual([1]);
  step(2);
  envs.setOpponent('self');
  step(6);
  expect(names).toEqual(['learner', 'opponent', 'random', 'random', 'learner']);
  expect(envs.opponentIndex(0)).toBe(0);
});

test('a new opponent that acts in bulk gets full batches', () => {
  const envs = makeVec('Kards-v0', { count: 256, opponent: 'self', seat: 1 });
  const sizes = [];
  envs.setOpponent({
    act: () => 0,
    actBatch: (seats) => (sizes.push(seats.length), seats.map((seat) => seat.randomAction())),
  });
  envs.reset({ seed: 1 });
  expect(sizes[0]).toBe(256);
});

test('a bad list is refused, and the opponents stay', () => {
  const env = make('BossFight-v0', { opponent: ['random', 'boss'] });
  expect(() => env.setOpponent([])).toThrow('The list of opponents is empty.');
  expect(() => env.setOpponent(['random', 'bos'])).toThrow('Unknown opponent "bos".');
  expect(env.reset()[1].opponent).toBeOneOf([0, 1]);
});
