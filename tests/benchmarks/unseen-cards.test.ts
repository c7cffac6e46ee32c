import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { rulesOf } from '../../benchmarks/held-out-cards.js';
import { createGame } from '../../env/index.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';
import { RECIPES } from '../../tools/retrain/recipes.js';

test('the unseen cards are valid, replace every starter card, and repeat none that was trained on', () => {
  const { cards } = JSON.parse(String(execFileSync(process.execPath, ['dist/unseen-cards.js'])));
  expect(cards.map(({ id }) => id)).toEqual(STARTER_CARDS.map(({ id }) => id));
  const varied = RECIPES.kards.game.ruleset.options.cards;
  expect(varied.length).toBeGreaterThan(4000);
  const seen = new Set([...STARTER_CARDS, ...varied].map(rulesOf));
  expect(cards.filter((card) => seen.has(rulesOf(card)))).toEqual([]);
  expect(createGame('kards', { cards, decks: 'random' }).playout(1)).toBeGreaterThan(0);
});
