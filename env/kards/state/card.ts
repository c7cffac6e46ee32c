import type { Player } from '../../core/header.js';
import type { UnitRef, UnitSet } from './cells.js';
import type { KardsState } from './state.js';
import type { AbilityDefinition, CardDefinition } from '../cards/definition.js';
import type { Keywords, KeywordSet } from './keywords.js';
import { namesOf, requireFit } from './enums.js';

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
  Count,
}

export const MOMENTS = namesOf(Moment);

requireFit('the moments', Moment.Count);

export const enum PickMode {
  All,
  Choice,
  Random,
}

/** `owner` owns the ability, `source` is the unit that has it, and `subject` is the other party to its trigger. */
export type Selection = (state: KardsState, owner: Player, source: UnitRef, subject: UnitRef) => UnitSet;
export type Predicate = (state: KardsState, owner: Player, source: UnitRef, subject: UnitRef) => boolean;

export interface Effect {
  /** The units and HQs that it can act on, or 0 for an effect that acts once and has no target. */
  readonly reach: UnitSet;
  readonly apply: (
    state: KardsState,
    owner: Player,
    source: UnitRef,
    subject: UnitRef,
    target: UnitRef,
  ) => void;
}

/** What an aura gives each unit that it affects. */
export interface Aura {
  attack: number;
  defenseBonus: number;
  defensePenalty: number;
  activationCost: number;
  keywords: KeywordSet;
  pluginKeywords: number;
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
  readonly select: Selection | null;
  readonly pick: PickMode;
  readonly count: number;
  readonly effects: readonly Effect[];
  readonly aura: Aura | null;
  /** An aura that depends on stats or keywords, so that any change may alter which units it affects. */
  readonly readsStats: boolean;
  readonly summary: AbilitySummary;
}

export interface Card extends Keywords {
  readonly index: number;
  readonly definition: CardDefinition;
  readonly type: CardType;
  readonly cost: number;
  readonly activationCost: number;
  readonly attack: number;
  readonly defense: number;
  readonly abilities: readonly Ability[];
  /** Its own moments that trigger its abilities, and whether any ability watches other cards. */
  readonly ownMoments: number;
  readonly isWatcher: boolean;
  /** The cell that stands for it in a hand. */
  readonly handCell: number;
}

export const isUnit = (card: Card): boolean => card.type < CardType.Hq;

/** What the rules need from the card language. `CardTable` supplies it. */
export interface CompiledCards {
  readonly cards: readonly Card[];
  readonly abilities: readonly Ability[];
  readonly hasPlugins: boolean;
  card(id: string): Card;
  keyword(name: string): Keywords;
  nameKeywords(keywords: KeywordSet, pluginKeywords: number): string[];
  /** A unit's own abilities, then those of its plug-in keywords. */
  withKeywordAbilities(own: readonly Ability[], pluginKeywords: number): readonly Ability[];
  /** Combat damage as plug-in keywords change it: first the dealer's, then the receiver's. */
  adjustCombatDamage(state: KardsState, dealer: UnitRef, receiver: UnitRef, damage: number): number;
}
