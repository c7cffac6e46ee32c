import { nthLowest, only, sizeOf } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import type { Ability, Card, Choice } from '../state/card.js';
import { Global, Group, NO_UNIT, Side } from '../state/cells.js';
import { Context, type Found } from '../state/context.js';
import {
  ASIDE_PLACES,
  Extra,
  Flag,
  HAND_PLACES,
  LIBRARY_PLACES,
  Note,
  PLACE_CARDS,
  type Thing,
} from '../state/extension.js';
import { MAX_ASIDE_FOR_COPIES } from '../state/limits.js';
import { abilityOf, nextTrigger } from '../state/queue.js';
import {
  addToRegister,
  mayHoldCards,
  nextCardIn,
  countAside,
  putAside,
  Register,
  relocate,
  setRegister,
} from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import {
  cardAt,
  hasNotes,
  idOf,
  indexIn,
  isAside,
  isInDeck,
  isInHand,
  NOTHING,
  setFlag,
  sideOf,
} from '../state/things.js';
import { isPublic, knownTop, makeKnown } from './knowledge.js';

/** Rule 7.4: picking targets, and the choice that the mover may be asked. */

export enum ChoiceKind {
  /** A place on the battlefield. */
  Target,
  /** A card of the mover's hand, by its index. */
  Hand,
  /** One of the cards offered, which go in the order of the card table. */
  Card,
  Option,
}

export const isChoicePending = (state: KardsState): boolean => state.group(Group.Choices) !== 0;

export const choiceKind = (state: KardsState): ChoiceKind =>
  mayHoldCards(state, Register.Choices) ? state.extra(Extra.ChoiceKind) : ChoiceKind.Target;

/** The ability that waits for a choice. It stays at the head of the queue until it has finished. */
export const choosingAbility = (state: KardsState): Ability => abilityOf(state, nextTrigger(state));

export const pendingChoice = (state: KardsState): Choice =>
  choosingAbility(state).choices[state.global(Global.Step)]!;

/** The offered card of this rank, or `NOTHING`. No two offered cards are copies of each other. */
export function offerAt(state: KardsState, rank: number): Thing {
  let offer = NOTHING;
  for (let passed = 0, above = 0; passed <= rank; passed++) {
    offer = NOTHING;
    for (
      let card = nextCardIn(state, Register.Choices, NOTHING);
      card !== NOTHING;
      card = nextCardIn(state, Register.Choices, card)
    ) {
      const { index } = cardAt(state, card);
      if (index > above && (offer === NOTHING || index < cardAt(state, offer).index)) offer = card;
    }
    if (offer === NOTHING) break;
    above = cardAt(state, offer).index;
  }
  return offer;
}

/** Whether a card was put aside only to be offered. */
export const isOfferedCopy = (state: KardsState, card: Thing): boolean =>
  isAside(card) &&
  state.note(card, Note.Registers) === only(Register.Choices) &&
  (state.note(card, Note.Links) | idOf(state, card)) === 0;

/** The chosen card takes the first copy's place and the other copies go, so that nothing shows what else was offered. */
export function takeOffer(state: KardsState, rank: number): Thing {
  let chosen = offerAt(state, rank);
  for (let copy = ASIDE_PLACES; copy < HAND_PLACES; copy++) {
    if (copy === chosen || !isOfferedCopy(state, copy)) continue;
    relocate(state, copy, NOTHING);
    if (copy > chosen || !isOfferedCopy(state, chosen)) continue;
    state.cells[PLACE_CARDS + copy] = cardAt(state, chosen).index;
    relocate(state, chosen, copy);
    chosen = copy;
  }
  return chosen;
}

/** The answers to a choice that is not of a target, one bit each. A resampled game may have none. */
export function answers(state: KardsState): number {
  const kind = choiceKind(state);
  if (kind === ChoiceKind.Option) return state.extra(Extra.Options);
  let bits = 0;
  for (
    let card = nextCardIn(state, Register.Choices, NOTHING);
    card !== NOTHING;
    card = nextCardIn(state, Register.Choices, card)
  ) {
    bits = kind === ChoiceKind.Hand ? bits | only(indexIn(card)) : (bits << 1) | 1;
  }
  return bits;
}

function swapCards({ cards }: Found, first: number, second: number): void {
  const card = cards[first];
  cards[first] = cards[second];
  cards[second] = card;
}

export function keepAtRandom(state: KardsState, found: Found, count: number): void {
  let rest = found.units;
  let cards = 0;
  for (let picked = 0; picked < count && (rest !== 0 || cards < found.cardCount); picked++) {
    const units = sizeOf(rest);
    const rank = state.chance(units + found.cardCount - cards);
    if (rank < units) rest &= ~only(nthLowest(rest, rank));
    else swapCards(found, cards, rank - units + cards++);
  }
  found.units &= ~rest;
  found.cardCount = cards;
}

