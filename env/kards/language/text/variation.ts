import type { AmountDefinition, ConditionDefinition, SelectorDefinition } from '../../cards/definition.js';
import type { ReadEffect } from '../vocabulary/vocabulary.js';

/** Finds the amounts that a card would tell with plain numbers: "+1/+1 for each tank", "2 less if you have a tank". */

export type Expression = Exclude<AmountDefinition, number>;

/** The numbers to write in place of an effect's amounts, and how they vary. */
type Variation = { readonly numbers: Readonly<Record<string, number>> } & (
  | { readonly per: SelectorDefinition }
  /** Where it fails, the effect does nothing. With `instead`, the numbers hold where it fails. */
  | { readonly condition: ConditionDefinition; readonly instead?: number }
);

/** Twice the amount of these does twice as much. After "deal damage to a unit", "for each" would suggest many units. */
const ADDING_UP = [
  'modify',
  'draw',
  'gainKredits',
  'loseKredits',
  'gainSlots',
  'gainExtraSlots',
  'loseSlots',
  'gainHqDefense',
  'addCounters',
];

export const mentions = (definition: unknown, ...words: readonly string[]): boolean =>
  words.some((word) => JSON.stringify(definition).includes(`"${word}"`));

/** An expression as a constant times the rest. */
export function factorsOf(amount: Expression): [factor: number, rest: Expression] {
  const { times, minus } = amount as Record<string, readonly AmountDefinition[] | undefined>;
  const pair = (minus?.[0] === 0 ? [-1, minus[1]] : times) ?? [];
  const constant = pair.find((operand) => typeof operand === 'number');
  const operand = pair.find((other) => typeof other === 'object');
  if (!constant || operand === undefined) return [1, amount];
  const [factor, rest] = factorsOf(operand);
  return [factor * constant, rest];
}

const areAlike = (values: readonly unknown[]): boolean =>
  values.every((value) => value !== undefined && JSON.stringify(value) === JSON.stringify(values[0]));

export function variationOf({ name, word, args }: ReadEffect): Variation | null {
  const fields = Object.keys(word.parameters ?? {}).filter(
    (field) => word.parameters![field].type === 'integer' && field !== 'minCost' && args[field] !== 0,
  );
  if (fields.length === 0 || !(ADDING_UP.includes(name) || name === 'damage')) return null;
  const amounts = fields.map((field) => Object(args[field]) as Expression);
  const numbered = (values: readonly unknown[]): Record<string, number> | null =>
    values.every((value) => typeof value === 'number' && (value > 0 || (value < 0 && name === 'modify')))
      ? Object.fromEntries(fields.map((field, index) => [field, values[index] as number]))
      : null;

  if (areAlike(amounts.map((amount) => amount.if))) {
    const condition = amounts[0].if as ConditionDefinition;
    const whenMet = numbered(amounts.map((amount) => amount.then));
    if (amounts.every((amount) => (amount.else ?? 0) === 0))
      return whenMet && { numbers: whenMet, condition };
    const numbers = name === 'modify' ? null : numbered([amounts[0].else]);
    return numbers && whenMet && { numbers, condition, instead: whenMet[fields[0]] };
  }
  const factored = amounts.map(factorsOf);
  const counted = factored.map(([, rest]) => rest.count as SelectorDefinition | undefined);
  const numbers = numbered(factored.map(([factor]) => factor));
  const isPerThing = name !== 'damage' && areAlike(counted) && !mentions(counted, 'each', 'target');
  return isPerThing && numbers ? { numbers, per: counted[0]! } : null;
}
