import { firstFew, includes, only, sizeOf } from '../../core/bits.js';

export const PLAIN_KEYWORDS = [
  'blitz',
  'guard',
  'smokescreen',
  'ambush',
  'fury',
  'shock',
  'mobilize',
  'alpine',
] as const;

const ARMOR_KEYWORDS = ['heavyArmor1', 'heavyArmor2', 'heavyArmor3'] as const;

export const KEYWORDS = [...PLAIN_KEYWORDS, ...ARMOR_KEYWORDS] as const;

export const enum Keyword {
  Blitz,
  Guard,
  Smokescreen,
  Ambush,
  Fury,
  Shock,
  Mobilize,
  Alpine,
}

/** One bit for each plain keyword, then one for each level of Heavy Armor, then the plug-ins'. */
export type KeywordSet = number;

export const MAX_PLUGIN_KEYWORDS = 16;

const FIRST_ARMOR_BIT = 8;
const MAX_ARMOR = 3;
const FIRST_PLUGIN_BIT = FIRST_ARMOR_BIT + MAX_ARMOR;

const armor = (level: number): KeywordSet => firstFew(level) << FIRST_ARMOR_BIT;

export const plainKeywordsIn = (keywords: KeywordSet): KeywordSet => keywords & firstFew(FIRST_ARMOR_BIT);

/** The plug-ins' keywords, numbered from 0 in the order they were loaded. */
export const pluginKeywordsIn = (keywords: KeywordSet): number => keywords >> FIRST_PLUGIN_BIT;

export const armorIn = (keywords: KeywordSet): number =>
  32 - Math.clz32((keywords >> FIRST_ARMOR_BIT) & firstFew(MAX_ARMOR));

export const countPluginKeywords = (keywords: KeywordSet): number => sizeOf(pluginKeywordsIn(keywords));

/** Both sets together. Heavy Armor stacks. */
export function combineKeywords(some: KeywordSet, more: KeywordSet): KeywordSet {
  return some | more | armor(Math.min(MAX_ARMOR, armorIn(some) + armorIn(more)));
}

/** What goes when these are removed: naming any level of Heavy Armor takes all of it. */
export function widenForRemoval(keywords: KeywordSet): KeywordSet {
  return armorIn(keywords) > 0 ? keywords | armor(MAX_ARMOR) : keywords;
}

/** The set for each keyword's name. */
export function tabulateKeywords(pluginNames: readonly string[]): Map<string, KeywordSet> {
  return new Map<string, KeywordSet>([
    ...PLAIN_KEYWORDS.map((name, bit) => [name, only(bit)] as const),
    ...ARMOR_KEYWORDS.map((name, index) => [name, armor(index + 1)] as const),
    ...pluginNames.map((name, index) => [name, only(FIRST_PLUGIN_BIT + index)] as const),
  ]);
}

export function nameKeywords(keywords: KeywordSet, pluginNames: readonly string[]): string[] {
  if (keywords === 0) return [];
  return [
    ...PLAIN_KEYWORDS.filter((_, bit) => includes(keywords, bit)),
    ...ARMOR_KEYWORDS.filter((_, index) => armorIn(keywords) === index + 1),
    ...pluginNames.filter((_, index) => includes(pluginKeywordsIn(keywords), index)),
  ];
}
