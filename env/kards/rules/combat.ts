import { includes } from '../../core/bits.js';
import { CardType, DamageKind, Moment } from '../state/card.js';
import { Group, Stat, type UnitRef } from '../state/cells.js';
import { Ban } from '../state/extension.js';
import { armorIn, Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { finalDamage, inflict } from './damage.js';
import { raiseExtra } from './triggers.js';

/** Section 5: who hurts whom. `targeting.ts` has who may attack whom. */

function takesReturnDamage(attacker: CardType, defender: CardType): boolean {
  if (attacker === CardType.Artillery) return false;
  return attacker !== CardType.Bomber || defender === CardType.Fighter;
}

function strikesBack(defender: CardType): boolean {
  return defender !== CardType.Bomber && defender !== CardType.Hq;
}

/** Rule 5.1 and Shock. */
export function isReturnDamageDue(
  attacker: CardType,
  defender: CardType,
  attackerHasShock: boolean,
): boolean {
  return !attackerHasShock && takesReturnDamage(attacker, defender) && strikesBack(defender);
}

function combatDamage(state: KardsState, dealer: UnitRef, receiver: UnitRef, kind: DamageKind): number {
  let damage = state.attackOf(dealer);
  if ((state.stat(dealer, Stat.PluginKeywords) | state.stat(receiver, Stat.PluginKeywords)) !== 0) {
    damage = state.table.adjustCombatDamage(state, dealer, receiver, damage);
  }
  return finalDamage(state, dealer, receiver, damage, armorIn(state.stat(receiver, Stat.Keywords)), kind);
}

function strikeBack(state: KardsState, defender: UnitRef, attacker: UnitRef): void {
  if (includes(state.banned(Ban.StrikeBack), defender)) return;
  inflict(
    state,
    defender,
    attacker,
    combatDamage(state, defender, attacker, DamageKind.Return),
    DamageKind.Return,
  );
}

/** Rule 5.2 and Ambush. */
export function exchangeDamage(
  state: KardsState,
  attacker: UnitRef,
  target: UnitRef,
  isFirstAttackOn: boolean,
): void {
  const damage = combatDamage(state, attacker, target, DamageKind.Attack);
  const hasShock = state.has(attacker, Keyword.Shock);
  if (isReturnDamageDue(state.typeOf(attacker), state.typeOf(target), hasShock)) {
    const isAmbush = isFirstAttackOn && state.has(target, Keyword.Ambush);
    strikeBack(state, target, attacker);
    if (isAmbush && state.isIn(Group.Destroyed, attacker)) return;
  }
  inflict(state, attacker, target, damage, DamageKind.Attack);
}

export function raiseAfterCombat(state: KardsState, attacker: UnitRef, target: UnitRef): void {
  if (!state.isIn(Group.Destroyed, attacker)) raiseExtra(state, Moment.AfterCombat, attacker, target, 0);
  if (!state.isIn(Group.Destroyed, target)) raiseExtra(state, Moment.AfterCombat, target, attacker, 0);
}

/** A combat that is no attack: both deal their damage, whatever their types and keywords. */
export function fight(state: KardsState, first: UnitRef, second: UnitRef): void {
  const damage = combatDamage(state, first, second, DamageKind.Attack);
  strikeBack(state, second, first);
  inflict(state, first, second, damage, DamageKind.Attack);
  raiseAfterCombat(state, first, second);
}
