import { expect, test } from 'vitest';
import { REFERENCES } from '../../../../env/kards/cards/definition.js';
import { EXPANSION_CARDS } from '../../../../env/kards/cards/expansion/expansion.js';
import { STARTER_CARDS } from '../../../../env/kards/cards/starters/starters.js';
import { starterSet } from '../../../../env/kards/language/checks/card-set.js';
import { cardFileJsonSchema } from '../../../../env/kards/language/checks/json-schema.js';
import { BOUND_PARAMETERS } from '../../../../env/kards/language/vocabulary/amounts.js';
import { BASIC_KEYWORD_NAMES } from '../../../../env/kards/language/vocabulary/basic.js';
import { PLAYERS_NAMED } from '../../../../env/kards/language/vocabulary/effects.js';
import { PICK_PARAMETERS } from '../../../../env/kards/language/vocabulary/selectors.js';

const { vocabulary } = starterSet();
const { triggers, effects, selectors, amounts, conditions } = vocabulary;
const SELECTOR_PARAMETERS = {
  ...Object.fromEntries([...selectors].map(([name, { parameter }]) => [name, parameter])),
  ...PICK_PARAMETERS,
};

/** One list of options serves several parameters, as the stats do, so a value is named after its list. */
const optionWord = ({ options }, value) => `${value}, of ${options[0]} to ${options.at(-1)}`;

/** Lists that only repeat what a card may be, such as its nation, are not words of their own. */
const LISTS_OF_CARDS = ['nations', 'rarities', 'types'];

/** A range has the same ends in a selector and in a condition. */
const parameterWord = (kind, name) =>
  `${name in BOUND_PARAMETERS && kind === 'condition' ? 'range' : kind} ${name}`;

const wordsOfParameters = (kind, parameters = {}) =>
  Object.entries(parameters).flatMap(([name, parameter]) => [
    parameterWord(kind, name),
    ...(LISTS_OF_CARDS.includes(name) ? [] : (parameter.options ?? []))
      .filter((value) => value !== parameter.default)
      .map((value) => optionWord(parameter, value)),
  ]);

/** The names of the fields of a definition in the JSON Schema, in any of its forms. */
const fieldsIn = (schema) => [
  ...Object.keys(schema.properties ?? {}),
  ...(schema.oneOf ?? schema.anyOf ?? []).flatMap(fieldsIn),
];

function wordsOfLanguage() {
  const { definitions } = cardFileJsonSchema(vocabulary);
  return new Set([
    ...fieldsIn(definitions.card).map((name) => `card ${name}`),
    ...fieldsIn(definitions.ability).map((name) => `ability ${name}`),
    ...vocabulary.keywordNames
      .filter((name) => !BASIC_KEYWORD_NAMES.includes(name))
      .map((name) => `keyword ${name}`),
    ...[...triggers.keys()].map((name) => `trigger ${name}`),
    ...REFERENCES.map((name) => `reference ${name}`),
    ...PLAYERS_NAMED.map((name) => `player ${name}`),
    ...wordsOfParameters('selector', SELECTOR_PARAMETERS),
    ...[...effects].flatMap(([name, word]) => [
      `effect ${name}`,
      ...wordsOfParameters('parameter', word.parameters),
    ]),
    ...[...amounts.values()].flatMap((word) => wordsOfParameters('amount', word.parameters)),
    ...[...conditions.values()].flatMap((word) => wordsOfParameters('condition', word.parameters)),
  ]);
}

function wordsOnCards(cards) {
  const used = new Set();
  const readArguments = (kind, parameters = {}, given) => {
    for (const [name, parameter] of Object.entries(parameters)) {
      if (given[name] === undefined) continue;
      used.add(parameterWord(kind, name));
      for (const value of [given[name]].flat()) {
        if (parameter.options) used.add(optionWord(parameter, value));
        else readers[parameter.type]?.(value);
      }
    }
  };
  const selector = (given) => {
    if (typeof given === 'string') return void used.add(`reference ${given}`);
    const implied = { zone: given.is || given.happened ? undefined : 'battlefield', pick: 'all' };
    readArguments('selector', SELECTOR_PARAMETERS, {
      ...implied,
      during: given.happened && 'turn',
      ...given,
    });
  };
  const amount = (given) => {
    if (typeof given === 'number') return;
    readArguments('amount', vocabulary.readAmount(given).word.parameters, given);
  };
  const condition = (given) => {
    const read = vocabulary.readCondition(given);
    return read ? readArguments('condition', read.word.parameters, given) : selector(given);
  };
  const effect = (given) => {
    const { name, word, target, player } = vocabulary.readEffect(given);
    used.add(`effect ${name}`).add(`player ${player}`);
    if (target) selector(target);
    readArguments('parameter', word.parameters, given);
  };
  const ability = (given) => {
    for (const name of Object.keys(given)) used.add(`ability ${name}`);
    used.add(`trigger ${given.trigger ?? 'played'}`);
    [given.of, given.target].filter(Boolean).forEach(selector);
    [given.when, given.condition].filter(Boolean).forEach(condition);
    given.effects.forEach(effect);
  };
  const readers = {
    ...{
      integer: amount,
      amount,
      pair: amount,
      bounds: (ends) => readArguments('range', BOUND_PARAMETERS, ends),
    },
    ...{ reference: selector, selector, target: selector, filter: selector, filters: selector },
    ...{ condition, conditions: condition, effects: effect, branches: ability, ability, abilities: ability },
  };
  for (const card of cards) {
    for (const name of Object.keys(card)) used.add(`card ${name}`);
    for (const name of card.keywords ?? []) used.add(`keyword ${name}`);
    card.abilities?.forEach(ability);
    if (card.pincer) effect({ effect: 'formPincer', abilities: card.pincer });
  }
  return used;
}

function unusedBy(cards) {
  const used = wordsOnCards(cards);
  return [...wordsOfLanguage()].filter((word) => !used.has(word));
}

test('the expansion uses every word, parameter and option that the starter cards do not', () => {
  expect(unusedBy(STARTER_CARDS).length).toBeGreaterThan(250);
  expect(unusedBy([...STARTER_CARDS, ...EXPANSION_CARDS])).toEqual([]);
});
