import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { scratch } from '../../scratch.js';
import { CLI } from '../../scripts/run-cli.js';

/** Runs a command that serves a page, until the test ends. Gives the links that it prints. */
export async function serveCli(args: string | string[], saves = scratch()()) {
  const list = typeof args === 'string' ? args.split(' ') : args;
  const env = { ...process.env, KARDS_GYM_SAVES: saves, LC_ALL: 'en_US.UTF-8' };
  const child = spawn(process.execPath, [CLI, ...list, '--web'], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]).then(([[status], stderr]) => ({
    status,
    stderr,
  }));
  const stop = () => (child.kill('SIGINT'), ended);
  onTestFinished(async () => void (await stop()));

  const links: string[] = [];
  for await (const line of createInterface(child.stdout)) {
    if (links.push(line) === (list.includes('--versus') ? 2 : 1)) return { links, stop, ended };
  }
  throw new Error((await ended).stderr);
}
