import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { satisfies } from 'semver';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { scratch } from '../scratch.js';

test('engines admits only the versions of Node that can require an ES module', () => {
  const versions = ['20.18.3', '20.19.0', '21.7.3', '22.6.0', '22.11.0', '22.12.0', '24.0.0', '26.1.0'];
  const admitted = versions.filter((version) => satisfies(version, manifest.engines.node));
  expect(admitted).toEqual(['20.19.0', '22.12.0', '24.0.0', '26.1.0']);
});

test.runIf(existsSync('.git'))("a checkout with Windows' Git settings has the same bytes", () => {
  const path = scratch();
  const fixtures = ['deck.txt', 'metrics.jsonl', 'run/checkpoint.bin'].map(
    (name) => `tests/fixtures/v1/${name}`,
  );
  const files = ['.ci/run', ...fixtures];
  execFileSync('git', ['-c', 'core.autocrlf=true', 'checkout-index', `--prefix=${path()}/`, ...files]);
  expect(files.filter((file) => !readFileSync(path(file)).equals(readFileSync(file)))).toEqual([]);
});
