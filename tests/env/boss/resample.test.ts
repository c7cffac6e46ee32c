import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { after, allDeals, fightWith, play } from './tree.js';

const SAMPLES = 1500;
const dealtTo = (player, game) => Object.values(game.view(player).dealt).join();

test('resampled hands follow the odds of exactly those deals that look the same', () => {
  const deals = allDeals({ handSize: 4, copies: 4, roundLimit: 6 });
  let chiSquare = 0;
  let freedom = 0;
  let narrowed = 0;
  for (let seed = 0; seed < 40; seed++) {
    const observer = seed % 2;
    let truth = createGame('boss', deals[0].game.ruleset.options);
    truth.reset(seed);
    const looksTheSame = ({ game }) =>
      JSON.stringify(game.view(observer)) === JSON.stringify(truth.view(observer));
    let worlds = deals.filter(looksTheSame);
    const atFirst = worlds.length;
    for (let move = 0; move < 2 + (seed % 9) && !truth.over; move++) {
      const action = truth.seat().randomAction();
      truth = after(truth, action);
      worlds = worlds.map(({ game, chance }) => ({ game: after(game, action), chance })).filter(looksTheSame);
    }

    const counts = new Map(worlds.map(({ game }) => [dealtTo(1 - observer, game), 0]));
    for (let sample = 0; sample < SAMPLES; sample++) {
      const hand = dealtTo(1 - observer, truth.resample(observer, seed * SAMPLES + sample));
      counts.set(hand, counts.get(hand) + 1);
    }
    expect(counts.size).toBe(worlds.length);
    const allChance = worlds.reduce((sum, { chance }) => sum + chance, 0);
    for (const { game, chance } of worlds) {
      const expected = (SAMPLES * chance) / allChance;
      chiSquare += (counts.get(dealtTo(1 - observer, game)) - expected) ** 2 / expected;
    }
    freedom += worlds.length - 1;
    narrowed += +(worlds.length < atFirst);
  }
  expect(narrowed).toBeGreaterThan(15);
  expect(chiSquare).toBeLessThan(freedom + 4 * Math.sqrt(2 * freedom));
});

test('the picking rule tells on a hand: a bluff with evil means no good, and evil the scarcest', () => {
  const game = play(fightWith([1, 1, 1], [0, 2, 3]), 'follow 1 good', 'follow 1 good', 'challenge');
  const hands = new Set(Array.from({ length: 300 }, (_, seed) => dealtTo(1, game.resample(0, seed))));
  expect([...hands].sort()).toEqual(['0,1,4', '0,2,3']);
});

test('fixing a hand leaves no trace in a resample', () => {
  const [one, other] = [
    [5, 0, 0],
    [1, 2, 2],
  ].map((boss) => fightWith([0, 1, 1], boss).resample(0, 7).save());
  expect(one).toEqual(other);
});

test('a hand that the deal would hardly ever give is still found', () => {
  const game = play(fightWith([0, 40, 0], [30, 0, 0], { copies: 85 }), 'follow 1 good');
  for (let turn = 0; turn < 9; turn++) play(game, 'follow 3 good', 'follow 1 good');
  expect(play(game, 'challenge').resample(0, 1).view(1).dealt.good).toBeGreaterThanOrEqual(27);
});

test('a forfeited fight stays lost', () => {
  const game = createGame('boss');
  game.forfeit();
  expect(game.resample(1, 0).winner).toBe(1);
});

test("a resample's ruleset holds nothing of the true fight", () => {
  const shown = [1, 2].map((bossGood) => {
    const game = createGame('boss');
    game.reset(0, { hands: { player: [2, 2, 1], boss: [bossGood, 3 - bossGood, 2] } });
    const { ruleset } = game.seat().resample(1);
    game.seat().view();
    return JSON.stringify(ruleset);
  });
  expect(shown[0]).toBe(shown[1]);
});
