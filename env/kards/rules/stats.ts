import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { Moment } from '../state/card.js';
import { Change, Group, hqOf, isHq, Stat, type UnitRef } from '../state/cells.js';
import { Ban, ExtraStat } from '../state/extension.js';
import { Keyword } from '../state/keywords.js';
import { MAX_GROWTH } from '../state/limits.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { baseStat, CardStat, NOTHING } from '../state/things.js';
import { refreshAbilities } from './abilities.js';
import { loseKeyword, refreshKeywords } from './keywords.js';
import { raiseExtra } from './triggers.js';

/** Damage, repair and changes to a unit. A destroyed unit stays on its line until `resolveDeaths`. */

/** An HQ can be hit again and again after it has fallen, and its cell must not overflow. */
export function loseDefense(state: KardsState, target: UnitRef, amount: number): void {
  state.setStat(target, Stat.Defense, Math.max(-MAX_GROWTH, state.defenseOf(target) - amount));
}

export function dealDamage(state: KardsState, target: UnitRef, amount: number): void {
  if (amount <= 0) return;
  loseDefense(state, target, amount);
  state.report?.defense('damaged', target, amount);
  if (isHq(target)) return;
  if (state.defenseOf(target) <= 0) return destroy(state, target);
  state.join(Group.Damaged, target);
  loseKeyword(state, target, Keyword.Mobilize);
}

export function destroy(state: KardsState, unit: UnitRef): void {
  state.join(Group.Destroyed, unit);
}

/** By an effect that says "destroy". */
export function destroyByEffect(state: KardsState, unit: UnitRef): void {
  if (!includes(state.banned(Ban.BeDestroyed), unit)) destroy(state, unit);
}

export const damageOn = (state: KardsState, unit: UnitRef): number =>
  atLeastZero(state.stat(unit, Stat.MaxDefense) - state.defenseOf(unit));

export const fullDefense = (state: KardsState, unit: UnitRef): number =>
  Math.max(1, state.stat(unit, Stat.MaxDefense));

/** Rule 7.8. */
export function repair(state: KardsState, unit: UnitRef, most: number): void {
  const amount = Math.min(most, damageOn(state, unit));
  if (amount <= 0 || includes(state.banned(Ban.BeRepaired), unit)) return;
  state.addToStat(unit, Stat.Defense, amount);
  state.report?.defense('repaired', unit, amount);
  raiseExtra(state, Moment.Repair, unit, NOTHING, amount);
}

/** No card can make a stat grow until its cell overflows. */
export const canGrow = (state: KardsState, value: number): boolean =>
  !state.isExtended || Math.abs(value) < MAX_GROWTH;

export function gainHqDefense(state: KardsState, player: Player, amount: number): void {
  const hq = hqOf(player);
  if (includes(state.banned(Ban.GainDefense), hq) || !canGrow(state, state.defenseOf(hq))) return;
  state.addToStat(hq, Stat.Defense, amount);
  state.report?.gained(player, 'hqDefense', amount);
  raiseExtra(state, Moment.Fortify, hq, NOTHING, amount);
}

/** Moves defense and full defense together, so that damage stays. */
export function shiftDefense(state: KardsState, unit: UnitRef, amount: number): void {
  state.addToStat(unit, Stat.Defense, amount);
  state.addToStat(unit, Stat.MaxDefense, amount);
}

/** A gain, or a loss that can destroy. */
export function changeDefense(state: KardsState, unit: UnitRef, amount: number): void {
  shiftDefense(state, unit, amount);
  if (state.defenseOf(unit) <= 0) destroy(state, unit);
  else if (state.defenseOf(unit) > fullDefense(state, unit))
    state.setStat(unit, Stat.Defense, fullDefense(state, unit));
}

/** Rule 7.8: this never destroys. `MaxDefense` may go below 1, so that a penalty which ends restores it exactly. */
export function takeBackDefense(state: KardsState, unit: UnitRef, amount: number): void {
  state.addToStat(unit, Stat.MaxDefense, -amount);
  state.setStat(
    unit,
    Stat.Defense,
    Math.min(fullDefense(state, unit), Math.max(1, state.defenseOf(unit) - amount)),
  );
}

