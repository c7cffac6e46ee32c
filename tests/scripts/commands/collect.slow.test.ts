import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBytes, readDataset } from '../../evaluation/collect/read-npy.js';
import { scratch } from '../../scratch.js';
import { CLI, cliJson } from '../run-cli.js';

test('the files are the same for any number of workers', () => {
  const path = scratch();
  for (const workers of [1, 3])
    cliJson(`collect boss pretrained boss --steps 3000 --workers ${workers} --out ${workers} --json`, {
      cwd: path(),
    });
  expect(readBytes(path('3'))).toEqual(readBytes(path('1')));
});

test('Ctrl-C leaves whole games, and counts that agree', async () => {
  const path = scratch();
  const line = 'collect boss ismcts:iterations=20 --steps 1e6 --workers 2 --out data';
  const child = spawn(process.execPath, [CLI, ...line.split(' ')], { cwd: path() });
  const closed = once(child, 'close');
  child.stderr.on('data', (text) => /steps/.test(text) && child.kill('SIGINT'));
  expect((await child.stdout.toArray()).join('')).toContain('Stopped after');
  expect(await closed).toEqual([0, null]);
  const { steps, interrupted } = JSON.parse(readFileSync(path('data/dataset.json'), 'utf8'));
  const data = readDataset(path('data'));
  expect(new Set(Object.values(data).map(({ length }) => length))).toEqual(new Set([steps]));
  expect([interrupted, data.ends.at(-1)]).toEqual([true, 1]);
});
