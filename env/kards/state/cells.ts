import { includes } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { MAX_TRIGGERS_IN_ACTION } from './limits.js';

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

export const isHq = (target: UnitRef): boolean => includes(BOTH_HQS, target);

/** The part of a cell in a pile that says which card it is. */
export const CARD_INDEX_BITS = 0xffff;

/** A player's support line has that player's number. */
export type LineId = Player | typeof FRONT;
export const FRONT = 2;

export const enum Stage {
  Mulligan,
  Battle,
}

/*
 * Each name below is the index of its cell, or of the first cell of its row, so that an accessor
 * is one addition and one load.
 */

export const enum Global {
  /** After the header that all games share. */
  Stage = 8,
  Turn,
  ActionsTaken,
  LastUnitId,
  /** 1 in a sandbox, where nobody draws. */
  Drawless,
  /** Not 0 once something has happened that may change whom the auras reach. */
  AurasStale,
  /** Not 0 while an aura is in play that looks at stats, so that anything may. */
  AurasWatchful,
  QueueHead,
  QueueTail,
  /** 1 once the order or attack being answered is cancelled. */
  Cancelled,
  /** One for each line. */
  Lines,
  End = Lines + 3,
}

/** Sets of units. A unit that leaves the battlefield leaves every one of them. */
export const enum Group {
  /** One for each player. */
  OfPlayer = Global.End,
  AtFront = OfPlayer + 2,
  /** One for each unit type. */
  OfType,
  /** One for each plain keyword. */
  WithKeyword = OfType + 5,

  Arrived = WithKeyword + 8,
  Moved,
  Attacked,
  AttackedTwice,
  WasAttacked,
  Pinned,
  PinnedInOwnPhase,
  Suppressed,
  ChangedThisTurn,
  UnderAura,
  /** Those with an aura, or an ability that other cards set off. */
  Onlookers,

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
  End,
}

/** Rows with a cell for each player. */
export const enum Side {
  Kredits = Group.End,
  /** Kredits as the enemy sees them: as if nothing were armed. */
  ShownKredits = Kredits + 2,
  Slots = ShownKredits + 2,
  Fatigue = Slots + 2,
  HandSize = Fatigue + 2,
  /** The hand turned sideways, as `hand.ts` explains. */
  HandMarks = HandSize + 2,
  HandLowCosts = HandMarks + 2,
  HandHighCosts = HandLowCosts + 2,
  DeckSize = HandHighCosts + 2,
  /** How many cards in hand the enemy saw go in. */
  Known = DeckSize + 2,
  /** Orders and countermeasures in hand and deck together, which both players can count. */
  OrdersLeft = Known + 2,
  CountermeasuresLeft = OrdersLeft + 2,
  /** The moments of this player's cards that some onlooker waits for. */
  Watched = CountermeasuresLeft + 2,
  Discards = Watched + 2,
  /** What was paid for the countermeasures that have fired since this player's phase. */
  FiredCost = Discards + 2,
  /** Two cells for each player. */
  DrawStreams = FiredCost + 2,
  /** Cards that effects have added. */
  Created = DrawStreams + 4,
  ListSize = Created + 2,
  /** The main nation of the deck, and which of the options' decks it is. */
  Nation = ListSize + 2,
  DeckIndex = Nation + 2,
  End = DeckIndex + 2,
}

/** Rows with a cell for each record. Every change is included, so attack and activation cost may be negative. */
export const enum Stat {
  Card = Side.End,
  Type = Card + 16,
  Attack = Type + 16,
  Defense = Attack + 16,
  MaxDefense = Defense + 16,
  ActivationCost = MaxDefense + 16,
  Keywords = ActivationCost + 16,
  /** Keywords that do not come from an aura. */
  OwnKeywords = Keywords + 16,
  /** Its own moments that set off its abilities. */
  OwnMoments = OwnKeywords + 16,
  Id = OwnMoments + 16,
  End = Id + 16,
}

/** Rows of cards, with the two players' cells alternating. A deck has no order: a draw takes any card. */
export const enum Pile {
  /** A spare empty place follows each hand, for it to close up over. */
  Hand = Stat.End,
  Deck = Hand + 2 * 10,
  /** The deck as it was brought to the game. */
  List = Deck + 2 * 60,
  Discards = List + 2 * 60,
  End = Discards + 2 * 96,
}

/** The parts of a unit's stats that will be taken back. */
export const enum Change {
  TurnAttack = Pile.End,
  TurnDefenseBonus = TurnAttack + 16,
  TurnDefensePenalty = TurnDefenseBonus + 16,
  TurnActivationCost = TurnDefensePenalty + 16,
  AuraAttack = TurnActivationCost + 16,
  AuraDefenseBonus = AuraAttack + 16,
  AuraDefensePenalty = AuraDefenseBonus + 16,
  AuraActivationCost = AuraDefensePenalty + 16,
  AuraKeywords = AuraActivationCost + 16,
  /** Keywords used up or removed, which an aura does not give back. */
  LostKeywords = AuraKeywords + 16,
  End = LostKeywords + 16,
}

export const QUEUE: number = Change.End;
export const STATE_SIZE = QUEUE + MAX_TRIGGERS_IN_ACTION;