export function modify(
  state: KardsState,
  unit: UnitRef,
  attack: number,
  defense: number,
  activationCost: number,
): void {
  state.addToStat(unit, Stat.Attack, attack);
  state.addToStat(unit, Stat.ActivationCost, activationCost);
  changeDefense(state, unit, defense);
  state.report?.modified(unit, attack, defense, activationCost);
  if (attack > 0 || defense > 0) raiseExtra(state, Moment.Boost, unit, NOTHING, 0);
}

export function modifyThisTurn(
  state: KardsState,
  unit: UnitRef,
  attack: number,
  defense: number,
  activationCost: number,
): void {
  if (!state.isIn(Group.ChangedThisTurn, unit)) {
    for (let change = Change.TurnAttack; change <= Change.TurnActivationCost; change++)
      state.setChange(unit, change, 0);
    state.join(Group.ChangedThisTurn, unit);
  }
  state.addToChange(unit, Change.TurnAttack, attack);
  state.addToChange(
    unit,
    defense > 0 ? Change.TurnDefenseBonus : Change.TurnDefensePenalty,
    Math.abs(defense),
  );
  state.addToChange(unit, Change.TurnActivationCost, activationCost);
  modify(state, unit, attack, defense, activationCost);
}

/** Rule 2.6. */
export function expireTurnChanges(state: KardsState): void {
  for (let rest = state.group(Group.ChangedThisTurn); rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    state.addToStat(unit, Stat.Attack, -state.change(unit, Change.TurnAttack));
    state.addToStat(unit, Stat.ActivationCost, -state.change(unit, Change.TurnActivationCost));
    shiftDefense(state, unit, state.change(unit, Change.TurnDefensePenalty));
    takeBackDefense(state, unit, state.change(unit, Change.TurnDefenseBonus));
  }
  state.setGroup(Group.ChangedThisTurn, 0);
}

export function pin(state: KardsState, unit: UnitRef): void {
  if (includes(state.banned(Ban.BePinned), unit)) return;
  state.join(Group.Pinned, unit);
  if (state.ownerOf(unit) === state.active) state.join(Group.PinnedInOwnPhase, unit);
  state.report?.unit('pinned', unit);
  raiseExtra(state, Moment.Pin, unit, NOTHING, 0);
}

export function unpin(state: KardsState, unit: UnitRef): void {
  if (!state.isIn(Group.Pinned, unit)) return;
  state.removeFrom(Group.Pinned, only(unit));
  state.removeFrom(Group.PinnedInOwnPhase, only(unit));
  state.report?.unit('unpinned', unit);
}

/** Rule 2.6. */
export function releasePins(state: KardsState): void {
  state.removeFrom(Group.Pinned, state.unitsOf(state.active) & ~state.group(Group.PinnedInOwnPhase));
  state.setGroup(Group.PinnedInOwnPhase, 0);
}

export const auraPart = (state: KardsState, unit: UnitRef, change: Change): number =>
  state.isIn(Group.UnderAura, unit) ? state.change(unit, change) : 0;

/** Back to the printed stats, with no keywords or abilities. Other cards' auras still affect it. */
export function suppress(state: KardsState, unit: UnitRef): void {
  if (includes(state.banned(Ban.BeSuppressed), unit)) return;
  const card = state.cardOf(unit);
  const maxDefense =
    baseStat(state, unit, CardStat.Defense) +
    auraPart(state, unit, Change.AuraDefenseBonus) -
    auraPart(state, unit, Change.AuraDefensePenalty);
  takeBackDefense(state, unit, state.stat(unit, Stat.MaxDefense) - maxDefense);
  state.setStat(
    unit,
    Stat.Attack,
    baseStat(state, unit, CardStat.Attack) + auraPart(state, unit, Change.AuraAttack),
  );
  state.setStat(
    unit,
    Stat.ActivationCost,
    card.activationCost + auraPart(state, unit, Change.AuraActivationCost),
  );
  state.removeFrom(Group.ChangedThisTurn, only(unit));

  state.join(Group.Suppressed, unit);
  state.setStat(unit, Stat.OwnKeywords, 0);
  state.setStat(unit, Stat.OwnPluginKeywords, 0);
  refreshKeywords(state, unit);
  if (state.isExtended) state.setExtraStat(unit, ExtraStat.Grants, 0);
  refreshAbilities(state, unit);

  state.report?.unit('suppressed', unit);
  raiseExtra(state, Moment.Suppress, unit, NOTHING, 0);
}
