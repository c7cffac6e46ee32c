import { readFileSync } from 'node:fs';
import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { readCards } from '../../../runtime/files/card-file.js';
import { readDataFile } from '../../../runtime/files/data-file.js';
import { readDeck } from '../../../runtime/files/deck-file.js';
import { order, unit } from '../../env/kards/checks/samples.js';
import { scratch } from '../../scratch.js';

const YAML = readFileSync('examples/cards.yaml', 'utf8');
const cards = await readCards('examples/cards.yaml');
const read = (content) => readCards(scratch({ 'c.yaml': content })('c.yaml'));
const pretty = (value) => JSON.stringify(value, null, 2);
const doubling = (wrap) =>
  Array.from({ length: 30 }, (_, at) => `- &a${at + 1} ${wrap(`[*a${at}, *a${at}]`)}`).join('\n');

test.each([
  ['a byte-order mark and CRLF', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${YAML}`, 'utf16le')],
  ['GBK', encode(YAML, 'gbk')],
  ['a code fence, as copied from a chat', `\`\`\`yaml\n${YAML}\`\`\`\n`],
  ['CR', YAML.replaceAll('\n', '\r')],
  ['no-break spaces', YAML.replaceAll(' ', '\u00A0')],
  ['a JSON list', `\uFEFF${JSON.stringify(cards)}`],
  ['JSON with $schema and tabs', JSON.stringify({ $schema: 'x', cards }, null, '\t')],
  ['JSON with a trailing comma', pretty(cards).replace(/\n]$/, ',\n]')],
])('a file with %s reads the same', async (_, content) => {
  expect(await read(content)).toEqual(cards);
});

test.each([
  ...['猎虎', '雪原', 'F4U海盗', 'Königstiger', '🛩 Wing'].map((name) => ['utf-8', name]),
  ...['猎虎', '山炮', '工兵坑道'].map((name) => ['gbk', name]),
  ...['Königstiger', 'Armée de l’air'].map((name) => ['windows-1252', name]),
  ['windows-1251', 'Катюша'],
])('in %s, the lone name %s is read as it was typed', async (encoding, name) => {
  expect(await read(encode(pretty([unit({ name })]), encoding))).toEqual([unit({ name })]);
});

test('UTF-8 with a damaged byte is refused, not read in another encoding', async () => {
  const bytes = Buffer.from(YAML);
  bytes[bytes.findIndex((byte) => byte > 127)] = 63;
  await expect(read(bytes)).rejects.toThrow('Save it as UTF-8 text');
});

test('a card may be merged from another', async () => {
  expect(await read(`- &base ${JSON.stringify(unit())}\n- { <<: *base, id: b, name: B }`)).toEqual([
    unit(),
    unit({ id: 'b', name: 'B' }),
  ]);
});

test('an alias stands for the latest value of its name, however often it is used', async () => {
  const text = `- &n 1\n- &n [2]\n- &list [*n, &n 3, *n]\n- *list\n- [${'*n,'.repeat(15_000)}]`;
  const { value } = await readDataFile('file', scratch({ 'a.yaml': text })('a.yaml'), 1);
  expect(value).toEqual([1, [2], [[2], 3, 3], [[2], 3, 3], Array(15_000).fill(3)]);
});

