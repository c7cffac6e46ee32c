import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { deriveSeed } from '../../../runtime/derive-seed.js';
import { collect, loadAgent } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';
import { readBytes, readDataset } from './read-npy.js';

async function collected(options) {
  const out = scratch()('data');
  const result = await collect({ game: 'boss', agents: ['random'], workers: 1, out, ...options });
  return { result, out, data: readDataset(out) };
}

const rowsWhere = (data, holds) => [...data.actions.keys()].filter(holds);
const firstLegal = { act: (seat) => seat.legalActions()[0] };

test.each([
  ['boss', ['pretrained', 'honest'], 'default', 12],
  ['kards', ['greedy', 'random'], 'default', 2],
  ['kards', ['random', 'greedy'], 'full', 1],
  ['kards', ['greedy', 'random'], 'lookahead', 1],
])(
  'the rows of %s %j with the %s observation replay as the games',
  async (name, agents, observation, games) => {
    const { data, result } = await collected({ game: name, agents, observation, games });
    expect(result).toMatchObject({ games, steps: data.actions.length, interrupted: false });
    const game = createGame(name);
    const players = await Promise.all(agents.map((agent) => loadAgent(agent, game)));
    for (let number = 0; number < games; number++) {
      game.reset(deriveSeed(0, 'collect') + (number >> 1));
      const rows = [0, 1].map((seat) =>
        rowsWhere(data, (row) => data.games[row] === number && data.seats[row] === seat),
      );
      const left = structuredClone(rows);
      while (!game.over) {
        const row = left[game.player].shift();
        const agent = players[game.player ^ (number % 2)];
        expect(players[data.agents[row]]).toBe(agent);
        expect(Buffer.compare(data.observations[row], game.observation(game.player, observation))).toBe(0);
        expect([...data.masks[row].keys()].filter((action) => data.masks[row][action])).toEqual(
          game.legalActions(),
        );
        const policy =
          agent.policy?.(game.seat()) ??
          [...data.masks[row].keys()].map((action) => +(action === data.actions[row]));
        expect(data.policies[row].join()).toBe(Float32Array.from(policy).join());
        game.apply(data.actions[row]);
      }
      expect(left).toEqual([[], []]);
      rows.forEach((episode, seat) => {
        const last = episode.at(-1);
        expect(last - episode[0]).toBe(episode.length - 1);
        expect(episode.map((row) => [data.ends[row], data.rewards[row]])).toEqual(
          episode.map((row) => (row === last ? [1, game.reward(seat)] : [0, 0])),
        );
      });
    }
  },
);

test('steps ends with the first game that reaches them', async () => {
  const { data, result } = await collected({ steps: 500, policies: false });
  expect(data).not.toHaveProperty('policies');
  expect(result.steps).toBeGreaterThanOrEqual(500);
  expect(data.games.indexOf(result.games - 1)).toBeLessThan(500);
});

test('version 1 is written as it was', async () => {
  const fixture = 'tests/fixtures/v2/dataset';
  const { out } = await collected({ agents: ['honest', 'random'], games: 2 });
  expect(readBytes(out)).toEqual(readBytes(fixture));
  const [now, then] = [out, fixture].map((folder) =>
    JSON.parse(readFileSync(`${folder}/dataset.json`, 'utf8')),
  );
  expect(now).toMatchObject({ ...then, version: now.version });
});

test('a signal keeps the whole games so far', async () => {
  const stopping = new AbortController();
  const onProgress = ({ games }) => games > 4 && stopping.abort();
  const { result, out } = await collected({ steps: 1e6, signal: stopping.signal, onProgress });
  expect(result.interrupted).toBe(true);
  expect(readBytes(out)).toEqual(readBytes((await collected({ games: result.games })).out));
});

test('an agent that fails is named, and the games before it are kept', async () => {
  const out = scratch()('data');
  let moves = 0;
  const agents = [{ act: (seat) => (moves++ < 200 ? firstLegal.act(seat) : -1) }];
  await expect(collect({ game: 'boss', agents, out })).rejects.toThrow('"agent 1" made an illegal move');
  expect(readDataset(out).ends.at(-1)).toBe(1);
});

test('a failure in the first game leaves no file in the way', async () => {
  const out = scratch()('data');
  const agents = [{ ...firstLegal, policy: () => [1] }];
  await expect(collect({ game: 'boss', agents, out })).rejects.toThrow('a list of 11 probabilities');
  expect(readdirSync(out)).toEqual([]);
});

test('a dataset is never replaced', async () => {
  const { out } = await collected({ games: 2 });
  const before = readBytes(out);
  await expect(collected({ out })).rejects.toThrow('already exists');
  expect(readBytes(out)).toEqual(before);
});

test.each([
  [{ steps: 1, games: 1 }, 'not both'],
  [{ steps: 1e15 }, 'the disk has'],
  [{ agents: [] }, '1 to 64 agents'],
  [{ observation: 'full' }, 'only the default observation'],
  [{ out: ' ' }, "a folder's path"],
])('%j is refused', async (options, message) => {
  await expect(collected(options)).rejects.toThrow(message);
});
