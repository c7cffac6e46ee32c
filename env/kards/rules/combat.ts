import { CardType } from '../state/card.js';
import { armorIn, Keyword } from '../state/keywords.js';
import { Group, Stat, type UnitRef } from '../state/cells.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { dealDamage } from './stats.js';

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

function combatDamage(state: KardsState, dealer: UnitRef, receiver: UnitRef): number {
  let damage = state.attackOf(dealer);
  if ((state.stat(dealer, Stat.PluginKeywords) | state.stat(receiver, Stat.PluginKeywords)) !== 0) {
    damage = state.table.adjustCombatDamage(state, dealer, receiver, damage);
  }
  return atLeastZero(damage - armorIn(state.stat(receiver, Stat.Keywords)));
}

/** Rule 5.2 and Ambush. */
export function exchangeDamage(
  state: KardsState,
  attacker: UnitRef,
  target: UnitRef,
  isFirstAttackOn: boolean,
): void {
  const damage = combatDamage(state, attacker, target);
  const hasShock = state.has(attacker, Keyword.Shock);
  if (isReturnDamageDue(state.typeOf(attacker), state.typeOf(target), hasShock)) {
    const isAmbush = isFirstAttackOn && state.has(target, Keyword.Ambush);
    dealDamage(state, attacker, combatDamage(state, target, attacker));
    if (isAmbush && state.isIn(Group.Destroyed, attacker)) return;
  }
  dealDamage(state, target, damage);
}
