import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createGame } from '../../env/index.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';

test('the remixed cards are valid, and replace every starter card', () => {
  const { cards } = JSON.parse(String(execFileSync(process.execPath, ['dist/unseen-cards.js'])));
  expect(cards.map(({ id }) => id)).toEqual(STARTER_CARDS.map(({ id }) => id));
  expect(createGame('kards', { cards, decks: 'random' }).playout(1)).toBeGreaterThan(0);
});
