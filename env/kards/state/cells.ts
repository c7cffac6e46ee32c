import { includes } from '../../core/bits.js';
import { Header, type Player } from '../../core/header.js';
import { STREAM_SIZE } from '../../core/random.js';
import { CardType } from './card.js';
import { requireFit } from './enums.js';
import { Keyword } from './keywords.js';

/**
 * The layout of the state array. To add a field, add a member to one of these enums: every offset follows.
 * A new field starts at 0, in a new game and in a state that an earlier release saved.
 * An enum's values may use only literals and this file's enums, or the bundler cannot fold them.
 */

export const enum Capacity {
  Line = 5,
  Hand = 9,
  Deck = 60,
  /** Effects can add cards without limit, so a discard pile lists only its latest. */
  Discards = 96,
  Queue = 256,
}

/** A unit or HQ, by the number of its record. Records are reused, so only `Stat.Id` outlives a unit. */
export type UnitRef = number;

/** Units and HQs, one bit for each record. */
export type UnitSet = number;

export const UNIT_BITS = 4;
export const RECORDS = 1 << UNIT_BITS;

export const NO_UNIT: UnitRef = 0;
export const hqOf = (player: Player): UnitRef => 1 + player;

export const BOTH_HQS: UnitSet = 0b110;
export const ALL_UNITS: UnitSet = ((1 << RECORDS) - 1) & ~BOTH_HQS & ~(1 << NO_UNIT);

export const isHq = (target: UnitRef): boolean => includes(BOTH_HQS, target);

/** A player's support line has that player's number. */
export type LineId = Player | typeof FRONT;
export const FRONT = 2;

export const enum Stage {
  Mulligan,
  Battle,
}

/** One cell each. */
export const enum Global {
  Stage,
  Turn,
  ActionsTaken,
  LastUnitId,
  /** 1 in a sandbox, where nobody draws. */
  Sandbox,
  /** Not 0 once something has happened that may change which units the auras affect. */
  AurasStale,
  /** Not 0 while an aura in play depends on stats, so that auras must be refreshed after any change. */
  AurasReadStats,
  QueueHead,
  QueueTail,
  /** 1 once the current order or attack is cancelled. */
  Cancelled,
  /** The step at which the first ability in the queue waits for a choice. */
  Step,
  Count,
}

/** Flags of units, each stored as one `UnitSet`. A unit that leaves the battlefield leaves every group. */
export const enum Group {
  /** Add the player's number. */
  OfPlayer,
  OfSecondPlayer,
  AtFront,

  // The groups from `Arrived` to `WasAttacked` are cleared as each phase starts.
  Arrived,
  Moved,
  Attacked,
  AttackedTwice,
  WasAttacked,

  Pinned,
  PinnedInOwnPhase,
  Suppressed,
  ChangedThisTurn,
  UnderAura,
  /** Units with an aura, or with an ability that other cards trigger. */
  Watchers,

  /** Units that the current combat or effect has damaged, and those that it has destroyed. */
  Damaged,
  Destroyed,
  /** The units that the current action needs in order to continue. */
  Involved,
  /** The units of the first three `Register`s. */
  Targets,
  Choices,
  Pending,
  Count,
}

/** After the named groups come one for each unit type, and one for each `Keyword`. */
export const TYPE_GROUPS: number = Group.Count;
export const KEYWORD_GROUPS = TYPE_GROUPS + CardType.Hq;
export const GROUP_COUNT = KEYWORD_GROUPS + Keyword.Count;

/** One cell for each player. */
export const enum Side {
  Kredits,
  /** Kredits as the enemy sees them: as if nothing were armed. */
  ShownKredits,
  Slots,
  Fatigue,
  HandSize,
  /** The hand's bit planes, which `hand.ts` explains. */
  HandMarks,
  HandLowCosts,
  HandHighCosts,
  DeckSize,
  /** How many cards in hand the enemy saw go in. */
  Known,
  /** Orders and countermeasures in hand and deck together, which both players can count. */
  OrdersLeft,
  CountermeasuresLeft,
  /** The moments of this player's cards that some watcher waits for, one bit each. */
  Watched,
  Discards,
  /** What was paid for the countermeasures that have fired since this player's phase. */
  FiredCost,
  /** How many cards effects have added, less the units that they have removed from the game. */
  Created,
  ListSize,
  /** The main nation of the deck, and which of the options' decks it is. */
  Nation,
  DeckIndex,
  Count,
}

/** One cell for each record, which `place` must set. Every change is included, so attack and activation cost may be negative. */
export const enum Stat {
  Card,
  Type,
  Attack,
  Defense,
  MaxDefense,
  ActivationCost,
  Keywords,
  PluginKeywords,
  /** Keywords that do not come from an aura. */
  OwnKeywords,
  OwnPluginKeywords,
  /** The unit's own moments that trigger its abilities, one bit each. */
  OwnMoments,
  Id,
  Count,
}

/** One cell for each record: the parts of a unit's stats that will be taken back. */
export const enum Change {
  // Those from `TurnAttack` to `TurnActivationCost` count only for units in `Group.ChangedThisTurn`.
  TurnAttack,
  TurnDefenseBonus,
  TurnDefensePenalty,
  TurnActivationCost,
  // These count only for units in `Group.UnderAura`.
  AuraAttack,
  AuraDefenseBonus,
  AuraDefensePenalty,
  AuraActivationCost,
  AuraKeywords,
  AuraPluginKeywords,
  /** Keywords used up or removed, which an aura does not give back. */
  LostKeywords,
  LostPluginKeywords,
  Count,
}

/** Lists of cards, each given as its first and last place. A place has one cell for each player. */
export const enum Pile {
  Hand,
  /** One more than a hand holds. It stays empty, and is copied down when a card leaves. */
  HandEnd = Hand + Capacity.Hand,
  /** A deck has no order: a draw takes any card. */
  Deck,
  DeckEnd = Deck + Capacity.Deck - 1,
  /** The deck as it was brought to the game. */
  List,
  ListEnd = List + Capacity.Deck - 1,
  Discards,
  DiscardsEnd = Discards + Capacity.Discards - 1,
  Count,
}

/** The fields of a hand's cell, from the lowest bit. Other piles hold only the card's index. */
export const enum HandBit {
  CardIndex,
  CardIndexEnd = CardIndex + 15,
  Marked,
  Known,
  // `hand.ts` copies the rest into bit planes, so a new flag goes above this line.
  Armed,
  Unit,
  Targeted,
  Cost,
  CostEnd = Cost + 4,
  Count,
}

export const CARD_INDEX_MASK = (2 << HandBit.CardIndexEnd) - 1;

// Where each block of cells starts.
export const GLOBALS: number = Header.Size;
export const LINES = GLOBALS + Global.Count;
export const GROUPS = LINES + FRONT + 1;
export const SIDES = GROUPS + GROUP_COUNT;
export const DRAW_STREAMS = SIDES + 2 * Side.Count;
export const STATS = DRAW_STREAMS + 2 * STREAM_SIZE;
export const PILES = STATS + RECORDS * Stat.Count;
export const CHANGES = PILES + 2 * Pile.Count;
export const QUEUE = CHANGES + RECORDS * Change.Count;
export const STATE_SIZE = QUEUE + Capacity.Queue;

requireFit('three full lines and NO_UNIT', 3 * Capacity.Line + 1, RECORDS);
requireFit('the bits of a card in hand', HandBit.Count);
