import { Header, type Player } from '../../core/header.js';
import { DISCARDS_LISTED, HAND_SIZE, MOST_DECK_CARDS, MOST_TRIGGERS_IN_ACTION } from './limits.js';

/** The names of the state's cells, and where each block of them starts. */

/** A unit or HQ, by the number of its record. Records are reused, so only `Stat.Id` outlives a unit. */
export type UnitRef = number;

/** Units and HQs, one bit for each record. */
export type UnitSet = number;

export const NO_UNIT: UnitRef = 0;
export const hqOf = (player: Player): UnitRef => 1 + player;

/** Three full lines hold two HQs and thirteen units. */
export const BOTH_HQS: UnitSet = 0b110;
export const ALL_UNITS: UnitSet = 0xfff8;
export const RECORDS = 16;

/** A player's support line has that player's number. */
export type LineId = Player | typeof FRONT;
export const FRONT = 2;

export const enum Stage {
  Mulligan,
  Battle,
}

export const enum Global {
  Stage,
  Turn,
  ActionsTaken,
  LastUnitId,
  /** 1 in a sandbox, where nobody draws. */
  Drawless,
  /** The moments that some unit on the battlefield waits for. */
  Awaited,
  /** 1 once a unit has come, gone or moved since auras were last worked out. */
  BoardChanged,
  QueueHead,
  QueueTail,
  /** 1 once the order or attack being answered is cancelled. */
  Cancelled,
}

/** Sets of units. A unit that leaves the battlefield leaves every one of them. */
export const enum Group {
  OfPlayer = 0,
  AtFront = 2,
  /** One for each unit type. */
  OfType = 3,
  /** One for each plain keyword. */
  WithKeyword = 8,

  Arrived = 16,
  Moved,
  Attacked,
  AttackedTwice,
  WasAttacked,
  Pinned,
  PinnedInOwnPhase,
  Suppressed,
  ChangedThisTurn,
  UnderAura,
  WithAbilities,

  /** Those that the current combat or effect has damaged, and those that it has destroyed. */
  Hurt,
  Fallen,
  /** The units that the current action needs in order to go on. */
  Involved,
  /** The resolving ability's unit, subject and targets. */
  Source,
  Subject,
  Targets,
  /** What the mover may choose from. Empty unless a choice is pending. */
  Choices,
  Count,
}

export const enum Side {
  Kredits,
  /** Kredits as the enemy sees them: as if nothing were armed. */
  ShownKredits,
  Slots,
  Fatigue,
  HandSize,
  DeckSize,
  /** Cards in hand that are armed, and that the enemy saw go in. */
  Armed,
  Known,
  /** Orders and countermeasures in hand and deck together, which both players can count. */
  OrdersLeft,
  CountermeasuresLeft,
  Discards,
  /** Cards that effects have added. */
  Created,
  /** What was paid for the countermeasures that have fired since this player's phase. */
  FiredCost,
  ListSize,
  /** The main nation of the deck, and which of the options' decks it is. */
  Nation,
  DeckIndex,
  DrawStream = 16,
}

/** What rules read, with every change included. Attack and activation cost may be negative here. */
export const enum Stat {
  Card,
  Attack,
  Defense,
  MaxDefense,
  ActivationCost,
  Keywords,
  /** Keywords that do not come from an aura. */
  OwnKeywords,
  Id,
}

/** The parts of a unit's stats that will be taken back. Kept apart, since most units have none. */
export const enum Change {
  TurnAttack,
  TurnDefenseBonus,
  TurnDefensePenalty,
  TurnActivationCost,
  AuraAttack,
  AuraDefenseBonus,
  AuraDefensePenalty,
  AuraActivationCost,
  AuraKeywords,
  /** Keywords used up or removed, which an aura does not give back. */
  LostKeywords,
}

/** Rows of cards. A deck has no order: each draw takes a card at random. */
export const enum Pile {
  Hand = 0,
  Deck = 9,
  /** The deck as it was brought to the game. */
  List = 69,
  Discards = 129,
}

export const SIDE_CELLS = 18;
export const STAT_CELLS = 8;
export const CHANGE_CELLS = 10;
export const PILE_CELLS = HAND_SIZE + 2 * MOST_DECK_CARDS + DISCARDS_LISTED;

export const GLOBALS = Header.Size;
export const LINES = GLOBALS + 10;
export const GROUPS = LINES + 3;
export const SIDES = GROUPS + Group.Count;
export const STATS = SIDES + 2 * SIDE_CELLS;
export const PILES = STATS + RECORDS * STAT_CELLS;
export const CHANGES = PILES + 2 * PILE_CELLS;
export const QUEUE = CHANGES + RECORDS * CHANGE_CELLS;
export const STATE_SIZE = QUEUE + MOST_TRIGGERS_IN_ACTION;
