import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { scoreInterval } from '../../../evaluation/arena/interval.js';
import { Counters, Tally } from '../../../evaluation/arena/tally.js';

function tallyOf(deals: number[][], tally = new Tally(), firstDeal = 0) {
  deals.forEach((scores, deal) => scores.forEach((score) => tally.add(firstDeal + deal, score)));
  return tally;
}

const times = (count, scores) => Array.from({ length: count }, () => scores);
const intervalOf = (deals, worst = 0) => scoreInterval(tallyOf(deals).sums, worst);
const width = ([low, high]) => high - low;
const someDeals = fc.array(fc.array(fc.constantFrom(0, 1), { minLength: 1, maxLength: 4 }), { minLength: 1 });

describe('the interval', () => {
  test('is the Agresti-Coull interval when each deal has one game', () => {
    const [low, high] = intervalOf([...times(81, [1]), ...times(182, [0])]);
    expect(low).toBeCloseTo(0.2552, 4);
    expect(high).toBeCloseTo(0.3663, 4);
  });

  test('gains nothing from a second game that only repeats the first', () => {
    const twice = intervalOf([...times(60, [1, 1]), ...times(40, [0, 0])]);
    const once = intervalOf([...times(60, [1]), ...times(40, [0])]);
    expect(twice[0]).toBeCloseTo(once[0], 12);
    expect(twice[1]).toBeCloseTo(once[1], 12);
  });

  test('narrows when the luck of the deal cancels, but not to nothing', () => {
    const cancelling = width(intervalOf(times(100, [1, 0])));
    expect(cancelling).toBeGreaterThan(0.02);
    expect(cancelling).toBeLessThan(width(intervalOf([...times(50, [1, 1]), ...times(50, [0, 0])])) / 4);
  });

  test('keeps a width at 0% and 100%', () => {
    expect(intervalOf(times(100, [1, 1]))).toEqual([expect.closeTo(0.956, 3), 1]);
    expect(intervalOf(times(100, [0, 0]))).toEqual([0, expect.closeTo(0.044, 3)]);
  });

  test('holds the measured rate', () => {
    const holds = (deals) => {
      const [low, high] = intervalOf(deals);
      const { mean } = tallyOf(deals);
      expect(low <= mean && mean <= high && low >= 0 && high <= 1).toBe(true);
    };
    fc.assert(fc.property(someDeals, holds), { seed: 1, numRuns: 500 });
  });

  test.each([
    { name: 'independent games', truth: 0.6, worst: 0, play: (luck) => [+(luck() < 0.6), +(luck() < 0.6)] },
    { name: 'a near sweep', truth: 0.99, worst: 0, play: (luck) => [+(luck() < 0.99), +(luck() < 0.99)] },
    { name: 'games that agree', truth: 0.7, worst: 0, play: (luck) => Array(2).fill(+(luck() < 0.7)) },
    {
      name: 'deals of any size',
      truth: 0.4,
      worst: 0,
      play: (luck) => Array(1 + Math.floor(4 * luck())).fill(+(luck() < 0.4)),
    },
    {
      name: 'rare differences',
      truth: 0.02,
      worst: -1,
      play: (luck) => [+(luck() < 0.05) - +(luck() < 0.03)],
    },
  ])('covers the truth 95 times in 100 with $name', ({ truth, worst, play }) => {
    const luck = seedrandom.alea('coverage');
    const trials = Array.from({ length: 2000 }, () =>
      intervalOf(
        Array.from({ length: 200 }, () => play(luck)),
        worst,
      ),
    );
    const coverage = trials.filter(([low, high]) => low <= truth && truth <= high).length / trials.length;
    expect(coverage).toBeGreaterThan(0.935);
    expect(coverage).toBeLessThan(0.99);
  });
});

test('counters of different deals merge into exactly the counters of them all', () => {
  const merges = (early, late) => {
    const [one, other] = [new Counters(), new Counters()];
    tallyOf(early, one.addTally());
    tallyOf(late, other.addTally(), early.length);
    one.merge(other.entries());
    expect(one.toArray()).toEqual(Object.values(tallyOf([...early, ...late]).sums));
  };
  fc.assert(fc.property(someDeals, someDeals, merges), { seed: 2 });
});

test('a draw is neither a win nor a loss', () => {
  const tally = new Tally();
  [1, 0, -1, 1].forEach((reward, deal) => tally.addResult(deal, reward));
  expect(tally.record()).toMatchObject({ games: 4, wins: 2, draws: 1, losses: 1, winRate: 0.5 });
});
