/** Cards as their designers write them. */

/** The nations that can lead a deck. */
export const NATIONS = ['germany', 'usa', 'britain', 'japan', 'soviet'] as const;
export const ALLIES = ['france', 'italy', 'poland', 'finland', 'anzac'] as const;
export const ALL_NATIONS = [...NATIONS, ...ALLIES] as const;
export const UNIT_TYPES = ['infantry', 'tank', 'artillery', 'fighter', 'bomber'] as const;
export const RARITIES = ['standard', 'limited', 'special', 'elite'] as const;

export type MainNation = (typeof NATIONS)[number];
export type Nation = (typeof ALL_NATIONS)[number];
export type UnitType = (typeof UNIT_TYPES)[number];
export type Rarity = (typeof RARITIES)[number];

/** Whose, as seen by the owner of the card. */
export type Allegiance = 'friendly' | 'enemy' | 'any';

export const REFERENCES = [
  'self',
  'subject',
  'other',
  'target',
  'previous',
  'each',
  'linked',
  'friendlyHq',
  'enemyHq',
] as const;
export const ZONES = ['battlefield', 'hand', 'deck', 'discards', 'library'] as const;
export const PICKS = ['all', 'choice', 'random', 'top', 'latest'] as const;

export type Reference = (typeof REFERENCES)[number];
export type Zone = (typeof ZONES)[number];
export type PickName = (typeof PICKS)[number];

/** Both ends count. */
export interface Range {
  min?: number;
  max?: number;
}

/** A number, or an expression such as `{ count: { side: 'enemy' } }`. */
export type AmountDefinition = number | { readonly [field: string]: unknown };

export interface AmountRange {
  min?: AmountDefinition;
  max?: AmountDefinition;
  above?: AmountDefinition;
  below?: AmountDefinition;
}

/** Whatever meets every field given. docs/card-language.md lists the other fields. */
export interface FilterDefinition {
  /** `battlefield` unless given. */
  zone?: Zone | readonly Zone[];
  is?: Reference;
  side?: Allegiance;
  /** On the battlefield, `unit` unless given. */
  kind?: 'unit' | 'hq' | 'any';
  types?: readonly (UnitType | 'order' | 'countermeasure')[];
  line?: 'support' | 'front';
  /** True for the card itself, false for all but it. */
  self?: boolean;
  /** The other party to the trigger, such as the attacker of a unit that is attacked. */
  subject?: boolean;
  /** Next to the card itself. */
  adjacent?: boolean;
  keyword?: string;
  cost?: AmountRange;
  attack?: AmountRange;
  defense?: AmountRange;
  damaged?: boolean;
  [field: string]: unknown;
}

export interface TargetDefinition extends FilterDefinition {
  /** `all` unless given. */
  pick?: PickName;
  /** How many are picked: 1 unless given. */
  count?: AmountDefinition;
  /** How many of those that match are offered as a choice. */
  among?: number;
}

export type SelectorDefinition = Reference | TargetDefinition;

/**
 * Holds while enough things, and not too many, match. With neither bound, one is enough.
 * It may instead have one of the fields `amount`, `turn`, `and`, `or` and `not`.
 */
export interface ConditionDefinition extends FilterDefinition {
  atLeast?: number;
  atMost?: number;
}

/** How many must match, with no `atMost` where there is no upper bound. */
export interface Bounds {
  readonly atLeast: number;
  readonly atMost?: number;
}

export const boundsOf = ({ atLeast, atMost }: ConditionDefinition): Bounds => ({
  atLeast: atLeast ?? (atMost === undefined ? 1 : 0),
  atMost,
});

export interface EffectDefinition {
  effect: string;
  [parameter: string]: unknown;
}

/** Effects with the target that they share: an ability, or one option of `chooseOne`. */
export interface BlockDefinition {
  target?: SelectorDefinition;
  effects: readonly EffectDefinition[];
}

export interface AbilityDefinition extends BlockDefinition {
  /** An order's abilities need none. */
  trigger?: string;
  /** Whose cards set off a trigger that watches other cards. */
  by?: Allegiance;
  /** Whose moment triggers it: the card's own unless given. */
  of?: Reference | FilterDefinition;
  /** For the trigger `losesKeyword`. */
  keyword?: string;
  /** Tested as it is triggered. */
  when?: ConditionDefinition;
  once?: 'turn' | 'game';
  /** It works while its card is in hand. */
  zone?: 'hand';
  /** Tested as it resolves. */
  condition?: ConditionDefinition;
}

interface CommonDefinition {
  id: string;
  name: string;
  chineseName?: string;
  nation: Nation;
  cost: number;
  /** `standard` unless given. */
  rarity?: Rarity;
  tags?: readonly string[];
  /** Only effects make it, so it is in no deck. */
  token?: boolean;
  /** Its two characters in a deck code. */
  importId?: string;
  /** A deck may count it as a card of this nation. */
  exile?: Nation;
  /** How many cards of the enemy's hand become known as it is played. */
  intel?: number;
  keywords?: readonly string[];
  abilities?: readonly AbilityDefinition[];
}

export interface UnitDefinition extends CommonDefinition {
  type: UnitType;
  /** A second type, which selectors see. */
  alsoType?: UnitType;
  activationCost: number;
  attack: number;
  defense: number;
  /** What it and a partner both have, while both are on the battlefield. */
  pincer?: readonly AbilityDefinition[];
  /** The id of the card that `promote` turns it into. */
  promotesTo?: string;
}

interface TacticDefinition extends CommonDefinition {
  type: 'order' | 'countermeasure';
}

export type CardDefinition = UnitDefinition | TacticDefinition;

export function isUnitDefinition(card: CardDefinition): card is UnitDefinition {
  return card.type !== 'order' && card.type !== 'countermeasure';
}

/** The deployment ability that the field `pincer` stands for. */
export const pincerAbility = (abilities: readonly AbilityDefinition[]): AbilityDefinition => ({
  trigger: 'deployed',
  target: { side: 'friendly', self: false, pick: 'choice' },
  effects: [{ effect: 'formPincer', abilities }],
});
