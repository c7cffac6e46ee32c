import { firstFew, includes, only } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import type { Card } from './card.js';
import { CARD_INDEX_MASK, Global, isHq, NO_UNIT, Pile, PILES, RECORDS, Stat, type UnitRef } from './cells.js';
import {
  ASIDE_PLACES,
  DECK_PLACES,
  Flag,
  HAND_PLACES,
  HISTORY,
  HISTORY_PLACES,
  LIBRARY_PLACES,
  LIST_PLACES,
  Note,
  PLACE_CARDS,
  PLACE_IDS,
  type Thing,
} from './extension.js';
import type { KeywordSet } from './keywords.js';
import { atLeastZero, type KardsState } from './state.js';

/** Reads any unit, HQ or card, wherever it is. */

export const NOTHING: Thing = 0;

export const enum Where {
  Unit,
  Hq,
  Hand,
  Deck,
  Aside,
  /** Discards, history and the library. */
  Elsewhere,
}

export const isOnBattlefield = (thing: Thing): boolean => thing < RECORDS;
export const asUnit = (thing: Thing): UnitRef => (thing < RECORDS ? thing : NO_UNIT);
export const isInHand = (thing: Thing): boolean => thing >= HAND_PLACES && thing < DECK_PLACES;
export const isInDeck = (thing: Thing): boolean => thing >= DECK_PLACES && thing < LIST_PLACES;
export const isAside = (thing: Thing): boolean => thing >= ASIDE_PLACES && thing < HAND_PLACES;
export const isInHistory = (thing: Thing): boolean => thing >= HISTORY_PLACES && thing < LIBRARY_PLACES;
export const hasNotes = (thing: Thing): boolean => thing < LIST_PLACES;

export function whereIs(thing: Thing): Where {
  if (isOnBattlefield(thing)) return isHq(thing) ? Where.Hq : Where.Unit;
  if (thing < HAND_PLACES) return Where.Aside;
  return thing < DECK_PLACES ? Where.Hand : thing < LIST_PLACES ? Where.Deck : Where.Elsewhere;
}

export const pilePlace = (player: Player, pile: Pile, index: number): Thing =>
  HAND_PLACES + 2 * (pile + index) + player;
export const handPlace = (player: Player, index: number): Thing => pilePlace(player, Pile.Hand, index);
export const deckPlace = (player: Player, index: number): Thing => pilePlace(player, Pile.Deck, index);
export const libraryPlace = (card: Card): Thing => LIBRARY_PLACES + card.index;

/** The index of a card in its hand or deck. */
export const indexIn = (thing: Thing): number => (thing - (isInHand(thing) ? HAND_PLACES : DECK_PLACES)) >> 1;

/** The cell of a card in a pile, with any marks. */
export const cellAt = (state: KardsState, thing: Thing): number => state.cells[PILES + thing - HAND_PLACES];

/** The fields of the first cell of an entry in the history, after its card. The second has its phase and its id. */
export const enum EntryBit {
  Moment = 16,
  Player = 22,
  IsHq,
  Amount,
}

export const ID_BITS = 20;

export const entryAt = (state: KardsState, thing: Thing): number =>
  state.cells[HISTORY + 2 * (thing - HISTORY_PLACES)];
export const stampAt = (state: KardsState, thing: Thing): number =>
  state.cells[HISTORY + 2 * (thing - HISTORY_PLACES) + 1];

/** Card 0 for an HQ and for a face-down unit. */
export function cardAt(state: KardsState, thing: Thing): Card {
  if (isOnBattlefield(thing)) return state.cardOf(thing);
  const { cards } = state.table;
  if (thing < HAND_PLACES) return cards[state.cells[PLACE_CARDS + thing]];
  if (thing < HISTORY_PLACES) return cards[cellAt(state, thing) & CARD_INDEX_MASK];
  return cards[thing < LIBRARY_PLACES ? entryAt(state, thing) & CARD_INDEX_MASK : thing - LIBRARY_PLACES];
}

/** A card of the library counts as the first player's. */
export function sideOf(state: KardsState, thing: Thing): Player {
  if (thing < ASIDE_PLACES) return state.ownerOf(thing & (RECORDS - 1));
  if (thing < HAND_PLACES) return +hasFlag(state, thing, Flag.OfSecondPlayer) as Player;
  if (thing < HISTORY_PLACES) return ((thing - HAND_PLACES) & 1) as Player;
  return (thing < LIBRARY_PLACES ? (entryAt(state, thing) >> EntryBit.Player) & 1 : 0) as Player;
}

/** What names a unit, or a played card, in the history. It is 0 for anything else. */
export function idOf(state: KardsState, thing: Thing): number {
  if (isInHistory(thing)) return stampAt(state, thing) & firstFew(ID_BITS);
  if (isHq(thing) && isOnBattlefield(thing)) return firstFew(ID_BITS) - thing;
  if (isOnBattlefield(thing)) return state.stat(thing, Stat.Id) & firstFew(ID_BITS);
  return isAside(thing) ? state.cells[PLACE_IDS + thing] : 0;
}

