import { expect, test } from 'vitest';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { loadAgent } from '../../scripts/entries/agents.js';
import { createGame, make, makeVec, UsageError } from '../../env/index.js';
import { scratch } from '../scratch.js';

const game = createGame('boss');

async function refusal(nameOrPath, holder = game) {
  const error = await loadAgent(nameOrPath, holder).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).not.toContain('\n');
  return error.message;
}

test('a bot loads by name, from a game, an env or a vector env', async () => {
  const env = make('BossFight-v0');
  const envs = makeVec('BossFight-v0', { count: 2 });
  expect(await loadAgent('honest', game)).toBe(game.ruleset.bots.honest);
  expect(await loadAgent('honest', env)).toBe(env.game.ruleset.bots.honest);
  expect(await loadAgent('honest', envs)).toBe(envs.games[0].ruleset.bots.honest);
});

test.each([
  ['an agent', 'a.mjs', 'export default { act: () => 10 };'],
  ['a function of the game', 'a.mjs', 'export default (game) => ({ act: () => game.actionCount - 1 });'],
  ['an async function', 'a.mjs', 'export default async () => ({ act: () => 10 });'],
  ['CommonJS', 'a.cjs', 'module.exports = { act: () => 10 };'],
])('a module may export %s', async (_, name, source) => {
  const agent = await loadAgent(scratch({ [name]: source })(name), game);
  expect(agent.act(game.seat())).toBe(10);
});

test("a module's function is shown the rules, but not the deal in play", async () => {
  const path = scratch({ 'spy.mjs': 'export default (game) => ({ act: () => 0, game });' })('spy.mjs');
  game.reset(1);
  const first = (await loadAgent(path, game)).game.save();
  game.reset(2);
  expect((await loadAgent(path, game)).game.save()).toEqual(first);
});

test('a wrong name or path gets the nearest valid one', async () => {
  const path = scratch({ 'careful.mjs': '', 'runs/first/notes.txt': '' });
  expect(await refusal('honset')).toContain('Did you mean "honest"?');
  expect(await refusal('constructor')).toContain('Use one of:');
  expect(await refusal(path('carful.mjs'))).toContain('careful.mjs"?');
  expect(await refusal(path('runs/frist'))).toContain('first"?');
  expect(await refusal(path('no/such/run'))).toContain('There is no agent at');
});

test('something that is not an agent is refused with the reason', async () => {
  const path = scratch({
    'notes.txt': '',
    'empty.mjs': 'export const act = () => 0;',
    'throws.mjs': '\nthrow new Error("no weights");',
    'broken.mjs': 'export default {',
  });
  expect(await refusal(path('notes.txt'))).toContain('is no agent');
  expect(await refusal(path('empty.mjs'))).toContain('default export');
  expect(await refusal(path('throws.mjs'))).toContain('no weights (throws.mjs:2)');
  expect(await refusal(path('broken.mjs'))).toContain('failed to load');
  expect(await refusal(path())).toMatch(/folder|run/);
  expect(await refusal('random', 'boss')).toContain('Expected a game');
});

test('seeds derived for other purposes, or from neighbouring seeds, lie far apart', () => {
  const seeds = [0, 1, 'word'].flatMap((seed) =>
    [['arena'], ['train'], ['train', 1], ['train', 1, 1], ['train', 11]].map((purpose) =>
      deriveSeed(seed, ...purpose),
    ),
  );
  const sorted = seeds.toSorted((one, other) => one - other);
  expect(Math.min(...sorted.slice(1).map((seed, index) => seed - sorted[index]))).toBeGreaterThan(2 ** 32);
  expect(seeds.every(Number.isSafeInteger)).toBe(true);
  expect(deriveSeed(0, 'arena')).toBe(seeds[0]);
});
