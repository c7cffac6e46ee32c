import { only } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { fireCountermeasures } from './countermeasures.js';
import { raiseMoment } from './triggers.js';
import { enqueue } from '../state/queue.js';
import { resolveQueue } from './resolve.js';
import { type Card, Moment } from '../state/card.js';
import { Keyword } from '../state/keywords.js';
import { FRONT, Global, Group, hqOf, isHq, NO_UNIT, type UnitRef, type UnitSet } from '../state/cells.js';
import { armedIn } from '../state/hand.js';
import { lengthOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { arrive, isFrontOpenTo, moveToFront, place } from './battlefield.js';
import { resolveDeaths } from './deaths.js';
import { exchangeDamage } from './combat.js';
import { discard } from './hand.js';
import { loseKeyword } from './keywords.js';
import { pay } from './kredits.js';

/** Section 4. Each play is paid for, then answered by countermeasures, and only then takes effect. */

function begin(state: KardsState, cost: number, involved: UnitSet): void {
  pay(state, state.active, cost);
  state.addToGlobal(Global.ActionsTaken, 1);
  state.setGlobal(Global.Cancelled, 0);
  state.setGroup(Group.Involved, involved);
}

/** Rule 7.7: a play ends, still paid for, once it is cancelled or one of its units has left. */
function canContinue(state: KardsState, involved: UnitSet): boolean {
  resolveQueue(state);
  return state.group(Group.Involved) === involved && state.global(Global.Cancelled) === 0;
}

function survivesCountermeasures(
  state: KardsState,
  moment: Moment,
  actor: UnitRef,
  target: UnitRef,
): boolean {
  if (armedIn(state, enemyOf(state.active)) === 0) return true;
  const involved = state.group(Group.Involved);
  fireCountermeasures(state, moment, actor, target);
  return canContinue(state, involved);
}

export function deploy(state: KardsState, card: Card, position: number): void {
  const player = state.active;
  const unit = place(state, card, player, player, position);
  begin(state, card.cost, only(unit));
  state.report?.placed('deployed', unit);
  arrive(state, unit);
  if (!canContinue(state, only(unit))) return;

  if (survivesCountermeasures(state, Moment.Deploy, unit, NO_UNIT))
    raiseMoment(state, Moment.Deploy, unit, NO_UNIT);
}

export function move(state: KardsState, unit: UnitRef, position: number): void {
  begin(state, state.activationCostOf(unit), only(unit));
  state.join(Group.Moved, unit);
  if (!survivesCountermeasures(state, Moment.Move, unit, NO_UNIT) || !isFrontOpenTo(state, state.active))
    return;

  loseKeyword(state, unit, Keyword.Smokescreen);
  // A countermeasure may have thinned the front since the position was chosen.
  moveToFront(state, unit, Math.min(position, lengthOf(state.line(FRONT))));
  if (canContinue(state, only(unit))) raiseMoment(state, Moment.Move, unit, NO_UNIT);
}

export function attack(state: KardsState, attacker: UnitRef, target: UnitRef): void {
  const both = only(attacker) | only(target);
  const isFirstAttackOnTarget = !state.isIn(Group.WasAttacked, target);
  begin(state, state.activationCostOf(attacker), both);
  if (state.isIn(Group.Attacked, attacker)) state.join(Group.AttackedTwice, attacker);
  state.join(Group.Attacked, attacker);
  state.join(Group.WasAttacked, target);
  state.report?.attacked(attacker, target);
  loseKeyword(state, attacker, Keyword.Smokescreen);

  if (!survivesCountermeasures(state, Moment.Attack, attacker, target)) return;
  raiseMoment(state, Moment.Attack, attacker, target);
  raiseMoment(state, Moment.Attacked, target, attacker);
  if (!canContinue(state, both)) return;

  exchangeDamage(state, attacker, target, isFirstAttackOnTarget);
  if (!isHq(target)) loseKeyword(state, attacker, Keyword.Shock);
  resolveDeaths(state, attacker, isHq(target) ? NO_UNIT : target);
}

export function playOrder(state: KardsState, card: Card): void {
  const player = state.active;
  begin(state, card.cost, 0);
  discard(state, player, card);
  state.report?.card('orderPlayed', player, card);

  if (!survivesCountermeasures(state, Moment.Order, hqOf(player), NO_UNIT)) return;
  for (let index = 0; index < card.abilities.length; index++) {
    enqueue(state, card.abilities[index], player, NO_UNIT, NO_UNIT);
  }
  raiseMoment(state, Moment.Order, hqOf(player), NO_UNIT);
}
