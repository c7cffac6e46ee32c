import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { allDeals, fightWith, play, walk } from './tree.js';

function named(game, player) {
  const observation = game.observation(player);
  return Object.fromEntries(game.observationLayout.map(({ name }, at) => [name, observation[at]]));
}

const nonZero = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== 0));

test('each value stands under its name', () => {
  const game = fightWith([1, 3, 1], [2, 1, 2]);
  play(game, 'follow 1 neutral', 'challenge', 'follow 1 good', 'follow 1 good', 'fold', 'follow 2 neutral');
  expect(nonZero(named(game, 0))).toEqual({
    'hand.evil': 3,
    'hand.size': 3,
    'other.handSize': 3,
    'other.atMost.good': 4,
    'other.atMost.evil': 2,
    'other.atMost.neutral': 5,
    'other.stakeSize': 2,
    'pile.size': 2,
    'exposed.atMost.good': 4,
    'exposed.atMost.evil': 5,
    'exposed.atMost.neutral': 4,
    roundsLeft: 10,
    'out.good': 1,
    'other.claimedOut.good': 1,
    'claimedOut.good': 1,
    isToMove: 1,
    'claim.neutral': 1,
    'claim.count': 2,
    'lastRound.folded': 1,
    'follow0.neutral': 2,
    'follow1.good': 1,
    'follow2.good': 1,
    'follow2.isOwn': 1,
    'follow3.neutral': 1,
    'follow3.isOwn': 1,
  });
});

test('cards that the other side took with a pile are known to be in its hand', () => {
  const game = play(
    fightWith([3, 1, 1], [0, 2, 3]),
    'follow 2 good',
    'challenge',
    'follow 1 good',
    'follow 2 good',
  );
  expect(named(game, 0)).toMatchObject({ 'other.atLeast.good': 2, 'other.proven': 1, 'stake.good': 1 });
  expect(named(game, 1)).toMatchObject({ 'exposed.atLeast.good': 2, 'lastRound.claimHeld': 1, isBoss: 1 });
  expect(named(play(game, 'fold'), 0)).toMatchObject({ 'other.atLeast.good': 0, 'out.good': 3 });
});

test('a bluff that was shown tells what the hand lacks', () => {
  const game = play(fightWith([1, 3, 1], [0, 2, 3]), 'follow 1 good', 'follow 1 good', 'challenge');
  expect(named(game, 0)).toMatchObject({
    'other.atMost.good': 1,
    'other.atLeast.evil': 1,
    'lastRound.bluffCaught': 1,
  });
  expect(named(play(game, 'follow 1 good', 'follow 2 good'), 0)).toMatchObject({ 'other.disproven': 1 });
});

test('across a whole small fight, equal views give equal observations and the verdicts are right', () => {
  const byView = new Map();
  const faults = [];
  for (const deal of allDeals({ handSize: 2, copies: 2, roundLimit: 2 })) {
    walk(deal.game, (game) => {
      for (const player of [0, 1]) {
        const key = JSON.stringify(game.view(player));
        const values = named(game, player);
        const observation = Object.values(values).join();
        if ((byView.get(key) ?? observation) !== observation) faults.push(`leak at ${key}`);
        byView.set(key, observation);
        const { stake, claim } = game.view(1 - player);
        const isTrue = claim !== null && stake[claim.type] === values['other.stakeSize'];
        if (values[isTrue ? 'other.disproven' : 'other.proven']) faults.push(`wrong verdict at ${key}`);
      }
    });
  }
  expect(byView.size).toBeGreaterThan(1000);
  expect(faults).toEqual([]);
});

test('the size is the same for every fight, and no name is used twice', () => {
  for (const options of [{}, { handSize: 127, copies: 85, roundLimit: 255 }]) {
    const layout = createGame('boss', options).observationLayout;
    expect(new Set(layout.map(({ name }) => name)).size).toBe(64);
    expect(layout.every(({ high, scale }) => high <= 255 && scale > 0)).toBe(true);
  }
});

test('render shows one side of the table', () => {
  const game = play(fightWith([1, 3, 1], [0, 2, 3]), 'follow 2 good', 'follow 1 good');
  expect(game.render(0)).toMatchInlineSnapshot(`
    "Round 1 of 12: Player to move
    Player (you): 3 evil
    Boss: 4 in hand
    Pile: 3, last claim 1 good
      Player claims 2 good (1 good, 1 neutral)
      Boss claims 1 good"
  `);
});
