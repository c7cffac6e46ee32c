import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../../env/core/checks.js';
import { checkCardSet } from '../../../env/kards/language/checks/card-set.js';
import { parseDeckText } from '../../../runtime/files/deck-text.js';
import { FUZZ } from '../../fuzz.js';
import { unit } from '../../env/kards/checks/samples.js';

const own = { para: 'Para', 'second-para': '2 Para', fifth: 'Unit #5', xray: 'X-Ray Team' };
const { names, all } = checkCardSet({ cards: Object.entries(own).map(([id, name]) => unit({ id, name })) });
const read = (text, deckRules = false) =>
  Object.fromEntries(
    [...parseDeckText(text, 'a.txt', names, deckRules)].map(([{ id }, count]) => [id, count]),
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
  for (const { id, name, chineseName } of all.filter((card) => card.chineseName)) {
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