export function isAnHq(state: KardsState, thing: Thing): boolean {
  if (isOnBattlefield(thing)) return isHq(thing);
  return isInHistory(thing) && includes(entryAt(state, thing), EntryBit.IsHq);
}

/** Works on any state, and for any place. */
export const noteOf = (state: KardsState, thing: Thing, note: Note): number =>
  state.isExtended && hasNotes(thing) ? state.note(thing, note) : 0;

export const hasFlag = (state: KardsState, thing: Thing, flag: Flag): boolean =>
  includes(noteOf(state, thing, Note.Flags), flag);

export function setFlag(state: KardsState, thing: Thing, flag: Flag, isSet: boolean): void {
  state.setNote(thing, Note.Flags, (state.note(thing, Note.Flags) & ~only(flag)) | (+isSet << flag));
}

export function nationOf(state: KardsState, thing: Thing): number {
  if (!hasFlag(state, thing, Flag.Salvaged)) return cardAt(state, thing).nation;
  return (state.note(thing, Note.Flags) >> Flag.Nation) & firstFew(Flag.NationEnd + 1 - Flag.Nation);
}

/** The stats that a card can have changed, in the order of their bytes in `Note.Stats`. */
export const enum CardStat {
  Attack,
  Defense,
  ActivationCost,
  Cost,
}

const SALVAGED_COST = 3;
export const LARGEST_CHANGE = 127;

/** As printed, or as Salvage made it. */
export function baseStat(state: KardsState, thing: Thing, stat: CardStat): number {
  const card = cardAt(state, thing);
  if (stat === CardStat.ActivationCost) return card.activationCost;
  const isSalvaged = hasFlag(state, thing, Flag.Salvaged);
  if (stat === CardStat.Cost) return isSalvaged ? Math.min(SALVAGED_COST, card.cost) : card.cost;
  return isSalvaged ? 1 : stat === CardStat.Attack ? card.attack : card.defense;
}

const changeTo = (state: KardsState, thing: Thing, stat: CardStat): number =>
  (noteOf(state, thing, Note.Stats) << (24 - 8 * stat)) >> 24;

/** A card's stat with its changes, but without auras. It may be negative. */
export const cardStat = (state: KardsState, thing: Thing, stat: CardStat): number =>
  baseStat(state, thing, stat) + changeTo(state, thing, stat);

export function changeCardStat(state: KardsState, thing: Thing, stat: CardStat, amount: number): void {
  const change = clamp(changeTo(state, thing, stat) + amount, -LARGEST_CHANGE, LARGEST_CHANGE);
  const others = state.note(thing, Note.Stats) & ~(0xff << (8 * stat));
  state.setNote(thing, Note.Stats, others | ((change & 0xff) << (8 * stat)));
}

export const clamp = (value: number, least: number, most: number): number =>
  value < least ? least : value > most ? most : value;

export const attackAt = (state: KardsState, thing: Thing): number =>
  isOnBattlefield(thing) ? state.attackOf(thing) : atLeastZero(cardStat(state, thing, CardStat.Attack));

export const defenseAt = (state: KardsState, thing: Thing): number =>
  isOnBattlefield(thing) ? state.defenseOf(thing) : atLeastZero(cardStat(state, thing, CardStat.Defense));

export const activationCostAt = (state: KardsState, thing: Thing): number =>
  isOnBattlefield(thing)
    ? state.activationCostOf(thing)
    : atLeastZero(cardStat(state, thing, CardStat.ActivationCost));

export const costAt = (state: KardsState, thing: Thing): number =>
  atLeastZero(cardStat(state, thing, CardStat.Cost));

export const keywordsAt = (state: KardsState, thing: Thing): KeywordSet =>
  isOnBattlefield(thing)
    ? state.stat(thing, Stat.Keywords)
    : cardAt(state, thing).keywords ^ noteOf(state, thing, Note.Keywords);

export const pluginKeywordsAt = (state: KardsState, thing: Thing): number =>
  isOnBattlefield(thing)
    ? state.stat(thing, Stat.PluginKeywords)
    : cardAt(state, thing).pluginKeywords ^ noteOf(state, thing, Note.PluginKeywords);

export function setCardKeywords(
  state: KardsState,
  thing: Thing,
  keywords: KeywordSet,
  pluginKeywords: number,
): void {
  const card = cardAt(state, thing);
  state.setNote(thing, Note.Keywords, keywords ^ card.keywords);
  state.setNote(thing, Note.PluginKeywords, pluginKeywords ^ card.pluginKeywords);
}

/** Counts from 2, so that 0 can mean none. */
export const phaseNumber = (state: KardsState): number => 2 * state.global(Global.Turn) + state.active;