test.each(
  [
    [
      YAML.replace('[blitz]', '[blits]'),
      /c\.yaml, line 14: Card "crusader-troop", keywords\[0\]: .* Did you mean "blitz"\?/,
    ],
    [
      YAML.replace('effect: pin', 'effect: pin, amount: 2'),
      /line 32: Card "desert-sandstorm", abilities\[0\]\.effects\[0\]\.amount/,
    ],
    [pretty([unit({ attack: -1 })]), 'line 9: Card "trial", attack'],
    [pretty([unit()]).replace('"cost"', '"attack": 1, "cost"'), 'Map keys must be unique'],
    [YAML.replace('cards:', 'crads:'), 'line 4: Unknown field "crads". Did you mean "cards"?'],
    [pretty(unit()), 'A card file is a list of cards'],
    ['', 'A card file is a list of cards'],
    ['- a\n---\n- b', 'line 2: A second document'],
    ['- [a\n- b', 'This is not valid YAML or JSON'],
    ['- !!js/function x', 'Unresolved tag'],
    [readFileSync('docs/images/boss.png'), 'Save it as UTF-8 text'],
    ['cards:\n\t- id: a', 'line 2: This line is indented with a tab'],
    ['- id: a\n\tname: A', 'line 2: This line is indented with a tab'],
    ['- id: a\n  name: A\n  \tcost: 1', 'line 3: This line is indented with a tab'],
    ['-\tid: a\n\tname: A', 'with a tab'],
    [' '.repeat(10 * 2 ** 20 + 1), 'is over 10 MB'],
    ['['.repeat(100_000), 'nested over 32 levels'],
    [Array.from({ length: 200 }, (_, at) => `k${at}: 1`).join('\n'), 'over 100 fields'],
    ['- 1\n'.repeat(30_000), 'over 20000 items'],
    [JSON.stringify(Array(20_001).fill(1)), 'c.yaml: Give at most 20000 cards, not 20001.'],
    ['\n'.repeat(2e6), 'over 1500000 lines, commas and brackets'],
    [']'.repeat(1e6), 'line 1: This is not valid YAML or JSON'],
    ['- &a { <<: *a }', 'line 1: No value before this is marked &a.'],
    [`- &a ${JSON.stringify(unit())}\n\n- *a`, /line 3: .*earlier card/],
    [`- &a0 x\n${doubling((list) => list)}`, 'aliases expand to over 1000000'],
    [`- &a0 { x: 1 }\n${doubling((list) => `{ <<: ${list} }`)}`, 'aliases expand to over 1000000'],
  ].map((pair, index) => [index, ...pair]),
)('a mistake is named (%i)', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a missing file is named with the nearest one', async () => {
  await expect(readCards('examples/crads.yaml')).rejects.toThrow('Did you mean "examples/cards.yaml"?');
  await expect(readCards('examples')).rejects.toThrow('is a folder');
});

test("files may name each other's cards and replace a game's, but not repeat an id", async () => {
  const caller = { ...order({ effects: [{ effect: 'addUnit', card: 'trial' }] }), id: 'call', name: 'Call' };
  const path = scratch({
    'a.json': pretty([caller]),
    'b.json': pretty([unit()]),
    'c.json': pretty([unit()]),
  });
  expect(await readCards([path('a.json'), path('b.json')])).toEqual([caller, unit()]);
  expect(await readCards(path('a.json'), { cards: [unit(), { ...caller, cost: 5 }] })).toEqual([caller]);
  await expect(readCards([path('b.json'), path('c.json')])).rejects.toThrow(
    /c\.json, line 3: .*earlier card/,
  );
});

test('a deck takes the name of its file, and may hold the cards given', async () => {
  const deck = await readDeck('examples/desert-rats.txt', { cards });
  expect(deck).toMatchObject({ name: 'desert-rats', cards: { 'crusader-troop': 4, 'm4-sherman': 3 } });
  await expect(readDeck('examples/desert-rats.txt')).rejects.toThrow('desert-rats.txt, line 4: Unknown card');
});

test('the readers refuse options that they would otherwise ignore', async () => {
  const deck = 'examples/desert-rats.txt';
  await expect(readDeck(deck, { card: cards })).rejects.toThrow('Did you mean "cards"?');
  await expect(readDeck(deck, cards)).rejects.toThrow('goes by name in an object');
  await expect(readCards('examples/cards.yaml', { plugin: [] })).rejects.toThrow('Did you mean "plugins"?');
  await expect(readCards('examples/cards.yaml', { cards: Promise.resolve(cards) })).rejects.toThrow(
    'Await it first',
  );
});
