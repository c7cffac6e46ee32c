import { includes, only, sizeOf } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Card, Moment } from '../state/card.js';
import {
  FRONT,
  Global,
  Group,
  hqOf,
  isHq,
  NO_UNIT,
  Pile,
  type UnitRef,
  type UnitSet,
} from '../state/cells.js';
import { Context } from '../state/context.js';
import { Extra, ExtraSide, type Thing } from '../state/extension.js';
import { armedIn, costOf } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import { lengthOf } from '../state/line.js';
import { enqueue, hasWaitingTrigger } from '../state/queue.js';
import type { KardsState } from '../state/state.js';
import { cardAt, handPlace, keywordsAt, nationOf, NOTHING } from '../state/things.js';
import { arrive, isFrontOpenTo, moveToFront, placeFaceDown, placeFrom, turnFaceUp } from './battlefield.js';
import { exchangeDamage, raiseAfterCombat } from './combat.js';
import { resolveDeaths } from './deaths.js';
import { applyFatigue } from './hand.js';
import { loseKeyword } from './keywords.js';
import { addUnseen, isPublic, revealAtRandom } from './knowledge.js';
import { pay } from './kredits.js';
import { discard, leaveHand, numberPlay, revealFromHand } from './piles.js';
import { resolveQueue } from './resolve.js';
import { fireCountermeasures, raiseExtra, raiseMoment } from './triggers.js';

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
  const left = state.group(Group.Involved);
  // A redirected attack has another defender.
  return (left === involved || sizeOf(left) === sizeOf(involved)) && state.global(Global.Cancelled) === 0;
}

function survivesCountermeasures(state: KardsState, moment: Moment, actor: UnitRef, other: Thing): boolean {
  if (armedIn(state, enemyOf(state.active)) === 0) return true;
  const involved = state.group(Group.Involved);
  fireCountermeasures(state, moment, actor, other, 0);
  return canContinue(state, involved);
}

/** Bond, Intel, and the triggers that wait for any card. */
function raisePlay(state: KardsState, played: Thing): void {
  if (played === NOTHING) return;
  const player = state.active;
  const hasPartner = includes(state.extraSide(player, ExtraSide.BondNations), nationOf(state, played));
  if (includes(keywordsAt(state, played), Keyword.Bond) && !hasPartner) applyFatigue(state, player, 'bond');
  revealAtRandom(state, enemyOf(player), cardAt(state, played).definition.intel ?? 0);
  raiseExtra(state, Moment.Play, played, NOTHING, 0);
}

const isCovert = (state: KardsState, card: Thing): boolean =>
  state.isExtended && card !== NOTHING && includes(keywordsAt(state, card), Keyword.Covert);

/** Takes a unit out of hand. The enemy sees a known Covert card go, and is then no surer of it than of any unseen one. */
function takeToDeploy(state: KardsState, player: Player, index: number): Thing {
  const held = handPlace(player, index);
  if (!isCovert(state, held)) return revealFromHand(state, player, index);
  if (!isPublic(state, held)) return leaveHand(state, player, index);
  const card = state.handCard(player, index);
  const from = revealFromHand(state, player, index);
  addUnseen(state, player, card);
  return from;
}

export function deployFromHand(state: KardsState, index: number, position: number): void {
  const player = state.active;
  const cost = costOf(state.inPile(player, Pile.Hand, index));
  deploy(state, state.handCard(player, index), takeToDeploy(state, player, index), cost, position);
}

export function playOrderFromHand(state: KardsState, index: number): void {
  const player = state.active;
  const cost = costOf(state.inPile(player, Pile.Hand, index));
  playOrder(state, state.handCard(player, index), revealFromHand(state, player, index), cost);
}

/** `from` is the card's place aside. */
export function deploy(state: KardsState, card: Card, from: Thing, cost: number, position: number): void {
  const player = state.active;
  const unit = isCovert(state, from)
    ? placeFaceDown(state, card, from, player, position)
    : placeFrom(state, card, from, player, player, position);
  begin(state, cost, only(unit));
  state.report?.placed('deployed', unit);
  arrive(state, unit);
  if (!canContinue(state, only(unit)) || !survivesCountermeasures(state, Moment.Deploy, unit, NO_UNIT))
    return;
  raiseMoment(state, Moment.Deploy, unit, NO_UNIT);
  if (state.isExtended) raisePlay(state, unit);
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
  const isRevealing = (state.faceDown & both) !== 0;
  if (state.isExtended) {
    state.setExtra(Extra.Defender, target);
    turnFaceUp(state, attacker);
    turnFaceUp(state, target);
  }
  state.report?.attacked(attacker, target);
  loseKeyword(state, attacker, Keyword.Smokescreen);
  // Resolved here, or their order would show whether the enemy has armed anything.
  if (state.isExtended && (isRevealing || hasWaitingTrigger(state)) && !canContinue(state, both)) return;

  if (!survivesCountermeasures(state, Moment.Attack, attacker, target)) return;
  raiseMoment(state, Moment.Attack, attacker, defenderOf(state, target));
  raiseMoment(state, Moment.Attacked, defenderOf(state, target), attacker);
  if (canContinue(state, both)) strike(state, attacker, defenderOf(state, target), isFirstAttackOnTarget);
}

const defenderOf = (state: KardsState, target: UnitRef): UnitRef =>
  state.isExtended ? state.extra(Extra.Defender) : target;

function strike(state: KardsState, attacker: UnitRef, target: UnitRef, isFirstAttackOnTarget: boolean): void {
  exchangeDamage(state, attacker, target, isFirstAttackOnTarget);
  if (!isHq(target)) loseKeyword(state, attacker, Keyword.Shock);
  if (state.isExtended) {
    state.setExtra(Extra.Defender, NO_UNIT);
    if (!state.isIn(Group.Destroyed, attacker)) raiseExtra(state, Moment.AfterAttack, attacker, target, 0);
    if (!isHq(target)) raiseAfterCombat(state, attacker, target);
  }
  resolveDeaths(state, attacker, isHq(target) ? NO_UNIT : target);
}

/** Cancels the order, deployment, move or attack that is being answered. */
export function cancel(state: KardsState): void {
  state.setGlobal(Global.Cancelled, 1);
  state.report?.cancelled();
}

/** Gives the attack that is being answered another defender. */
export function redirectAttack(state: KardsState, target: UnitRef): void {
  const defender = state.extra(Extra.Defender);
  if (!state.isIn(Group.Involved, defender) || state.ownerOf(target) === state.active) return;
  state.setGroup(Group.Involved, state.group(Group.Involved) ^ only(defender) ^ only(target));
  state.setExtra(Extra.Defender, target);
  state.join(Group.WasAttacked, target);
  state.report?.unit('redirected', target);
}

const order = new Context();

export function playOrder(state: KardsState, card: Card, played: Thing, cost: number): void {
  const player = state.active;
  begin(state, cost, 0);
  numberPlay(state, played);
  discard(state, player, card);
  state.report?.card('orderPlayed', player, card);

  if (!survivesCountermeasures(state, Moment.Order, hqOf(player), played)) return;
  order.bind(state, player, played);
  for (let at = 0; at < card.abilities.length; at++) enqueue(state, card.abilities[at], order);
  raiseMoment(state, Moment.Order, hqOf(player), played);
  if (state.isExtended) raisePlay(state, played);
}
