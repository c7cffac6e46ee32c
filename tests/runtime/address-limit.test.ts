import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../scratch.js';
import { CLI } from '../scripts/run-cli.js';

function runLimited(...args) {
  const command = ['-c', 'ulimit -v 16000000; exec "$0" "$@"', process.execPath, ...args];
  return spawnSync('sh', command, { cwd: scratch()(), encoding: 'utf8', input: '', timeout: 60_000 });
}

describe.runIf(process.platform === 'linux')('under ulimit -v 16000000', () => {
  test.each([
    ['play kards --agent pretrained', /HQ/],
    ['train boss --steps 256 --rollout 256 --envs 16 --workers 2 --json', /"workers": ?2/],
  ])('%s works', (args, output) => {
    expect(runLimited(CLI, ...args.split(' '))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(output),
    });
  });

  test('more workers than fit are refused in one line', () => {
    expect(runLimited(CLI, ...'arena boss random random --workers 64'.split(' '))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*ulimit -v.*16000000.*\n$/),
    });
  });

  test('a program that runs out is told of the limit', () => {
    const program = `
      const { loadAgent } = require(${JSON.stringify(resolve('dist/agents.js'))});
      const { createGame } = require(${JSON.stringify(resolve('dist/index.js'))});
      async function fill() {
        for (const agents = []; ; ) agents.push(await loadAgent('pretrained', createGame('boss')));
      }
      fill().catch(({ name, message }) => console.log(name, message));`;
    expect(runLimited('-e', program).stdout).toMatch(/^UsageError .*ulimit -v.*16000000.*\n$/);
  });
});
