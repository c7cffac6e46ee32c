import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromJSONSchema } from 'zod';
import { starterSet } from '../../../../env/kards/language/checks/card-set.js';
import { cardFileJsonSchema } from '../../../../env/kards/language/checks/json-schema.js';
import { STARTER_CARDS } from '../../../../env/kards/cards/starters/starters.js';
import { order, unit } from './samples.js';

const published = JSON.parse(readFileSync('schema/cards.schema.json', 'utf8'));

test('the published schema is current: kards-gym cards --schema > schema/cards.schema.json', () => {
  expect(published).toEqual(cardFileJsonSchema(starterSet().vocabulary));
});

test('it accepts both forms of a card file, and not a wrong word or field', () => {
  const schema = fromJSONSchema(published);
  const accepts = (file) => schema.safeParse(file).success;
  expect([STARTER_CARDS, { $schema: 'x', cards: STARTER_CARDS }].map(accepts)).toEqual([true, true]);
  const wrong = [
    unit({ keywords: ['gaurd'] }),
    unit({ speed: 1 }),
    unit({ attack: 100 }),
    order({ effects: [{ effect: 'damage' }] }),
  ];
  expect(wrong.filter((card) => accepts([card]))).toEqual([]);
});
