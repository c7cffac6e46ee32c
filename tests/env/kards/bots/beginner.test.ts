import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { createBeginner } from '../../../../env/kards/bots/beginner.js';
import { position, unit } from './position.js';

const beginner = createBeginner();
const cards = [
  unit('small', 'tank', 1, 2, 2),
  unit('big', 'tank', 4, 4, 4),
  unit('gun', 'artillery', 2, 3, 1),
];

function firstPlays(setup) {
  const plays = Array.from({ length: 8 }, (_, seed) => {
    const game = position({ cards, seed, ...setup });
    return game.describe(beginner.act(game.seat()));
  });
  return [...new Set(plays)].join();
}

test('it plays its dearest card before it uses a unit', () => {
  const own = { hand: ['small', 'big'], front: ['small'] };
  expect(firstPlays({ own })).toBe('deploy big (hand 1) at position 1');
});

test('it takes a win in one play, and misses one that takes two', () => {
  const own = { hand: ['big'], front: ['small', 'small'] };
  expect(firstPlays({ own, enemy: { hq: 2 }, kredits: 4 })).toMatch(/^attack the enemy HQ/);
  expect(firstPlays({ own, enemy: { hq: 4 }, kredits: 4 })).toMatch(/^deploy big/);
});

test('it does not throw a unit away', () => {
  expect(firstPlays({ own: { support: ['small'] }, enemy: { front: ['big'] } })).toBe('end the turn');
});

test.each([
  ['starters', 'random', 0.9, 1],
  ['starters', 'greedy', 0.05, 0.4],
  ['expansion', 'random', 0.8, 1],
])('with the decks %s, its wins against %s are a share of %d to %d', (decks, name, least, most) => {
  const game = createGame('kards', { decks });
  const games = decks === 'starters' ? 60 : 10;
  let wins = 0;
  for (let seed = 0; seed < games; seed++) {
    for (game.reset(seed); !game.over;)
      game.apply((game.player === seed % 2 ? beginner : game.ruleset.bots[name]).act(game.seat()));
    wins += +(game.winner === seed % 2);
  }
  expect(wins / games).toBeGreaterThanOrEqual(least);
  expect(wins / games).toBeLessThanOrEqual(most);
});
