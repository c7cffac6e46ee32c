import { firstFew } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import type { Ability } from './card.js';
import { Global, NO_UNIT, QUEUE, RECORDS, UNIT_BITS, type UnitRef } from './cells.js';
import { Note, PLACE_BITS, QUEUE_DETAILS, type Thing } from './extension.js';
import { MAX_TRIGGERS_IN_ACTION } from './limits.js';
import type { KardsState } from './state.js';
import { asUnit } from './things.js';

/** Rule 7.5: triggered abilities resolve first in, first out. */

/** A waiting ability with its owner, its unit and its subject, in one cell. */
export type Trigger = number;

const SOURCE_BIT = UNIT_BITS;
const OWNER_BIT = SOURCE_BIT + UNIT_BITS;
const ABILITY_BIT = OWNER_BIT + 1;

export const MAX_ABILITY_INDEX = 2 ** (31 - ABILITY_BIT);

export const makeTrigger = (ability: number, owner: Player, source: UnitRef, subject: UnitRef): Trigger =>
  (ability << ABILITY_BIT) | (owner << OWNER_BIT) | (source << SOURCE_BIT) | subject;

export const abilityOf = (state: KardsState, trigger: Trigger): Ability =>
  state.table.abilities[trigger >> ABILITY_BIT];
export const ownerOf = (trigger: Trigger): Player => ((trigger >> OWNER_BIT) & 1) as Player;
export const sourceOf = (trigger: Trigger): UnitRef => (trigger >> SOURCE_BIT) & (RECORDS - 1);
export const subjectOf = (trigger: Trigger): UnitRef => trigger & (RECORDS - 1);

/**
 * An extended state has two more cells for each trigger. The first has its source, subject and other party
 * as things, wherever they have gone, and its grant. The second has its amount.
 */
const detailsAt = (at: number): number => QUEUE_DETAILS + 2 * at;
const PARTIES = 3;
const GRANT_BIT = PARTIES * PLACE_BITS;
const partyIn = (details: number, party: number): Thing =>
  (details >> (party * PLACE_BITS)) & firstFew(PLACE_BITS);

/** The parties to a trigger. */
export interface Parties {
  owner: Player;
  source: Thing;
  subject: Thing;
  other: Thing;
  amount: number;
  /** -1 unless the ability was given. */
  grant: number;
}

export function enqueue(state: KardsState, ability: Ability, parties: Parties): void {
  const tail = state.global(Global.QueueTail);
  if (tail === MAX_TRIGGERS_IN_ACTION) return;
  writeTrigger(state, tail, ability, parties);
  state.setGlobal(Global.QueueTail, tail + 1);
}

export function writeTrigger(state: KardsState, at: number, ability: Ability, parties: Parties): void {
  const { source, subject } = parties;
  state.cells[QUEUE + at] = makeTrigger(ability.index, parties.owner, asUnit(source), asUnit(subject));
  if (!state.isExtended) return;
  state.cells[detailsAt(at)] =
    source |
    (subject << PLACE_BITS) |
    (parties.other << (2 * PLACE_BITS)) |
    ((parties.grant + 1) << GRANT_BIT);
  state.cells[detailsAt(at) + 1] = parties.amount;
}

/** Reads the parties to the first trigger. It stays in the queue while it resolves, so they are always current. */
export function readParties(state: KardsState, parties: Parties): void {
  const trigger = nextTrigger(state);
  parties.owner = ownerOf(trigger);
  if (!state.isExtended) {
    parties.source = sourceOf(trigger);
    parties.subject = subjectOf(trigger);
    return;
  }
  const at = detailsAt(state.global(Global.QueueHead));
  const details = state.cells[at];
  parties.source = partyIn(details, 0);
  parties.subject = partyIn(details, 1);
  parties.other = partyIn(details, 2);
  parties.grant = (details >> GRANT_BIT) - 1;
  parties.amount = state.cells[at + 1];
}

/** In an extended state, moves the last trigger to the place `to`, and those from there on back by one. */
export function moveLastTrigger(state: KardsState, to: number): void {
  const { cells } = state;
  const last = state.global(Global.QueueTail) - 1;
  const trigger = cells[QUEUE + last];
  const details = cells[detailsAt(last)];
  const amount = cells[detailsAt(last) + 1];
  cells.copyWithin(QUEUE + to + 1, QUEUE + to, QUEUE + last);
  cells.copyWithin(detailsAt(to + 1), detailsAt(to), detailsAt(last));
  cells[QUEUE + to] = trigger;
  cells[detailsAt(to)] = details;
  cells[detailsAt(to) + 1] = amount;
}

/** Makes the waiting triggers follow a thing that has changed places. */
export function followInQueue(state: KardsState, from: Thing, to: Thing): void {
  state.spend(Note.Count + state.global(Global.QueueTail) - state.global(Global.QueueHead));
  for (let at = state.global(Global.QueueHead); at < state.global(Global.QueueTail); at++) {
    for (let party = 0; party < PARTIES; party++) {
      if (partyIn(state.cells[detailsAt(at)], party) === from)
        state.cells[detailsAt(at)] ^= (from ^ to) << (party * PLACE_BITS);
    }
  }
}

export const hasWaitingTrigger = (state: KardsState): boolean =>
  state.global(Global.QueueHead) < state.global(Global.QueueTail);

export const nextTrigger = (state: KardsState): Trigger =>
  state.cells[QUEUE + state.global(Global.QueueHead)];

export function dequeue(state: KardsState): void {
  state.addToGlobal(Global.QueueHead, 1);
}

/** Gives the next action its full allowance of triggers. */
export function rewindQueue(state: KardsState): void {
  state.setGlobal(Global.QueueHead, 0);
  state.setGlobal(Global.QueueTail, 0);
}

/** In an extended state, zeroes the cells of all but the waiting triggers. */
export function clearSpentTriggers(state: KardsState): void {
  const head = state.global(Global.QueueHead);
  const tail = state.global(Global.QueueTail);
  state.cells.fill(0, QUEUE, QUEUE + head).fill(0, QUEUE + tail, QUEUE + MAX_TRIGGERS_IN_ACTION);
  state.cells
    .fill(0, detailsAt(0), detailsAt(head))
    .fill(0, detailsAt(tail), detailsAt(MAX_TRIGGERS_IN_ACTION));
}

/** Forgets a unit that has left, so that the next one to use its record is not mistaken for it. */
export function forgetInQueue(state: KardsState, unit: UnitRef): void {
  for (let at = state.global(Global.QueueHead); at < state.global(Global.QueueTail); at++) {
    const trigger = state.cells[QUEUE + at];
    const source = sourceOf(trigger) === unit ? NO_UNIT : sourceOf(trigger);
    const subject = subjectOf(trigger) === unit ? NO_UNIT : subjectOf(trigger);
    state.cells[QUEUE + at] = makeTrigger(abilityOf(state, trigger).index, ownerOf(trigger), source, subject);
  }
}
