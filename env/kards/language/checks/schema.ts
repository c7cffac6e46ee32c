import * as z from 'zod/mini';
import { NATIONS, RARITIES, UNIT_TYPES } from '../../cards/definition.js';
import { MAX_NAME_LENGTH, MAX_ABILITIES, MAX_EFFECTS, MAX_STAT } from '../../cards/limits.js';
import { RECORDS } from '../../state/cells.js';
import type { EffectSpec, Parameter } from '../vocabulary/plugin.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import {
  expecting,
  type Fields,
  label,
  list,
  object,
  oneOf,
  type Shape,
  text,
  whole,
  word,
  yesOrNo,
} from './shapes.js';

/** The form of a card, in the words of one vocabulary. `ability.ts` has what a form cannot say. */

export interface CardSchemas {
  readonly card: Shape;
  readonly abilities: Shape;
}

const TACTIC_TYPES = ['order', 'countermeasure'];
const SIDES = ['friendly', 'enemy', 'any'];
const MAX_THINGS = RECORDS - 1;

const ID = new RegExp(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,${MAX_NAME_LENGTH - 1}}$`);

/** Editors show the description, and the id names the definition in the JSON Schema. */
const about = (shape: Shape, description: string, id?: string): Shape =>
  shape.check(z.meta(id === undefined ? { description } : { description, id }));

const cardId = (): Shape =>
  text().check(
    z.regex(ID, expecting(`an id of 1 to ${MAX_NAME_LENGTH} letters, digits and dashes, such as "my-tank"`)),
    // Views count cards by id in plain objects, and call an HQ "hq".
    z.refine((id) => id.toLowerCase() !== 'hq' && !(id in {}), 'This id is reserved. Choose another.'),
  );

const stat = (least: number = 0): Shape => whole(least, MAX_STAT);

function range(): Shape {
  return object({}, { min: stat(), max: stat() }).check(
    z.refine(({ min, max }) => (min ?? max) !== undefined, 'Give min, max or both.'),
    z.refine(({ min, max }) => !(Number(min) > Number(max)), 'min is above max. Swap them.'),
  );
}

export function argumentShape(parameter: Parameter, keyword: Shape): Shape {
  switch (parameter.type) {
    case 'integer':
      return whole(parameter.min, parameter.max);
    case 'option':
      return word('value', parameter.options);
    case 'boolean':
      return yesOrNo();
    case 'range':
      return range();
    case 'keyword':
      return keyword;
    case 'card':
    case 'unitCard':
      return about(text(), "A card's id.");
  }
}

function effectShape(name: string, spec: EffectSpec, keyword: Shape): z.ZodMiniObject {
  const required: Fields = { effect: z.literal(name) };
  const optional: Fields = {};
  for (const [field, parameter] of Object.entries(spec.parameters ?? {})) {
    (parameter.default === undefined ? required : optional)[field] = argumentShape(parameter, keyword);
  }
  if (spec.on === 'player') {
    optional.player = about(word('player', ['friendly', 'enemy']), 'Who gets it: friendly unless given.');
  }
  return object(required, optional);
}

function filterFields({ selectors }: Vocabulary, keyword: Shape): Fields {
  return {
    side: about(word('side', SIDES), 'Whose: any unless given.'),
    kind: about(word('kind', ['unit', 'hq', 'any']), 'Units, HQs or both: unit unless given.'),
    types: list(word('unit type', UNIT_TYPES), 1, UNIT_TYPES.length),
    line: word('line', ['support', 'front']),
    self: about(yesOrNo(), 'True for this unit, false for all but it.'),
    subject: about(yesOrNo(), 'The other party to the trigger, such as the attacker.'),
    adjacent: about(yesOrNo(), 'Next to this unit.'),
    ...Object.fromEntries(
      [...selectors].map(([name, spec]) => [name, argumentShape(spec.parameter, keyword)]),
    ),
  };
}

function abilityShape(vocabulary: Vocabulary, keyword: Shape): Shape {
  const { triggers, effects } = vocabulary;
  const effect = oneOf(
    'effect',
    [...effects.keys()],
    [...effects].map(([name, spec]) => effectShape(name, spec, keyword)),
  );
  const filter = filterFields(vocabulary, keyword);
  const bounds = { atLeast: whole(0, MAX_THINGS), atMost: whole(0, MAX_THINGS) };
  const picking = {
    pick: about(word('pick', ['all', 'choice', 'random']), 'Which of those that match: all unless given.'),
    count: about(whole(1, MAX_THINGS), 'How many are picked at random: 1 unless given.'),
  };
  return object(
    { effects: about(list(effect, 1, MAX_EFFECTS), 'What happens, in order.') },
    {
      trigger: about(
        word('trigger', [...triggers.keys()]),
        "When it happens. An order's abilities have none.",
      ),
      by: about(word('side', SIDES), 'Whose cards set off a trigger that watches other cards.'),
      condition: about(object({}, { ...filter, ...bounds }), 'It happens only if enough things match.'),
      target: about(object({}, { ...filter, ...picking }), 'What the effects act on.'),
    },
  );
}

function buildSchemas(vocabulary: Vocabulary): CardSchemas {
  const { keywordNames } = vocabulary;
  const keyword = about(word('keyword', keywordNames), 'A keyword.', 'keyword');
  const ability = about(abilityShape(vocabulary, keyword), 'A trigger, a target and effects.', 'ability');
  const abilities = list(ability, 0, MAX_ABILITIES);
  const common = (types: readonly string[]): Fields => ({
    id: about(cardId(), "Unique. A starter card's id replaces that card."),
    name: label(),
    nation: word('nation', NATIONS),
    type: z.enum(types),
    cost: about(stat(), 'Kredits to play it.'),
  });
  const extras = {
    chineseName: label(),
    rarity: about(word('rarity', RARITIES), 'A deck may hold 4, 3, 2 or 1 of it: standard unless given.'),
  };
  const stats = {
    activationCost: about(stat(), 'Kredits for each move and each attack.'),
    attack: stat(),
    defense: stat(1),
  };
  const unit = object(
    { ...common(UNIT_TYPES), ...stats },
    { ...extras, keywords: list(keyword, 0, keywordNames.length), abilities },
  );
  const tactic = object(common(TACTIC_TYPES), { ...extras, abilities });
  const card = oneOf('type', [...UNIT_TYPES, ...TACTIC_TYPES], [unit, tactic]);
  return { card: about(card, 'A unit, an order or a countermeasure.', 'card'), abilities };
}

const built: WeakMap<Vocabulary, CardSchemas> = new WeakMap();

export function schemasOf(vocabulary: Vocabulary): CardSchemas {
  const schemas = built.get(vocabulary) ?? buildSchemas(vocabulary);
  built.set(vocabulary, schemas);
  return schemas;
}
