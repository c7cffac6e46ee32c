import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { scratch } from '../../scratch.js';
import { CLI, cliJson, cliMistake, runCli } from '../run-cli.js';

const SMALL = 'train boss --envs 16 --rollout 512 --batch-size 128 --width 32 --workers 1';

/** Sends a signal once the first iteration is done. */
async function interrupt(args: string, cwd: string, signal: NodeJS.Signals) {
  const child = spawn(process.execPath, [CLI, ...args.split(' ')], { cwd });
  const stdout = child.stdout.toArray();
  // A progress line may come before training has begun.
  await new Promise((resolve) =>
    child.stderr.on('data', (text) => text.includes('backend') && resolve(text)),
  );
  child.kill(signal);
  const [status] = await once(child, 'close');
  return { status, stdout: (await stdout).join('') };
}

const commandsIn = (text: string) => text.match(/node .*/g);
const runAsPrinted = (command: string, cwd: string) =>
  execSync(command, { cwd, input: '', encoding: 'utf8', stdio: 'pipe' });

test('--json prints the result, the backend is named, and a default --out never overwrites', () => {
  const cwd = scratch()();
  const { stdout, stderr } = runCli(`${SMALL} --steps 512 --backend wasm --json`, { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    steps: 512,
    seconds: expect.any(Number),
    backend: 'wasm',
    parameters: expect.any(Number),
    epochs: expect.any(Number),
    out: 'runs/boss-1',
  });
  expect(stderr).toContain('wasm backend');
  expect(cliJson(`${SMALL} --minutes 0.001 --json`, { cwd }).out).toBe('runs/boss-2');
  expect(cliJson('train boss --resume --steps 1024 --json', { cwd })).toMatchObject({
    out: 'runs/boss-2',
    steps: 1024,
  });
});

test('after Ctrl-C or a kill, the run resumes and ends on the weights of an unbroken one', async () => {
  const path = scratch();
  const cwd = path();
  const args = `${SMALL} --floor 7 --steps 30000 --out`;
  runCli(`${args} unbroken`, { cwd });

  const stopped = await interrupt(`${args} it's`, cwd, 'SIGINT');
  expect(stopped).toEqual({ status: 0, stdout: expect.stringContaining('Stopped after') });
  expect(readCheckpoint(path("it's")).record.steps).toBeGreaterThan(0);
  await interrupt("train boss --resume --workers 1 --out it's", cwd, 'SIGKILL');
  const [, resume] = commandsIn(stopped.stdout);
  expect(runAsPrinted(`${resume} --workers 1`, cwd)).toContain('boss: floor 7;');
  expect(readCheckpoint(path("it's")).weights).toEqual(readCheckpoint(path('unbroken')).weights);
});

test('a run that is killed as it starts up resumes, and ends on the weights of an unbroken one', () => {
  const path = scratch({
    'fatal.mjs': `if (process.env.DIE) process.kill(process.pid, 'SIGKILL');
      export default { act: (seat) => seat.legalActions()[0] };`,
  });
  const [cwd, opponents] = [path(), '--opponent league --opponent fatal.mjs'];
  const args = `${SMALL} ${opponents} --floor 7 --seed 3 --steps 1024 --out`;
  runCli(`${args} unbroken`, { cwd });
  expect(runCli(`${args} killed`, { cwd, env: { ...process.env, DIE: '1' } }).signal).toBe('SIGKILL');
  runCli(`train boss --resume ${opponents} --workers 1 --out killed`, { cwd });
  expect(readCheckpoint(path('killed')).weights).toEqual(readCheckpoint(path('unbroken')).weights);
});

test('a second process is kept out of the folder of a run', async () => {
  const cwd = scratch()();
  const first = spawn(process.execPath, [CLI, ...`${SMALL} --steps 1e9 --out run`.split(' ')], { cwd });
  onTestFinished(() => void first.kill('SIGKILL'));
  await once(first.stderr, 'data');
  expect(cliMistake('train boss --resume --out run', { cwd })).toContain(`Process ${first.pid} is training`);
  first.kill();
  await once(first, 'close');
});

test('the printed command resumes a run that has a plug-in and a module as its opponent', async () => {
  const cwd = scratch({
    'calm.mjs': "export default { name: 'calm' };",
    'first.mjs': 'export default { act: (seat) => seat.legalActions()[0] };',
  })();
  const args = `${SMALL.replace('boss', 'kards')} --plugin calm.mjs --decks japan --opponent first.mjs --steps 1e9`;
  const [, resume] = commandsIn((await interrupt(`${args} --out run`, cwd, 'SIGINT')).stdout);
  expect(runAsPrinted(`${resume} --workers 1 --minutes 0.001`, cwd)).toContain('Saved in run');
});

test.each([
  ['train boss --minutes 1 --steps 5', 'cannot be used with'],
  ['train boss --minutes 0', 'above 0'],
  ['train boss --backend cpu', 'tensorflow, wasm'],
  ['train boss --width 100', 'multiple of 32'],
  ['train kards --floor 7', 'flag of boss'],
  ['train kards --opponent gredy', 'Did you mean "greedy"?'],
  ['train kards --resume', 'no kards run to resume'],
])('%j is one line of error, and leaves no run', (args, advice) => {
  const path = scratch();
  expect(cliMistake(args, { cwd: path() })).toContain(advice);
  expect(readdirSync(path(), { recursive: true }).filter((name) => name !== 'runs')).toEqual([]);
});

test('quickstart rates an agent for each game, and its commands work as printed, without TensorFlow.js', () => {
  const cwd = scratch()();
  const { status, stdout } = runCli('quickstart --minutes 0.001', { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/runs\/kards-1 .*greedy .*%/);
  expect(commandsIn(stdout)).toEqual(
    ['kards', 'boss'].map((game) => expect.stringContaining(`play ${game} --agent runs/${game}-1`)),
  );
  for (const command of commandsIn(stdout)) {
    const played = spawnSync(command, {
      cwd,
      shell: true,
      input: '',
      encoding: 'utf8',
      env: { ...process.env, NODE_DEBUG: 'esm' },
    });
    expect(played.status).toBe(0);
    expect(played.stderr).toContain('seedrandom');
    expect(played.stderr).not.toContain('@tensorflow');
  }
});

test('several seeds survive Ctrl-C, equal the runs of single seeds, and are grouped by arena', async () => {
  const path = scratch();
  const cwd = path();
  const args = `${SMALL} --floor 7 --steps 10240`;
  const [resume] = commandsIn((await interrupt(`${args} --seed 0,1`, cwd, 'SIGINT')).stdout);
  expect(cliMistake('arena boss runs/boss-1 honest', { cwd })).toContain('is not finished');
  expect(runAsPrinted(`${resume} --workers 1`, cwd)).toContain('Across 2 seeds');
  runCli(`${args} --seed 1 --out alone`, { cwd });
  expect(readCheckpoint(path('runs/boss-1/seed-1')).weights).toEqual(readCheckpoint(path('alone')).weights);

  expect(cliJson('arena boss runs/boss-1 honest --games 20 --workers 1 --json', { cwd })).toMatchObject({
    options: { floor: 7 },
    acrossSeeds: [{ agents: ['runs/boss-1/seed-*', 'honest'], seeds: [2, 1] }],
  });
});
