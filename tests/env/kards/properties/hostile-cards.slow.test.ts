import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { MAX_TURNS } from '../../../../env/kards/state/limits.js';
import { soakGame } from '../../../../tools/soak/soaker.js';
import { HOSTILE_SETS, optionsOf } from './hostile-cards.js';
import { expectProperty, upTo } from './properties.js';

test.each(Object.keys(HOSTILE_SETS))('the invariants hold, and every game ends, with %s', (name) => {
  expectProperty(soakGame, createGame('kards', optionsOf(name)), upTo(2));
});

test('1.2 a game that nobody can win is drawn', () => {
  const game = createGame('kards', optionsOf('a game that nobody can win'));
  soakGame(game, 0);
  expect(game.view(0)).toMatchObject({ turn: MAX_TURNS, winner: null });
});
