import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { fightWith, play } from './tree.js';

const choice = (bot, game) => game.describe(game.ruleset.bots[bot].act(game.seat()));

/** Plays each deal from both seats, and calls `watch` before each of the first bot's moves. */
function winRate(first, second, options, games = 2000, watch = () => {}) {
  const game = createGame('boss', options);
  let wins = 0;
  for (let index = 0; index < games; index++) {
    game.reset(index >> 1);
    while (!game.over) {
      const isFirst = game.player === index % 2;
      const action = game.ruleset.bots[isFirst ? first : second].act(game.seat());
      if (isFirst) watch(game, action);
      game.apply(action);
    }
    wins += +(game.winner === index % 2);
  }
  return wins / games;
}

function bluffRate(bot) {
  let [follows, bluffs] = [0, 0];
  winRate(bot, 'random', { floor: 7 }, 400, (game, action) => {
    if (action >= 9) return;
    follows++;
    bluffs += +(game.observation(game.player)[Math.floor(action / 3)] <= action % 3);
  });
  return bluffs / follows;
}

test('honest plays what it holds, and otherwise challenges', () => {
  expect(choice('honest', fightWith([1, 4, 0], [2, 0, 3]))).toBe('follow 3 evil');
  expect(choice('honest', play(fightWith([1, 4, 0], [2, 0, 3]), 'follow 1 good'))).toBe('follow 2 good');
  expect(choice('honest', play(fightWith([1, 4, 0], [2, 0, 3]), 'follow 1 evil'))).toBe('challenge');
});

test('boss4 has habits: it challenges every three, and bluffs on a pile of one', () => {
  const answer = (move) => choice('boss4', play(fightWith([1, 4, 0], [2, 0, 3]), move));
  expect(['follow 3 good', 'follow 1 evil', 'follow 2 evil'].map(answer)).toEqual([
    'challenge',
    'follow 1 evil',
    'fold',
  ]);
});

test.each(['boss7', 'boss10'])('%s challenges what cannot be, and believes what is likely', (bot) => {
  expect(choice(bot, play(fightWith([1, 4, 0], [4, 0, 1]), 'follow 2 good'))).toBe('challenge');
  expect(choice(bot, play(fightWith([1, 4, 0], [4, 0, 1]), 'follow 1 evil'))).not.toBe('challenge');
});

test('only boss4 and boss10 bluff', () => {
  expect([bluffRate('honest'), bluffRate('boss7')]).toEqual([0, 0]);
  expect(bluffRate('boss4')).toBeGreaterThan(0);
  expect(bluffRate('boss10')).toBeGreaterThan(0.05);
});

test.each([4, 7, 10])('on floor %i, each boss beats the one below, and `boss` is its own', (floor) => {
  expect(winRate('boss4', 'random', { floor })).toBeGreaterThan(0.8);
  expect(winRate('boss7', 'boss4', { floor })).toBeGreaterThan(0.53);
  expect(winRate('boss10', 'boss7', { floor })).toBeGreaterThan(0.53);
  const { bots } = createGame('boss', { floor }).ruleset;
  expect(bots.boss).toBe(bots[`boss${floor}`]);
});

test.each(['honest', 'boss4', 'boss7', 'boss10'])('%s plays legally and well at any size', (bot) => {
  expect(winRate(bot, 'random', { handSize: 1, copies: 1, roundLimit: 1 }, 200)).toBeGreaterThan(0.5);
  expect(winRate(bot, 'random', { handSize: 6, copies: 4, roundLimit: 3 }, 200)).toBeGreaterThan(0.5);
  expect(winRate(bot, 'random', { handSize: 127, copies: 85, roundLimit: 255 }, 40)).toBeGreaterThan(0.5);
});
