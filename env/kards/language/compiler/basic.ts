import type {
  AbilityDefinition,
  CardDefinition,
  EffectDefinition,
  SelectorDefinition,
  UnitDefinition,
} from '../../cards/definition.js';
import type { Duration } from '../../rules/grants.js';
import { isAnsweredAhead } from '../../rules/triggers.js';
import {
  BASIC_ABILITY_FIELDS,
  BASIC_EFFECTS,
  BASIC_KEYWORD_NAMES,
  BASIC_PARAMETERS,
  BASIC_SELECTORS,
  BASIC_TRIGGERS,
} from '../vocabulary/basic.js';
import { momentOf } from '../vocabulary/triggers.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import type { BearerType } from './context.js';

/** Tells which cards use only the basic words, so that their games need no extended state. */

const hasOnly = (object: object, fields: readonly string[]): boolean =>
  Object.keys(object).every((field) => fields.includes(field));

const isBasicKeyword = (name: unknown, vocabulary: Vocabulary): boolean =>
  name === undefined || BASIC_KEYWORD_NAMES.includes(String(name)) || vocabulary.keywords.has(String(name));

function isBasicSelector(selector: SelectorDefinition | undefined, vocabulary: Vocabulary): boolean {
  if (selector === undefined) return true;
  const { fields } = vocabulary.readSelector(selector);
  const { types = [], pick = 'all', count = 1, keyword } = fields;
  const ranges = [fields.cost, fields.attack, fields.defense].flatMap((range) => range ?? []);
  return (
    hasOnly(fields, BASIC_SELECTORS) &&
    types.every((type) => type !== 'order' && type !== 'countermeasure') &&
    pick !== 'top' &&
    pick !== 'latest' &&
    typeof count === 'number' &&
    isBasicKeyword(keyword, vocabulary) &&
    ranges.every(
      (range) =>
        hasOnly(range, ['min', 'max']) && Object.values(range).every((end) => typeof end !== 'object'),
    )
  );
}

function isBasicEffect(effect: EffectDefinition, vocabulary: Vocabulary): boolean {
  const { name, word, args, target, player = 'friendly' } = vocabulary.readEffect(effect);
  const { duration = 'permanent' } = args;
  const isBasicWord = BASIC_EFFECTS.includes(name) && hasOnly(effect, BASIC_PARAMETERS);
  return (
    (word.plugin !== undefined ||
      (isBasicWord && (word.durations ?? ['permanent']).includes(duration as Duration))) &&
    target === undefined &&
    (player === 'friendly' || player === 'enemy') &&
    Object.entries(word.parameters ?? {}).every(([field, { type }]) =>
      type === 'keyword'
        ? isBasicKeyword(args[field], vocabulary)
        : type !== 'integer' || typeof args[field] === 'number',
    )
  );
}

export function isBasicAbility(
  ability: AbilityDefinition,
  bearer: BearerType,
  vocabulary: Vocabulary,
): boolean {
  const trigger = vocabulary.triggerOf(ability);
  return (
    hasOnly(ability, BASIC_ABILITY_FIELDS) &&
    (trigger.plugin !== undefined || BASIC_TRIGGERS.includes(ability.trigger ?? 'played')) &&
    (bearer !== 'countermeasure' || isAnsweredAhead(momentOf(trigger))) &&
    isBasicSelector(ability.target, vocabulary) &&
    isBasicSelector(ability.condition, vocabulary) &&
    ability.effects.every((effect) => isBasicEffect(effect, vocabulary))
  );
}

export function isBasicCard(card: CardDefinition, vocabulary: Vocabulary): boolean {
  const { keywords = [], abilities = [], intel } = card;
  return (
    intel === undefined &&
    (card as UnitDefinition).pincer === undefined &&
    keywords.every((keyword) => isBasicKeyword(keyword, vocabulary)) &&
    abilities.every((ability) => isBasicAbility(ability, card.type, vocabulary))
  );
}
