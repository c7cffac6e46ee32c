import { firstFew, includes, only } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { type Card, Moment } from '../state/card.js';
import { Global, HandBit, hqOf, Pile, Side } from '../state/cells.js';
import { Ban, Flag, HAND_PLACES, LIST_PLACES, Note, type Thing } from '../state/extension.js';
import { putInHand } from '../state/hand.js';
import { MAX_DECK_CARDS } from '../state/limits.js';
import { hasWaitingTrigger, nextTrigger, ownerOf } from '../state/queue.js';
import { addToRegister, putAside, Register } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import {
  cardAt,
  CardStat,
  cardStat,
  changeCardStat,
  clamp,
  LARGEST_CHANGE,
  deckPlace,
  handPlace,
  hasFlag,
  indexIn,
  isInDeck,
  isInHand,
  NOTHING,
  setFlag,
  sideOf,
} from '../state/things.js';
import { addUnknown, addUnseen, countUnplayed, isPublic } from './knowledge.js';
import {
  DeckPosition,
  discard,
  enterDeck,
  enterHand,
  isHandFull,
  leaveDeck,
  leaveHand,
  nextDraw,
  restorePrint,
  takeOut,
  unorderDeck,
} from './piles.js';
import { loseDefense } from './stats.js';
import { raiseExtra } from './triggers.js';

/** Drawing, adding, discarding and changing cards. */

/** Rule 2.4. */
function loseCard(state: KardsState, player: Player, card: Card): void {
  discard(state, player, card);
  state.report?.card('cardLost', player, card);
}

export function draw(state: KardsState, player: Player): void {
  if (includes(state.banned(Ban.Draw), hqOf(player))) return;
  if (state.side(player, Side.DeckSize) > 0) drawFrom(state, player, nextDraw(state, player), player);
  else if (!state.global(Global.Sandbox)) applyFatigue(state, player);
}

/** Draws the card at a place in either deck. */
export function drawCard(state: KardsState, place: Thing, player: Player): void {
  drawFrom(state, sideOf(state, place), indexIn(place), player);
}

function drawFrom(state: KardsState, owner: Player, index: number, player: Player): void {
  const place = deckPlace(owner, index);
  const card = state.table.cards[state.inPile(owner, Pile.Deck, index)];
  if (state.isExtended && hasWaitingTrigger(state)) addToRegister(state, Register.Made, place);
  const isShown = isHandFull(state, player) || owner !== player || hasFlag(state, place, Flag.Known);
  const from = isShown ? takeOut(state, place) : leaveDeck(state, player, index);
  if (isHandFull(state, player)) return loseCard(state, player, card);
  const drawn = enterHand(state, player, card, from, isShown);
  state.report?.drew(player, card, false);
  if (isShown) state.report?.card('cardRevealed', player, card);
  raiseExtra(state, Moment.Draw, drawn, NOTHING, 0);
}

/** Rule 2.5. */
export function applyFatigue(state: KardsState, player: Player, cause?: 'bond'): void {
  state.addToSide(player, Side.Fatigue, 1);
  const damage = state.side(player, Side.Fatigue);
  loseDefense(state, hqOf(player), damage);
  state.report?.fatigued(player, damage, cause);
  raiseExtra(state, Moment.Hurt, hqOf(player), NOTHING, damage);
}

/** A card that is returned goes into the hand in plain sight. */
export function addToHand(state: KardsState, player: Player, card: Card, from: Thing): void {
  if (isHandFull(state, player)) return loseCard(state, player, card);
  enterHand(state, player, card, from, true);
  state.report?.card('cardAdded', player, card);
}

/** A new card for a player, aside and among what the current effect has made. */
export function makeCard(state: KardsState, player: Player, card: Card): Thing {
  state.addToSide(player, Side.Created, 1);
  const made = putAside(state, card, player);
  if (made === NOTHING) return NOTHING;
  setFlag(state, made, Flag.Created, true);
  addToRegister(state, Register.Made, made);
  return made;
}

export function makeInHand(state: KardsState, player: Player, card: Card, isSecret: boolean): void {
  const made = makeCard(state, player, card);
  if (!isSecret || isHandFull(state, player)) return addToHand(state, player, card, made);
  addUnknown(state, player);
  enterHand(state, player, card, made, false);
  state.report?.card('cardMade', player, card);
}

const isDeckFull = (state: KardsState, player: Player): boolean =>
  state.side(player, Side.DeckSize) === MAX_DECK_CARDS;

export function makeInDeck(
  state: KardsState,
  player: Player,
  card: Card,
  isSecret: boolean,
  position: DeckPosition,
): void {
  if (isSecret && !isDeckFull(state, player)) addUnknown(state, player);
  addToDeck(state, player, card, makeCard(state, player, card), isSecret, position);
}

