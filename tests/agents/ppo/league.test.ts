import { expect, test } from 'vitest';
import { arena, exploit, train } from '../../../scripts/entries/agents.js';
import { loadOpponents, responseSizeFor } from '../../../agents/ppo/league.js';
import { LeagueResponse } from '../../../agents/ppo/league-response.js';
import { createSharedMemory, WorkerGroup } from '../../../agents/ppo/worker-group.js';
import { readCheckpoint, writeCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { unpackValues } from '../../../agents/tabular/packed-values.js';
import { QTables } from '../../../agents/tabular/q-tables.js';
import { createGame, VectorEnv } from '../../../env/index.js';
import { scratch } from '../../scratch.js';

const past = { act: () => 0 };
const SMALL = { envs: 16, rollout: 256, batchSize: 128, width: 32, workers: 1 };

async function sharesOfGames(game, opponents, response?) {
  const settings = { leagueShare: 0.2, responseShare: 0.6 };
  const envs = new VectorEnv(
    game,
    { count: 1 },
    { opponents: await loadOpponents(opponents, game, { past, response }, settings) },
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

test('a response takes its share, and the other members split the rest', async () => {
  const response = { act: () => 0 };
  const shares = await sharesOfGames(createGame('boss'), ['league'], response);
  expect(Math.abs(shares.get(response) - 0.6)).toBeLessThan(0.015);
  expect(Math.abs(shares.get(null) - 0.32)).toBeLessThan(0.015);
});

test.each([1, 2])('the response learns the best answer to a fixed policy (%d workers)', async (workers) => {
  const out = scratch()('run');
  const game = createGame('boss', { handSize: 3, copies: 3, roundLimit: 2 });
  const still = { learningRate: 0, averaging: 0, responseShare: 1 };
  await train({ ...SMALL, ...still, game, out, workers, rollout: 4096, batchSize: 4096, steps: 30_000 });
  const { record, progress } = readCheckpoint(out);
  const values = new Float32Array(responseSizeFor(record.opponents, record.settings, game));
  const { encoding } = game.ruleset;
  const agents = [new QTables(encoding, values, encoding.symmetry), out];
  const winRate = async () => (await arena({ game, agents, games: 400, workers: 1 })).pairs[0].winRate;
  const best = (1 + (await exploit({ game, agent: out })).exploitability) / 2;
  expect(await winRate()).toBeLessThan(best - 0.1);
  unpackValues(progress.response, values);
  expect(await winRate()).toBeGreaterThan(best - 0.05);
});

test('the response does not credit a game that was dealt again with the next one', async () => {
  const game = createGame('boss');
  const values = new Float32Array(2 ** 10 * game.actionCount);
  const response = new LeagueResponse(game.ruleset.encoding, values);
  for (const seed of [0, 1]) {
    game.reset(seed);
    response.act(game.seat());
  }
  // This game is cut off after one decision, which has no outcome to learn from.
  response.endGame(game);
  const before = values.map((_, index) => index % 7);
  values.set(before);
  await response.learn(new WorkerGroup(createSharedMemory(1, 1, 0), { index: 0, count: 1 }));
  expect(values).toEqual(before);
});

test('only the league of the boss fight has a response', async () => {
  const path = scratch();
  await train({ ...SMALL, game: 'boss', opponent: 'self', out: path('self'), steps: 256 });
  expect(readCheckpoint(path('self')).progress.response).toHaveLength(0);
  await expect(train({ ...SMALL, game: 'kards', responseShare: 0.5, out: path('kards') })).rejects.toThrow(
    'boss fight only',
  );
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
