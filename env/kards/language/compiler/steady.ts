import type { AbilityDefinition, EffectDefinition } from '../../cards/definition.js';
import { EFFECTS } from '../vocabulary/effects.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';

/** Tells which auras need no refresh until a unit arrives, moves, leaves, or has its card or its abilities changed. */

const STEADY_FIELDS = [
  ...['side', 'kind', 'types', 'line', 'self', 'subject', 'adjacent', 'nations', 'tags', 'rarities', 'cards'],
  ...['has', 'suppressed', 'faceDown', 'salvaged', 'created', 'pick', 'atLeast', 'atMost'],
];
const REFERRING_FIELDS = [
  ...['is', 'isNot', 'adjacentTo', 'sameLineAs', 'sameSideAs'],
  ...['sameNameAs', 'sameNationAs', 'sameTypeAs'],
];

const isConstant = (value: unknown): boolean => typeof value !== 'object';

function isSteadyField(name: string, value: unknown, vocabulary: Vocabulary): boolean {
  if (vocabulary.selectors.get(name)?.plugin !== undefined) return false;
  if (REFERRING_FIELDS.includes(name))
    return value === 'self' || value === 'friendlyHq' || value === 'enemyHq';
  if (name === 'except' || name === 'anyOf')
    return [value].flat().every((filter) => isSteadySelector(filter as object, vocabulary));
  return name === 'cost' ? Object.values(value as object).every(isConstant) : STEADY_FIELDS.includes(name);
}

function isSteadySelector(selector: object | string | undefined, vocabulary: Vocabulary): boolean {
  return Object.entries(typeof selector === 'string' ? { is: selector } : (selector ?? {})).every(
    ([name, value]) => value === undefined || isSteadyField(name, value, vocabulary),
  );
}

function isSteadyEffect(effect: EffectDefinition, isLasting: boolean, vocabulary: Vocabulary): boolean {
  const { word, args } = vocabulary.readEffect(effect);
  if (word.aura === undefined || (isLasting && word.thaw !== undefined)) return true;
  const { against, ...others } = args;
  return (
    word !== EFFECTS.set &&
    isSteadySelector(against as object | undefined, vocabulary) &&
    Object.values(others).every(isConstant)
  );
}

/** `isLasting` is for an effect that was given for a duration, whose change of stats was worked out then. */
export function isSteady(
  { target, condition, effects }: AbilityDefinition,
  isLasting: boolean,
  vocabulary: Vocabulary,
): boolean {
  const { fields, zones } = vocabulary.readSelector(target!);
  if (fields.is === undefined && !zones.includes('battlefield')) return true;
  return (
    isSteadySelector(target, vocabulary) &&
    isSteadySelector(condition, vocabulary) &&
    effects.every((effect) => isSteadyEffect(effect, isLasting, vocabulary))
  );
}
