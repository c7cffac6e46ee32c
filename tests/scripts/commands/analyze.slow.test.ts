import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../scratch.js';
import { CLI, cliJson, cliMistake, runCli } from '../run-cli.js';

const [KARDS, BOSS] = ['kards', 'boss'].map((name) => `tests/fixtures/v1/${name}.replay.json`);

const written = (name, text) => scratch({ [name]: text })(name);

const LETHAL = `game: kards
turn: 6
seats:
  - front: [panzer-iii]
  - hq: 1
`;

test('a written position gets its moves and its winning line', () => {
  const { status, stdout } = runCli([
    'analyze',
    written('lethal.yaml', LETHAL),
    '--samples',
    '4',
    '--workers',
    '1',
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/attack the enemy HQ with Panzer III.* sure win/);
  expect(stdout).toContain('Best line:');
});

test("a replay's step is rated the same on any number of threads, and in either form", () => {
  const alone = cliJson(`analyze ${KARDS} --step 10 --samples 16 --workers 1 --json`);
  expect(alone.moves[0]).toMatchObject({
    action: expect.any(Number),
    text: expect.any(String),
    winChance: alone.winChance,
  });
  expect(cliJson(`analyze ${KARDS}:10 --samples 16 --workers 2 --json`)).toEqual(alone);
});

test('a whole replay gets a review and a page', () => {
  const page = scratch()('review.html');
  const { stdout } = runCli(['analyze', BOSS, '--samples', '64', '--workers', '1', '--report', page]);
  expect(stdout).toMatch(/won\. \d+ moves were rated/);
  expect(readFileSync(page, 'utf8')).toContain('Every move');
  expect(cliMistake(['analyze', BOSS, '--report', page])).toContain('already exists');
});

test('Ctrl-C prints the best answer so far', async () => {
  const child = spawn(process.execPath, [CLI, 'analyze', `${KARDS}:10`, '--seconds', '3600', '--json']);
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(JSON.parse(output)).toMatchObject({
    stopped: true,
    moves: expect.arrayContaining([expect.anything()]),
  });
});

test('a file or a flag that does not fit is refused in one line', () => {
  const cut = written('cut.json', readFileSync(BOSS, 'utf8').slice(0, 500));
  for (const [args, reason] of [
    [[KARDS, '--step', '100000'], 'The step must be'],
    [[KARDS, '--decks', 'usa'], 'Drop --decks'],
    [[cut], 'cut off'],
    [[written('one.yaml', LETHAL), '--step', '1'], 'is not a replay'],
    [[written('two.yaml', '- game: boss\n- game: boss\n')], 'holds 2 positions'],
    [[written('other.yaml', 'cards: []\n')], 'A position starts with'],
  ]) {
    expect(cliMistake(['analyze', ...args])).toContain(reason);
  }
});
