import { expect, test } from 'vitest';
import { train } from '../../../scripts/entries/agents.js';
import { loadOpponents } from '../../../agents/ppo/league.js';
import { readCheckpoint, writeCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { createGame, VectorEnv } from '../../../env/index.js';
import { scratch } from '../../scratch.js';

const past = { act: () => 0 };
const SMALL = { envs: 16, rollout: 256, batchSize: 128, width: 32, workers: 1 };

async function sharesOfGames(game, opponents) {
  const envs = new VectorEnv(
    game,
    { count: 1 },
    { opponents: await loadOpponents(opponents, game, past, 0.2) },
  );
  const [env] = envs.batch.envs;
  env.startSeeded(1);
  const shares = new Map();
  for (let draw = 0; draw < 20_000; draw++) {
    env.startNext();
    const opponent = env.agents[1 - env.learner];
    shares.set(opponent, (shares.get(opponent) ?? 0) + 1 / 20_000);
  }
  return shares;
}

test.each(['kards', 'boss'])('the league of %s is the policy, its past and every bot', async (name) => {
  const game = createGame(name);
  const shares = await sharesOfGames(game, ['league']);
  expect(new Set(shares.keys())).toEqual(new Set([null, past, ...Object.values(game.ruleset.bots)]));
  expect(Math.abs(shares.get(null) - 0.8)).toBeLessThan(0.015);
  expect(Math.abs(shares.get(past) - 0.1)).toBeLessThan(0.015);
});

test('a league in a list takes one share', async () => {
  const shares = await sharesOfGames(createGame('boss'), ['league', 'past']);
  expect(Math.abs(shares.get(null) - 0.4)).toBeLessThan(0.015);
  expect(Math.abs(shares.get(past) - 0.55)).toBeLessThan(0.015);
});

test('default training meets every starter deck and random ones, and keeps past policies', async () => {
  const out = scratch()('run');
  await train({ ...SMALL, game: 'kards', out, steps: 4096 });
  const { record, progress } = readCheckpoint(out);
  expect(record.opponents).toEqual(['league']);
  expect(new Set(record.options.decks)).toEqual(
    new Set(['germany', 'usa', 'britain', 'japan', 'soviet', 'random']),
  );
  expect(new Set(progress.snapshots.map((weights) => weights.join())).size).toBe(6);
});

test('the past that is played against is the stored one', async () => {
  const path = scratch();
  const options = { ...SMALL, game: 'boss', opponent: 'past' } as const;
  const [kept, wiped] = await Promise.all(
    [1, 0].map(async (factor) => {
      const out = path(`${factor}`);
      await train({ ...options, out, steps: 2048 });
      const checkpoint = readCheckpoint(out);
      const snapshots = checkpoint.progress.snapshots.map((one) => one.map((weight) => factor * weight));
      writeCheckpoint(out, { ...checkpoint, progress: { ...checkpoint.progress, snapshots } });
      await train({ ...options, out, steps: 2304, resume: true });
      return readCheckpoint(out).weights;
    }),
  );
  expect(wiped).not.toEqual(kept);
});
