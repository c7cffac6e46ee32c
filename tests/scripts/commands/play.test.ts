import { expect, test } from 'vitest';
import { cliMistake, runCli } from '../run-cli.js';

const inLocale = (locale) => ({ env: { ...process.env, LC_ALL: locale } });

test('a whole boss fight plays through a pipe, the same for a seed', () => {
  const input = 'follow 1 good\nchallenge\n'.repeat(60);
  const play = () => runCli('play boss --floor 7 --seed 3 --agent honest --lang en', { input });
  const { status, stdout } = play();
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Floor 7: Madam Abacus[^]*(You win!|Madam Abacus wins\.)\n.*\n$/);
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

test.each([
  ['--agent onest', /Did you mean "honest"/],
  ['--floor 5', /4, 7, 10/],
  ['--lang fr', /en, zh/],
  ['--decks usa,japan', /flag of kards/],
])('play boss %s is refused before anything is shown', (flags, message) => {
  expect(cliMistake(`play boss ${flags}`)).toMatch(message);
});
