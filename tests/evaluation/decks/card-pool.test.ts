import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { NATIONS } from '../../../env/kards/cards/definition.js';
import { checkDeck, mainNationOf } from '../../../env/kards/decks/deck-rules.js';
import { applySwap, CardPool } from '../../../evaluation/decks/card-pool.js';
import { copiesOf } from '../../../evaluation/decks/ordered-deck.js';
import { FUZZ } from '../../fuzz.js';

const game = createGame('kards', { cards: 'expansion' });
const { table } = game.ruleset;
const size = { minLength: table.cards.length, maxLength: table.cards.length };
const values = fc.array(fc.integer({ min: -50, max: 50 }), size);
const runs = { ...FUZZ, numRuns: 20 };
const total = (deck, worth) => deck.cards.reduce((sum, card) => sum + worth[card], 0);

test('the best deck is legal, is of the nation asked for, and gains from no swap', () => {
  fc.assert(
    fc.property(values, fc.constantFrom(...NATIONS), (worth, nation) => {
      const pool = new CardPool(game, { nation });
      const deck = pool.bestDeck(worth);
      checkDeck(copiesOf(deck, table), true);
      expect(mainNationOf(copiesOf(deck, table))).toBe(nation);
      expect(pool.bestSwaps(deck, 1, worth)).toEqual([]);
    }),
    runs,
  );
});

test('each swap keeps a deck legal, and raises its value', () => {
  const pool = new CardPool(game, {});
  fc.assert(
    fc.property(values, values, (first, second) => {
      let deck = pool.bestDeck(first);
      for (const swap of pool.bestSwaps(deck, 6, second)) {
        const before = total(deck, second);
        deck = applySwap(deck, swap);
        checkDeck(copiesOf(deck, table), true);
        expect(total(deck, second)).toBeGreaterThan(before);
      }
    }),
    runs,
  );
});

test('a deck holds no more copies than are owned', () => {
  const owned = Object.fromEntries(table.definitions.map(({ id }, at) => [id, at % 3]));
  const pool = new CardPool(game, { owned });
  fc.assert(
    fc.property(values, (worth) => {
      for (const [{ id }, held] of copiesOf(pool.bestDeck(worth), table))
        expect(held).toBeLessThanOrEqual(owned[id]);
    }),
    runs,
  );
});
