import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { arena, exploit, loadAgent, solve } from '../../../scripts/entries/agents.js';
import { listDeals } from '../../../agents/solvers/deals.js';
import { estimateNodes } from '../../../agents/solvers/size.js';
import { keyOf } from '../../../agents/solvers/table-agent.js';
import { createGame } from '../../../env/index.js';

const SMALL = { handSize: 3, copies: 3, roundLimit: 2 };
const folder = mkdtempSync(join(tmpdir(), 'solve-'));
const out = join(folder, 'new', 'small.json');
const game = createGame('boss', SMALL);
const solution = await solve({ game, out });
afterAll(() => rmSync(folder, { recursive: true }));

test('the small fight has its known size and value', () => {
  expect(solution).toMatchObject({ deals: 55, decisionNodes: 67_378, informationSets: 28_192 });
  expect(solution.value).toBeCloseTo(0.48571, 3);
  expect(solution.valueBounds[0]).toBeLessThan(0.48572);
  expect(solution.valueBounds[1]).toBeGreaterThan(0.48571);
  expect(solution.exploitability).toBeLessThanOrEqual(0.0001);
});

test('the solution, playing itself on real deals, wins what the value says', async () => {
  const { pairs } = await arena({ game, agents: [solution.agent, solution.agent], games: 10_000 });
  expect(Math.abs(pairs[0].seats[0].winRate - (1 + solution.value) / 2)).toBeLessThan(0.02);
});

test('the chances of the deals add up to 1', () => {
  const deals = [...listDeals(createGame('boss').ruleset.options)];
  expect(deals.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 12);
});

test('two positions share a key only if they share a view', () => {
  const longer = createGame('boss', { handSize: 3, copies: 3, roundLimit: 4 });
  const views = new Map();
  for (let seed = 0; seed < 2000; seed++) {
    for (longer.reset(seed); !longer.over; longer.apply(longer.seat().randomAction())) {
      const view = longer.seat().view();
      if (!views.has(keyOf(view))) views.set(keyOf(view), JSON.stringify(view));
      expect(views.get(keyOf(view))).toBe(JSON.stringify(view));
    }
  }
});

test('it says when the iterations ran out', async () => {
  expect(await solve({ game, iterations: 3 })).toMatchObject({ iterations: 3, reachedTarget: false });
});

test('a large fight is refused with its size, which is estimated well', async () => {
  expect(Math.abs(estimateNodes(game) / 67_378 - 1)).toBeLessThan(0.25);
  await expect(solve({ game: createGame('boss') })).rejects.toThrow(/about .+ decision nodes.+2 million/);
  await expect(solve({ game: createGame('kards') })).rejects.toThrow('Only the boss fight');
});

test('the stored agent is the solution, on any floor of that size', async () => {
  const result = await exploit({ game: createGame('boss', { ...SMALL, floor: 7 }), agent: out });
  expect(result.exploitability).toBeCloseTo(solution.exploitability, 10);
});

test('a stored solution is never overwritten', async () => {
  const before = readFileSync(out, 'utf8');
  await expect(solve({ game, out, iterations: 1 })).rejects.toThrow('already exists');
  expect(readFileSync(out, 'utf8')).toBe(before);
});

test('a solution is refused for another game or size', async () => {
  await expect(loadAgent(out, createGame('kards'))).rejects.toThrow('is for "BossFight-v0"');
  await expect(loadAgent(out, createGame('boss', { ...SMALL, roundLimit: 3 }))).rejects.toThrow(
    '--hand-size 3 --copies 3 --round-limit 2',
  );
});

test.each([
  ['cut off', (text) => text.slice(0, 999)],
  ['format version 2', (text) => text.replace('"version":1', '"version":2')],
  ['damaged', (text) => text.replace('",[', '",[7,')],
])('a file is refused as: %s', async (reason, spoil) => {
  const path = join(folder, 'spoilt.json');
  writeFileSync(path, spoil(readFileSync(out, 'utf8')));
  await expect(loadAgent(path, game)).rejects.toThrow(reason);
});

test('a fixed hand that was not solved is refused, not guessed at', () => {
  const other = game.clone();
  other.reset(0, { hands: { player: [1, 1, 1], boss: [2, 2, 0] } });
  expect(() => solution.agent.act(other.seat())).toThrow('does not cover');
});
