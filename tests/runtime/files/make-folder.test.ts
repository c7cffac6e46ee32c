import { expect, test } from 'vitest';
import { makeFolder } from '../../../runtime/files/write-file.js';
import { scratch } from '../../scratch.js';
import { cliMistake } from '../../scripts/run-cli.js';

test('it makes the folders above too, and says whether the last is new', () => {
  const path = scratch({ 'notes.txt': '' });
  expect([makeFolder(path('a/b/c')), makeFolder(path('a/b'))]).toEqual([true, false]);
  expect(() => makeFolder(path('notes.txt'))).toThrow(/notes\.txt: a file has that name/);
});

test
  .runIf(process.platform === 'linux')
  .each([
    'play boss --agent honest --record',
    'arena boss random random --games 2 --record',
    'train boss --steps 1000 --out',
  ])('%s refuses a folder that cannot be made, and does not hang', (command) => {
  expect(cliMistake(`${command} /proc/x/y`, { timeout: 60_000, killSignal: 'SIGKILL' })).toContain(
    'Cannot make the folder /proc/x',
  );
});
