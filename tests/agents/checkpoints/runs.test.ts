import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { loadAgent, train } from '../../../scripts/entries/agents.js';
import { readCheckpoint, readHeader, writeCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { createGame } from '../../../env/games.js';
import { scratch } from '../../scratch.js';

const TINY = { game: 'boss', steps: 64, envs: 8, width: 32, workers: 1 } as const;
const boss = createGame('boss');

async function trained(options = {}) {
  const { out } = await train({ ...TINY, out: scratch()('run'), ...options });
  return { out, file: `${out}/checkpoint.bin` };
}

test('a loaded agent plays as the one that was being trained', async () => {
  let expected;
  const { out } = await trained({ onProgress: (_, agent) => void (expected = agent.policy(boss.seat())) });
  expect((await loadAgent(out, boss)).policy(boss.seat())).toEqual(expected);
});

test('a KARDS agent plays any decks, and no other game', async () => {
  const { out } = await trained({ game: 'kards' });
  const game = createGame('kards', { decks: ['japan', 'soviet'] });
  const agent = await loadAgent(out, game);
  while (!game.over) game.apply(agent.act(game.seat()));
  await expect(loadAgent(out, boss)).rejects.toThrow('is for "Kards-v0", not BossFight-v0');
});

test('a checkpoint with any byte changed, or cut off anywhere, is refused', async () => {
  const { out, file } = await trained();
  const whole = readFileSync(file);
  const place = fc.oneof(fc.nat(600), fc.nat(whole.length - 1));
  fc.assert(
    fc.property(place, fc.boolean(), (at, isCut) => {
      writeFileSync(
        file,
        isCut ? whole.subarray(0, at) : whole.map((byte, index) => (index === at ? ~byte : byte)),
      );
      expect(() => readCheckpoint(out)).toThrow('damaged');
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a checkpoint of a later format is refused with the reason', async () => {
  const { out, file } = await trained();
  writeFileSync(file, 'kards-gym checkpoint 2\nwho knows');
  await expect(loadAgent(out, boss)).rejects.toThrow('format version 2, and this kards-gym reads version 1');
});

test.each([
  [{ encoding: 1 }, 'other observations or actions'],
  [{ design: { network: 'cards', width: 64 } }, 'do not fit their network'],
  [{ design: { network: 'cards', width: 1e9 } }, 'damaged'],
])('a checkpoint with %j is refused', async (change, reason) => {
  const { out } = await trained();
  const checkpoint = readCheckpoint(out);
  writeCheckpoint(out, { ...checkpoint, record: { ...checkpoint.record, ...change } });
  await expect(loadAgent(out, boss)).rejects.toThrow(reason);
  await expect(train({ game: 'boss', out, resume: true, workers: 1 })).rejects.toThrow(reason);
});

test('a folder that holds a run is not overwritten', async () => {
  const { out, file } = await trained();
  const before = readFileSync(file);
  await expect(train({ ...TINY, out, seed: 1 })).rejects.toThrow('already holds a run');
  await expect(train({ ...TINY, out: file })).rejects.toThrow('is a file');
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('two runs cannot share a folder, but what a dead process left is cleared', async () => {
  const { out } = await trained();
  const resume = () => train({ ...TINY, out, resume: true });
  const [first, second] = await Promise.allSettled([resume(), resume()]);
  expect([first.status, second.reason.message]).toEqual([
    'fulfilled',
    expect.stringContaining('is training in'),
  ]);

  writeFileSync(`${out}/.training-${spawnSync(process.execPath, ['-v']).pid}-.lock`, '');
  writeFileSync(`${out}/checkpoint.bin.123.partial`, 'half');
  await resume();
  expect(readdirSync(out).sort()).toEqual(['checkpoint.bin', 'metrics.jsonl', 'run-config.json']);
});

test('a lock whose process id is in use is named, so that it can be deleted', async () => {
  const { out } = await trained();
  // Where the system does not tell when a process started, a reused id looks like a live run.
  const birth =
    process.platform === 'linux'
      ? readFileSync(`/proc/${process.ppid}/stat`, 'latin1')
          .replace(/^.*\) /s, '')
          .split(' ')[19]
      : '';
  const lock = `.training-${process.ppid}-${birth}.lock`;
  writeFileSync(`${out}/${lock}`, '');
  await expect(train({ ...TINY, out, resume: true })).rejects.toThrow(lock);
});

test("resume takes the game's most recently trained run under runs/, whatever its name", async () => {
  const before = process.cwd();
  process.chdir(scratch()());
  onTestFinished(() => process.chdir(before));
  const runs = ['boss-2', join('tries', 'newest'), 'boss-9'].map((name) => join('runs', name));
  for (const [age, out] of runs.entries()) {
    await train({ ...TINY, out, game: age === 2 ? 'kards' : 'boss' });
    utimesSync(join(out, 'checkpoint.bin'), 1000 + age, 1000 + age);
  }
  expect(await train({ ...TINY, resume: true, steps: 128 })).toMatchObject({ out: runs[1], newSteps: 64 });
  writeFileSync(join(runs[1], 'checkpoint.bin'), 'damaged');
  await expect(train({ ...TINY, resume: true })).rejects.toThrow('damaged');
});

test.runIf(process.platform === 'linux')(
  'a claim lapses when another process has come to have its id',
  async () => {
    const { out } = await trained();
    writeFileSync(`${out}/.training-${process.ppid}-0.lock`, '');
    expect(await train({ ...TINY, out, resume: true, steps: 128 })).toMatchObject({ newSteps: 64 });
  },
);

test('a run whose claim was taken from it writes no more', async () => {
  const out = scratch()('run');
  const files = () =>
    ['checkpoint.bin', 'metrics.jsonl'].map((name) => readFileSync(`${out}/${name}`, 'latin1'));
  let before;
  const onProgress = () => {
    rmSync(`${out}/${readdirSync(out).find((name) => name.endsWith('.lock'))}`);
    before = files();
  };
  for (const [steps, resume] of [
    [64, false],
    [128, true],
  ]) {
    await expect(train({ ...TINY, out, rollout: 64, steps, resume, onProgress })).rejects.toThrow(
      'took it over',
    );
    expect(files()).toEqual(before);
  }
});

test('resuming drops the metrics that the checkpoint lacks', async () => {
  const { out } = await trained();
  const saved = readFileSync(`${out}/metrics.jsonl`, 'utf8');
  for (const extra of ['{"steps":128}\n{"steps":192}\n', '{"ste']) {
    appendFileSync(`${out}/metrics.jsonl`, extra);
    await train({ ...TINY, out, resume: true });
    expect(readFileSync(`${out}/metrics.jsonl`, 'utf8')).toBe(saved);
  }
});

test('a header is read without the weights, however long it is', async () => {
  const { out, file } = await trained();
  const checkpoint = readCheckpoint(out);
  const record = { ...checkpoint.record, options: { note: 'x'.repeat(300_000) } };
  writeCheckpoint(out, { ...checkpoint, record });
  writeFileSync(file, readFileSync(file).subarray(0, -100));
  expect(readHeader(out)).toMatchObject({ ...record, parameters: checkpoint.weights.length });
  writeFileSync(file, readFileSync(file).subarray(0, 100));
  expect(() => readHeader(out)).toThrow('damaged or cut off');
});

test('a kept checkpoint is the agent of that moment, and resume passes over it', async () => {
  const path = scratch();
  const before = process.cwd();
  process.chdir(path());
  onTestFinished(() => process.chdir(before));
  const policies = {};
  const onProgress = ({ steps }, agent) => void (policies[steps] = agent.policy(boss.seat()));
  const { out } = await train({ ...TINY, rollout: 64, steps: 256, keepEvery: 100, onProgress });
  expect(readdirSync(out).filter((name) => name.startsWith('step-'))).toEqual(['step-128', 'step-256']);
  expect((await loadAgent(`${out}/step-128`, boss)).policy(boss.seat())).toEqual(policies[128]);
  expect(policies[128]).not.toEqual(policies[256]);

  utimesSync(`${out}/checkpoint.bin`, 1, 1);
  expect(await train({ game: 'boss', resume: true, steps: 320, workers: 1 })).toMatchObject({ out });
  expect(readdirSync(out)).toContain('step-320');
});
