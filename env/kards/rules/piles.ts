import { firstFew, only } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { nextBelow } from '../../core/random.js';
import type { Card } from '../state/card.js';
import { HandBit, Pile, PILES, Side } from '../state/cells.js';
import { Extra, ExtraSide, Flag, HAND_PLACES, Note, PLACE_IDS, type Thing } from '../state/extension.js';
import { appendToHand, liftFromHand } from '../state/hand.js';
import { DISCARDS_LISTED, HAND_SIZE } from '../state/limits.js';
import { followInQueue } from '../state/queue.js';
import { moveAside, relocate } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import {
  cardAt,
  cellAt,
  deckPlace,
  handPlace,
  hasFlag,
  ID_BITS,
  indexIn,
  isInDeck,
  isInHand,
  NOTHING,
  sideOf,
} from '../state/things.js';
import { addUnseen, countUnplayed, isPublic, noteShownFromHand, removeUnseen } from './knowledge.js';

/**
 * Cards entering and leaving hands, decks and discard piles, with no triggers and no events.
 * A card that leaves is put aside, and `from` is that place: `NOTHING` for a card as printed.
 * A vacated cell is zeroed, so that it leaks nothing.
 */

export const enum DeckPosition {
  Shuffled,
  Top,
  Bottom,
}

export const SALVAGE_FLAGS = only(Flag.Salvaged) | (0b1111 << Flag.Nation);
/** The flags that a card keeps wherever it goes. */
export const LASTING_FLAGS = only(Flag.Created) | SALVAGE_FLAGS;
const CARD_FLAGS = LASTING_FLAGS | (0xff << Flag.TurnCost);

export function discard(state: KardsState, player: Player, card: Card): void {
  const discards = state.side(player, Side.Discards);
  state.putInPile(player, Pile.Discards, discards % DISCARDS_LISTED, card.index);
  state.setSide(player, Side.Discards, discards + 1);
}

function settleIn(state: KardsState, from: Thing, place: Thing): Thing {
  if (from === NOTHING) return place;
  relocate(state, from, place);
  state.setNote(place, Note.Flags, state.note(place, Note.Flags) & CARD_FLAGS);
  return place;
}

/** Undoes every change to a card, or to a unit that has left. */
export function restorePrint(state: KardsState, thing: Thing): void {
  if (thing === NOTHING) return;
  for (let note = Note.Stats; note <= Note.Turns; note++) {
    state.setNote(thing, note, note === Note.Flags ? state.note(thing, note) & ~(0xff << Flag.TurnCost) : 0);
  }
}

export const isHandFull = (state: KardsState, player: Player): boolean =>
  state.side(player, Side.HandSize) === HAND_SIZE;

export function enterHand(
  state: KardsState,
  player: Player,
  card: Card,
  from: Thing,
  isKnown: boolean,
): Thing {
  const place = handPlace(player, state.side(player, Side.HandSize));
  appendToHand(state, player, card.handCell | (+isKnown << HandBit.Known));
  if (isKnown) {
    state.addToSide(player, Side.Known, 1);
    countUnplayed(state, player, card, 1);
  }
  return settleIn(state, from, place);
}

/** Tells the enemy nothing. */
export function leaveHand(state: KardsState, player: Player, index: number): Thing {
  const aside = moveAside(state, handPlace(player, index));
  liftFromHand(state, player, index);
  if (state.isExtended) {
    for (let at = index; at < state.side(player, Side.HandSize); at++) {
      relocate(state, handPlace(player, at + 1), handPlace(player, at));
    }
  }
  return aside;
}

/** Takes a card out of hand for both players to see. */
export function revealFromHand(state: KardsState, player: Player, index: number): Thing {
  noteShownFromHand(state, player, index);
  return leaveHand(state, player, index);
}

const isOrdered = (state: KardsState, player: Player): boolean =>
  state.isExtended && state.extraSide(player, ExtraSide.DeckOrdered) !== 0;

function moveInDeck(state: KardsState, player: Player, from: number, to: number): void {
  state.putInPile(player, Pile.Deck, to, state.inPile(player, Pile.Deck, from));
  if (state.isExtended) relocate(state, deckPlace(player, from), deckPlace(player, to));
}

/** For two places of one pile. The queue follows, through the place after the hand, which never has a card. */
export function swapNotes(state: KardsState, first: Thing, second: Thing): void {
  for (let note = 0; note < Note.Count; note++) {
    const value = state.note(first, note);
    state.setNote(first, note, state.note(second, note));
    state.setNote(second, note, value);
  }
  const spare = handPlace(0, HAND_SIZE);
  followInQueue(state, first, spare);
  followInQueue(state, second, first);
  followInQueue(state, spare, second);
}

