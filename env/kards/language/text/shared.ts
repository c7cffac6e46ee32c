import { signed } from '../../../core/text/numbers.js';
import type { Amount, EffectArguments, Predicate, Things } from './phrases.js';

/** What the phrases of every language have in common. */

export const figure = (amount: Amount): string =>
  typeof amount === 'number' ? `${amount}` : amount.letter();

export const isNegative = (amount: Amount): boolean =>
  typeof amount === 'number' ? amount < 0 : amount.isNegative;

/** The figure without its sign. */
export const size = (amount: Amount): string =>
  typeof amount === 'number' ? `${Math.abs(amount)}` : amount.letter();

export const signedFigure = (amount: Amount): string =>
  typeof amount === 'number' ? signed(amount) : `${amount.isNegative ? '-' : '+'}${amount.letter()}`;

/** The amount in words, if "equal to" can be followed by them. */
export const inWords = (amount: Amount): string | undefined =>
  typeof amount !== 'number' && amount.isNoun ? amount.text : undefined;

export const CHANGEABLE_STATS = ['attack', 'defense', 'activationCost', 'cost'] as const;
export type ChangeableStat = (typeof CHANGEABLE_STATS)[number];

/** "+1/+2" for attack and defense together, and `single` for each other change but the cost's. */
export function statChanges(
  { attack = 0, defense = 0, activationCost = 0 }: EffectArguments,
  single: (change: string, stat: ChangeableStat) => string,
): string[] {
  const alone = (amount: Amount, stat: ChangeableStat): string[] =>
    amount === 0 ? [] : [single(signedFigure(amount), stat)];
  return [
    ...(attack !== 0 && defense !== 0
      ? [`${signedFigure(attack)}/${signedFigure(defense)}`]
      : [...alone(attack, 'attack'), ...alone(defense, 'defense')]),
    ...alone(activationCost, 'activationCost'),
  ];
}

/** The stats that `set` sets, and their values: just one if they are all the same. */
export function statValues(args: EffectArguments): { stats: ChangeableStat[]; values: string[] } {
  const stats = CHANGEABLE_STATS.filter((stat) => args[stat] !== undefined);
  const amounts = stats.map((stat) => args[stat]!);
  const isShared =
    new Set(amounts.map((amount) => (typeof amount === 'number' ? amount : amount.text))).size === 1;
  return { stats, values: isShared ? [inWords(amounts[0]) ?? figure(amounts[0])] : amounts.map(figure) };
}

/** Whether the words for their place already say whose the things are. */
export const isInOwnZone = ({ zones }: Things): boolean => zones.length > 0 && !zones.includes('battlefield');

/** What is said of each subject. The gifts come first, as the one predicate that `has` makes of them. */
export function bySubject(
  predicates: readonly Predicate[],
  has: (gifts: readonly string[]) => string,
): [subject: string | undefined, said: string[]][] {
  const gifts = predicates.flatMap(({ text, isGift }) => (isGift ? text : []));
  const said = new Map<string | undefined, string[]>(gifts.length === 0 ? [] : [[undefined, [has(gifts)]]]);
  for (const { text, subject, isGift } of predicates) {
    if (!isGift) said.set(subject, [...(said.get(subject) ?? []), text]);
  }
  return [...said];
}
