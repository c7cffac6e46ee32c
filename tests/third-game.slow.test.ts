import { expect, test } from 'vitest';
import { arena, train } from '../scripts/entries/agents.js';
import { scratch } from './scratch.js';
import { Stones } from './third-game.js';

const winRate = async (agent) =>
  (await arena({ game: new Stones(), agents: [agent, 'random'], games: 400, workers: 2 })).pairs[0].winRate;

test('a third game is learnt, and the run resumes and guides a search', async () => {
  const out = scratch()('run');
  await train({
    game: new Stones(),
    out,
    steps: 4096,
    envs: 32,
    rollout: 1024,
    batchSize: 256,
    workers: 2,
  });
  expect((await train({ game: new Stones(), out, steps: 16_384, resume: true })).steps).toBeGreaterThan(
    16_000,
  );
  expect(await winRate(out)).toBeGreaterThan(0.75);
  expect(await winRate(`ismcts:network=${out}`)).toBeGreaterThan(0.75);
});
