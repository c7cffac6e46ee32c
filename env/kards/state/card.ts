import type { AbilityDefinition, BlockDefinition, CardDefinition } from '../cards/definition.js';
import type { UnitRef, UnitSet } from './cells.js';
import type { Amount, Context, Predicate, Selection } from './context.js';
import { namesOf, requireFit } from './enums.js';
import { type Keywords, type KeywordSet } from './keywords.js';
import type { Register } from './registers.js';
import type { KardsState } from './state.js';

/** Cards as the rules read them: numbers and ready functions, with nothing left to look up by name. */

/** The unit types come first, in the order of `UNIT_TYPES`. */
export enum CardType {
  Infantry,
  Tank,
  Artillery,
  Fighter,
  Bomber,
  Hq,
  Order,
  Countermeasure,
}

export const CARD_TYPES = namesOf(CardType);

/**
 * What triggers an ability. Each moment belongs to one unit: the one that is deployed, attacks, and so on.
 * Playing an order, and a turn's start and end, belong to the player's HQ.
 * A new moment goes last, since stored states hold these numbers.
 */
export enum Moment {
  Deploy,
  Order,
  Attack,
  Attacked,
  Move,
  Damage,
  Kill,
  Destroy,
  TurnStart,
  TurnEnd,
  /** The moment of an aura: a unit enters, leaves or moves, which may change the units that it affects. */
  Always,

  // The rest are raised only in an extended state.
  Enter,
  Leave,
  Return,
  Retreat,
  /** It deals damage, or combat damage. */
  Hit,
  CombatHit,
  /** It is dealt damage, which may destroy it. */
  Hurt,
  AfterAttack,
  AfterCombat,
  Repair,
  Pin,
  Suppress,
  Boost,
  Promote,
  Reveal,
  Pincer,
  KeywordLoss,
  /** It is chosen by an order, or by a deployment ability. */
  Targeted,
  DeploymentTargeted,
  // A card's moments.
  Play,
  Draw,
  Discard,
  Fire,
  // A player's moments.
  Convert,
  Shuffle,
  Fortify,
  SlotGain,
  SlotLoss,
  Count,
}

export const MOMENTS = namesOf(Moment);

// In a set of moments, those past 31 share the bits of the first few. That costs only a needless search.
requireFit('the moments', Moment.Count, 32 + Moment.Always);

/** What a card may have, for the selector `has`. */
export enum Feature {
  Deployment,
  Destruction,
  Intel,
  Pincer,
  Exile,
  Promotion,
}

export const FEATURES = namesOf(Feature);

export const enum DamageKind {
  /** Dealt by the attacker. */
  Attack,
  /** Dealt back by the defender. */
  Return,
  Effect,
}

/** When a lasting effect changes damage. */
export const enum DamageStage {
  Dealt,
  Taken,
  Redirected,
}

/** What the auras give one unit, HQ or card in hand, in total. */
export interface Aura {
  attack: number;
  defenseBonus: number;
  defensePenalty: number;
  activationCost: number;
  keywords: KeywordSet;
  pluginKeywords: number;
  cost: number;
  minCost: number;
  /** One bit for each `Ban` and each `Permit`. */
  bans: number;
  permits: number;
  cannotAttack: UnitSet;
  cannotBeAttackedBy: UnitSet;
}

/** Adds one effect of an aura to the total of `context.each`. */
export type AuraEffect = (context: Context, total: Aura) => void;

export interface DamageEffect {
  readonly stage: DamageStage;
  /** The new amount for `context.amount`, or for a redirection the new receiver. */
  readonly change: (context: Context, kind: DamageKind) => number;
}

/** What a step returns, if not the index of the step to jump to. */
export const enum Flow {
  Next = -1,
  /** It waits for a choice. */
  Pause = -2,
  Stop = -3,
}

export type Step = (context: Context) => number;

/** A `repeat`. */
export interface Loop {
  readonly times: Amount;
  /** Whether its number of passes may depend on what its player, or the other, does not know. */
  readonly isHiddenFromOwner: boolean;
  readonly isHiddenFromEnemy: boolean;
}

/** A step that may ask the player. */
export interface Choice {
  /** Where the chosen thing goes. */
  readonly register: Register;
  /** For a choice of options, each one and its first step. */
  readonly options: readonly { readonly definition: BlockDefinition; readonly start: number }[];
  /** The loops that it is in, from the outermost. */
  readonly loops: readonly Loop[];
}

