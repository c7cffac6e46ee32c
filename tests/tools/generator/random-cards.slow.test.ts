import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import {
  BASIC_EFFECTS,
  BASIC_KEYWORD_NAMES,
  BASIC_SELECTORS,
  BASIC_TRIGGERS,
} from '../../../env/kards/language/vocabulary/basic.js';
import { randomCards, randomOptions } from '../../../tools/generator/random-cards.js';

const isNested = (value) => typeof value === 'object' && value !== null;
const partsOf = (value) => [value, ...Object.values(value).filter(isNested).flatMap(partsOf)];

/** Such as `amount`, `side: enemy`, and for an effect's own fields also `damage amount`. */
const wordsOf = (effect, fields) =>
  fields.flatMap(([field, values]) => [
    field,
    ...values.map((value) => `${field}: ${value}`),
    ...(effect === undefined ? [] : [`${effect} ${field}`]),
  ]);

function wordsOn(cards) {
  const valuesOf = (value) => [value].flat().filter((each) => typeof each === 'string');
  const fieldsOf = (part) => Object.entries(part).map(([field, value]) => [field, valuesOf(value)]);
  return new Set(partsOf(cards).flatMap((part) => wordsOf(part.effect, fieldsOf(part))));
}

/** Read from the JSON Schema, which the generator never sees. */
function wordsOfTheLanguage() {
  const schema = JSON.parse(readFileSync('schema/cards.schema.json', 'utf8'));
  const valuesOf = (shape) => [
    ...(shape.enum ?? (shape.const === undefined ? [] : [shape.const])),
    ...[shape.items ?? [], shape.anyOf ?? []].flat().flatMap(valuesOf),
  ];
  const objects = partsOf(schema.$defs ?? schema.definitions).filter(({ properties }) => properties);
  return objects.flatMap(({ properties }) =>
    wordsOf(
      properties.effect?.const,
      Object.entries(properties).map(([field, shape]) => [field, valuesOf(shape)]),
    ),
  );
}

function neverDrawn(words, style = {}) {
  const missing = new Set(words);
  for (let seed = 0; seed < 300 && missing.size > 0; seed++)
    for (const word of wordsOn(randomCards(seed, style))) missing.delete(word);
  return [...missing];
}

test('every word of the language comes up', () => {
  expect(neverDrawn(wordsOfTheLanguage())).toEqual([]);
});

test('every basic word comes up in basic cards, whose games need no extended state', () => {
  const words = [
    ...BASIC_TRIGGERS.map((name) => `trigger: ${name}`),
    ...BASIC_EFFECTS.map((name) => `effect: ${name}`),
    ...BASIC_KEYWORD_NAMES.map((name) => `keywords: ${name}`),
    ...[...BASIC_SELECTORS, 'by', 'condition', 'player: enemy', 'duration: turn', 'pick: choice'],
  ];
  expect(neverDrawn(words, { basic: true })).toEqual([]);
  const cards = randomCards(1, { count: 160, basic: true });
  expect(createGame('kards', { cards }).state.isExtended).toBe(false);
});

test("a plug-in's words come up too", () => {
  const text = { en: () => 'words' };
  const plugin = {
    name: 'new',
    effects: { wave: { on: 'unit', parameters: { size: { type: 'range' } }, apply() {}, text } },
    selectors: { tall: { parameter: { type: 'integer', min: 5, max: 9 }, matches: () => true, text } },
    triggers: { advances: { moment: 'move', of: 'any', text: { en: 'When {who} advances' } } },
    keywords: { calm: { name: { en: 'Calm' }, text: { en: 'It is calm.' }, takesDamage: () => 1 } },
  };
  const words = ['wave size', 'tall', 'trigger: advances', 'keywords: calm'];
  expect(neverDrawn(words, { plugins: [plugin] })).toEqual([]);
});

test.each([{}, { extreme: true }])('a seed decides the cards and decks, which are valid: %j', (style) => {
  const [options, again, other] = [5, 5, 6].map((seed) => randomOptions(seed, style));
  expect(again).toEqual(options);
  expect(other.cards).not.toEqual(options.cards);
  expect(createGame('kards', options).ruleset.options.cards).toEqual(options.cards);
});
