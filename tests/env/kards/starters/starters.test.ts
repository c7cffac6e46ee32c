import { beforeAll, describe, expect, test } from 'vitest';
// The bundle plays thousands of games many times faster than the source does under the test runner.
import { createGame } from '#dist/index.js';
import { NATIONS, UNIT_TYPES } from '../../../../env/kards/cards/definition.js';
import { BASIC_KEYWORDS } from '../../../../env/kards/encoding/layout.js';
import { KEYWORDS, PLAIN_KEYWORDS } from '../../../../env/kards/state/keywords.js';
import { STARTER_CARDS, STARTER_DECKS } from '../../../../env/kards/cards/starters/starters.js';
import { EFFECTS } from '../../../../env/kards/language/vocabulary/effects.js';
import { TRIGGERS } from '../../../../env/kards/language/vocabulary/triggers.js';

const COPY_LIMITS = { standard: 4, limited: 3, special: 2, elite: 1 };
const cardsOf = (nation) => STARTER_CARDS.filter((card) => card.nation === nation);
const abilities = STARTER_CARDS.flatMap((card) => card.abilities ?? []);

test('there are at least 100 cards, each with a Chinese name', () => {
  expect(new Set(STARTER_CARDS.map((card) => card.id)).size).toBeGreaterThanOrEqual(100);
  expect(STARTER_CARDS.filter((card) => !card.chineseName)).toEqual([]);
});

test.each(NATIONS)("the %s deck is 39 legal cards, and holds all of its nation's", (nation) => {
  const deck = STARTER_DECKS[nation];
  const cards = cardsOf(nation);
  expect(Object.values(deck).reduce((sum, copies) => sum + copies)).toBe(39);
  expect(Object.keys(deck).sort()).toEqual(cards.map(({ id }) => id).sort());
  expect(cards.filter(({ id, rarity }) => !(deck[id] >= 1 && deck[id] <= COPY_LIMITS[rarity]))).toEqual([]);
});

test.each(['germany', 'usa'])('the %s deck has every unit type', (nation) => {
  expect(cardsOf(nation).map(({ type }) => type)).toEqual(expect.arrayContaining([...UNIT_TYPES]));
});

test('the Germany and USA decks together have every keyword that the observation has a field for', () => {
  const keywords = [...cardsOf('germany'), ...cardsOf('usa')].flatMap((card) => card.keywords ?? []);
  const later = PLAIN_KEYWORDS.slice(BASIC_KEYWORDS);
  expect(new Set(keywords)).toEqual(new Set(KEYWORDS.filter((name) => !later.includes(name))));
});

test('every trigger and effect is on some card', () => {
  expect(new Set(abilities.map(({ trigger = 'played' }) => trigger))).toEqual(new Set(Object.keys(TRIGGERS)));
  const effects = abilities.flatMap((ability) => ability.effects.map(({ effect }) => effect));
  expect(new Set(effects)).toEqual(new Set(Object.keys(EFFECTS)));
});

describe('with greedy on both sides', () => {
  const GAMES = 200;
  const played = new Set();
  const firstSeatRates = {};
  const rate = (deck, other) => (firstSeatRates[[deck, other]] + 1 - firstSeatRates[[other, deck]]) / 2;
  const othersOf = (deck) => NATIONS.filter((other) => other !== deck);

  function notePlay({ type, card, unit }) {
    if (type === 'deployed') played.add(unit.card);
    if (type === 'orderPlayed' || type === 'countermeasureFired') played.add(card);
  }

  beforeAll(() => {
    let seed = 0;
    for (const decks of NATIONS.flatMap((deck) => othersOf(deck).map((other) => [deck, other]))) {
      const game = createGame('kards', { decks });
      let score = 0;
      for (let count = 0; count < GAMES; count++) {
        game.listen('all', count < 20 ? notePlay : null);
        for (game.reset(seed++); !game.over;) game.apply(game.ruleset.bots.greedy.act(game.seat()));
        score += (game.reward(0) + 1) / 2;
      }
      firstSeatRates[decks] = score / GAMES;
    }
  });

  test.each(NATIONS)('%s wins 40 to 60% against the field, and 35% or more against each deck', (deck) => {
    const rates = othersOf(deck).map((other) => rate(deck, other));
    expect(Math.abs(rates.reduce((sum, each) => sum + each) / rates.length - 0.5)).toBeLessThanOrEqual(0.1);
    expect(Math.min(...rates)).toBeGreaterThanOrEqual(0.35);
  });

  test('the default game is near even', () => {
    expect(Math.abs(firstSeatRates['germany,usa'] - 0.5)).toBeLessThanOrEqual(0.1);
  });

  test('every card gets played', () => {
    expect(STARTER_CARDS.filter(({ id }) => !played.has(id))).toEqual([]);
  });
});
