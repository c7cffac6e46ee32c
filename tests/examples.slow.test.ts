import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from './scratch.js';

const run = (example: string) =>
  execFileSync(process.execPath, [resolve('examples', example)], { cwd: scratch()(), encoding: 'utf8' });

test('the battle has just the two refusals that it tells of', () => {
  const output = run('battle.js');
  expect(output.match(/Refused \(\w+/g)).toEqual(['Refused (justDeployed', 'Refused (guarded']);
  expect(output).toContain('HQ 17');
});

test('the random agent plays both envs', () => {
  expect(run('random-agent.js')).toMatch(/^Kards-v0: won \d+ of 100\nBossFight-v0: won \d+ of 100\n$/);
});

test('the custom agent ranks above random', () => {
  expect(run('arena.js')).toMatch(/mine: Elo [^]*\nrandom: Elo -\d+/);
});

test('the custom network learns to beat random', () => {
  expect(Number(/wins (\d+)%/.exec(run('custom-network.js'))[1])).toBeGreaterThan(65);
});

test('DQN learns to beat the boss', async () => {
  // The package's own name resolves only inside its folder, and Node 20 cannot run TypeScript.
  const file = resolve('dist/examples/dqn.js');
  onTestFinished(() => rmSync(dirname(file), { recursive: true }));
  await build({ input: 'examples/dqn.ts', external: /^kards-gym/, output: { file } });
  expect(Number(/wins ([\d.]+)%/.exec(run(file))[1])).toBeGreaterThan(80);
});

test('the web page bundles for a browser, with neither TensorFlow.js nor a module of Node', async () => {
  const { output } = await build({ input: 'examples/web/main.js', platform: 'browser', write: false });
  expect(output).toMatchObject([{ imports: [], dynamicImports: [] }]);
  expect(output[0].moduleIds.join()).toMatch(/dist.chunks.env/);
  expect(output[0].moduleIds.join()).not.toContain('tensorflow');
});
