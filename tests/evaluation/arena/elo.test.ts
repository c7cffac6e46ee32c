import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { rateAgents } from '../../../evaluation/arena/elo.js';
import { AgentStats } from '../../../evaluation/arena/agent-stats.js';
import { Counters } from '../../../evaluation/arena/tally.js';

const TRIALS = Number(process.env.ELO_TRIALS ?? 300);

const chance = (gap: number) => 1 / (1 + 10 ** (-gap / 400));

/** Agents are named by number. `deal` gives a function from two seated agents to the first one's reward. */
function standingsOf(agents: number, games: number, deal) {
  const board = new AgentStats([...Array(agents).keys()].map(String), new Counters());
  for (let number = 0; number < games / 2; number++) {
    const play = deal(number);
    const rewards = board.seatings.map((seating) => play(...seating.agents));
    board.add(
      number,
      rewards.map((reward) => [{ reward: (seat) => (seat === 0 ? reward : -reward) }]),
      0,
    );
  }
  return board.standings(rateAgents(board.crosstable()));
}

const lowerWins = (first, second) => Math.sign(second - first);

test('odds of three to one are 191 points, and a draw is half a win', () => {
  const wins = standingsOf(2, 40_000, (deal) => (a, b) => (deal % 4 ? lowerWins(a, b) : lowerWins(b, a)));
  const draws = standingsOf(2, 40_000, (deal) => (a, b) => (deal % 2 ? lowerWins(a, b) : 0));
  for (const [best, other] of [wins, draws]) {
    expect(best).toMatchObject({ agent: '0', elo: expect.closeTo(400 * Math.log10(3), 1) });
    expect(other).toMatchObject({ elo: 0, eloInterval: [0, 0] });
  }
});

test('a circle of sweeps rates all alike', () => {
  const standings = standingsOf(3, 100, () => (a, b) => ((a + 1) % 3 === b ? 1 : -1));
  for (const { elo } of standings) expect(elo).toBeCloseTo(0, 6);
});

test.each([2, 2000])('a ladder of sweeps, %i games a pair, is in order and open at its ends', (games) => {
  const standings = standingsOf(9, games, () => lowerWins);
  expect(standings.map(({ agent }) => agent).join('')).toBe('012345678');
  for (const { elo } of standings) expect(Math.abs(elo)).toBeLessThan(10_000);
  for (const { elo, eloInterval } of standings.slice(0, 4)) {
    expect(eloInterval[1]).toBeNull();
    expect(eloInterval[0]).toBeLessThan(elo);
  }
  for (const { eloInterval } of standings.slice(5)) expect(eloInterval[0]).toBeNull();
});

test('agents that win or lose everything leave the gap between the others as it was', () => {
  const middle = (deal) => (a, b) => (deal % 3 ? lowerWins(a, b) : lowerWins(b, a));
  const [alone] = standingsOf(2, 600, middle);
  const [, among] = standingsOf(4, 600, (deal) => (a, b) => (a * b === 2 ? middle(deal) : lowerWins)(a, b));
  expect([among.elo, ...among.eloInterval]).toEqual(
    [alone.elo, ...alone.eloInterval].map((figure) => expect.closeTo(figure, -0.7)),
  );
});

describe('the interval covers the truth about 95 times in 100, or more with few upsets', () => {
  const logistic = (luck) => 400 * Math.log10(1 / luck() - 1);
  const result = (truth, a, b, noise) => Math.sign(truth[a] - truth[b] + noise);
  const LUCK = {
    independent: (truth, luck) => (a, b) => (luck() < chance(truth[a] - truth[b]) ? 1 : -1),
    /** The deal favours one seat, whoever sits there. */
    cancelling(truth, luck) {
      const noise = logistic(luck);
      return (a, b) => result(truth, a, b, noise);
    },
    /** The deal suits some agents, in every game that they play. A difference of Gumbels is logistic. */
    shared(truth, luck) {
      const form = truth.map(() => (-400 / Math.LN10) * Math.log(-Math.log(luck())));
      return (a, b) => result(truth, a, b, form[a] - form[b]);
    },
  };
  const FIELDS = [
    { field: 'a spread', truth: [300, 150, 0, -100, -350], games: 200, most: 0.985 },
    { field: 'a spread', truth: [300, 150, 0, -100, -350], games: 10, most: 1 },
    { field: 'equals', truth: [0, 0, 0, 0], games: 100, most: 1 },
    { field: 'sweeps at both ends', truth: [2000, 100, 0, -80, -2000], games: 200, most: 0.995 },
    ...[600, 800, 1000, 1200].map((gap) => ({
      field: `a gap of ${gap}`,
      truth: [gap, 0],
      games: 200,
      most: 1,
    })),
    { field: 'a steep ladder', truth: [1800, 900, 0, -900, -1800], games: 200, most: 1 },
  ];

  test.each(FIELDS.flatMap((field) => Object.keys(LUCK).map((kind) => ({ ...field, kind }))))(
    '$field, $games games, $kind luck',
    ({ truth, games, kind, most }) => {
      const luck = seedrandom.alea('elo');
      const covered = Array.from({ length: TRIALS }, () => {
        const standings = standingsOf(truth.length, games, () => LUCK[kind](truth, luck));
        const anchor = standings.find(({ eloInterval }) => eloInterval.every((end) => end === 0));
        return standings
          .filter((standing) => standing !== anchor)
          .map(({ agent, eloInterval: [low, high] }) => {
            const gap = truth[agent] - truth[anchor.agent];
            return (low ?? -Infinity) <= gap && gap <= (high ?? Infinity);
          });
      }).flat();
      const coverage = covered.filter(Boolean).length / covered.length;
      if (process.env.ELO_TRIALS) console.log(truth.join(), games, kind, coverage.toFixed(3));
      expect(coverage).toBeGreaterThan(0.92);
      expect(coverage).toBeLessThanOrEqual(most);
    },
  );
});
