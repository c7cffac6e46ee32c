import { expect, test } from 'vitest';
import { board, cast, damage, ENEMY_HQ } from '../board.js';
import { effect } from '../language/words.js';

/** Faults that generated and hostile cards have found, each in its smallest case. */

const repeat = (times, ...effects) => effect('repeat', { times, effects });

test('an HQ that has fallen stays down, however much more damage it takes', () => {
  const [battle] = board();
  cast(battle, 'friendlyHq', repeat(9, effect('changeDamageDealt', { times: 9 })));
  cast(battle, ENEMY_HQ, repeat(30, damage(1)));
  expect(battle.game.winner).toBe(0);
});
