import { describe, expect, test } from 'vitest';
import { createGame } from '../../../../env/games.js';
import { STARTER_CARDS, STARTER_DECKS } from '../../../../env/kards/cards/starters/starters.js';
import { unit } from '../checks/samples.js';

const listsOf = (game) => [game.view(0).own.deckList, game.view(1).own.deckList];
const play = (decks, more = {}) => createGame('kards', { decks, ...more });
const copiesOf = (prefix, nation, count, fields = {}) =>
  Array.from({ length: count }, (_, index) =>
    unit({ id: `${prefix}${index}`, name: `${prefix}${index}`, nation, ...fields }),
  );

describe('rule 1.3', () => {
  const cards = [
    ...copiesOf('u', 'usa', 10),
    ...copiesOf('j', 'japan', 4),
    ...copiesOf('b', 'britain', 1),
    ...copiesOf('e', 'japan', 1, { rarity: 'elite' }),
    ...copiesOf('s', 'usa', 1, { rarity: 'special' }),
  ];
  const main = { u0: 4, u1: 4, u2: 4, u3: 4, u4: 4, u5: 4, u6: 3 };
  const legal = { ...main, j0: 4, j1: 4, j2: 4 };

  test('a deck is of the nation that has most of its cards', () => {
    expect(play([{ j0: 4, j1: 4, j2: 4, ...main }], { cards }).view(0).own.nation).toBe('usa');
  });

  test.each([
    [{ u6: 2 }, 'A deck has 39 cards, not 38. Add 1'],
    [{ u6: 2, u0: 5 }, '"u0" is standard, so a deck holds at most 4, not 5'],
    [{ u6: 0, s0: 3 }, 'at most 2, not 3'],
    [{ u6: 2, j3: 1 }, 'at most 12 cards of its ally, japan, not 13'],
    [{ j2: 3, b0: 1 }, 'third nation'],
    [{ j2: 3, e0: 1 }, 'is elite, and not of the main nation'],
  ])('%j is refused, unless the rules are off', (change, message) => {
    expect(() => play([{ ...legal, ...change }], { cards })).toThrow(message);
    expect(play([{ ...legal, ...change }], { cards, deckRules: false }).over).toBe(false);
  });

  test('with the rules off, a deck has 1 to 60 cards', () => {
    expect(() => play([[]], { deckRules: false })).toThrow('1 to 60 cards, not 0');
    expect(() => play([{ panther: 60, 'kv-1': 1 }], { deckRules: false })).toThrow('not 61');
  });

  test('a replaced card can make a starter deck illegal', () => {
    const [common] = STARTER_CARDS.filter(({ id }) => STARTER_DECKS.usa[id] > 1);
    expect(() => play('usa', { cards: [{ ...common, rarity: 'elite' }] })).toThrow('Deck "usa"');
  });
});

describe('the decks option', () => {
  const counts = STARTER_DECKS.japan;
  const ids = Object.entries(counts).flatMap(([id, copies]) => Array(copies).fill(id));
  const names = ids.map((id) => STARTER_CARDS.find((card) => card.id === id).chineseName).reverse();

  test.each([['japan'], [['Japan']], [counts], [[ids]], [[names, counts]], [[{ name: 'mine', cards: ids }]]])(
    'takes a deck in any form, and one is a mirror (%#)',
    (decks) => {
      expect(listsOf(play(decks))).toEqual([counts, counts]);
      expect(play(decks).ruleset.fingerprint).toBe(play('japan').ruleset.fingerprint);
    },
  );

  test.each([
    ['germny', 'Did you mean "germany"?'],
    [ids, 'That is a card'],
    [[], 'Give 1 to 1000 decks'],
    [[['panthr']], 'Deck "deck 1": Unknown card "panthr". Did you mean "Panther"?'],
    [[{ panther: 1.5 }], 'whole number from 0 to 60'],
    [[[unit()]], 'Definitions go in the cards option'],
    [[{ nmae: 'a', cards: ids }], 'Did you mean "name"?'],
    [[{ name: '\u001b', cards: ids }], 'no control characters'],
  ])('refuses a mistake (%#)', (decks, message) => {
    expect(() => play(decks)).toThrow(message);
  });

  test('"starters" is all five, also among others', () => {
    expect(
      play(['starters', 'random'])
        .ruleset.decks.map(({ name }) => name)
        .join(),
    ).toBe('germany,usa,britain,japan,soviet,random');
  });

  test('comes back as JSON that makes the same game', () => {
    const game = play([['Trial', 'panther'], 'random', 'usa'], {
      cards: [unit()],
      deckRules: false,
      playerNames: ['A', 'B'],
    });
    const again = createGame('kards', JSON.parse(JSON.stringify(game.ruleset.options)));
    [game, again].forEach((each) => each.reset(4));
    expect(again.ruleset.options).toEqual(game.ruleset.options);
    expect(again.save()).toEqual(game.save());
  });

  test('is in the fingerprint, as are cards and plug-ins', () => {
    const options = [
      {},
      { decks: ['usa', 'germany'] },
      { decks: 'random' },
      { cards: [unit()] },
      { cards: [unit({ cost: 2 })] },
      { plugins: [{ name: 'a' }] },
      { plugins: [{ name: 'b' }] },
    ];
    expect(new Set(options.map((each) => createGame('kards', each).ruleset.fingerprint)).size).toBe(
      options.length,
    );
  });
});

describe('random decks', () => {
  test('are legal, new in each game, decided by the seed, and reach every card', () => {
    const cards = [unit()];
    const game = play('random', { cards });
    const deal = (seed) => (game.reset(seed), listsOf(game));
    const lists = Array.from({ length: 200 }, (_, seed) => deal(seed)).flat();
    expect(play(lists, { cards }).ruleset.decks).toHaveLength(400);
    expect(new Set(lists.map((list) => JSON.stringify(list))).size).toBe(400);
    expect(new Set(lists.flatMap(Object.keys)).size).toBe(STARTER_CARDS.length + 1);
    expect(deal(0)).toEqual(lists.slice(0, 2));
  });

  test('are refused if no nation has enough cards', () => {
    expect(() =>
      play('random', { cards: STARTER_CARDS.map((card) => ({ ...card, rarity: 'elite' })) }),
    ).toThrow('No nation has enough');
  });
});

test("the command line's forms of decks get the API's in the advice", () => {
  expect(() => play(['mine.txt', 'usa'])).toThrow('readDeck');
  expect(() => play('germany,usa')).toThrow('Give a list');
});
