import fc from 'fast-check';
import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { UsageError } from '../../../env/core/checks.js';
import { checkCardSet } from '../../../env/kards/language/checks/card-set.js';
import { parseDeckText } from '../../../runtime/files/deck-text.js';
import { STARTER_DECKS } from '../../../env/kards/cards/starters/starters.js';
import { readDeck, readOwned } from '../../../runtime/files/deck-file.js';
import { readKardsFiles } from '../../../runtime/files/kards-files.js';
import { scratch } from '../../scratch.js';
import { FUZZ } from '../../fuzz.js';
import { unit } from '../../env/kards/checks/samples.js';

const own = { para: 'Para', 'second-para': '2 Para', fifth: 'Unit #5', xray: 'X-Ray Team' };
const set = checkCardSet({ cards: Object.entries(own).map(([id, name]) => unit({ id, name })) });
const read = (text, deckRules = false) =>
  Object.fromEntries(
    [...parseDeckText(text, 'a.txt', set, deckRules ? 'legal deck' : 'any deck')].map(([{ id }, count]) => [
      id,
      count,
    ]),
  );

test.each([
  ...[
    '4 Panzer II',
    '4x Panzer II',
    '4 X panzer ii',
    'PANZER II x4',
    'Panzer II × 4',
    '  4\tpanzer-ii  ',
    '- 4 Panzer II',
  ],
  ...[
    '4 二号坦克',
    '4张二号坦克',
    '４ｘ　Ｐａｎｚｅｒ　ＩＩ',
    '二号坦克×４',
    'Panzer II, 4',
    '4;Panzer II',
    'Panzer II (4)',
  ],
  ...['# deck\r\n\r\n4 Panzer II # fast\r\n', '// deck\r3 Panzer II\rPanzer II', '4 Panzer II\n0 Panther'],
])('%j is four of one card', (text) => {
  expect(read(text)).toEqual({ 'panzer-ii': 4 });
});

test('digits, accents and signs in a name are not mistaken for counts or comments', () => {
  const text =
    '25-Pounder Troop\n2 5.5-Inch Battery\n222型装甲车\n3 Unit #5 # note\n2 X-Ray Team\nGebirgsjäger';
  expect(read(text)).toEqual({
    '25-pounder-troop': 1,
    '5-5-inch-battery': 2,
    'sd-kfz-222': 1,
    fifth: 3,
    xray: 2,
    gebirgsjager: 1,
  });
});

test('every starter card is found in every form', () => {
  for (const { id, name, chineseName } of set.all.filter((card) => card.chineseName)) {
    const text = [id, name, chineseName]
      .flatMap((each) => [each, `2 ${each}`, `3x ${each}`, `${each} x4`])
      .join('\n');
    expect(read(text)).toEqual({ [id]: 30 });
  }
});

test.each([
  ['4 Night Witch', 'Unknown card "Night Witch". No name is close to it.'],
  ['Panther\n\n3 Panzr II', 'a.txt, line 3: Unknown card "Panzr II". Did you mean "Panzer II"?'],
  ['2 Para', 'line 1: "2 Para" could mean "1x second-para" or "2x para"'],
  ['99999999999999999999 Panther', 'line 1: A deck has at most 60 cards'],
  ['-2 Panther', 'line 1: Unknown card'],
  ['3 Panther\nPanzer II\n3 Panther\nKV-1', 'a.txt, line 3: "Panther" is'],
  ['Panther', 'a.txt: A deck has 39 cards, not 1.'],
])('%j is refused', (text, message) => {
  expect(() => read(text, true)).toThrow(message);
});

test('any text is read, or gets a one-line UsageError', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 5 }),
    fc.constantFrom('Panther', '4', 'x', ' ', '\n', '#'),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    let message = 'read';
    try {
      read(pieces.join(''));
    } catch (error) {
      message = error instanceof UsageError ? error.message : '';
    }
    expect(message).toMatch(/^\P{Cc}+$/u);
  });
  fc.assert(property, { ...FUZZ, numRuns: 3 * FUZZ.numRuns });
});

const readFile = async (content, { name = 'a.txt', deckRules = false } = {}) =>
  (await readDeck(scratch({ [name]: content })(name), { deckRules })).cards;
const TANKS = { 'panzer-ii': 4, panther: 2 };

test.each([
  'Steel spearhead\n\n4 Panzer II\n2 Panther',
  '2024 league deck\nby Kim, 5 May\n=====\n4 Panzer II\n2 Panther\n\nTotal: 6',
  'Main deck:\n4 Panzer II\n\nLate game:\n2 Panther\n6 cards',
  '[Tanks]\n4 Panzer II\nGermany (2)\n2 Panther',
  '卡组：\n4 二号坦克\n2 Panther\n合计 6',
  'name: Spearhead\ncards:\n  Panzer II: 4\n  "Panther": 2',
  '{\n  "Panzer II": 4.0,\n  "Panther": "2"\n}',
  'Name,Count\nPanzer II,4.00E+00\nPanther,x2',
  'Count   Name\n4   Panzer II\n2   Panther',
  '"4","Panzer II"\r\n"2","Panther"',
  ',Panzer II,4.0,\n,,,\n,Panther,"2",',
  'Name,Count\nPanzer II,4\nPanther,2\nKV-1,0\nTotal,6',
  'sep=;\nSpearhead;;\n;;\nCost;Card name;Notes;Qty\n1;Panzer II;cheap, fast;4\n7;Panther;"two\nlines";2,0',
  '数量\t名称\t费用\n4\t二号坦克\t1\n2\tPanther\t7',
  '| Card | Copies |\n| --- | --: |\n| Panzer II | 4 |\n| Panther | 2 |',
  'Name,Count\n# fast\nPanzer II,4\nName,Count\nPanther,2',
  'Tiger I\nMajor power: germany\nAlly: japan\nHQ: Depot\n\ngermany:\n4x (1K) Panzer II\n2x (7K) Panther\n\n%%13|;a1;;b2',
])('only the cards are read from %j', async (text) => {
  expect(await readFile(text)).toEqual(TANKS);
});

