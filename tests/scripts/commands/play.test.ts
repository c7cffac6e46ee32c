import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify, stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../../scratch.js';
import { CLI, cliMistake, runCli } from '../run-cli.js';

const inLocale = (locale) => ({ env: { ...process.env, LC_ALL: locale } });

test('a whole boss fight plays through a pipe, the same for a seed', () => {
  const input = 'follow 1 good\nchallenge\n'.repeat(60);
  const play = () => runCli('play boss --floor 7 --seed 3 --agent honest --lang en', { input });
  const { status, stdout } = play();
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Opponent: honest\.\nFloor 7: Madam Abacus[^]*(You win!|Madam Abacus wins\.)\n.*\n$/,
  );
  expect(play().stdout).toBe(stdout);
});

test('the language follows the locale unless it is given, and the end of input exits 0', () => {
  expect(runCli('play boss', inLocale('zh_CN.UTF-8'))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('当前轮到：你'),
  });
  expect(runCli('play boss', inLocale('C')).stdout).toContain('Turn: you');
  expect(runCli('play boss --lang en', inLocale('zh_CN.UTF-8')).stdout).toContain('Turn: you');
});

test.each(['kards', 'boss'])('play %s has colour only where it is wanted, and it changes no text', (game) => {
  const play = (env) =>
    runCli(`play ${game} --seed 1 --lang zh`, {
      input: 'keep\nend\nend\nfollow 1 good\n',
      env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
    }).stdout;
  const [piped, coloured] = [play({}), play({ FORCE_COLOR: '1' })];
  expect(coloured).not.toBe(piped);
  expect(stripVTControlCharacters(coloured)).toBe(piped);
});

test('a terminal gets colour unless NO_COLOR is set', () => {
  const preload = scratch({
    'terminal.cjs': `const { getColorDepth } = require('node:tty').WriteStream.prototype;
      Object.assign(process.stdout, { isTTY: true, getColorDepth });`,
  })('terminal.cjs');
  const hasColour = (more) => {
    const env = { TERM: 'xterm-256color', NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, ...more };
    const { stdout } = runCli('play boss --agent honest --lang en', { env });
    expect(stdout).toContain('Turn: you');
    return stripVTControlCharacters(stdout) !== stdout;
  };
  expect([hasColour({}), hasColour({ NO_COLOR: '1' })]).toEqual([true, false]);
});

test('the opponent is the trained agent unless another is named', () => {
  expect(runCli('play kards --lang en').stdout).toMatch(/^Opponent: the trained agent, at level normal/);
  expect(runCli('play boss --lang en --level easy').stdout).toMatch(
    /^Opponent: the trained agent, at level easy/,
  );
});

test.each(['kards', 'boss'])('in %s, --hint-model sends a hint to that model', async (game) => {
  const server = createServer((_, response) => {
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ message: { content: 'Be \x1b[2Jbold.' } }] }));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const args = [CLI, 'play', game, '--lang', 'en', '--hint-model', 'sage', '--hint-url', url];
  const running = promisify(execFile)(process.execPath, args, {
    env: { ...process.env, OPENAI_API_KEY: '' },
  });
  running.child.stdin.end('hint\n');
  expect((await running).stdout).toContain('Hint from sage: Be \uFFFD[2Jbold.');
});

test.each([
  ['--level expert', /easy, normal, hard/],
  ['--level hard --agent honest', /cannot be used with/],
  ['--campaign --floor 7', /cannot be used with/],
  ['--agent onest', /Did you mean "honest"/],
  ['--floor 5', /4, 7, 10/],
  ['--lang fr', /en, zh/],
  ['--decks usa,japan', /flag of kards/],
])('play boss %s is refused before anything is shown', (flags, message) => {
  expect(cliMistake(`play boss ${flags}`)).toMatch(message);
});
