import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createGame } from '../../env/index.js';
import { STARTER_CARDS } from '../../env/kards/starters/starters.js';

const rulesOf = ({ type, cost, activationCost, attack, defense, keywords, abilities }) =>
  JSON.stringify([type, cost, activationCost, attack, defense, keywords ?? [], abilities ?? []]);

test('the unseen cards are valid, replace every starter card, and repeat none', () => {
  const { cards } = JSON.parse(String(execFileSync(process.execPath, ['dist/unseen-cards.js'])));
  expect(cards.map(({ id }) => id)).toEqual(STARTER_CARDS.map(({ id }) => id));
  const seen = new Set(STARTER_CARDS.map(rulesOf));
  expect(cards.filter((card) => seen.has(rulesOf(card)))).toEqual([]);
  expect(createGame('kards', { cards, decks: 'random' }).playout(1)).toBeGreaterThan(0);
});
