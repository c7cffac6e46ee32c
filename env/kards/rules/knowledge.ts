import { includes, nthLowest, sizeOf } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { type Card, CardType } from '../state/card.js';
import { HandBit, Side, type UnitRef, type UnitSet } from '../state/cells.js';
import { ExtraCapacity, ExtraSide, FACE_DOWN_PLACES, Flag, type Thing, UNSEEN } from '../state/extension.js';
import { hasMark, markInHand, unmarkInHand } from '../state/hand.js';
import { abilityOf, nextTrigger } from '../state/queue.js';
import type { KardsState } from '../state/state.js';
import {
  cardAt,
  cellAt,
  deckPlace,
  handPlace,
  hasFlag,
  indexIn,
  isInDeck,
  isInHand,
  setFlag,
  sideOf,
} from '../state/things.js';

/**
 * Section 8: what the enemy knows of a player's hand and deck. An extended state lists the cards that the enemy
 * has not seen, and changes that list only by what the enemy sees. Any other state can work it out from the cards.
 */

/** A card's index, or for a card that was made in secret, -1 minus the index of the ability that made it. */
export type UnseenEntry = number;

export const unseenAt = (state: KardsState, player: Player, index: number): UnseenEntry =>
  state.cells[UNSEEN + 2 * index + player];

/** Keeps the public count of orders and countermeasures that are in hand or deck. */
export function countUnplayed(state: KardsState, player: Player, card: Card, amount: number): void {
  state.addToSide(player, Side.OrdersLeft, amount * +(card.type === CardType.Order));
  state.addToSide(player, Side.CountermeasuresLeft, amount * +(card.type === CardType.Countermeasure));
}

const putUnseen = (state: KardsState, player: Player, index: number, entry: UnseenEntry): void =>
  void (state.cells[UNSEEN + 2 * index + player] = entry);

/**
 * The list is kept sorted, so that its order tells nothing.
 * A full one is still longer than any hand, deck and line, which is all that `determinize` needs.
 */
function insertUnseen(state: KardsState, player: Player, entry: UnseenEntry): boolean {
  let at = state.extraSide(player, ExtraSide.UnseenSize);
  if (at === ExtraCapacity.Unseen) return false;
  state.setExtraSide(player, ExtraSide.UnseenSize, at + 1);
  for (; at > 0 && unseenAt(state, player, at - 1) > entry; at--)
    putUnseen(state, player, at, unseenAt(state, player, at - 1));
  putUnseen(state, player, at, entry);
  return true;
}

/** The enemy knows that this card is now somewhere among the player's hidden ones. */
export function addUnseen(state: KardsState, player: Player, card: Card): void {
  if (!state.isExtended || insertUnseen(state, player, card.index)) countUnplayed(state, player, card, 1);
}

/** The resolving ability has made a card that the enemy does not know. */
export function addUnknown(state: KardsState, player: Player): void {
  insertUnseen(state, player, -1 - abilityOf(state, nextTrigger(state)).index);
}

/** The enemy has seen one of the player's hidden cards. If it was not listed, it must be an unknown one. */
export function removeUnseen(state: KardsState, player: Player, card: Card): void {
  if (!state.isExtended) return countUnplayed(state, player, card, -1);
  const last = state.extraSide(player, ExtraSide.UnseenSize) - 1;
  let at = last;
  while (at >= 0 && unseenAt(state, player, at) > 0 && unseenAt(state, player, at) !== card.index) at--;
  if (at < 0) return;
  if (unseenAt(state, player, at) > 0) countUnplayed(state, player, card, -1);
  for (; at < last; at++) putUnseen(state, player, at, unseenAt(state, player, at + 1));
  putUnseen(state, player, last, 0);
  state.setExtraSide(player, ExtraSide.UnseenSize, last);
}

/** A player's face-down units, whose true cards only they know. It works on any state. */
export const faceDownOf = (state: KardsState, player: Player): UnitSet =>
  state.faceDown & state.forcesOf(player);

/** Where to read a unit's card, stats and keywords as `viewer` knows them. */
export const shownAs = (state: KardsState, unit: UnitRef, viewer: Player): Thing =>
  includes(faceDownOf(state, viewer), unit) ? FACE_DOWN_PLACES + unit : unit;

/** How many cards `viewer` knows from the top of a player's deck. */
export function knownTop(state: KardsState, player: Player, viewer: Player): number {
  const size = state.side(player, Side.DeckSize);
  for (let count = 0; count < size; count++) {
    const card = deckPlace(player, size - 1 - count);
    if (!hasFlag(state, card, Flag.Seen) || (viewer !== player && !isPublic(state, card))) return count;
  }
  return size;
}

/** Whether both players know which card this is. */
export function isPublic(state: KardsState, thing: Thing): boolean {
  if (isInHand(thing)) return hasMark(cellAt(state, thing), HandBit.Known);
  return isInDeck(thing) ? hasFlag(state, thing, Flag.Known) : !hasFlag(state, thing, Flag.Secret);
}

/** Shows the enemy a card that stays in its hand or deck. */
export function makeKnown(state: KardsState, thing: Thing): void {
  if (isPublic(state, thing)) return;
  const player = sideOf(state, thing);
  const card = cardAt(state, thing);
  removeUnseen(state, player, card);
  countUnplayed(state, player, card, 1);
  if (isInHand(thing)) {
    markInHand(state, player, indexIn(thing), HandBit.Known);
    state.addToSide(player, Side.Known, 1);
  } else {
    setFlag(state, thing, Flag.Known, true);
  }
  state.report?.card('cardRevealed', player, card);
}

/** Intel: that many of the player's unknown cards in hand, at random, become known. */
export function revealAtRandom(state: KardsState, player: Player, count: number): void {
  for (let shown = 0; shown < count; shown++) {
    let hidden = 0;
    for (let index = 0; index < state.side(player, Side.HandSize); index++) {
      hidden |= +!isPublic(state, handPlace(player, index)) << index;
    }
    if (hidden === 0) return;
    makeKnown(state, handPlace(player, nthLowest(hidden, state.chance(sizeOf(hidden)))));
  }
}

/** Rule 8.1: a card is leaving the hand in plain sight. The enemy cannot tell copies apart, so any copy lowers the count. */
export function noteShownFromHand(state: KardsState, player: Player, index: number): void {
  const card = state.handCard(player, index);
  const place = handPlace(player, index);
  if (
    state.side(player, Side.Known) === 0 ||
    !(isPublic(state, place) || forgetKnownCopy(state, player, place))
  )
    return removeUnseen(state, player, card);
  state.addToSide(player, Side.Known, -1);
  countUnplayed(state, player, card, -1);
}

/** A salvaged copy does look different from any other. */
function forgetKnownCopy(state: KardsState, player: Player, shown: Thing): boolean {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const held = handPlace(player, index);
    const looksSame =
      cardAt(state, held) === cardAt(state, shown) &&
      hasFlag(state, held, Flag.Salvaged) === hasFlag(state, shown, Flag.Salvaged);
    if (!looksSame || !isPublic(state, held)) continue;
    unmarkInHand(state, player, index, HandBit.Known);
    return true;
  }
  return false;
}