test.for([TANKS, { name: 'Mine', cards: TANKS }, [...Array(4).fill('Panzer II'), 'Panther', 'Panther']])(
  'a JSON deck has the forms of the decks option (%#)',
  async (deck) => {
    expect(await readFile(JSON.stringify(deck), { name: 'a.json' })).toEqual(TANKS);
  },
);

test('a title needs no blank line above a complete deck', async () => {
  const lines = Object.entries(STARTER_DECKS.japan).map(([id, count]) => `${count} ${id}`);
  expect(await readFile(['Sunrise', ...lines].join('\n'), { deckRules: true })).toEqual(STARTER_DECKS.japan);
});

test.each([
  ['Panthr\n\n4 Panzer II', 'line 1: Unknown card "Panthr". Did you mean "Panther"?'],
  ['2 Night Witch\n\n4 Panzer II', 'line 1: Unknown card "Night Witch"'],
  ['Night Witch,2\n\nPanzer II,4', 'line 1: Unknown card "Night Witch"'],
  ['Night Witch\n4 Panzer II', 'line 1: Unknown card "Night Witch"'],
  ['Night Witch\n\nPanzer II\nPanther', 'line 1: Unknown card "Night Witch"'],
  ['4 Panzer II\n\nNight Witch\n\n2 Panther', 'line 3: Unknown card "Night Witch"'],
  ['4 Panzer II\n2 Infantry', 'line 2: Unknown card "Infantry"'],
  ['Deck:\n2x (7K) Panthr', 'line 2: Unknown card "Panthr"'],
  ['Mine\n\nName,Count\nPanthr,2', 'line 4: Unknown card "Panthr"'],
  ['Name,Count\nPanther,two', 'line 2: The count of "Panther" must be a whole number, not "two".'],
  ['Name,Count\nPanther,', 'line 2: The count of "Panther" must be a whole number'],
  ['Name,Count\nPanther,2\n"Panzer II,4', 'line 3: This is not valid CSV'],
  ['Name,Count,Copies\nPanther,2,1', 'line 1: Two columns could hold the count'],
  ['Panther,7,2', 'line 1: This row has 3 cells. Add a header row'],
  ['%%13|;a1;;b2', 'line 1: This is a deck code, and no loaded card has these values of importId: a1, b2.'],
])('the mistake in %j is not skipped', async (text, message) => {
  await expect(readFile(text)).rejects.toThrow(message);
});

test.each([
  ['utf-16le', '4 Panzer II\r\n2 Panther\r\n', { addBOM: true }],
  ['utf-16be', '4 二号坦克\n2 Panther', { addBOM: true }],
  ['utf-16le', '4 Panzer II\r\n2 Panther\r\n', {}],
  ['gbk', '名称,数量\r\n二号坦克,4\r\nPanther,2\r\n', {}],
  ['windows-1252', '4× Panzer–II\n2× Panther', {}],
])('a deck in %s reads the same (%#)', async (encoding, text, options) => {
  expect(await readFile(encode(text, encoding, options))).toEqual(TANKS);
});

test('decks with spaces between them, as PowerShell passes a,b, are several decks', async () => {
  const path = scratch({ 'my tanks.txt': '4 Panzer II\n2 Panther' });
  const find = async (text) => (await readKardsFiles({ decks: [text], deckRules: false })).decks;
  const mine = { name: 'my tanks', cards: TANKS };
  expect(await find('germany USA')).toEqual(['germany', 'usa']);
  expect(await find(`japan ${path('my tanks.txt')} usa`)).toEqual(['japan', mine, 'usa']);
  expect(await find(path('my tanks.txt'))).toEqual([mine]);
  await expect(find('germany ussa')).rejects.toThrow('Unknown deck "ussa". Did you mean "usa"?');
  await expect(find(path('my tnaks.txt'))).rejects.toThrow(`no deck file at ${path('my tnaks.txt')}`);
});

test('a list of owned cards follows no deck rule, and counts no more copies than a deck can use', async () => {
  const path = scratch({
    'owned.csv': 'My cards\nName;Qty\nPanzer II;1,2E+02\nPanther;1\nM3 Stuart;0\nPanther;1\n',
  });
  expect(await readOwned(path('owned.csv'))).toEqual({ 'panzer-ii': 4, panther: 2 });
});

test('a list of owned cards that names none is refused', async () => {
  await expect(readOwned(scratch({ 'a.csv': 'Name,Count\n' })('a.csv'))).rejects.toThrow('lists no card');
});
