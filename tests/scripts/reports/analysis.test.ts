import { expect, test } from 'vitest';
import { formatReview } from '../../../scripts/reports/analysis.js';

const side = (name) => ({
  name,
  startChance: 0.5,
  ownCost: 0,
  enemyCost: 0,
  luck: 0,
  verdicts: { inaccuracy: 0, mistake: 0, blunder: 0 },
});

const review = (stopped) =>
  formatReview({
    over: true,
    winner: 0,
    sides: [side('a'), side('b')],
    moves: [{ step: 0 }, { step: 1 }],
    worst: [],
    stopped,
  });

test('a review that was stopped says which moves it rated, and does not say why the game was lost', () => {
  expect(review(false)).toContain('won. 2 moves were rated.\nb (seat 1) made no clear mistake');
  expect(review(true)).toContain('won. The first 2 moves were rated. Stopped early');
  expect(review(true)).not.toContain('made no clear mistake');
});
