import type { Player } from '../../core/header.js';
import type { Ability } from './card.js';
import { Global, NO_UNIT, QUEUE, type UnitRef } from './cells.js';
import { MAX_TRIGGERS_IN_ACTION } from './limits.js';
import type { KardsState } from './state.js';

/** Rule 7.5: abilities wait their turn, first in, first out. */

/** A waiting ability with its owner, its unit and its subject, in one cell. */
export type Trigger = number;

const makeTrigger = (ability: number, owner: Player, source: UnitRef, subject: UnitRef): Trigger =>
  (ability << 9) | (owner << 8) | (source << 4) | subject;

export const abilityOf = (state: KardsState, trigger: Trigger): Ability =>
  state.table.abilities[trigger >> 9];
export const ownerOf = (trigger: Trigger): Player => ((trigger >> 8) & 1) as Player;
export const sourceOf = (trigger: Trigger): UnitRef => (trigger >> 4) & 15;
export const subjectOf = (trigger: Trigger): UnitRef => trigger & 15;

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
