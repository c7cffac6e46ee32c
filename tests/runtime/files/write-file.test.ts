import { spawnSync } from 'node:child_process';
import fs, { chmodSync, cpSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeAtomic } from '../../../runtime/files/write-file.js';
import { scratch } from '../../scratch.js';
import { CLI } from '../../scripts/run-cli.js';

const RUN = 'tests/fixtures/v1/run';

/** Under this limit on a file's size, as on a disk that fills up, a write first comes out short and then fails. */
function withLittleRoom(args) {
  const path = scratch();
  cpSync(RUN, path('run'), { recursive: true });
  const command = `ulimit -f 2; exec "$0" "$1" ${args}`;
  const { status, stderr } = spawnSync('sh', ['-c', command, process.execPath, CLI], {
    cwd: path(),
    encoding: 'utf8',
    input: '',
  });
  const files = readdirSync(path(), { recursive: true }).filter((name) => statSync(path(name)).isFile());
  return { path, status, stderr, files };
}

test.each(['EPERM', 'EACCES', 'EBUSY'])('a rename that fails twice with %s is tried again', (code) => {
  const refuse = () => {
    throw Object.assign(new Error(code), { code });
  };
  const rename = vi.spyOn(fs, 'renameSync').mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  syncBuiltinESMExports();
  onTestFinished(() => {
    rename.mockRestore();
    syncBuiltinESMExports();
  });
  const path = scratch({ file: 'old' });
  writeAtomic(path('file'), 'new');
  expect([readFileSync(path('file'), 'utf8'), readdirSync(path())]).toEqual(['new', ['file']]);
  expect(rename).toHaveBeenCalledTimes(3);
});

describe.skipIf(process.platform === 'win32')('writing a file', () => {
  test('keeps a link to it, and who may read it', () => {
    const path = scratch({ real: 'old' });
    chmodSync(path('real'), 0o600);
    symlinkSync(path('real'), path('link'));
    writeAtomic(path('link'), 'new');
    expect([readFileSync(path('real'), 'utf8'), statSync(path('real')).mode & 0o777]).toEqual(['new', 0o600]);
  });

  test.each([
    ['train boss --resume --out run --steps 384 --workers 1', 'run/checkpoint.bin'],
    ['report run', 'run/report.html'],
    ['export boss run --out model', 'model/weights.bin'],
    ['solve boss --hand-size 2 --copies 2 --round-limit 1 --out a.json', 'a.json'],
    ['arena boss random random --games 2 --workers 1 --record games', 'games/000001.replay.json'],
    ['play boss --agent random --record a.json', 'a.json'],
  ])('with no room, %j names it and leaves only what was there', (args, file) => {
    const { path, status, stderr, files } = withLittleRoom(args);
    // A run writes its small config file before it trains.
    const config = args.startsWith('train') ? ['run/run-config.json'] : [];
    expect([status, files]).toEqual([1, ['run/checkpoint.bin', ...config]]);
    expect(stderr).toContain(`error: Cannot write ${file}: file too large.`);
    expect(readFileSync(path('run/checkpoint.bin')).equals(readFileSync(`${RUN}/checkpoint.bin`))).toBe(true);
  });

  test.each(['cards --json', 'cards'])('with no room for what %j prints, it fails', (args) => {
    expect(withLittleRoom(`${args} > cards.txt`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*file too large.*\n$/),
    });
  });
});
