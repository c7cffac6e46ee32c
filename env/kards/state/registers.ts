import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import type { Card } from './card.js';
import { Group, NO_UNIT, Side, type UnitRef, type UnitSet } from './cells.js';
import {
  ASIDE_PLACES,
  Extra,
  ExtraCapacity,
  Flag,
  HAND_PLACES,
  Note,
  PLACE_CARDS,
  PLACE_IDS,
  SET_GROUPS,
  type Thing,
} from './extension.js';
import { followInQueue } from './queue.js';
import type { KardsState } from './state.js';
import { asUnit, cardAt, deckPlace, isAside, isOnBattlefield, NOTHING, setFlag, sideOf } from './things.js';

/**
 * A register is a set of things that lasts from one step of an ability to the next: its units are a group,
 * and its cards carry a mark. So a thing stays in it wherever it goes. Each grant has one too, for its links.
 */
export const enum Register {
  /** The ability's own targets. Only the first three exist in a state that is not extended. */
  Targets,
  /** What the mover may choose from. Empty unless a choice is pending. */
  Choices,
  /** What the current effect has yet to act on. */
  Pending,
  Previous,
  /** What the current effect has made. */
  Made,
  /** The compiler hands out the rest. */
  Free,
  /** Add a grant's number. */
  Links = 32,
}

/** The bit of no unit says that a register may hold cards. */
const HAS_CARDS = 1 << NO_UNIT;
const SETS = Register.Links + ExtraCapacity.Grants;

const groupOf = (register: Register): Group =>
  register <= Register.Pending ? Group.Targets + register : SET_GROUPS + register;
const noteFor = (register: Register): Note => Note.Registers + (register >> 5);

export const unitsInRegister = (state: KardsState, register: Register): UnitSet =>
  state.group(groupOf(register)) & ~HAS_CARDS;

export const mayHoldCards = (state: KardsState, register: Register): boolean =>
  state.isExtended && (state.group(groupOf(register)) & HAS_CARDS) !== 0;

export const holdsCard = (state: KardsState, register: Register, card: Thing): boolean =>
  includes(state.note(card, noteFor(register)), register);

const unmark = (state: KardsState, register: Register, card: Thing): void =>
  state.setNote(card, noteFor(register), state.note(card, noteFor(register)) & ~only(register));

/** The places from here on are past both decks' cards, and their notes are blank. */
const endOfCards = (state: KardsState): Thing =>
  deckPlace(0, Math.max(state.side(0, Side.DeckSize), state.side(1, Side.DeckSize)));

/** The first card of a register that comes after the place `after`, or `NOTHING`. */
export function nextCardIn(state: KardsState, register: Register, after: Thing): Thing {
  if (!state.isExtended || !mayHoldCards(state, register)) return NOTHING;
  for (let card = Math.max(after + 1, ASIDE_PLACES), end = endOfCards(state); card < end; card++) {
    if (holdsCard(state, register, card)) return card;
  }
  return NOTHING;
}

/** Makes these units all that the register holds. */
export function setRegister(state: KardsState, register: Register, units: UnitSet): void {
  if (state.isExtended && mayHoldCards(state, register)) {
    for (let card = ASIDE_PLACES, end = endOfCards(state); card < end; card++) unmark(state, register, card);
  }
  state.setGroup(groupOf(register), units);
}

export function addToRegister(state: KardsState, register: Register, thing: Thing): void {
  state.join(groupOf(register), asUnit(thing));
  if (!state.isExtended || isOnBattlefield(thing)) return;
  state.setNote(thing, noteFor(register), state.note(thing, noteFor(register)) | only(register));
}

export function removeFromRegister(state: KardsState, register: Register, thing: Thing): void {
  if (!state.isExtended || isOnBattlefield(thing)) return state.removeFrom(groupOf(register), only(thing));
  unmark(state, register, thing);
}

export function copyRegister(state: KardsState, from: Register, to: Register): void {
  setRegister(state, to, unitsInRegister(state, from));
  if (!state.isExtended) return;
  for (let card = nextCardIn(state, from, NOTHING); card !== NOTHING; card = nextCardIn(state, from, card)) {
    addToRegister(state, to, card);
  }
}

/** Empties every register but the grants'. */
export function clearRegisters(state: KardsState): void {
  let groups = 0;
  for (let register = 0; register < ExtraCapacity.Registers; register++) {
    groups |= state.group(groupOf(register));
    state.setGroup(groupOf(register), 0);
  }
  if ((groups & HAS_CARDS) === 0) return;
  for (let card = ASIDE_PLACES, end = endOfCards(state); card < end; card++)
    state.setNote(card, Note.Registers, 0);
}

