import { includes, only } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { isUnit } from '../state/card.js';
import {
  FRONT,
  Global,
  Group,
  HandBit,
  type LineId,
  NO_UNIT,
  Pile,
  Side,
  Stage,
  type UnitRef,
} from '../state/cells.js';
import { Ban } from '../state/extension.js';
import { costOf, hasMark, isArmed } from '../state/hand.js';
import { entryPositions } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { handPlace } from '../state/things.js';
import { ACTION_PARTS, FIRST_FRONT_PLACE, placeOfUnit, unitInPlace } from './actions.js';
import { hasRoom } from './battlefield.js';
import { answers, choiceKind, ChoiceKind, hasValidChoices, isChoicePending } from './choices.js';
import { faceDownOf } from './knowledge.js';
import { isOutOfActions, unplayableIn } from './legal.js';
import { isOver } from './outcome.js';
import { ableToAttack, ableToMove, stillDeploying } from './readiness.js';
import { Defenses, offLimitsTo } from './targeting.js';

/** Why an action is illegal. `legal.ts` decides whether it is; this finds the first rule that it breaks. */

export const REFUSALS = {
  gameOver: 'the game is over.',
  notYourTurn: "it is the other player's turn.",
  choicePending: 'a choice must be made first.',
  noChoicePending: 'there is nothing to choose.',
  invalidChoice: 'that is not one of the choices.',
  mulliganPending: 'the mulligan must be confirmed first.',
  mulliganOver: 'the mulligan is over.',
  alreadyMarked: 'that card is already marked.',
  actionLimit: 'the turn must end, after 200 actions or a card that ends it.',
  noSuchCard: 'there is no such card in hand.',
  notAUnit: 'only a unit can be deployed.',
  notAnOrder: 'that card is not an order.',
  notACountermeasure: 'that card is not a countermeasure.',
  alreadyArmed: 'that countermeasure is already armed.',
  noValidTarget: 'that order has no valid target.',
  notEnoughKredits: 'there are not enough kredits.',
  lineFull: 'that line is full.',
  badPosition: 'that position is not on the line.',
  noSuchUnit: 'there is no such unit.',
  notYourUnit: 'that unit belongs to the enemy.',
  pinned: 'that unit is pinned.',
  justDeployed: 'a unit without Blitz cannot act in the turn it arrives.',
  alreadyActed: 'that unit has already acted this turn.',
  alreadyAtFront: 'that unit is already on the front line.',
  enemyHoldsFront: 'the enemy holds the front line.',
  noSuchTarget: 'there is no such enemy to attack.',
  outOfReach: 'infantry and tanks reach only the adjacent line.',
  smokescreen: 'a unit with Smokescreen cannot be attacked.',
  guarded: 'a Guard protects that target.',
  fighterCover: 'a bomber must attack the fighters of that line first.',
  playForbidden: 'an ability forbids playing that card.',
  moveForbidden: 'an ability forbids that unit to move.',
  attackForbidden: 'an ability forbids that unit to attack.',
  targetForbidden: 'an ability forbids that unit to attack that target.',
} as const;

export type Refusal = keyof typeof REFUSALS;

/** Null if the action is legal. */
export function findRefusal(state: KardsState, action: number): Refusal | null {
  const { kind, from, to } = ACTION_PARTS[action];
  if (isOver(state)) return 'gameOver';
  if (isChoicePending(state)) {
    if (kind === 'end' && choiceKind(state) !== ChoiceKind.Target && answers(state) === 0) return null;
    if (kind !== 'choose') return 'choicePending';
    if (choiceKind(state) !== ChoiceKind.Target)
      return includes(answers(state), from) ? null : 'invalidChoice';
    return state.isIn(Group.Choices, unitInPlace(state, state.active, from)) ? null : 'invalidChoice';
  }
  if (kind === 'choose') return 'noChoicePending';
  if (kind === 'end') return null;
  if (state.global(Global.Stage) === Stage.Mulligan)
    return kind === 'mark' ? refuseMark(state, from) : 'mulliganPending';
  if (kind === 'mark') return 'mulliganOver';
  if (isOutOfActions(state)) return 'actionLimit';
  if (kind === 'deploy') return refuseDeploy(state, from, to);
  if (kind === 'play') return refusePlay(state, from);
  const unit = unitInPlace(state, state.active, from);
  if (kind === 'move') return refuseMove(state, unit, to);
  return refuseAttack(state, unit, unitInPlace(state, state.active, to));
}

