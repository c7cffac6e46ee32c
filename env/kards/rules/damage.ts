import { includes } from '../../core/bits.js';
import { type Ability, DamageKind, DamageStage, isUnit, Moment } from '../state/card.js';
import { Group, hqOf, isHq, NO_UNIT, type UnitRef } from '../state/cells.js';
import { Context } from '../state/context.js';
import { Ban, Extra, Permit, type Thing } from '../state/extension.js';
import { MAX_AMOUNT, MAX_GROWTH } from '../state/limits.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { asUnit, cardAt, clamp, isOnBattlefield, NOTHING, sideOf } from '../state/things.js';
import { damageChangers, visitEach } from './abilities.js';
import { dealDamage } from './stats.js';
import { raiseExtra } from './triggers.js';

/** Damage with a dealer, which lasting effects may change, prevent or redirect. */

const hit = {
  stage: DamageStage.Dealt,
  kind: DamageKind.Effect,
  holder: NO_UNIT,
  opponent: NOTHING,
  dealer: NOTHING,
  amount: 0,
  receiver: NO_UNIT,
};
const changer = new Context();

function applyChanges(_: KardsState, context: Context, { damageEffects, condition, select }: Ability): void {
  if (damageEffects.length === 0) return;
  context.subject = hit.opponent;
  context.other = hit.dealer;
  context.each = hit.holder;
  context.amount = hit.amount;
  if ((condition !== null && !condition(context)) || !includes(select!(context).units, hit.holder)) return;
  for (let index = 0; index < damageEffects.length; index++) {
    const { stage, change } = damageEffects[index];
    if (stage !== hit.stage) continue;
    if (stage === DamageStage.Redirected) hit.receiver = change(context, hit.kind) || hit.receiver;
    else context.amount = hit.amount = clamp(change(context, hit.kind), 0, MAX_GROWTH);
  }
}

/** Asks every lasting effect on `holder`, and leaves the result in `hit`. */
function runStage(
  state: KardsState,
  stage: DamageStage,
  holder: UnitRef,
  opponent: Thing,
  amount: number,
): number {
  hit.stage = stage;
  hit.holder = hit.receiver = holder;
  hit.opponent = opponent;
  hit.amount = amount;
  if (holder !== NO_UNIT) visitEach(state, changer, damageChangers(state), Moment.Always, applyChanges);
  return hit.amount;
}

/** Orders and countermeasures count as their player's HQ, and a unit that has left as nobody. */
function holderFor(state: KardsState, dealer: Thing): UnitRef {
  return isOnBattlefield(dealer) || isUnit(cardAt(state, dealer))
    ? asUnit(dealer)
    : hqOf(sideOf(state, dealer));
}

function isChanged(state: KardsState, dealer: Thing, kind: DamageKind): boolean {
  if (!state.isExtended || damageChangers(state) === 0) return false;
  hit.dealer = dealer;
  hit.kind = kind;
  return true;
}

/** The amount after the changes to damage dealt, then armor, then the changes to damage taken. */
export function finalDamage(
  state: KardsState,
  dealer: Thing,
  receiver: UnitRef,
  amount: number,
  armor: number,
  kind: DamageKind,
): number {
  if (!isChanged(state, dealer, kind)) return atLeastZero(amount - armor);
  const dealt = runStage(state, DamageStage.Dealt, holderFor(state, dealer), receiver, amount) - armor;
  return dealt <= 0 ? 0 : runStage(state, DamageStage.Taken, receiver, dealer, dealt);
}

/** Deals an amount that `finalDamage` gave. */
export function inflict(
  state: KardsState,
  dealer: Thing,
  target: UnitRef,
  amount: number,
  kind: DamageKind,
): void {
  if (!state.isExtended) dealDamage(state, target, amount);
  else if (amount > 0 && !includes(state.banned(Ban.TakeDamage), target))
    inflictAndRaise(state, dealer, target, amount, kind);
}

function inflictAndRaise(
  state: KardsState,
  dealer: Thing,
  target: UnitRef,
  amount: number,
  kind: DamageKind,
): void {
  let receiver = target;
  if (isChanged(state, dealer, kind)) {
    runStage(state, DamageStage.Redirected, target, dealer, amount);
    if (!includes(state.group(Group.Destroyed) | state.faceDown, hit.receiver)) receiver = hit.receiver;
    if (includes(state.banned(Ban.TakeDamage), receiver)) return;
  }
  const excess = isHq(receiver) ? 0 : atLeastZero(amount - state.defenseOf(receiver));
  state.setExtra(Extra.Dealt, Math.min(MAX_AMOUNT, state.extra(Extra.Dealt) + amount));
  state.setExtra(Extra.Excess, Math.min(MAX_AMOUNT, state.extra(Extra.Excess) + excess));
  dealDamage(state, receiver, amount);
  raiseExtra(state, Moment.Hit, dealer, receiver, amount);
  if (kind !== DamageKind.Effect) raiseExtra(state, Moment.CombatHit, dealer, receiver, amount);
  raiseExtra(state, Moment.Hurt, receiver, dealer, amount);
  if (excess > 0 && includes(state.permitted(Permit.ExcessToHq), holderFor(state, dealer))) {
    inflict(state, dealer, hqOf(state.ownerOf(receiver)), excess, kind);
  }
}

export function damageByEffect(state: KardsState, dealer: Thing, target: UnitRef, amount: number): void {
  inflict(
    state,
    dealer,
    target,
    finalDamage(state, dealer, target, amount, 0, DamageKind.Effect),
    DamageKind.Effect,
  );
}
