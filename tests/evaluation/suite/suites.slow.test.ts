import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bossSuite, kardsSuite } from '../../../evaluation/suite/suites.js';
import { provenMoves } from '../../../tools/make-tactics/boss.js';
import { alwaysWins } from '../../../tools/make-tactics/kards.js';
import { scratch } from '../../scratch.js';
import { cliJson } from '../../scripts/run-cli.js';

test('every KARDS tactic is won by its line', async () => {
  const { game, tactics } = await kardsSuite();
  const unsound = tactics.filter(({ position, line }) => {
    game.reset(1, { position });
    return !alwaysWins(game, line, 8);
  });
  expect([tactics.length, unsound]).toEqual([200, []]);
});

test.each([4, 7, 10])('the tactics of floor %i have the moves that the search proves', async (floor) => {
  const { game, tactics } = await bossSuite(floor);
  for (const { position, best } of tactics.filter((_, at) => at % 10 === 0)) {
    game.reset(0, { position });
    expect(provenMoves(game).best).toEqual(best);
  }
});

test('the command runs every part of the KARDS suite, on the same deals in every release', () => {
  const [{ scores }] = cliJson('evaluate kards greedy --games 10 --steps 256 --workers 1 --json').agents;
  expect(scores.pop()).toMatchObject({ part: 'exploitability', games: 10 });
  expect(scores.map(({ part, opponent = '', value }) => `${part} ${opponent} ${value}`))
    .toMatchInlineSnapshot(`
    [
      "opponents random 1",
      "opponents greedy 0.5",
      "opponents pretrained-v1 0.3",
      "unseen greedy 0.5",
      "tactics  1",
    ]
  `);
});

test("a folder of seeds gets its runs' mean", () => {
  const path = scratch();
  cpSync('tests/fixtures/v1/run', path('both/seed-0'), { recursive: true });
  cpSync('agents/pretrained/boss-4', path('both/seed-1'), { recursive: true });
  const { agents, acrossSeeds } = cliJson('evaluate boss both --games 40 --steps 100 --workers 1 --json', {
    cwd: path(),
  });
  expect(acrossSeeds[0].scores).toHaveLength(7);
  acrossSeeds[0].scores.forEach(({ value, interval }, at) => {
    const [one, other] = agents.map(({ scores }) => scores[at].value);
    expect(value).toBeCloseTo((one + other) / 2);
    expect(interval[0]).toBeLessThanOrEqual(Math.min(one, other));
  });
});
