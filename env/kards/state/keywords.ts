import { firstFew, includes, only } from '../../core/bits.js';
import { namesOf, requireFit } from './enums.js';

/**
 * The built-in keywords, apart from Heavy Armor. A new one goes last, since stored states hold these numbers.
 * It then needs its words in `language/text/terms.ts`, and its rule.
 */
export enum Keyword {
  Blitz,
  Guard,
  Smokescreen,
  Ambush,
  Fury,
  Shock,
  Mobilize,
  Alpine,
  Covert,
  Salvage,
  Bond,
  Veteran,
  Count,
}

export const PLAIN_KEYWORDS = namesOf(Keyword);

const ARMOR_KEYWORDS = ['heavyArmor1', 'heavyArmor2', 'heavyArmor3'] as const;

export const KEYWORDS = [...PLAIN_KEYWORDS, ...ARMOR_KEYWORDS] as const;

/** One bit for each `Keyword`, then one for each level of Heavy Armor. */
export type KeywordSet = number;

export interface Keywords {
  readonly keywords: KeywordSet;
  /** One bit for each plug-in keyword, in the order they were loaded. */
  readonly pluginKeywords: number;
}

export const MAX_PLUGIN_KEYWORDS = 16;

const FIRST_ARMOR_BIT: number = Keyword.Count;
const MAX_ARMOR = 3;

requireFit('the built-in keywords', FIRST_ARMOR_BIT + MAX_ARMOR);
requireFit("the plug-ins' keywords", MAX_PLUGIN_KEYWORDS);

export const armor = (level: number): KeywordSet => firstFew(level) << FIRST_ARMOR_BIT;

export const armorIn = (keywords: KeywordSet): number => 32 - Math.clz32(keywords >> FIRST_ARMOR_BIT);

export const plainKeywordsIn = (keywords: KeywordSet): KeywordSet => keywords & firstFew(FIRST_ARMOR_BIT);

/** Both sets together. Heavy Armor stacks. */
export function combineKeywords(some: KeywordSet, more: KeywordSet): KeywordSet {
  return some | more | armor(Math.min(MAX_ARMOR, armorIn(some) + armorIn(more)));
}

/** Removing any level of Heavy Armor removes all of it. */
export function widenForRemoval(keywords: KeywordSet): KeywordSet {
  return armorIn(keywords) > 0 ? keywords | armor(MAX_ARMOR) : keywords;
}

export function keywordsByName(pluginNames: readonly string[]): Map<string, Keywords> {
  return new Map<string, Keywords>([
    ...PLAIN_KEYWORDS.map((name, bit) => [name, { keywords: only(bit), pluginKeywords: 0 }] as const),
    ...ARMOR_KEYWORDS.map((name, at) => [name, { keywords: armor(at + 1), pluginKeywords: 0 }] as const),
    ...pluginNames.map((name, bit) => [name, { keywords: 0, pluginKeywords: only(bit) }] as const),
  ]);
}

export function nameKeywords(
  keywords: KeywordSet,
  pluginKeywords: number,
  pluginNames: readonly string[],
): string[] {
  if ((keywords | pluginKeywords) === 0) return [];
  return [
    ...PLAIN_KEYWORDS.filter((_, bit) => includes(keywords, bit)),
    ...ARMOR_KEYWORDS.filter((_, index) => armorIn(keywords) === index + 1),
    ...pluginNames.filter((_, bit) => includes(pluginKeywords, bit)),
  ];
}
