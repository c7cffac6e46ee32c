import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay, recordTo, writeReplay } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';

const FIXTURE = 'tests/fixtures/v1/boss.replay.json';

test('a file is replaced only when that is asked for', async () => {
  const path = scratch({ taken: 'mine' });
  const replay = await readReplay(FIXTURE);
  expect(() => writeReplay(path('taken'), replay)).toThrow(/already exists/);
  expect(readFileSync(path('taken'), 'utf8')).toBe('mine');
  writeReplay(path('taken'), replay, { overwrite: true });
  writeReplay(path('new/folder/game'), replay);
  expect([await readReplay(path('taken')), await readReplay(path('new/folder/game'))]).toEqual([
    replay,
    replay,
  ]);
});

test('recordTo numbers its files, and refuses a folder that holds replays', async () => {
  const path = scratch({ 'notes.txt': '' });
  const record = recordTo(path());
  for (const replay of Array(2).fill(await readReplay(FIXTURE))) record(replay);
  expect(readdirSync(path()).sort()).toEqual(['000001.replay.json', '000002.replay.json', 'notes.txt']);
  expect(() => recordTo(path())).toThrow(/already holds replays/);
  expect(() => recordTo(path('notes.txt'))).toThrow(/is a file/);
});

test('a byte order mark is no obstacle', async () => {
  const path = scratch({ marked: `\uFEFF${readFileSync(FIXTURE, 'utf8')}` });
  expect(await readReplay(path('marked'))).toEqual(await readReplay(FIXTURE));
});
