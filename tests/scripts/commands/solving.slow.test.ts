import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cliJson, cliMistake, runCli } from '../run-cli.js';

const TINY = '--hand-size 2 --copies 2 --round-limit 2';

function inEmptyFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'solving-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return { cwd, env: { ...process.env, TMPDIR: cwd } };
}

test('a solution is an agent in the other commands', () => {
  const place = inEmptyFolder();
  expect(runCli(`solve boss ${TINY} --out s.json`, place).stdout).toMatch(
    /^kards-gym [\d.]+, boss: floor 4; handSize 2[^]*Value for the player[^]*--agent \.\/s.json\n/,
  );
  expect(runCli('exploit boss s.json', place).stdout).toMatch(/0\.000\d\d, exact/);
  const { pairs } = cliJson('arena boss s.json random --workers 2 --json', place);
  expect(pairs[0].winRate).toBeGreaterThan(0.5);
  expect(cliMistake('play boss --agent s.json --floor 4', place)).toContain(TINY);
});

test('a large fight gets both trained responses, called a lower bound, and no folder is left', () => {
  const place = inEmptyFolder();
  const { stdout } = runCli('exploit boss honest --steps 2000 --games 100 --workers 1', place);
  expect(stdout).toMatch(/lower bound[^]+The ppo response wins[^]+The tabular response wins/);
  expect(readdirSync(place.cwd)).toEqual([]);
});

test("KARDS gets a PPO response, whose run --out keeps, even under the bot's name", () => {
  const place = inEmptyFolder();
  const result = cliJson(
    'exploit kards random --steps 1000 --games 20 --workers 1 --out random --json',
    place,
  );
  expect(result).toMatchObject({
    exact: false,
    method: 'ppo',
    options: { decks: ['germany', 'usa'] },
    responses: [{ games: 20, trend: null }],
  });
  expect(readdirSync(join(place.cwd, 'random'))).toContain('checkpoint.bin');
});

test.each([
  ['solve boss', 'decision nodes'],
  [`solve boss ${TINY} --out solved`, 'ends in .json'],
  ['exploit boss honest --method exact', 'decision nodes'],
  ['exploit kards greedy --method tabular', 'boss fight only'],
  [`exploit boss honest ${TINY} --out kept`, '--method ppo'],
])('%s is refused', (args, reason) => expect(cliMistake(args)).toContain(reason));
