import { enemyOf, type Player } from '../../core/header.js';
import { type Card, Moment } from '../cards/card.js';
import { discard, markInHand, revealFromHand, unmarkInHand } from '../rules/hand.js';
import { payInSecret } from '../rules/kredits.js';
import { NO_UNIT, Pile, Side, type UnitRef } from '../state/cells.js';
import { hasMark, Held, type KardsState } from '../state/state.js';
import { enqueue } from './queue.js';

/** Rule 7.2. */

export function arm(state: KardsState, player: Player, index: number): void {
  const card = state.handCard(player, index);
  payInSecret(state, player, card.cost);
  markInHand(state, player, index, Held.Armed);
  state.addToSide(player, Side.Armed, 1);
  state.report?.card('armed', player, card);
}

export function disarm(state: KardsState, player: Player): void {
  if (state.side(player, Side.Armed) === 0) return;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    unmarkInHand(state, player, index, Held.Armed);
  }
  state.setSide(player, Side.Armed, 0);
}

/** Queues the countermeasures that the active player's action sets off, in hand order. */
export function fireCountermeasures(
  state: KardsState,
  moment: Moment,
  actor: UnitRef,
  target: UnitRef,
): void {
  const owner = enemyOf(state.active);
  for (
    let index = 0;
    index < state.side(owner, Side.HandSize) && state.side(owner, Side.Armed) > 0;
    index++
  ) {
    if (!hasMark(state.inPile(owner, Pile.Hand, index), Held.Armed)) continue;
    const card = state.handCard(owner, index);
    const answersActor = queueAnswers(state, card, owner, moment, actor);
    const answersForTarget = target !== NO_UNIT && queueAnswers(state, card, owner, Moment.Attacked, target);
    if (!answersActor && !answersForTarget) continue;
    discard(state, owner, revealFromHand(state, owner, index--));
    state.addToSide(owner, Side.FiredCost, card.cost);
    state.report?.card('countermeasureFired', owner, card);
  }
}

function queueAnswers(
  state: KardsState,
  card: Card,
  owner: Player,
  moment: Moment,
  subject: UnitRef,
): boolean {
  let answers = false;
  for (let index = 0; index < card.abilities.length; index++) {
    const ability = card.abilities[index];
    if (ability.moment !== moment || ability.gate?.(state, owner, NO_UNIT, subject) === false) continue;
    enqueue(state, ability, owner, NO_UNIT, subject);
    answers = true;
  }
  return answers;
}
