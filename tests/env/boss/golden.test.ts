import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { makeVec } from '../../../env/index.js';

/** A change to any of these hashes changes what a seed plays, and needs a new environment id. */
function hashOfPlay(options) {
  const envs = makeVec('BossFight-v0', { count: 300, ...options });
  const hash = createHash('sha256');
  envs.reset({ seed: 2024 });
  for (let step = 0; step < 100; step++) {
    const actions = envs.sampleActions();
    envs.step(actions);
    const { observations, actionMasks, players, rewards, terminated, truncated } = envs;
    for (const buffer of [actions, observations, actionMasks, players, rewards, terminated, truncated]) {
      hash.update(buffer);
    }
    hash.update(envs.finalObservations).update(envs.finalActionMasks).update(envs.finalPlayers);
  }
  return hash.digest('hex').slice(0, 16);
}

test('seeded fights keep their actions, observations and masks', () => {
  expect({
    selfPlay: hashOfPlay({ floor: 7, opponent: 'self' }),
    truncated: hashOfPlay({ floor: 7, opponent: 'self', maxSteps: 9 }),
    large: hashOfPlay({ handSize: 100, copies: 85, roundLimit: 30, opponent: 'self' }),
    floor4: hashOfPlay({ floor: 4 }),
    floor7: hashOfPlay({ floor: 7, seat: 1 }),
    floor10: hashOfPlay({ floor: 10, seat: 'random' }),
    honest: hashOfPlay({ opponent: 'honest' }),
    random: hashOfPlay({ opponent: 'random' }),
  }).toMatchInlineSnapshot(`
    {
      "floor10": "5c4fa4d263ff9b74",
      "floor4": "68fe3f7c5a455fc9",
      "floor7": "7e9203f01df129e9",
      "honest": "678ff8bcfa533a2c",
      "large": "3bb76b2ba1fe5ffb",
      "random": "aab3e4b2d02a32c9",
      "selfPlay": "83f82e6bf0a66dea",
      "truncated": "4349504dda0cd346",
    }
  `);
});
