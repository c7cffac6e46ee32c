import { expect, test } from 'vitest';
import { readKardsFiles } from '../../../runtime/files/kards-files.js';
import { arena } from '../../../scripts/entries/agents.js';
import { canLeaveThread, serializeGame, deserializeGame } from '../../../runtime/workers/serialized-game.js';
import { createGame } from '../../../env/index.js';

const options = await readKardsFiles({
  plugin: ['attacks-hq', 'bombard', 'entrenched', 'pinned'].map((name) => `examples/plugins/${name}.js`),
  cards: ['examples/plugins/cards.yaml'],
  decks: ['examples/plugins/deck.txt', 'usa'],
});
const fromFiles = createGame('kards', options);
const inline = createGame('kards', {
  ...options,
  plugins: options.plugins.map((plugin) => ({ ...plugin, url: undefined })),
});

test.each([
  ['the boss fight', createGame('boss', { floor: 7, roundLimit: 3 })],
  ['KARDS with plug-ins from files', fromFiles],
])('%s plays the same after crossing to a thread', async (_, game) => {
  expect(canLeaveThread(game, ['random'])).toBe(true);
  const copy = await deserializeGame(structuredClone(serializeGame(game)));
  for (const one of [game, copy]) {
    one.reset(1);
    one.playout(2);
  }
  expect(copy.save()).toEqual(game.save());
});

test('a plug-in with no file keeps the work on one thread, with the same result', async () => {
  expect(canLeaveThread(inline)).toBe(false);
  const duel = { agents: ['random', 'random'], games: 400, workers: 2, design: true };
  expect(await arena({ ...duel, game: inline })).toEqual(await arena({ ...duel, game: fromFiles }));
});
