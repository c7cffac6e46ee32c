import type { Player } from '../../core/header.js';
import type { Ability } from './card.js';
import { CARD_INDEX_MASK, Global, NO_UNIT, QUEUE, RECORDS, UNIT_BITS, type UnitRef } from './cells.js';
import { MAX_TRIGGERS_IN_ACTION } from './limits.js';
import type { KardsState } from './state.js';
import { MAX_ABILITIES } from '../cards/limits.js';
import { requireFit } from './enums.js';
import { MAX_PLUGIN_KEYWORDS } from './keywords.js';

/** Rule 7.5: triggered abilities resolve first in, first out. */

/** A waiting ability with its owner, its unit and its subject, in one cell. */
export type Trigger = number;

const SOURCE_BIT = UNIT_BITS;
const OWNER_BIT = SOURCE_BIT + UNIT_BITS;
const ABILITY_BIT = OWNER_BIT + 1;

requireFit(
  "an ability's index",
  (CARD_INDEX_MASK + MAX_PLUGIN_KEYWORDS) * MAX_ABILITIES,
  2 ** (31 - ABILITY_BIT),
);

export const makeTrigger = (ability: number, owner: Player, source: UnitRef, subject: UnitRef): Trigger =>
  (ability << ABILITY_BIT) | (owner << OWNER_BIT) | (source << SOURCE_BIT) | subject;

export const abilityOf = (state: KardsState, trigger: Trigger): Ability =>
  state.table.abilities[trigger >> ABILITY_BIT];
export const ownerOf = (trigger: Trigger): Player => ((trigger >> OWNER_BIT) & 1) as Player;
export const sourceOf = (trigger: Trigger): UnitRef => (trigger >> SOURCE_BIT) & (RECORDS - 1);
export const subjectOf = (trigger: Trigger): UnitRef => trigger & (RECORDS - 1);

export function enqueue(
  state: KardsState,
  ability: Ability,
  owner: Player,
  source: UnitRef,
  subject: UnitRef,
): void {
  const tail = state.global(Global.QueueTail);
  if (tail === MAX_TRIGGERS_IN_ACTION) return;
  state.cells[QUEUE + tail] = makeTrigger(ability.index, owner, source, subject);
  state.setGlobal(Global.QueueTail, tail + 1);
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

/** Forgets a unit that has left, so that the next one to use its record is not mistaken for it. */
export function forgetInQueue(state: KardsState, unit: UnitRef): void {
  for (let at = state.global(Global.QueueHead); at < state.global(Global.QueueTail); at++) {
    const trigger = state.cells[QUEUE + at];
    const source = sourceOf(trigger) === unit ? NO_UNIT : sourceOf(trigger);
    const subject = subjectOf(trigger) === unit ? NO_UNIT : subjectOf(trigger);
    state.cells[QUEUE + at] = makeTrigger(abilityOf(state, trigger).index, ownerOf(trigger), source, subject);
  }
}