/** It leaves a hand's bit planes as they were. */
export function swapPlaces(state: KardsState, first: Thing, second: Thing): void {
  const cell = cellAt(state, first);
  state.cells[PILES + first - HAND_PLACES] = cellAt(state, second);
  state.cells[PILES + second - HAND_PLACES] = cell;
  if (state.isExtended) swapNotes(state, first, second);
}

function shuffleFirst(state: KardsState, player: Player, count: number): void {
  for (let last = count - 1; last > 0; last--) {
    const other = nextBelow(state.cells, state.drawStream(player), last + 1);
    swapPlaces(state, deckPlace(player, other), deckPlace(player, last));
  }
}

/** Gives a deck an order, so that it has a top and a bottom. */
export function orderDeck(state: KardsState, player: Player): void {
  if (isOrdered(state, player)) return;
  shuffleFirst(state, player, state.side(player, Side.DeckSize));
  state.setExtraSide(player, ExtraSide.DeckOrdered, 1);
}

/** Shuffles all of a deck but its `top` cards. With none, it needs no order. */
export function shuffleBelow(state: KardsState, player: Player, top: number): void {
  if (top > 0) shuffleFirst(state, player, state.side(player, Side.DeckSize) - top);
  state.setExtraSide(player, ExtraSide.DeckOrdered, +(top > 0));
}

/** Takes the deck's order away, and with it all that either player knew of that order. */
export function unorderDeck(state: KardsState, player: Player): void {
  state.setExtraSide(player, ExtraSide.DeckOrdered, 0);
  for (let index = 0; index < state.side(player, Side.DeckSize); index++) {
    const place = deckPlace(player, index);
    if (hasFlag(state, place, Flag.Known)) {
      countUnplayed(state, player, cardAt(state, place), -1);
      addUnseen(state, player, cardAt(state, place));
    }
    state.setNote(place, Note.Flags, state.note(place, Note.Flags) & CARD_FLAGS);
  }
}

/** The index of the card that a draw takes. */
export function nextDraw(state: KardsState, player: Player): number {
  const size = state.side(player, Side.DeckSize);
  return isOrdered(state, player) ? size - 1 : nextBelow(state.cells, state.drawStream(player), size);
}

/** Tells the enemy nothing. */
export function leaveDeck(state: KardsState, player: Player, index: number): Thing {
  const aside = moveAside(state, deckPlace(player, index));
  const last = state.side(player, Side.DeckSize) - 1;
  if (isOrdered(state, player)) for (let at = index; at < last; at++) moveInDeck(state, player, at + 1, at);
  else moveInDeck(state, player, last, index);
  state.putInPile(player, Pile.Deck, last, 0);
  state.setSide(player, Side.DeckSize, last);
  return aside;
}

/** Takes the next card, as printed. */
export function takeFromDeck(state: KardsState, player: Player): Card {
  const index = nextDraw(state, player);
  const card = state.table.cards[state.inPile(player, Pile.Deck, index)];
  const aside = leaveDeck(state, player, index);
  if (aside !== NOTHING) relocate(state, aside, NOTHING);
  return card;
}

/** For a deck that has no order. */
export function shuffleIntoDeck(state: KardsState, player: Player, cardIndex: number): void {
  state.putInPile(player, Pile.Deck, state.side(player, Side.DeckSize), cardIndex);
  state.addToSide(player, Side.DeckSize, 1);
}

/** For a deck that has room. It tells the enemy nothing. */
export function enterDeck(
  state: KardsState,
  player: Player,
  card: Card,
  from: Thing,
  position: DeckPosition,
): Thing {
  if (position === DeckPosition.Shuffled) unorderDeck(state, player);
  else orderDeck(state, player);
  let index = state.side(player, Side.DeckSize);
  for (; position === DeckPosition.Bottom && index > 0; index--) moveInDeck(state, player, index - 1, index);
  state.putInPile(player, Pile.Deck, index, card.index);
  state.addToSide(player, Side.DeckSize, 1);
  return settleIn(state, from, deckPlace(player, index));
}

/** Takes a card out of a hand or a deck for both players to see. One that is aside stays where it is. */
export function takeOut(state: KardsState, thing: Thing): Thing {
  const player = sideOf(state, thing);
  if (isInHand(thing)) return revealFromHand(state, player, indexIn(thing));
  if (!isInDeck(thing)) return thing;
  if (isPublic(state, thing)) countUnplayed(state, player, cardAt(state, thing), -1);
  else removeUnseen(state, player, cardAt(state, thing));
  return leaveDeck(state, player, indexIn(thing));
}

/** Gives a card that was played an id, by which the history can tell it from others. */
export function numberPlay(state: KardsState, aside: Thing): void {
  if (aside === NOTHING) return;
  state.setExtra(Extra.CardsPlayed, state.extra(Extra.CardsPlayed) + 1);
  state.cells[PLACE_IDS + aside] =
    only(ID_BITS - 1) | (state.extra(Extra.CardsPlayed) & firstFew(ID_BITS - 2));
}
