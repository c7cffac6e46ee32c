import type { Player } from '../../core/header.js';
import type { UnitRef, UnitSet } from './cells.js';
import type { KardsState } from './state.js';
import type { AbilityDefinition, CardDefinition } from '../cards/definition.js';
import type { KeywordSet } from './keywords.js';

/** Cards as the rules read them: numbers and ready functions, with nothing left to look up by name. */

/** The unit types come first, in the order of `UNIT_TYPES`. */
export const enum CardType {
  Infantry,
  Tank,
  Artillery,
  Fighter,
  Bomber,
  Hq,
  Order,
  Countermeasure,
}

/** What an ability waits for, in the order of `MOMENTS`. */
export const enum Moment {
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
  /** An aura hears a unit come, go or move, since that may change whom it reaches. */
  Always,
}

export const enum Pick {
  All,
  Choice,
  Random,
}

/** The place of an ability: whose it is, the unit that has it, and the other party to its trigger. */
export type Selection = (state: KardsState, owner: Player, source: UnitRef, subject: UnitRef) => UnitSet;
export type Test = (state: KardsState, owner: Player, source: UnitRef, subject: UnitRef) => boolean;

export interface Effect {
  /** The things that it can act on, or 0 for an effect that acts once and has no target. */
  readonly reach: UnitSet;
  readonly apply: (
    state: KardsState,
    owner: Player,
    source: UnitRef,
    subject: UnitRef,
    target: UnitRef,
  ) => void;
}

/** What an aura gives each unit that it reaches. */
export interface Aura {
  attack: number;
  defenseBonus: number;
  defensePenalty: number;
  activationCost: number;
  keywords: KeywordSet;
}

export interface Ability {
  readonly index: number;
  /** The id of the card, or the name of the keyword, that gives it. */
  readonly origin: string;
  readonly definition: AbilityDefinition;
  readonly moment: Moment;
  /** Whose moments set it off. */
  readonly hearsSelf: boolean;
  readonly hearsFriends: boolean;
  readonly hearsEnemies: boolean;
  /** Checked as it is set off. */
  readonly gate: Test | null;
  /** Checked as it resolves. */
  readonly condition: Test | null;
  /** Whether it lapses if its unit leaves first. */
  readonly needsSource: boolean;
  readonly select: Selection | null;
  readonly pick: Pick;
  readonly count: number;
  readonly effects: readonly Effect[];
  readonly aura: Aura | null;
  /** An aura that looks at stats or keywords, so that any change at all may alter whom it reaches. */
  readonly isWatchful: boolean;
  /** How the observation shows it while it waits for a choice. */
  readonly features: Float64Array;
}

export interface Card {
  readonly index: number;
  readonly definition: CardDefinition;
  readonly type: CardType;
  readonly cost: number;
  readonly activationCost: number;
  readonly attack: number;
  readonly defense: number;
  readonly keywords: KeywordSet;
  readonly abilities: readonly Ability[];
  /** Its own moments that set its abilities off, and whether any of them looks at other cards. */
  readonly ownMoments: number;
  readonly isOnlooker: boolean;
  /** The cell that stands for it in a hand. */
  readonly held: number;
  /** Its row of the table's features. */
  readonly features: Float64Array;
}

export const isUnit = (card: Card): boolean => card.type < CardType.Hq;
