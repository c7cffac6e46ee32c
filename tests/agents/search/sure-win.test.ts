import { expect, test } from 'vitest';
import { loadLevel } from '../../../agents/levels.js';
import { findWin, keepsWin } from '../../../agents/search/sure-win.js';
import { makePuzzles, winsThisTurn } from '../../../benchmarks/play/puzzles.js';
import { createGame } from '../../../env/index.js';
import { PathGame } from './path-game.js';

const [WIN, LOSS] = [{ winner: 0 }, { winner: 1 }] as const;

function seatOf(rule) {
  const game = new PathGame(rule);
  game.reset(0);
  return game.seat();
}

test('it finds the one winning line of a long turn, and says which first move keeps the win', () => {
  const seat = seatOf((path) => (path.length < 6 ? 0 : path === '101100' ? WIN : LOSS));
  expect(findWin(seat)).toEqual({ line: [1, 0, 1, 1, 0, 0], chance: 1 });
  expect([keepsWin(seat, 0), keepsWin(seat, 1)]).toEqual([false, true]);
});

test('a win that depends on what is hidden is not sure, unless another line always wins', () => {
  const guess = (path, coin) => (path.length < 2 ? 0 : path === `0${coin}` ? WIN : LOSS);
  expect(findWin(seatOf(guess)).chance).toBeCloseTo(0.5, 0);
  expect(findWin(seatOf(guess)).chance).toBeLessThan(0.6);
  const safe = (path, coin) =>
    path[0] === '1' ? (path === '111' ? WIN : path.length < 3 ? 0 : LOSS) : guess(path, coin);
  expect(findWin(seatOf(safe))).toMatchObject({ line: expect.arrayContaining([1]), chance: 1 });
});

test("a win that needs the enemy's help is none", () => {
  expect(
    findWin(seatOf((path) => (path.length < 2 ? path.length : path[1] === '0' ? WIN : LOSS))),
  ).toBeNull();
});

test('the normal and hard levels take every sure win in KARDS', async () => {
  const game = createGame('kards', { decks: 'starters' });
  const puzzles = makePuzzles(game, 12);
  const { direct } = await loadLevel('normal', game);
  const { search } = await loadLevel('hard', game);
  for (const agent of [direct, search(1)]) {
    expect(puzzles.filter((puzzle) => !winsThisTurn(puzzle.clone(), agent))).toHaveLength(0);
  }
});