/** Keeps that many cards at random, no two of them copies of each other. */
function keepDifferent(state: KardsState, found: Found, count: number): void {
  let kept = 0;
  while (kept < count && kept < found.cardCount) {
    swapCards(found, kept, kept + state.chance(found.cardCount - kept));
    const card = cardAt(state, found.cards[kept]);
    let isNew = card.index !== 0;
    for (let at = 0; at < kept; at++) isNew &&= cardAt(state, found.cards[at]) !== card;
    if (isNew) kept++;
    else swapCards(found, kept, --found.cardCount);
  }
  found.cardCount = kept;
}

export function keepLast(found: Found, count: number): void {
  const dropped = Math.max(0, found.cardCount - count);
  found.cards.copyWithin(0, dropped, found.cardCount);
  found.cardCount -= dropped;
}

/** Rule 8.4: a deck's owner sees those that are picked, as far as they follow one another from the top. */
export function keepTop(state: KardsState, found: Found, count: number): void {
  found.cardCount = Math.min(found.cardCount, count);
  for (let at = 0; at < found.cardCount; at++) {
    const card = found.cards[at];
    if (!isInDeck(card)) continue;
    const owner = sideOf(state, card);
    const next = state.side(owner, Side.DeckSize) - 1 - knownTop(state, owner, owner);
    if (indexIn(card) === next) setFlag(state, card, Flag.Seen, true);
  }
}

/** A card that can only be read goes in as a copy. */
export function store(state: KardsState, owner: Player, found: Found, register: Register): void {
  setRegister(state, register, found.units);
  if (!state.isExtended) return;
  for (let at = 0; at < found.cardCount; at++) {
    let thing = found.cards[at];
    if (!hasNotes(thing)) {
      const isFromLibrary = thing >= LIBRARY_PLACES;
      const card = cardAt(state, thing);
      if (card.index === 0) continue;
      if (countAside(state) >= MAX_ASIDE_FOR_COPIES) return;
      thing = putAside(state, card, isFromLibrary ? owner : sideOf(state, thing));
      setFlag(state, thing, Flag.Secret, isFromLibrary);
    }
    addToRegister(state, register, thing);
  }
}

const isInMoversHand = ({ state }: Context, card: Thing): boolean =>
  isInHand(card) && sideOf(state, card) === state.active;

const isKnownToMover = ({ state }: Context, card: Thing): boolean =>
  sideOf(state, card) === state.active || isPublic(state, card);

/** Asks the mover for one of at most `among` of these things. Returns false if there is none. */
export function offer(state: KardsState, context: Context, found: Found, among: number): boolean {
  if (!state.isExtended) {
    setRegister(state, Register.Choices, found.units);
    return isChoicePending(state);
  }
  // A resampled game asks again, and that must show the mover nothing new.
  if (isChoicePending(state)) found.keepCards(context, isKnownToMover, null);
  let isHand = true;
  if (found.units !== 0) found.cardCount = 0;
  for (let at = 0; at < found.cardCount; at++) isHand &&= isInMoversHand(context, found.cards[at]);
  if (!isHand) keepDifferent(state, found, among);
  else if (among < found.size) keepAtRandom(state, found, among);
  store(state, context.owner, found, Register.Choices);
  if (!mayHoldCards(state, Register.Choices)) return isChoicePending(state);

  state.setExtra(Extra.ChoiceKind, isHand ? ChoiceKind.Hand : ChoiceKind.Card);
  for (
    let card = nextCardIn(state, Register.Choices, NOTHING);
    card !== NOTHING;
    card = nextCardIn(state, Register.Choices, card)
  ) {
    if (isAside(card)) setFlag(state, card, Flag.Seen, true);
    else if (sideOf(state, card) !== state.active) makeKnown(state, card);
  }
  return true;
}

/** Asks the mover for one of these options, given as one bit each. */
export function offerOptions(state: KardsState, options: number): void {
  state.setGroup(Group.Choices, only(NO_UNIT));
  state.setExtra(Extra.ChoiceKind, ChoiceKind.Option);
  state.setExtra(Extra.Options, options);
}

const trial = new Context();

/** Whether each choice that an order of the mover's would ask for has an answer. `held` is its place in hand, if it has one. */
export function hasValidChoices(state: KardsState, { abilities }: Card, held: Thing): boolean {
  trial.bind(state, state.active, state.isExtended ? held : NOTHING);
  const { work } = state;
  let isValid = true;
  for (let at = 0; isValid && at < abilities.length; at++)
    isValid = abilities[at].isPlayable?.(trial) ?? true;
  // Asking is no part of any action.
  state.work = work;
  return isValid;
}
