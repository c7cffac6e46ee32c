import { describe, expect, test } from 'vitest';
import { createGame } from '../../../../env/games.js';
import { idsInPlay } from '../../../../env/kards/decks/cards-in-play.js';
import { unit } from '../checks/samples.js';

const named = (id, nation, fields = {}) => unit({ id, name: id, nation, ...fields });
const several = (prefix, nation, count, fields) =>
  Array.from({ length: count }, (_, index) => named(`${prefix}${index}`, nation, fields));
const fours = (prefix, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}`, 4]));

const cards = [
  ...several('u', 'usa', 10),
  ...several('f', 'france', 10),
  ...several('x', 'britain', 10, { exile: 'usa' }),
  named('italian', 'italy'),
  named('briton', 'britain'),
  named('french-elite', 'france', { rarity: 'elite' }),
  named('usa-elite', 'usa', { rarity: 'elite' }),
  named('polish-exile', 'poland', { exile: 'usa', rarity: 'elite' }),
  named('italian-exile', 'italy', { exile: 'france' }),
  named('made', 'usa', { token: true }),
];
const play = (decks, more = {}) => createGame('kards', { decks, cards, ...more });
const legal = { ...fours('u', 6), u6: 3, ...fours('f', 3) };

describe('rule 1.3', () => {
  test.each([
    ['twelve cards of an ally', {}],
    ["an elite of a nation that can't lead", { f2: 3, 'french-elite': 1 }],
    ['an exile that counts as the main nation', { u6: 2, 'polish-exile': 1 }],
    ['an exile that counts as the ally', { f2: 3, 'italian-exile': 1 }],
  ])('allows %s', (_, change) => {
    expect(play([{ ...legal, ...change }]).view(0).own.nation).toBe('usa');
  });

  test.each([
    [{ u6: 2, f3: 1 }, 'at most 12 cards of its ally, france, not 13'],
    [{ u6: 2, 'italian-exile': 1 }, 'at most 12 cards of its ally, france, not 13'],
    [{ f2: 3, italian: 1 }, '"italian" is of a third nation, italy, beside usa and france'],
  ])('refuses %j', (change, message) => {
    expect(() => play([{ ...legal, ...change }])).toThrow(message);
  });

  test('an ally is never the main nation', () => {
    const deck = { ...fours('f', 9), u0: 3 };
    expect(() => play([deck])).toThrow('The ally france cannot lead a deck');
    expect(play([deck], { deckRules: false }).view(0).own.nation).toBe('usa');
  });

  test('exiles keep their own nation, unless only the other makes the deck legal', () => {
    const deck = { ...fours('x', 9), x9: 3 };
    expect(play([deck]).view(0).own.nation).toBe('britain');
    const mixed = { ...fours('x', 9), 'usa-elite': 1, briton: 2 };
    expect(play([mixed]).view(0).own.nation).toBe('usa');
  });

  test.each([true, false])('no deck holds a token (deckRules: %s)', (deckRules) => {
    expect(() => play([{ ...legal, u6: 2, made: 1 }], { deckRules })).toThrow('"made" is a token');
  });
});

function deal(decks, own, games = 150) {
  const game = play(decks, { cards: own });
  return Array.from({ length: games }, (_, seed) => (game.reset(seed), game.view(0).own));
}

test.each(['random', 'own-cards'])('%s decks are legal, and hold every card but tokens', (name) => {
  const lists = deal(name, cards, 300).map(({ deckList }) => deckList);
  expect(play(lists).ruleset.decks).toHaveLength(lists.length);
  const dealt = new Set(lists.flatMap(Object.keys));
  expect(cards.filter(({ id }) => !dealt.has(id)).map(({ id }) => id)).toEqual(['made']);
});

test("a random deck counts an exile as either nation's", () => {
  const sides = deal('own-cards', [named('pole', 'poland', { exile: 'usa' })]);
  expect(sides.every(({ deckList }) => deckList.pole === 4)).toBe(true);
  expect(sides.some(({ nation }) => nation === 'usa')).toBe(true);
});

test("own-cards is built around an ally's cards, under any main nation", () => {
  const sides = deal('own-cards', several('f', 'finland', 2));
  expect(sides.every(({ deckList }) => deckList.f0 === 4 && deckList.f1 === 4)).toBe(true);
  expect(new Set(sides.map(({ nation }) => nation)).size).toBe(5);
});

test('a token changes no random deck', () => {
  const lists = (own) => deal('random', own, 20).map(({ deckList }) => deckList);
  expect(lists([named('made', 'france', { token: true })])).toEqual(lists([]));
});

test('promotions and the library bring cards into play', () => {
  const fromLibrary = { effect: 'addCard', copyOf: { zone: 'library', pick: 'random' } };
  const own = [
    named('recruit', 'usa', { promotesTo: 'made' }),
    named('made', 'usa', { token: true }),
    named('finder', 'usa', { abilities: [{ trigger: 'deployed', effects: [fromLibrary] }] }),
  ];
  const inPlay = (id) => idsInPlay(play([[id]], { cards: own, deckRules: false }));
  expect([...inPlay('recruit')]).toEqual(['recruit', 'made']);
  expect(inPlay('finder')).toContain('panther');
});
