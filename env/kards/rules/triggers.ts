import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Ability, Moment } from '../state/card.js';
import { FRONT, Global, Group, Side, Stage, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { Context } from '../state/context.js';
import { Ban, Permit, type Thing } from '../state/extension.js';
import { armedIn, isArmed } from '../state/hand.js';
import { positionsOf, unitAt } from '../state/line.js';
import { enqueue } from '../state/queue.js';
import type { KardsState } from '../state/state.js';
import { asUnit, cardAt, handPlace, indexIn, isInHand, NOTHING, sideOf } from '../state/things.js';
import { visitAbilities, watchesOthers } from './abilities.js';
import { record } from './history.js';
import { makeKnown, revealAtRandom } from './knowledge.js';
import { discard, numberPlay, revealFromHand } from './piles.js';

/** Which abilities a moment triggers: those of units and HQs, of cards in hand, and of armed countermeasures. */

/** The moments of this unit or HQ that would trigger an ability. */
export const watchedMoments = (state: KardsState, actor: UnitRef): number =>
  state.stat(actor, Stat.OwnMoments) | state.side(state.ownerOf(actor), Side.Watched);

/** Rule 7.5: the active player's, support then front and left to right, and then the other player's. */
export function firstInTurnOrder(state: KardsState, units: UnitSet): UnitRef {
  if (withoutLowest(units) === 0) return lowest(units);
  const player = (units & state.forcesOf(state.active)) !== 0 ? state.active : enemyOf(state.active);
  const theirs = units & state.forcesOf(player);
  const line = state.line((theirs & ~state.group(Group.AtFront)) !== 0 ? player : FRONT);
  return unitAt(line, lowest(positionsOf(line, theirs)));
}

/** The moment that abilities are being matched against. Set it again after anything that may send an event. */
const raised = { moment: Moment.Deploy, actor: NOTHING, other: NOTHING, amount: 0 };
const listener = new Context();

function setRaised(moment: Moment, actor: Thing, other: Thing, amount: number): void {
  raised.moment = moment;
  raised.actor = actor;
  raised.other = other;
  raised.amount = amount;
}

/** Whether the raised moment triggers an ability. If so, `context` has the parties to it. */
function isTriggered(state: KardsState, context: Context, ability: Ability): boolean {
  const { moment, actor, other } = raised;
  if (ability.moment !== moment || state.isOutOfWork) return false;
  const isFriend = sideOf(state, actor) === context.owner;
  const watches =
    actor === context.source
      ? ability.watchesSelf
      : isFriend
        ? ability.watchesFriends
        : ability.watchesEnemies;
  if (!watches) return false;
  context.subject = watchesOthers(ability) ? actor : moment === Moment.Kill ? NOTHING : other;
  context.other = other;
  context.amount = raised.amount;
  return ability.gate === null || ability.gate(context);
}

/** Queues one of a unit's own deployment or destruction abilities, as often as lasting effects let it happen. */
function enqueueOwn(context: Context, ability: Ability, ban: Ban, permit: Permit): void {
  const { state, source } = context;
  if (includes(state.banned(ban), source)) return;
  enqueue(state, ability, context);
  if (includes(state.permitted(permit), source) && !ability.asksChoice) enqueue(state, ability, context);
}

function queueIfTriggered(state: KardsState, context: Context, ability: Ability): void {
  if (!isTriggered(state, context, ability)) return;
  if (!state.isExtended) return enqueue(state, ability, context);
  const moment = watchesOthers(ability) ? Moment.Always : ability.moment;
  if (moment === Moment.Deploy) enqueueOwn(context, ability, Ban.TriggerDeployment, Permit.DeployTwice);
  else if (moment === Moment.Destroy)
    enqueueOwn(context, ability, Ban.TriggerDestruction, Permit.DestructionTwice);
  else enqueue(state, ability, context);
}

function queueWatchers(state: KardsState, moment: Moment, actor: Thing, other: Thing, amount: number): void {
  const unit = asUnit(actor);
  setRaised(moment, actor, other, amount);
  if (includes(state.stat(unit, Stat.OwnMoments), moment))
    visitAbilities(state, listener, unit, moment, queueIfTriggered);
  if (!includes(state.side(sideOf(state, actor), Side.Watched), moment)) return;
  let watchers = state.group(Group.Watchers) & ~state.group(Group.Destroyed) & ~only(unit);
  while (watchers !== 0) {
    const watcher = firstInTurnOrder(state, watchers);
    watchers &= ~only(watcher);
    visitAbilities(state, listener, watcher, moment, queueIfTriggered);
  }
}

/** Queues the abilities that a moment of `actor` triggers. A player's moments, such as a turn's start, are their HQ's. */
export function raiseMoment(state: KardsState, moment: Moment, actor: UnitRef, other: Thing): void {
  if (state.isExtended) raiseEverywhere(state, moment, actor, other, 0);
  else if (includes(watchedMoments(state, actor), moment)) queueWatchers(state, moment, actor, other, 0);
}

/** The same for a moment that only an extended state has. */
export function raiseExtra(
  state: KardsState,
  moment: Moment,
  actor: Thing,
  other: Thing,
  amount: number,
): void {
  if (state.isExtended && actor !== NOTHING) raiseEverywhere(state, moment, actor, other, amount);
}

/** Countermeasures answer these before they take effect, and any other moment as it is raised. */
export const isAnsweredAhead = (moment: Moment): boolean =>
  moment <= Moment.Move || moment === Moment.Targeted || moment === Moment.DeploymentTargeted;

function raiseEverywhere(
  state: KardsState,
  moment: Moment,
  actor: Thing,
  other: Thing,
  amount: number,
): void {
  record(state, moment, actor, amount);
  const watched = state.stat(asUnit(actor), Stat.OwnMoments) | state.side(sideOf(state, actor), Side.Watched);
  if (includes(watched, moment)) queueWatchers(state, moment, actor, other, amount);
  if (includes(state.table.handMoments, moment) && state.global(Global.Stage) === Stage.Battle) {
    triggerInHand(state, state.active, moment, actor, other, amount);
    triggerInHand(state, enemyOf(state.active), moment, actor, other, amount);
    // A card that is discarded has already left the hand.
    if (moment === Moment.Discard) triggerOnCard(state, actor, moment, actor, other, amount);
  }
  if (armedIn(state, enemyOf(state.active)) !== 0 && !isAnsweredAhead(moment))
    fireCountermeasures(state, moment, actor, other, amount);
}

function triggerInHand(
  state: KardsState,
  player: Player,
  moment: Moment,
  actor: Thing,
  other: Thing,
  amount: number,
): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (includes(state.handCard(player, index).handMoments, moment))
      triggerOnCard(state, handPlace(player, index), moment, actor, other, amount);
  }
}

