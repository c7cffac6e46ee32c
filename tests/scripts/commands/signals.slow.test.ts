import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../../scratch.js';
import { CLI } from '../run-cli.js';

/** Each of these would run for minutes or hours. */
test.each([
  ['arena kards pretrained ismcts --workers 1', 'SIGINT', /^$/],
  ['exploit boss ismcts:ms=50 --method tabular --minutes 60', 'SIGINT', /was stopped after/],
  ['exploit kards ismcts --minutes 60 --workers 1', 'SIGTERM', /was stopped after/],
  ['exploit boss ismcts --hand-size 3 --copies 3 --round-limit 2', 'SIGTERM', /^$/],
  ['solve boss --hand-size 4 --copies 4 --round-limit 2 --target 1e-12', 'SIGINT', /^$/],
  ['deck build --minutes 60 --workers 2', 'SIGINT', /until it was stopped[^]*39 cards/],
  ['cards --rate --agent ismcts --minutes 60 --workers 1', 'SIGTERM', /until it was stopped/],
  ['bench boss/rules --seconds 6000', 'SIGTERM', /^$/],
])('%s shows progress, and %s ends it and its children', async (line, signal, output) => {
  const child = spawn(process.execPath, [CLI, ...line.split(' ')], { cwd: scratch()(), detached: true });
  // The pipes close only when every process that shares them has ended.
  const closed = once(child, 'close').then(() => 'closed');
  const unlessStuck = (promise) => Promise.race([promise, setTimeout(20_000, 'stuck', { ref: false })]);
  onTestFinished(async () => {
    if ((await Promise.race([closed, 'open'])) === 'open') process.kill(-child.pid, 'SIGKILL');
  });
  let stdout = '';
  child.stdout.on('data', (data) => (stdout += data));

  expect(String(await unlessStuck(once(child.stderr, 'data')))).toMatch(/ \d+%/);
  child.kill(signal);
  expect(await unlessStuck(closed)).toBe('closed');
  expect(stdout).toMatch(output);
});