/** An ability's timing, reach and traits, by the names of the observation's fields. Bots read it too. */
export type AbilitySummary = Readonly<Record<string, number | undefined>>;

export interface Ability {
  readonly index: number;
  /** The id of the card, or the name of the keyword, that gives it. */
  readonly origin: string;
  readonly definition: AbilityDefinition;
  readonly moment: Moment;
  /** Whose moments trigger it. */
  readonly watchesSelf: boolean;
  readonly watchesFriends: boolean;
  readonly watchesEnemies: boolean;
  /** Checked as it is triggered. */
  readonly gate: Predicate | null;
  /** Checked as it resolves. */
  readonly condition: Predicate | null;
  /** Whether it is dropped if its unit leaves first. */
  readonly needsSource: boolean;
  /** For one that works once in a turn or a game, its bit among its card's abilities. Otherwise 0. */
  readonly onceBit: number;
  readonly isOrder: boolean;
  /** It was given by `later`, and happens only in the phase with which its grant ends. */
  readonly isDelayed: boolean;
  readonly steps: readonly Step[];
  /** The step after its target is picked. */
  readonly firstEffect: number;
  /** By step. */
  readonly choices: readonly (Choice | undefined)[];
  readonly asksChoice: boolean;
  /** For an order, whether its first choice has an answer. Null if it can always be played. */
  readonly isPlayable: Predicate | null;
  /** For one that changes only its own card in hand: its effects, which need no queue. */
  readonly secretEffects: readonly ((context: Context) => void)[] | null;
  /** For an aura: what it affects, and how. */
  readonly select: Selection | null;
  readonly auraEffects: readonly AuraEffect[];
  readonly damageEffects: readonly DamageEffect[];
  readonly reachesHand: boolean;
  /** An aura that depends on more than where units stand, so that any change may alter what it does. */
  readonly readsStats: boolean;
  /** Whether it mentions the references `previous` and `linked`. */
  readonly readsPrevious: boolean;
  readonly readsLinks: boolean;
  /** The cards of the library that it may pick in secret, for an enemy to guess from. */
  readonly pool: Selection | null;
  readonly summary: AbilitySummary;
}

export interface Card extends Keywords {
  readonly index: number;
  readonly definition: CardDefinition;
  readonly type: CardType;
  /** One bit for its type, and one for any second type. */
  readonly types: number;
  /** Its index in `ALL_NATIONS`, or -1. */
  readonly nation: number;
  /** One bit for each `Feature`. */
  readonly features: number;
  readonly cost: number;
  readonly activationCost: number;
  readonly attack: number;
  readonly defense: number;
  /** Those that work on the battlefield or as it is played, and those that work in hand. */
  readonly abilities: readonly Ability[];
  readonly handAbilities: readonly Ability[];
  /** Its own moments that trigger its abilities, and whether any ability watches other cards. */
  readonly ownMoments: number;
  readonly isWatcher: boolean;
  /** The moments of its `handAbilities`. */
  readonly handMoments: number;
  /** The cell that stands for it in a hand. */
  readonly handCell: number;
}

export const isUnit = (card: Card): boolean => card.type < CardType.Hq;

/** What the rules need from the card language. `CardTable` supplies it. */
export interface CompiledCards {
  readonly cards: readonly Card[];
  readonly abilities: readonly Ability[];
  readonly hasPlugins: boolean;
  /** Whether its games have the cells of `extension.ts`. */
  readonly isExtended: boolean;
  /** Whether any card needs those cells. */
  readonly needsExtension: boolean;
  /** The indexes of the cards that are no tokens. */
  readonly library: readonly number[];
  /** The moments that some card in hand might wait for, and those whose history some card reads to its start. */
  readonly handMoments: number;
  readonly keptMoments: number;
  card(id: string): Card;
  keyword(name: string): Keywords;
  nameKeywords(keywords: KeywordSet, pluginKeywords: number): string[];
  /** A unit's own abilities, then those of its plug-in keywords. */
  withKeywordAbilities(own: readonly Ability[], pluginKeywords: number): readonly Ability[];
  /** Combat damage as plug-in keywords change it: first the dealer's, then the receiver's. */
  adjustCombatDamage(state: KardsState, dealer: UnitRef, receiver: UnitRef, damage: number): number;
}
