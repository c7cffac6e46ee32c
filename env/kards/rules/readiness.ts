import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { CardType } from '../state/card.js';
import { ALL_UNITS, Group, type UnitRef, type UnitSet } from '../state/cells.js';
import { Ban, FACE_DOWN_PLACES, Permit } from '../state/extension.js';
import { Keyword, type KeywordSet } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { cardAt, keywordsAt } from '../state/things.js';

/**
 * Rules 4.1 and 4.5: which units, of either player, have an action left. Kredits are not counted.
 * `own` are the face-down units whose true cards count. With none, the answer is one that both players know.
 */

const TANK = only(CardType.Tank);

/** Those of these face-down units whose true card has a keyword or one of some types. */
function secretly(state: KardsState, own: UnitSet, keywords: KeywordSet, types: number): UnitSet {
  let units = 0;
  for (let rest = own; rest !== 0; rest = withoutLowest(rest)) {
    const card = FACE_DOWN_PLACES + lowest(rest);
    units |=
      +(((keywordsAt(state, card) & keywords) | (cardAt(state, card).types & types)) !== 0) << lowest(rest);
  }
  return units;
}

function withKeyword(state: KardsState, keyword: Keyword, own: UnitSet): UnitSet {
  return state.withKeyword(keyword) | (own === 0 ? 0 : secretly(state, own, only(keyword), 0));
}

export function stillDeploying(state: KardsState, own: UnitSet): UnitSet {
  return state.group(Group.Arrived) & ~withKeyword(state, Keyword.Blitz, own);
}

function ableToAct(state: KardsState, own: UnitSet): UnitSet {
  return ALL_UNITS & ~state.group(Group.Pinned) & ~stillDeploying(state, own);
}

function movesAndAttacks(state: KardsState, own: UnitSet): UnitSet {
  const tanks = state.ofType(CardType.Tank) | (own === 0 ? 0 : secretly(state, own, 0, TANK));
  return tanks | state.permitted(Permit.MoveAndAttack);
}

export function ableToMove(state: KardsState, own: UnitSet): UnitSet {
  const spentAttacking =
    (state.group(Group.Attacked) & ~movesAndAttacks(state, own)) | state.banned(Ban.Move);
  return ableToAct(state, own) & ~state.group(Group.AtFront) & ~state.group(Group.Moved) & ~spentAttacking;
}

export function ableToAttack(state: KardsState, own: UnitSet): UnitSet {
  const spentMoving = (state.group(Group.Moved) & ~movesAndAttacks(state, own)) | state.banned(Ban.Attack);
  const attackedWithoutFury = state.group(Group.Attacked) & ~state.withKeyword(Keyword.Fury);
  return ableToAct(state, own) & ~spentMoving & ~attackedWithoutFury & ~state.group(Group.AttackedTwice);
}

export function ableToAttackTwice(state: KardsState, own: UnitSet): UnitSet {
  return ableToAttack(state, own) & withKeyword(state, Keyword.Fury, own) & ~state.group(Group.Attacked);
}

export function attacksLeft(state: KardsState, unit: UnitRef, own: UnitSet): number {
  return +includes(ableToAttack(state, own), unit) + +includes(ableToAttackTwice(state, own), unit);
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