const isInHand = (state: KardsState, index: number): boolean =>
  index < state.side(state.active, Side.HandSize);

export const refuseCost = (state: KardsState, cost: number): Refusal | null =>
  cost > state.side(state.active, Side.Kredits) ? 'notEnoughKredits' : null;

/** What stops any kind of card in the mover's hand from being played: an aura, or its cost as it is now. */
export function refuseHeld(state: KardsState, index: number): Refusal | null {
  if (includes(unplayableIn(state, state.active), index)) return 'playForbidden';
  return refuseCost(state, costOf(state.inPile(state.active, Pile.Hand, index)));
}

export function refuseEntry(state: KardsState, line: LineId, position: number): Refusal | null {
  if (!hasRoom(state, line)) return 'lineFull';
  return includes(entryPositions(state.line(line)), position) ? null : 'badPosition';
}

function refuseMark(state: KardsState, index: number): Refusal | null {
  if (!isInHand(state, index)) return 'noSuchCard';
  return hasMark(state.inPile(state.active, Pile.Hand, index), HandBit.Marked) ? 'alreadyMarked' : null;
}

function refuseDeploy(state: KardsState, index: number, position: number): Refusal | null {
  if (!isInHand(state, index)) return 'noSuchCard';
  const card = state.handCard(state.active, index);
  if (!isUnit(card)) return 'notAUnit';
  return refuseHeld(state, index) ?? refuseEntry(state, state.active, position);
}

function refusePlay(state: KardsState, index: number): Refusal | null {
  if (!isInHand(state, index)) return 'noSuchCard';
  const card = state.handCard(state.active, index);
  if (isUnit(card)) return 'notAnOrder';
  if (isArmed(state, state.active, index)) return 'alreadyArmed';
  return hasValidChoices(state, card, handPlace(state.active, index))
    ? refuseHeld(state, index)
    : 'noValidTarget';
}

function refuseActing(state: KardsState, unit: UnitRef): Refusal | null {
  if (includes(state.unitsOf(enemyOf(state.active)), unit)) return 'notYourUnit';
  if (!includes(state.unitsOf(state.active), unit)) return 'noSuchUnit';
  if (state.isIn(Group.Pinned, unit)) return 'pinned';
  return includes(stillDeploying(state, faceDownOf(state, state.active)), unit) ? 'justDeployed' : null;
}

export function refuseMove(state: KardsState, unit: UnitRef, position: number): Refusal | null {
  const refusal = refuseActing(state, unit);
  if (refusal !== null) return refusal;
  if (state.isIn(Group.AtFront, unit)) return 'alreadyAtFront';
  if (includes(state.banned(Ban.Move), unit)) return 'moveForbidden';
  if (!includes(ableToMove(state, faceDownOf(state, state.active)), unit)) return 'alreadyActed';
  if (state.holdsFront(enemyOf(state.active))) return 'enemyHoldsFront';
  return refuseEntry(state, FRONT, position) ?? refuseCost(state, state.activationCostOf(unit));
}

export function refuseAttack(state: KardsState, attacker: UnitRef, target: UnitRef): Refusal | null {
  const refusal = refuseActing(state, attacker);
  if (refusal !== null) return refusal;
  if (includes(state.banned(Ban.Attack), attacker)) return 'attackForbidden';
  if (!includes(ableToAttack(state, faceDownOf(state, state.active)), attacker)) return 'alreadyActed';
  return refuseTarget(state, attacker, target) ?? refuseCost(state, state.activationCostOf(attacker));
}

/** Section 5 alone: whose turn it is, readiness and kredits do not count. */
export function refuseTarget(state: KardsState, attacker: UnitRef, target: UnitRef): Refusal | null {
  const player = state.ownerOf(attacker);
  if (target === NO_UNIT || state.ownerOf(target) === player) return 'noSuchTarget';
  const defenses = new Defenses().scan(state, enemyOf(player), only(attacker));
  const place = placeOfUnit(state, player, target) - FIRST_FRONT_PLACE;
  if (!includes(defenses.reachFor(state, attacker), place)) return 'outOfReach';
  if (includes(defenses.screenedFor(state, attacker), place)) return 'smokescreen';
  if (includes(defenses.guardedFor(state, attacker), place)) return 'guarded';
  if (includes(defenses.coveredFor(state, attacker), place)) return 'fighterCover';
  return includes(offLimitsTo(state, attacker), target) ? 'targetForbidden' : null;
}
