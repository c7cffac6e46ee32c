import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { bossSuite, kardsSuite } from '../../../evaluation/suite/suites.js';
import { solveTactics } from '../../../evaluation/suite/tactics.js';
import { evaluate } from '../../../scripts/entries/agents.js';
import { formatSuite } from '../../../scripts/reports/suite.js';

const suites = {
  kards: await kardsSuite(),
  4: await bossSuite(4),
  7: await bossSuite(7),
  10: await bossSuite(10),
};

test('a suite that changes gets a new name', () => {
  const digests = Object.values(suites).map(({ name, game, opponents, unseen, tactics, response }) => {
    const all = [
      game.ruleset.options,
      opponents,
      { ...unseen, game: unseen?.game.ruleset.options },
      tactics,
      response,
    ];
    return `${name} ${createHash('sha256').update(JSON.stringify(all)).digest('hex').slice(0, 12)}`;
  });
  expect(digests).toMatchInlineSnapshot(`
    [
      "boss-4-v1 27278d3b5e99",
      "boss-7-v1 de83739677e3",
      "boss-10-v1 68a026226b27",
      "kards-v1 4c2f094e63c8",
    ]
  `);
});

test('the same agent gets the same figures in every release', async () => {
  const result = await evaluate({
    game: 'boss',
    agents: ['honest'],
    parts: ['opponents', 'tactics'],
    workers: 1,
  });
  expect(formatSuite({ ...result, version: 'x' })).toMatchInlineSnapshot(`
    "kards-gym x, suite boss-4-v1, with 95% intervals.

    Test                               honest
    Wins against random  97.3% (96.7 to 97.7)
    Wins against boss4   53.3% (51.8 to 54.8)
    Wins against honest  50.0% (49.9 to 50.1)
    Wins against boss7   44.5% (43.0 to 46.1)
    Wins against boss10  40.5% (39.3 to 41.8)
    Tactics solved       97.0% (91.2 to 99.3)"
  `);
});

test.each(['kards', 4])('a tactic of %s is solved by its solution, and not by another move', async (key) => {
  const { game, tactics } = suites[key];
  for (const tactic of tactics.slice(0, 5)) {
    const moves = tactic.line ?? tactic.best.slice(0, 1);
    const right = { act: (seat) => seat.memory(right, () => [...moves]).shift() ?? seat.randomAction() };
    const wrong = { act: (seat) => seat.legalActions().find((action) => !tactic.best?.includes(action)) };
    const batched = { act: right.act, actBatch: (seats) => seats.map(right.act) };
    const means = [];
    for (const agent of [right, batched, wrong])
      means.push((await solveTactics(game, [tactic], 'a', agent, () => {})).mean);
    expect(means).toEqual([1, 1, 0]);
  }
});

test('a shortened suite says so', async () => {
  const result = await evaluate({
    game: 'boss',
    floor: 7,
    agents: ['random'],
    games: 4,
    steps: 100,
    workers: 1,
  });
  expect(result).toMatchObject({ suite: 'boss-7-v1', standard: false });
  expect(formatSuite(result)).toMatch(/not the standard figures[^]*Exploitability/);
});

test('a response that is cut short gives no figure', async () => {
  const stopping = new AbortController();
  const options = {
    parts: ['exploitability'],
    games: 4,
    signal: stopping.signal,
    onProgress: () => stopping.abort(),
  };
  expect((await evaluate({ game: 'boss', agents: ['random'], ...options })).agents[0].scores).toEqual([]);
});

test.each([
  [{ game: 'kards', floor: 7 }, 'Only the boss fight'],
  [{ floor: 5 }, 'floor must be one of'],
  [{ parts: ['unseen'] }, 'must be one of'],
  [{ parts: [] }, 'one or more of opponents, tactics, exploitability'],
  [{ agents: ['random', 'honset'] }, 'Did you mean "honest"?'],
  [{ agents: ['tests/fixtures/v1/solution.json'] }, 'only the three floors'],
  [{ agents: [{ act: () => -1 }], parts: ['tactics'] }, '"agent 1" made an illegal move'],
])('%j is refused', async (options, message) => {
  await expect(evaluate({ game: 'boss', agents: ['random'], ...options })).rejects.toThrow(message);
});
