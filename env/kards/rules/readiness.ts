import { includes, only } from '../../core/bits.js';
import { CardType } from '../state/card.js';
import { ALL_UNITS, Group, type UnitRef, type UnitSet } from '../state/cells.js';
import { Ban, Permit } from '../state/extension.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';

/** Rules 4.1 and 4.5: which units, of either player, have an action left. Kredits are not counted. */

export function stillDeploying(state: KardsState): UnitSet {
  return state.group(Group.Arrived) & ~state.withKeyword(Keyword.Blitz);
}

function ableToAct(state: KardsState): UnitSet {
  return ALL_UNITS & ~state.group(Group.Pinned) & ~stillDeploying(state);
}

const movesAndAttacks = (state: KardsState): UnitSet =>
  state.ofType(CardType.Tank) | state.permitted(Permit.MoveAndAttack);

export function ableToMove(state: KardsState): UnitSet {
  const spentAttacking = (state.group(Group.Attacked) & ~movesAndAttacks(state)) | state.banned(Ban.Move);
  return ableToAct(state) & ~state.group(Group.AtFront) & ~state.group(Group.Moved) & ~spentAttacking;
}

export function ableToAttack(state: KardsState): UnitSet {
  const spentMoving = (state.group(Group.Moved) & ~movesAndAttacks(state)) | state.banned(Ban.Attack);
  const attackedWithoutFury = state.group(Group.Attacked) & ~state.withKeyword(Keyword.Fury);
  return ableToAct(state) & ~spentMoving & ~attackedWithoutFury & ~state.group(Group.AttackedTwice);
}

export function ableToAttackTwice(state: KardsState): UnitSet {
  return ableToAttack(state) & state.withKeyword(Keyword.Fury) & ~state.group(Group.Attacked);
}

export function attacksLeft(state: KardsState, unit: UnitRef): number {
  return +includes(ableToAttack(state), unit) + +includes(ableToAttackTwice(state), unit);
}

/** Rule 2.2. What a unit did matters only within a phase, so the waiting player's are cleared too. */
export function readyUnits(state: KardsState): void {
  for (let group = Group.Arrived; group <= Group.WasAttacked; group++) state.setGroup(group, 0);
}

/** An effect lets a unit act as if its phase had just begun. */
export function ready(state: KardsState, unit: UnitRef): void {
  for (let group = Group.Arrived; group <= Group.AttackedTwice; group++) state.removeFrom(group, only(unit));
  state.report?.unit('readied', unit);
}
