import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../../runtime/files/replay-file.js';
import { SaveFile } from '../../../play/session/save-file.js';
import { scratch } from '../../scratch.js';

const replay = await readReplay('tests/fixtures/v1/saved-boss.replay.json');

test('what another program wrote is neither replaced nor removed', () => {
  const path = scratch();
  const file = new SaveFile(path('g.replay.json'), true);
  file.write(replay);
  file.writeCopy(replay, path('copy.json'));
  const theirs = ['copy.json', 'g.floor4.replay.json', 'g.replay.json'];
  for (const name of theirs) writeFileSync(path(name), 'theirs');

  file.remove();
  expect(() => file.writeCopy(replay, path('copy.json'))).toThrow(/already exists/);
  file.writeFloor(replay, 4);
  file.write(replay);
  file.write(replay);
  for (const name of theirs) expect(readFileSync(path(name), 'utf8')).toBe('theirs');
  expect(
    readdirSync(path())
      .filter((name) => !theirs.includes(name))
      .sort(),
  ).toEqual(['g.2.replay.json', 'g.floor4.2.replay.json']);
});
