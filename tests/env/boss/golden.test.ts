import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { makeVec } from '../../../env/index.js';
import { rowOf } from '../conformance.js';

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
    for (let row = 0; row < envs.count; row++) {
      if (!terminated[row] && !truncated[row]) continue;
      hash.update(rowOf(envs.finalObservations, envs.observationSize, row));
      hash.update(rowOf(envs.finalActionMasks, envs.actionCount, row));
      hash.update(rowOf(envs.finalPlayers, 1, row));
    }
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
      "floor10": "19975df2adbf20ca",
      "floor4": "19c47b072f38a986",
      "floor7": "cebbaaca8fbddc00",
      "honest": "85ce1ba8bbd5f022",
      "large": "e5007d1971bf9ea5",
      "random": "30f1b9080b02b75a",
      "selfPlay": "e9ac9b6168aa779b",
      "truncated": "5903f7e3b3fb3f0c",
    }
  `);
});
