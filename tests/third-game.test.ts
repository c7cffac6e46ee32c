import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { arena, loadAgent, readReplay, recordTo } from '../scripts/entries/agents.js';
import { Env, VectorEnv, verifyReplay } from '../env/index.js';
import { expectConformance } from './env/conformance.js';
import { scratch } from './scratch.js';
import { runCli } from './scripts/run-cli.js';
import { Stones } from './third-game.js';

const winRate = async (agent) =>
  (await arena({ game: new Stones(), agents: [agent, 'random'], games: 400, workers: 2 })).pairs[0].winRate;

describe('a third game, with only its rules and encoding written', () => {
  test('keeps the contract, in an env and a vector env', () => {
    expectConformance(new Stones(), (game) => expect(game.view(0).stones).toBeGreaterThanOrEqual(0));
    const env = new Env(new Stones(), { seat: 0 });
    env.reset({ seed: 1 });
    expect(env.render()).toMatch(/^(9|1[0-2]) stones are left/);
    expect(env.step(2)[4].actionMask).toEqual(Uint8Array.of(1, 1, 0));
  });

  test('is searched, and rated in the arena', async () => {
    expect(await winRate('random')).toBe(0.5);
    expect(await winRate('ismcts')).toBeGreaterThan(0.75);
  });

  test('is recorded, verified and shown', async () => {
    const path = scratch();
    const opponent = await loadAgent('random', new Stones());
    const envs = new VectorEnv(new Stones(), { count: 4, opponent, record: recordTo(path()) });
    envs.reset({ seed: 1 });
    for (let step = 0; step < 8; step++) envs.step(envs.sampleActions());
    const files = readdirSync(path()).map((name) => path(name));
    expect(files.length).toBeGreaterThanOrEqual(4);
    for (const file of files) expect(verifyReplay(await readReplay(file), new Stones())).toBeNull();
    expect(runCli(['replay', files[0], '--lang', 'en']).stdout).toMatch(/Step 1 of.*"stones": \d.*Winner/s);
  });
});
