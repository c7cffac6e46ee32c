import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratch } from '../scratch.js';
import { CLI, cliMistake, runCli } from './run-cli.js';

test.each([[[]], [['--help']], [['help', 'arena']], [['arena', '--help']]])('%j prints help', (args) => {
  expect(runCli(args)).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('Usage: kards-gym'),
  });
});

/** What the command imports, a name a line. */
function importsOf(args) {
  const path = scratch({
    'hooks.mjs': `
      import { writeSync } from 'node:fs';
      export const resolve = (name, context, next) => (writeSync(2, name + '\\n'), next(name, context));`,
    'watch.mjs': `(await import('node:module')).register('./hooks.mjs', import.meta.url);`,
  });
  const env = { ...process.env, NODE_OPTIONS: `--import ${pathToFileURL(path('watch.mjs'))}` };
  const { stderr } = runCli(args, { env });
  expect(stderr).toMatch(/^commander$/m);
  return stderr;
}

const HEAVY_LIBRARIES = /^(@tensorflow|yaml|zod|cli-table|cli-progress|openai)/m;

test('help loads neither the rules nor the libraries that only some commands need', () => {
  const imports = importsOf('--help');
  expect(imports).not.toMatch(/\benv\.js/);
  expect(imports).not.toMatch(HEAVY_LIBRARIES);
});

test.each(['kards', 'boss'])('play %s starts without any heavy library', (game) => {
  const imports = importsOf(`play ${game}`);
  expect(imports).toMatch(/\benv\.js/);
  expect(imports).not.toMatch(HEAVY_LIBRARIES);
});

test.each([
  ['arna', 'Did you mean arena?'],
  ['zzzzzz', 'Use one of:'],
  ['help zzzzzz', 'Name a command:'],
  ['arena', 'See "kards-gym arena --help".'],
  ['play --resume boss', 'Put it before --resume'],
  ['play boss --resume=', 'Give the path of a replay'],
  ['arena chess random random', 'kards, boss'],
  ['arena boss random', 'needs two agents. Add another'],
  ['arena boss random honset', 'Did you mean "honest"?'],
  ['arena boss random random --gams 2', 'Did you mean --games?'],
  ['arena boss random random --games', 'argument missing'],
  ['arena boss random random --games 2x', 'Give a whole number'],
  ['arena boss random random --seed 1.5', 'or a word'],
  ['arena boss random random --workers 0', 'from 1 to 256'],
  ['arena boss random random --floor 5', '--floor must be one of 4, 7, 10'],
  ['play boss --hand-size 200', '--hand-size must be'],
  ['solve boss --round-limit 999', '--round-limit must be'],
  ['play boss --hand-size 9', 'Lower --hand-size, or raise --copies to 6.'],
  ['train boss --batch-size 2', 'Give a whole number from 64 to 8192'],
  ['train boss --width 7', 'Give a multiple of 32'],
  ['arena boss random random --no-mulligan', '--no-mulligan is a flag of kards'],
  ['arena kards random random --floor 7', '--floor is a flag of boss'],
  ['arena kards random random --decks usa,', 'commas between'],
  ['arena boss random random --games a\n\u001b[2Jb', 'Give a whole number'],
])('%j is one line of error', (args, advice) => {
  expect(cliMistake(args)).toContain(advice);
});

test('a closed pipe is not an error', async () => {
  const child = spawn(process.execPath, [CLI, 'arena', 'boss', 'random', 'random', '--games', '2']);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: [] });
});
