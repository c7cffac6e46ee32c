import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { checkPosition } from '../../../../tools/soak/invariants.js';
import { OPTIONS } from './version-1-games.js';

const SAVED = JSON.parse(gunzipSync(readFileSync(new URL('version-1.json.gz', import.meta.url))).toString());

/** All that both players see now, and everything that happens from here to the end. */
function future(game) {
  const seen = [0, 1].map((player) => [game.view(player), game.observation(player).join()]);
  game.listen('all', (event) => seen.push(event));
  while (!game.over) game.apply(game.seat().randomAction());
  game.listen('all', null);
  return JSON.stringify(seen);
}

test.each(Object.keys(OPTIONS))('a version-1 state plays on as its seed does: %s cards', (name) => {
  const game = createGame('kards', OPTIONS[name]);
  const saved = SAVED.filter((each) => each.game === name);
  expect(saved.length).toBeGreaterThan(10);
  for (const { seed, steps, state } of saved) {
    game.reset(seed);
    for (let step = 0; step < steps; step++) game.apply(game.seat().randomAction());
    const expected = future(game);
    game.restore(Buffer.from(state, 'base64'));
    checkPosition(game);
    expect(future(game), `seed ${seed}, step ${steps}`).toBe(expected);
  }
});

test('a version-1 state is checked like any other', () => {
  const bytes = Buffer.from(SAVED[0].state, 'base64');
  expect(() => createGame('kards').restore(bytes)).toThrow(/other game options/);
  bytes[40] ^= 1;
  expect(() => createGame('kards', OPTIONS.starters).restore(bytes)).toThrow(/damaged/);
});