/** An ability that changes only its own card works at once, so that nothing in the queue gives the card away. */
function triggerOnCard(
  state: KardsState,
  card: Thing,
  moment: Moment,
  actor: Thing,
  other: Thing,
  amount: number,
): void {
  const { handAbilities } = cardAt(state, card);
  for (let index = 0; index < handAbilities.length; index++) {
    const ability = handAbilities[index];
    const { secretEffects, condition } = ability;
    setRaised(moment, actor, other, amount);
    listener.bind(state, sideOf(state, card), card);
    if (!isTriggered(state, listener, ability) || (condition !== null && !condition(listener))) continue;
    if (secretEffects === null) {
      enqueue(state, ability, listener);
      makeKnown(state, card);
    } else {
      listener.each = card;
      for (let at = 0; at < secretEffects.length; at++) secretEffects[at](listener);
    }
  }
}

function queueResponses(state: KardsState, owner: Player, index: number): boolean {
  const { abilities } = state.handCard(owner, index);
  let answers = false;
  for (let at = 0; at < abilities.length; at++) {
    if (abilities[at].moment !== raised.moment) continue;
    listener.bind(state, owner, state.isExtended ? handPlace(owner, index) : NOTHING);
    if (!isTriggered(state, listener, abilities[at])) continue;
    enqueue(state, abilities[at], listener);
    answers = true;
  }
  return answers;
}

/** Rule 7.2: queues the waiting player's countermeasures that a moment triggers, in hand order. */
export function fireCountermeasures(
  state: KardsState,
  moment: Moment,
  actor: Thing,
  other: Thing,
  amount: number,
): void {
  const owner = enemyOf(state.active);
  let subject = actor;
  for (let index = 0; armedIn(state, owner) >> index !== 0; index++) {
    if (!isArmed(state, owner, index)) continue;
    setRaised(moment, subject, other, amount);
    let answers = queueResponses(state, owner, index);
    if (moment === Moment.Attack) {
      setRaised(Moment.Attacked, other, subject, 0);
      answers = queueResponses(state, owner, index) || answers;
    }
    if (!answers) continue;
    // A card that its player has just drawn closes up with the rest of the hand.
    if (isInHand(subject) && sideOf(state, subject) === owner && indexIn(subject) > index) subject -= 2;
    spend(state, owner, index--);
  }
}

function spend(state: KardsState, owner: Player, index: number): void {
  const card = state.handCard(owner, index);
  state.addToSide(owner, Side.FiredCost, card.cost);
  const aside = revealFromHand(state, owner, index);
  discard(state, owner, card);
  state.report?.card('countermeasureFired', owner, card);
  if (!state.isExtended) return;
  numberPlay(state, aside);
  revealAtRandom(state, enemyOf(owner), card.definition.intel ?? 0);
  raiseExtra(state, Moment.Fire, aside, NOTHING, 0);
}

function queueAgain(state: KardsState, context: Context, ability: Ability): void {
  if (watchesOthers(ability) || ability.asksChoice || state.isOutOfWork) return;
  if (ability.gate === null || ability.gate(context)) enqueue(state, ability, context);
}

/** Queues a unit's own abilities for a moment that has not happened, apart from those that ask for a choice. */
export function triggerAbilities(state: KardsState, unit: UnitRef, moment: Moment): void {
  visitAbilities(state, listener, unit, moment, queueAgain);
}
