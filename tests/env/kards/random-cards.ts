import fc from 'fast-check';
import { createGame, UsageError } from '../../../env/index.js';
import { NATIONS, UNIT_TYPES } from '../../../env/kards/cards/definition.js';
import { checkCard } from '../../../env/kards/language/checks/card.js';
import {
  BASIC_EFFECTS,
  BASIC_KEYWORD_NAMES,
  BASIC_PARAMETERS,
  BASIC_SELECTORS,
  BASIC_TRIGGERS,
} from '../../../env/kards/language/vocabulary/basic.js';
import type { Parameter } from '../../../env/kards/language/vocabulary/plugin.js';

/** Random valid cards, made from the basic words. */

const { table } = createGame('kards').ruleset;
export const { vocabulary } = table;

/** Every set has these ids, so that its cards can add each other and themselves. */
const UNIT_IDS = Array.from({ length: 9 }, (_, index) => `random-unit-${index}`);
const ORDER_IDS = Array.from({ length: 3 }, (_, index) => `random-order-${index}`);
const COUNTERMEASURE_IDS = Array.from({ length: 2 }, (_, index) => `random-countermeasure-${index}`);
const IDS = [...UNIT_IDS, ...ORDER_IDS, ...COUNTERMEASURE_IDS];

const identity = (id) => ({ id, name: id, nation: 'germany', cost: 0 });
const PLAIN_UNIT = { type: 'tank', activationCost: 0, attack: 1, defense: 1 };
const tableWithIds = table.fork();
for (const id of IDS) tableWithIds.add(tableWithIds.compile({ ...identity(id), ...PLAIN_UNIT }));

function isValid(card) {
  try {
    return checkCard(card, tableWithIds) !== undefined;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

const among = (values) => fc.constantFrom(...values);
const between = (min, max) => fc.integer({ min, max });
const maybe = (arbitrary, oneIn = 2) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, { arbitrary, weight: 1 });

/** An object without its undefined fields. */
const fields = (model) =>
  fc
    .record(model)
    .map((record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)));

const keyword = among(BASIC_KEYWORD_NAMES);

/** Numbers are small, so that units live long enough to meet. */
function argument(parameter: Parameter) {
  const value = {
    integer: () => between(Math.max(parameter.min, -3), Math.min(parameter.max, 3)),
    option: () => among(parameter.options.slice(0, 2)),
    boolean: () => fc.boolean(),
    bounds: () => fields({ min: maybe(between(0, 3)), max: maybe(between(1, 5)) }),
    keyword: () => keyword,
    card: () => among(IDS),
    unitCard: () => among(UNIT_IDS),
  }[parameter.type]();
  return parameter.default === undefined ? value : maybe(value);
}

function effectNamed(name) {
  const { parameters = {}, on } = vocabulary.effects.get(name);
  return fields({
    effect: fc.constant(name),
    ...Object.fromEntries(
      Object.entries(parameters)
        .filter(([field]) => BASIC_PARAMETERS.includes(field) && (field !== 'duration' || name === 'modify'))
        .map(([field, parameter]) => [field, argument(parameter)]),
    ),
    ...(on === 'player' && { player: maybe(among(['friendly', 'enemy'])) }),
  });
}

const side = among(['friendly', 'enemy', 'any']);
const FILTER = {
  side: maybe(side),
  kind: maybe(among(['unit', 'hq', 'any']), 5),
  types: maybe(fc.uniqueArray(among(UNIT_TYPES), { minLength: 1, maxLength: 3 }), 10),
  line: maybe(among(['support', 'front']), 8),
  self: maybe(fc.boolean(), 5),
  subject: maybe(fc.boolean(), 4),
  adjacent: maybe(fc.boolean(), 8),
  ...Object.fromEntries(
    [...vocabulary.selectors]
      .slice(BASIC_SELECTORS.indexOf('keyword'), BASIC_SELECTORS.indexOf('pick'))
      .map(([name, { parameter }]) => [name, maybe(argument(parameter), 10)]),
  ),
};
const condition = fields({ ...FILTER, atLeast: maybe(between(1, 3), 4), atMost: maybe(between(0, 3), 4) });
const target = fields({
  ...FILTER,
  pick: maybe(among(['all', 'choice', 'choice', 'random'])),
  count: maybe(between(1, 3), 6),
});

const isTargeted = ({ effect }) => vocabulary.effects.get(effect).on.includes('unit');

/** The trigger is fixed before the rest is drawn, so that one which is hard to satisfy is no rarer. */
function abilityOf(bearer, trigger) {
  const names =
    trigger === 'static' ? ['modify', 'modify', 'grantKeyword'] : [...BASIC_EFFECTS, 'damage', 'modify'];
  return fields({
    trigger: fc.constant(trigger),
    by: vocabulary.triggers.get(trigger).of === 'any' ? maybe(side) : fc.constant(undefined),
    condition: maybe(condition, 3),
    target,
    effects: fc.array(fc.oneof(...names.map(effectNamed)), { minLength: 1, maxLength: 3 }),
  })
    .map(({ target: aim, ...ability }) =>
      ability.effects.some(isTargeted) ? { ...ability, target: aim } : ability,
    )
    .filter((ability) => isValid({ ...identity('trial'), ...bearer, abilities: [ability] }));
}

function abilitiesOf(bearer, triggers, minLength) {
  return fc.array(fc.oneof(...triggers.map((trigger) => abilityOf(bearer, trigger))), {
    minLength,
    maxLength: 2,
  });
}

const TRIGGERS = BASIC_TRIGGERS;
const answers = (trigger) =>
  isValid({
    ...identity('trial'),
    type: 'countermeasure',
    abilities: [{ trigger, effects: [{ effect: 'draw' }] }],
  }) && !['destroyed', 'takesDamage', 'destroysUnit'].includes(trigger);

const UNIT = {
  type: among(UNIT_TYPES),
  activationCost: between(0, 2),
  attack: between(0, 4),
  defense: between(1, 6),
  keywords: fc.uniqueArray(keyword, { maxLength: 2 }),
  // Auras meet everything else, so they get more than their share.
  abilities: abilitiesOf(
    PLAIN_UNIT,
    [...TRIGGERS.filter((trigger) => trigger !== 'played'), 'static', 'static', 'static'],
    0,
  ),
};
const tactic = (type, triggers) => ({
  type: fc.constant(type),
  abilities: abilitiesOf({ type }, triggers, 1),
});
const ORDER = tactic('order', ['played']);
const COUNTERMEASURE = tactic('countermeasure', TRIGGERS.filter(answers));

const card = (model) => (id) =>
  fields({
    id: fc.constant(id),
    name: fc.constant(id),
    nation: among(NATIONS),
    cost: between(0, 3),
    ...model,
  }).filter(isValid);

export const randomCards = fc.tuple(
  ...UNIT_IDS.map(card(UNIT)),
  ...ORDER_IDS.map(card(ORDER)),
  ...COUNTERMEASURE_IDS.map(card(COUNTERMEASURE)),
);

const deck = fc
  .oneof({ arbitrary: between(1, 60), weight: 1 }, { arbitrary: between(25, 40), weight: 3 })
  .chain((size) => fc.array(among(IDS), { minLength: size, maxLength: size }));

/** Options for a KARDS game with random cards, in two random decks. */
export const randomOptions = fc.noBias(
  fc.record({
    cards: randomCards,
    decks: fc.tuple(deck, deck),
    mulligan: fc.boolean(),
    deckRules: fc.constant(false),
  }),
);
