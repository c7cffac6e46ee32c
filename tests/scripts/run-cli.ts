import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Runs the built command. A string of arguments is split at its spaces. */
export function runCli(args: string | string[], options = {}) {
  const list = typeof args === 'string' ? args.split(' ') : args;
  return spawnSync(process.execPath, [CLI, ...list], { encoding: 'utf8', input: '', ...options });
}

export function cliJson(args: string | string[], options = {}) {
  const { status, stdout, stderr } = runCli(args, options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.any(String) });
  return JSON.parse(stdout);
}

/** The one line with which the command refuses these arguments. */
export function cliMistake(args: string | string[], options = {}) {
  const { status, stdout, stderr } = runCli(args, options);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  // On a busy machine, a line of progress may come first.
  const message = stderr.replace(/^(\w+ 0%\n)+/, '');
  expect(message).toMatch(/^error: \P{Cc}+\n$/u);
  return message;
}
