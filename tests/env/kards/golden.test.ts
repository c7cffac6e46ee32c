import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import * as bundle from '#dist/index.js';
import * as source from '../../../env/index.js';

/** A change to any of these hashes changes what a seed plays, and needs a new environment id. */
function hashOfPlay({ makeVec }, steps, options) {
  const envs = makeVec('Kards-v0', { count: 40, ...options });
  const hash = createHash('sha256');
  envs.reset({ seed: 2024 });
  for (let step = 0; step < steps; step++) {
    const actions = envs.sampleActions();
    envs.step(actions);
    for (const buffer of [actions, envs.observations, envs.actionMasks, envs.players, envs.rewards])
      hash.update(buffer);
  }
  return hash.update(envs.finalObservations).digest('hex').slice(0, 16);
}

const hashesOf = (library) => ({
  starters: hashOfPlay(library, 400, { decks: 'starters', opponent: 'self' }),
  randomDecks: hashOfPlay(library, 400, { decks: 'random', opponent: 'self' }),
  greedy: hashOfPlay(library, 25, { decks: 'starters' }),
});

test('seeded battles keep their actions, observations and masks, in the source and in the bundle', () => {
  const hashes = hashesOf(source);
  expect(hashes).toMatchInlineSnapshot(`
    {
      "greedy": "f80653832735c39d",
      "randomDecks": "520ec3f639181663",
      "starters": "883ddffd676225c6",
    }
  `);
  expect(hashesOf(bundle)).toEqual(hashes);
});
