import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { arena, loadAgent, train } from '../../scripts/entries/agents.js';
import { ismcts } from '../../agents/search/ismcts.js';
import { loadLevel } from '../../agents/levels.js';
import { readCheckpoint, writeCheckpoint } from '../../agents/checkpoints/checkpoint.js';
import { createGame } from '../../env/index.js';
import { scratch } from '../scratch.js';

const lowestWinRate = async (game, agents, games) =>
  (await arena({ game, agents, games, workers: 1 })).pairs[0].interval[0];

const networkAt = async (level, game) => (await loadLevel(level, game)).network;

test('the pretrained agents take 5 MB at most', () => {
  const sizes = readdirSync('agents/pretrained').map(
    (name) => statSync(`agents/pretrained/${name}/checkpoint.bin`).size,
  );
  expect(sizes).toHaveLength(6);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(5e6);
});

test('pretrained-v1 is the network of the first release, and only KARDS has one', async () => {
  const digest = createHash('sha256').update(readFileSync('agents/pretrained/kards-v1/checkpoint.bin'));
  expect(digest.digest('hex').slice(0, 16)).toBe('1149ea84f6e30585');
  expect(await lowestWinRate(createGame('kards'), ['pretrained-v1', 'greedy'], 100)).toBeGreaterThan(0.6);
  await expect(loadAgent('pretrained-v1', createGame('boss'))).rejects.toThrow('Unknown boss agent');
});

test.each([
  [{ decks: 'starters' }, 'kards'],
  [{ decks: 'expansion' }, 'kards-expansion'],
  [{ cards: 'expansion', decks: 'random' }, 'kards-expansion'],
])('in KARDS with %o, pretrained is the network in %s', async (options, folder) => {
  const game = createGame('kards', options);
  const [named, stored] = [
    await loadAgent('pretrained', game),
    await loadAgent(`agents/pretrained/${folder}`, game),
  ];
  expect(named.assess(game.seat())).toEqual(stored.assess(game.seat()));
});

test('pretrained beats greedy, normal beats easy, and easy beats random', async () => {
  const game = createGame('kards', { decks: 'starters' });
  expect(await lowestWinRate(game, ['pretrained', 'greedy'], 400)).toBeGreaterThan(0.74);
  const [normal, easy] = [await loadLevel('normal', game), await loadLevel('easy', game)];
  expect(await lowestWinRate(game, [normal.direct, easy.direct], 30)).toBeGreaterThan(0.55);
  expect(await lowestWinRate(game, [easy.direct, 'random'], 30)).toBeGreaterThan(0.7);
});

test.each([4, 7, 10])(
  'on floor %i, pretrained beats the bots, and each level the one below',
  async (floor) => {
    const game = createGame('boss', { floor });

    const [easy, normal, hard] = await Promise.all(
      ['easy', 'normal', 'hard'].map((level) => networkAt(level, game)),
    );
    for (const pair of [
      ['pretrained', 'honest'],
      ['pretrained', 'boss'],
      [hard, normal],
      [normal, easy],
    ]) {
      expect(await lowestWinRate(game, pair, 600)).toBeGreaterThan(0.5);
    }
  },
);

test('the hard level plays the moves of a 1,000-iteration search, which differ from those of its network', async () => {
  const game = createGame('kards', { mulligan: false });
  const { network, search } = await loadLevel('hard', game);
  const reference = ismcts({ iterations: 1000, network });
  let differs = false;
  game.reset(1);
  while (!differs && !game.over) {
    const policy = network.policy(game.seat());
    const expected = reference.act(game.clone().seat());
    const action = search(600_000).act(game.seat());
    expect(action).toBe(expected);
    differs = policy[action] < Math.max(...policy);
    game.apply(action);
  }
  expect(differs).toBe(true);
  expect((await loadLevel('normal', game)).search).toBeUndefined();
});

test('weights alone play, and say why they cannot resume', async () => {
  const out = scratch()('run');
  const game = createGame('boss');
  await train({ game, out, steps: 64, envs: 8, workers: 1 });
  const before = (await loadAgent(out, game)).policy(game.seat());
  const { record, weights } = readCheckpoint(out);
  writeCheckpoint(out, { record, weights });
  expect((await loadAgent(out, game)).policy(game.seat())).toEqual(before);
  await expect(train({ game, out, resume: true })).rejects.toThrow('can play but not resume');
});
