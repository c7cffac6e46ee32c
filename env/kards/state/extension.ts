import { Capacity, GROUPS, Pile, RECORDS, STATE_SIZE } from './cells.js';
import { namesOf, requireFit } from './enums.js';

/** The cells that follow those of `cells.ts` in a game whose cards need more than the basic words. */

export const enum ExtraCapacity {
  /** Cards that are in no zone: units that have left, orders being played, and copies. */
  Aside = 48,
  Registers = 16,
  Grants = 32,
  History = 192,
  Unseen = 96,
}

/** What the effect `forbid` can forbid. */
export enum Ban {
  Attack,
  BeAttacked,
  Move,
  Retreat,
  StrikeBack,
  BePinned,
  BeSuppressed,
  BeDestroyed,
  BeRepaired,
  BeTargeted,
  BeTargetedByDeployment,
  TriggerDeployment,
  TriggerDestruction,
  TakeDamage,
  GainDefense,
  Draw,
  GainSlot,
  Play,
  Count,
}

/** What the effect `allow` can allow. */
export enum Permit {
  MoveAndAttack,
  IgnoreGuard,
  IgnoreSmokescreen,
  AttackAnyLine,
  ExcessToHq,
  DeployTwice,
  DestructionTwice,
  Count,
}

export const BANS = namesOf(Ban);
export const PERMITS = namesOf(Permit);

/** One cell each. */
export const enum Extra {
  // Those from `StepsTaken` to `Defender` are cleared as each action ends.
  StepsTaken,
  /** Of the pending choice, unless it is of a target. */
  ChoiceKind,
  /** While a choice of options is pending, one bit for each that may be chosen. */
  Options,
  /** Of the resolving ability's latest `damage`. */
  Dealt,
  Excess,
  /** For each `repeat`, by its depth, a `SetPair`: the passes that it has begun, and how many it has in all. */
  Loops,
  LoopsEnd = Loops + 3,
  /** The unit or HQ that the current attack is on. */
  Defender,
  /** One bit for each grant whose record is in use. */
  Grants,
  /** A `SetPair`: the units and HQs with an aura that changes damage, and those with one that reaches a hand. */
  AuraSources,
  HistorySize,
  /** How many orders and countermeasures have been played, which gives each an id. */
  CardsPlayed,
  Count,
}

/** One cell for each player. */
export const enum ExtraSide {
  UnseenSize,
  /** 1 while the deck has an order, with its top card last. */
  DeckOrdered,
  /** The nations of the player's face-up units as their phase began, one bit each. */
  BondNations,
  /** The cards in hand that may not be played, as a `HandSet`. */
  Unplayable,
  Count,
}

/** One cell for each record. */
export const enum ExtraStat {
  /** The grants that it holds, one bit each. */
  Grants,
  /** Its own abilities, and its grants, that have had their one use. */
  Used,
  UsedGrants,
  /** The units and HQs that it may not attack. */
  OffLimits,
  Count,
}

/** What is noted of a unit or of one card in a place. All are 0 for a card as printed. */
export const enum Note {
  /** Changes to a card's stats, as `things.ts` packs them. */
  Stats,
  /** The keywords in which a card differs from its print. */
  Keywords,
  PluginKeywords,
  Flags,
  Counters,
  /** Its owner's turn ends that a unit has been on the battlefield for. */
  Turns,
  /** For a card, the registers that hold it, and the grants that are linked to it. */
  Registers,
  Links,
  Count,
}

/** The bits of `Note.Flags`. */
export const enum Flag {
  Created,
  Salvaged,
  /** In a deck: its owner knows it and all above it. Aside: its player was offered it. */
  Seen,
  /** In a deck: the enemy knows it. */
  Known,
  // The next five are for a card that is aside.
  OfSecondPlayer,
  /** Only its player has seen it. */
  Secret,
  Destroyed,
  /** An effect removed it from the battlefield, and another may bring it back. */
  Removed,
  WasAtFront,
  /** A salvaged card's nation. */
  Nation,
  NationEnd = Nation + 3,
  /** The part of its change of cost that ends with this turn, as a signed byte. */
  TurnCost = 24,
}

/** A grant is an ability that some units or HQs were given. */
export const enum Grant {
  Ability,
  /** The phase with whose end it ends, or 0. */
  Expiry,
  /** It ends as any of these units leaves. */
  Anchors,
  /** A change of stats that was worked out as it was given. */
  Values,
  Count,
}

/**
 * Anything that a selector can reach, by its place. Units and HQs go by their `UnitRef`.
 * Every place before `LIST_PLACES` has notes, and the later ones can only be read.
 */
export type Thing = number;

/** The true card of each face-down unit, by its record. */
export const FACE_DOWN_PLACES = RECORDS;
export const ASIDE_PLACES = FACE_DOWN_PLACES + RECORDS;
/** The piles' places are in the order of their cells. */
export const HAND_PLACES = ASIDE_PLACES + ExtraCapacity.Aside;
export const DECK_PLACES = HAND_PLACES + 2 * Pile.Deck;
export const LIST_PLACES = HAND_PLACES + 2 * Pile.List;
export const HISTORY_PLACES = HAND_PLACES + 2 * Pile.Count;
/** Add a card's index. */
export const LIBRARY_PLACES = HISTORY_PLACES + ExtraCapacity.History;

export const PLACE_BITS = 8;

// More groups, numbered so that `KardsState.group` reaches them.
export const FACE_DOWN = STATE_SIZE - GROUPS;
/** Units that are not with the player who brought them. */
export const CAPTURED = FACE_DOWN + 1;
export const BAN_GROUPS = CAPTURED + 1;
export const PERMIT_GROUPS = BAN_GROUPS + Ban.Count;
/** The units of each register, and then those that each grant is linked to. */
export const SET_GROUPS = PERMIT_GROUPS + Permit.Count;
export const EXTRA_GROUPS_END = SET_GROUPS + 32 + ExtraCapacity.Grants;

// Where each block of cells starts.
export const EXTRAS = GROUPS + EXTRA_GROUPS_END;
export const EXTRA_SIDES = EXTRAS + Extra.Count;
export const EXTRA_STATS = EXTRA_SIDES + 2 * ExtraSide.Count;
export const GRANTS = EXTRA_STATS + RECORDS * ExtraStat.Count;
export const NOTES = GRANTS + ExtraCapacity.Grants * Grant.Count;
/** The card in each place before `HAND_PLACES`, and the id that it had on the battlefield or as it was played. */
export const PLACE_CARDS = NOTES + LIST_PLACES * Note.Count;
export const PLACE_IDS = PLACE_CARDS + HAND_PLACES;
/** Two more cells for each waiting ability. */
export const QUEUE_DETAILS = PLACE_IDS + HAND_PLACES;
/** Two cells for each entry. */
export const HISTORY = QUEUE_DETAILS + 2 * Capacity.Queue;
/** The two players' cells alternate. */
export const UNSEEN = HISTORY + 2 * ExtraCapacity.History;
export const EXTENDED_STATE_SIZE = UNSEEN + 2 * ExtraCapacity.Unseen;

requireFit('the places that have notes', LIST_PLACES, 1 << PLACE_BITS);
requireFit('the bans', Ban.Count);
