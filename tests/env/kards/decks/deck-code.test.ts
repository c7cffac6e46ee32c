import { expect, test } from 'vitest';
import { createGame } from '../../../../env/games.js';
import { checkCardSet } from '../../../../env/kards/language/checks/card-set.js';
import { parseDeckText } from '../../../../runtime/files/deck-text.js';
import { readKardsFiles } from '../../../../runtime/files/kards-files.js';
import { unit } from '../checks/samples.js';

const IDS = { scout: 'a1', gunner: 'A1', sapper: '0z', driver: 'Zz', pilot: '77' };
const cards = Object.entries(IDS).map(([id, importId]) => unit({ id, name: id, importId }));
const CODE = '%%5a|a1;A10z;;Zz';
const DECK = { scout: 1, gunner: 2, sapper: 2, driver: 4 };

const play = (decks, deckRules = false) => createGame('kards', { decks, cards, deckRules });
const read = (text) =>
  Object.fromEntries(
    [...parseDeckText(text, 'a.txt', checkCardSet({ cards }), 'any deck')].map(([{ id }, count]) => [
      id,
      count,
    ]),
  );

test('a code is a deck, which the options keep as a list', () => {
  const game = play(CODE);
  expect(game.view(1).own.deckList).toEqual(DECK);
  expect(game.ruleset.options.decks[0]).toEqual({ name: 'deck 1', cards: DECK });
  expect(game.ruleset.fingerprint).toBe(play(DECK).ruleset.fingerprint);
});

test.each([
  ['%%51|a1Q1;zz;;Q1', 'This is a deck code, and no loaded card has these values of importId: Q1, zz.'],
  ...['%%51', '%%51|a1', '%%51|a;;;', '%%51|a1;;;;77', '%%|a1;;;'].map((code) => [
    code,
    'not a whole deck code',
  ]),
])('%s is refused', (code, message) => {
  expect(() => play(['usa', code])).toThrow(message);
});

test('the deck rules hold for a code', () => {
  expect(() => play(CODE, true)).toThrow('A deck has 39 cards, not 9');
});

test('two cards cannot share an importId', () => {
  expect(() => createGame('kards', { cards: [...cards, unit({ importId: '77' })] })).toThrow(
    'importId: The card "pilot" has this importId',
  );
});

test.each([
  CODE,
  `Raiders\n${CODE} # from a friend\n`,
  `Raiders\nMajor power: usa\nAlly: anzac\n\nusa:\n1x (1K) Éclaireur\n\nanzac:\n4x (2K) Chauffeur\n\n${CODE}`,
])("a file's code is read if no line names a card (%#)", (text) => {
  expect(read(text)).toEqual(DECK);
});

test('card lines win over a code, and a mistake in them is not skipped', () => {
  expect(read(`france:\n3 pilot\n${CODE}`)).toEqual({ pilot: 3 });
  expect(() => read(`3 pilot\n2 scuot\n${CODE}`)).toThrow('line 2: Unknown card "scuot"');
});

test.each([
  ['Mine\n\n%%51|Q1;;;', 'a.txt, line 3: This is a deck code'],
  [`${CODE}\n${CODE}`, 'line 2: This is a second deck code'],
])('the mistake in %j has its line', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('the command line takes codes, also with the spaces that PowerShell puts for commas', async () => {
  const { decks } = await readKardsFiles({ decks: [CODE, `usa ${CODE} japan`] });
  expect(decks).toEqual([CODE, 'usa', CODE, 'japan']);
});
