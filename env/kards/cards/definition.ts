/** Cards as their designers write them. */

export const NATIONS = ['germany', 'usa', 'britain', 'japan', 'soviet'] as const;
export const UNIT_TYPES = ['infantry', 'tank', 'artillery', 'fighter', 'bomber'] as const;
export const RARITIES = ['standard', 'limited', 'special', 'elite'] as const;

export type Nation = (typeof NATIONS)[number];
export type UnitType = (typeof UNIT_TYPES)[number];
export type Rarity = (typeof RARITIES)[number];

/** Whose, as seen by the owner of the card. */
export type Allegiance = 'friendly' | 'enemy' | 'any';

/** Both ends count. */
export interface Range {
  min?: number;
  max?: number;
}

/** Things on the battlefield that meet every field given. */
export interface FilterDefinition {
  side?: Allegiance;
  /** `unit` unless given. */
  kind?: 'unit' | 'hq' | 'any';
  types?: readonly UnitType[];
  line?: 'support' | 'front';
  /** True for the card itself, false for all but it. */
  self?: boolean;
  /** The other party to the trigger, such as the attacker of a unit that is attacked. */
  subject?: boolean;
  /** Next to the card itself. */
  adjacent?: boolean;
  keyword?: string;
  cost?: Range;
  attack?: Range;
  defense?: Range;
  damaged?: boolean;
  /** A plug-in's selector, with its parameter. */
  [selector: string]: unknown;
}

export interface TargetDefinition extends FilterDefinition {
  /** `all` unless given. */
  pick?: 'all' | 'choice' | 'random';
  /** How many are picked at random: 1 unless given. */
  count?: number;
}

/** Holds while enough things, and not too many, match. With neither bound, one is enough. */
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

export interface AbilityDefinition {
  /** An order's abilities need none. */
  trigger?: string;
  /** For a trigger that watches other cards: whose. */
  by?: Allegiance;
  condition?: ConditionDefinition;
  target?: TargetDefinition;
  effects: readonly EffectDefinition[];
}

interface CommonDefinition {
  id: string;
  name: string;
  chineseName?: string;
  nation: Nation;
  cost: number;
  /** `standard` unless given. */
  rarity?: Rarity;
  abilities?: readonly AbilityDefinition[];
}

export interface UnitDefinition extends CommonDefinition {
  type: UnitType;
  activationCost: number;
  attack: number;
  defense: number;
  keywords?: readonly string[];
}

interface TacticDefinition extends CommonDefinition {
  type: 'order' | 'countermeasure';
}

export type CardDefinition = UnitDefinition | TacticDefinition;

export function isUnitDefinition(card: CardDefinition): card is UnitDefinition {
  return card.type !== 'order' && card.type !== 'countermeasure';
}