/** Leaves no sign that a register once held cards, unless that marks a pending choice. */
export function tidyRegisters(state: KardsState): void {
  for (let set = 0; set < SETS; set++) {
    if (set !== Register.Choices && mayHoldCards(state, set) && nextCardIn(state, set, NOTHING) === NOTHING)
      state.removeFrom(groupOf(set), HAS_CARDS);
  }
}

function clearNotes(state: KardsState, thing: Thing): void {
  for (let note = 0; note < Note.Count; note++) state.setNote(thing, note, 0);
}

function moveUnitMark(state: KardsState, register: Register, unit: UnitRef, to: Thing): void {
  if (!state.isIn(groupOf(register), unit)) return;
  removeFromRegister(state, register, unit);
  if (to !== NOTHING) addToRegister(state, register, to);
}

function moveMarks(state: KardsState, from: Thing, to: Thing): void {
  if (isOnBattlefield(from)) {
    let registers = 0;
    for (let set = 0; set < ExtraCapacity.Registers; set++)
      registers |= +state.isIn(groupOf(set), from) << set;
    for (; registers !== 0; registers = withoutLowest(registers))
      moveUnitMark(state, lowest(registers), from, to);
    for (let rest = state.extra(Extra.Grants); rest !== 0; rest = withoutLowest(rest))
      moveUnitMark(state, Register.Links + lowest(rest), from, to);
  } else if (isOnBattlefield(to) && to !== NOTHING) {
    for (let note = Note.Registers; note <= Note.Links; note++) {
      for (let rest = state.note(to, note); rest !== 0; rest = withoutLowest(rest)) {
        addToRegister(state, 32 * (note - Note.Registers) + lowest(rest), to);
      }
      state.setNote(to, note, 0);
    }
  }
}

/** A thing has changed places: its notes, and all that refers to it, follow. To `NOTHING`, they are dropped. */
export function relocate(state: KardsState, from: Thing, to: Thing): void {
  if (from === to) return;
  if (to !== NOTHING) {
    for (let note = 0; note < Note.Count; note++) state.setNote(to, note, state.note(from, note));
  }
  moveMarks(state, from, to);
  clearNotes(state, from);
  if (isAside(from)) state.cells[PLACE_CARDS + from] = state.cells[PLACE_IDS + from] = 0;
  followInQueue(state, from, to);
}

/** A new place aside for a card as printed, or `NOTHING` if there is none, as in a state that is not extended. */
export function putAside(state: KardsState, card: Card, player: Player): Thing {
  if (!state.isExtended) return NOTHING;
  for (let place = ASIDE_PLACES; place < HAND_PLACES; place++) {
    if (state.cells[PLACE_CARDS + place] !== 0) continue;
    state.cells[PLACE_CARDS + place] = card.index;
    setFlag(state, place, Flag.OfSecondPlayer, player === 1);
    return place;
  }
  return NOTHING;
}

export function countAside(state: KardsState): number {
  let count = 0;
  for (let place = ASIDE_PLACES; place < HAND_PLACES; place++)
    count += +(state.cells[PLACE_CARDS + place] !== 0);
  return count;
}

/** Gives a thing that is about to leave its place a place aside, with its notes and all that refers to it. */
export function moveAside(state: KardsState, thing: Thing): Thing {
  if (!state.isExtended) return NOTHING;
  const player = sideOf(state, thing);
  const place = putAside(state, cardAt(state, thing), player);
  relocate(state, thing, place);
  if (place !== NOTHING) setFlag(state, place, Flag.OfSecondPlayer, player === 1);
  return place;
}

/** Few actions put more cards aside than these first places hold. */
const USUAL_ASIDE_END = ASIDE_PLACES + 4;

function isAsideCrowded(state: KardsState): boolean {
  let cards = 0;
  for (let place = USUAL_ASIDE_END; place < HAND_PLACES; place++) cards |= state.cells[PLACE_CARDS + place];
  return cards !== 0;
}

/** As an action ends, forgets the cards aside that no grant is linked to. */
export function sweepAside(state: KardsState): void {
  const end = isAsideCrowded(state) ? HAND_PLACES : USUAL_ASIDE_END;
  for (let place = ASIDE_PLACES; place < end; place++) {
    if (state.cells[PLACE_CARDS + place] !== 0 && state.note(place, Note.Links) === 0)
      relocate(state, place, NOTHING);
  }
}