/** A secret card must be on the player's list of unseen ones already. */
export function addToDeck(
  state: KardsState,
  player: Player,
  card: Card,
  from: Thing,
  isSecret: boolean,
  position: DeckPosition,
): void {
  if (isDeckFull(state, player)) return loseCard(state, player, card);
  const place = enterDeck(state, player, card, from, position);
  const isOnTop = position === DeckPosition.Top;
  setFlag(state, place, Flag.Seen, isOnTop);
  setFlag(state, place, Flag.Known, isOnTop && !isSecret);
  if (!isSecret && isOnTop) countUnplayed(state, player, card, 1);
  else if (!isSecret) addUnseen(state, player, card);
  state.report?.putInDeck(player, card, position, isSecret);
  if (position === DeckPosition.Shuffled) raiseExtra(state, Moment.Shuffle, hqOf(player), NOTHING, 0);
}

/** Moves a card of a hand or a deck to its player's deck. */
export function moveToDeck(state: KardsState, thing: Thing, position: DeckPosition): void {
  const player = sideOf(state, thing);
  const card = cardAt(state, thing);
  const isSecret = !isPublic(state, thing) && (isInDeck(thing) || !isDeckFull(state, player));
  const from = isSecret
    ? (isInHand(thing) ? leaveHand : leaveDeck)(state, player, indexIn(thing))
    : takeOut(state, thing);
  addToDeck(state, player, card, from, isSecret, position);
}

export function shuffleDeck(state: KardsState, player: Player): void {
  unorderDeck(state, player);
  state.report?.shuffled(player);
  raiseExtra(state, Moment.Shuffle, hqOf(player), NOTHING, 0);
}

/** Discards a card of a hand or a deck. */
export function discardCard(state: KardsState, thing: Thing): void {
  const player = sideOf(state, thing);
  const card = cardAt(state, thing);
  const aside = takeOut(state, thing);
  discard(state, player, card);
  state.report?.card('discarded', player, card);
  raiseExtra(state, Moment.Discard, aside, hqOf(ownerOf(nextTrigger(state))), 0);
}

/** Takes a card of a hand or a deck out of the game, in plain sight. */
export function removeCard(state: KardsState, thing: Thing): void {
  const player = sideOf(state, thing);
  const card = cardAt(state, thing);
  const aside = takeOut(state, thing);
  state.addToSide(player, Side.Created, -1);
  if (aside !== NOTHING) setFlag(state, aside, Flag.Removed, true);
  state.report?.card('cardRemoved', player, card);
}

export function discardAtRandom(state: KardsState, player: Player): void {
  const handSize = state.side(player, Side.HandSize);
  if (handSize === 0) return;
  const place = handPlace(player, state.chance(handSize));
  if (state.isExtended) addToRegister(state, Register.Made, place);
  discardCard(state, place);
}

/** A card of a hand or a deck becomes another. The enemy learns of it only if they knew the card. */
export function convertCard(state: KardsState, thing: Thing, card: Card): void {
  const player = sideOf(state, thing);
  const isKnown = isPublic(state, thing);
  if (isKnown) {
    countUnplayed(state, player, cardAt(state, thing), -1);
    countUnplayed(state, player, card, 1);
  }
  if (isInHand(thing)) putInHand(state, player, indexIn(thing), card.handCell | (+isKnown << HandBit.Known));
  else state.putInPile(player, Pile.Deck, indexIn(thing), card.index);
  restorePrint(state, thing);
  setFlag(state, thing, Flag.Salvaged, false);
  setFlag(state, thing, Flag.Created, true);
  if (isKnown) state.report?.card('cardRevealed', player, card);
  else state.report?.card('cardChanged', player, card);
}

/** Salvage: a small copy of a unit goes to a hand, as a card of that nation. */
export function salvage(state: KardsState, player: Player, card: Card, nation: number): void {
  const made = makeCard(state, player, card);
  if (made !== NOTHING) {
    state.setNote(
      made,
      Note.Flags,
      state.note(made, Note.Flags) | only(Flag.Salvaged) | (nation << Flag.Nation),
    );
  }
  addToHand(state, player, card, made);
}

/** Where both together are too large, the change for this turn gives way, so that the cost is right after it. */
export function changeCost(state: KardsState, thing: Thing, amount: number, isForThisTurn: boolean): void {
  const flags = state.note(thing, Note.Flags);
  const before = flags >> Flag.TurnCost;
  changeCardStat(state, thing, CardStat.Cost, -before);
  if (!isForThisTurn) changeCardStat(state, thing, CardStat.Cost, amount);
  const lasting = cardStat(state, thing, CardStat.Cost);
  const wanted = clamp(isForThisTurn ? before + amount : before, -LARGEST_CHANGE, LARGEST_CHANGE);
  changeCardStat(state, thing, CardStat.Cost, wanted);
  const change = cardStat(state, thing, CardStat.Cost) - lasting;
  state.setNote(thing, Note.Flags, (flags & firstFew(Flag.TurnCost)) | (change << Flag.TurnCost));
}

/** Rule 2.6. */
export function expireTurnCosts(state: KardsState): void {
  for (let place = HAND_PLACES; place < LIST_PLACES; place++) {
    const change = state.note(place, Note.Flags) >> Flag.TurnCost;
    if (change === 0) continue;
    changeCardStat(state, place, CardStat.Cost, -change);
    state.setNote(place, Note.Flags, state.note(place, Note.Flags) & firstFew(Flag.TurnCost));
  }
}
