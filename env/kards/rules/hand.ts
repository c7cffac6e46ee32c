import type { Player } from '../../core/header.js';
import { nextBelow } from '../../core/random.js';
import { type Card, CardType } from '../state/card.js';
import { Global, HandBit, hqOf, Pile, Side, Stat } from '../state/cells.js';
import { appendToHand, cardIndexOf, hasMark, liftFromHand, unmarkInHand } from '../state/hand.js';
import { DISCARDS_LISTED, HAND_SIZE } from '../state/limits.js';
import { type KardsState } from '../state/state.js';

/** Cards moving between deck, hand and discard pile. A vacated cell is zeroed, so that it leaks nothing. */

export function discard(state: KardsState, player: Player, card: Card): void {
  const discards = state.side(player, Side.Discards);
  state.putInPile(player, Pile.Discards, discards % DISCARDS_LISTED, card.index);
  state.setSide(player, Side.Discards, discards + 1);
}

/** Keeps the public count of orders and countermeasures that are in hand or deck. */
export function countUnplayed(state: KardsState, player: Player, card: Card, amount: number): void {
  state.addToSide(player, Side.OrdersLeft, amount * +(card.type === CardType.Order));
  state.addToSide(player, Side.CountermeasuresLeft, amount * +(card.type === CardType.Countermeasure));
}

export function takeFromDeck(state: KardsState, player: Player): Card {
  const last = state.side(player, Side.DeckSize) - 1;
  const index = nextBelow(state.cells, state.drawStream(player), last + 1);
  const card = state.table.cards[state.inPile(player, Pile.Deck, index)];
  state.putInPile(player, Pile.Deck, index, state.inPile(player, Pile.Deck, last));
  state.putInPile(player, Pile.Deck, last, 0);
  state.setSide(player, Side.DeckSize, last);
  return card;
}

export function shuffleIntoDeck(state: KardsState, player: Player, cardIndex: number): void {
  state.putInPile(player, Pile.Deck, state.side(player, Side.DeckSize), cardIndex);
  state.addToSide(player, Side.DeckSize, 1);
}

/** Takes a card out of hand for both players to see. */
export function revealFromHand(state: KardsState, player: Player, index: number): Card {
  const card = state.handCard(player, index);
  const cell = liftFromHand(state, player, index);
  countUnplayed(state, player, card, -1);

  if (hasMark(cell, HandBit.Known)) state.addToSide(player, Side.Known, -1);
  else if (state.side(player, Side.Known) > 0) forgetKnownCopy(state, player, card);
  return card;
}

/** Rule 8.1: the enemy cannot tell copies apart, so any copy that leaves lowers the count. */
function forgetKnownCopy(state: KardsState, player: Player, card: Card): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const cell = state.inPile(player, Pile.Hand, index);
    if (cardIndexOf(cell) !== card.index || !hasMark(cell, HandBit.Known)) continue;
    unmarkInHand(state, player, index, HandBit.Known);
    state.addToSide(player, Side.Known, -1);
    return;
  }
}

const isHandFull = (state: KardsState, player: Player): boolean =>
  state.side(player, Side.HandSize) === HAND_SIZE;

/** Rule 2.4. */
function loseToFullHand(state: KardsState, player: Player, card: Card): void {
  discard(state, player, card);
  state.report?.card('cardLost', player, card);
}

export function draw(state: KardsState, player: Player): void {
  if (state.side(player, Side.DeckSize) === 0) return applyFatigue(state, player);
  const card = takeFromDeck(state, player);
  if (isHandFull(state, player)) {
    countUnplayed(state, player, card, -1);
    loseToFullHand(state, player, card);
  } else {
    appendToHand(state, player, card.handCell);
    state.report?.drew(player, card, false);
  }
}

/** Rule 2.5. */
function applyFatigue(state: KardsState, player: Player): void {
  if (state.global(Global.Sandbox)) return;
  state.addToSide(player, Side.Fatigue, 1);
  const damage = state.side(player, Side.Fatigue);
  state.addToStat(hqOf(player), Stat.Defense, -damage);
  state.report?.fatigued(player, damage);
}

/** A card that is added or returned goes into the hand in plain sight. */
export function addToHand(state: KardsState, player: Player, card: Card): void {
  if (isHandFull(state, player)) return loseToFullHand(state, player, card);
  appendToHand(state, player, card.handCell | (1 << HandBit.Known));
  state.addToSide(player, Side.Known, 1);
  countUnplayed(state, player, card, 1);
  state.report?.card('cardAdded', player, card);
}

export function discardAtRandom(state: KardsState, player: Player): void {
  const handSize = state.side(player, Side.HandSize);
  if (handSize === 0) return;
  const card = revealFromHand(state, player, state.chance(handSize));
  discard(state, player, card);
  state.report?.card('discarded', player, card);
}
