import { lowest, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Card, Moment } from '../state/card.js';
import { discard, revealFromHand } from './hand.js';
import { payInSecret } from './kredits.js';
import { HandBit, NO_UNIT, Side, type UnitRef } from '../state/cells.js';
import { armedIn, markInHand, unmarkInHand } from '../state/hand.js';
import { type KardsState } from '../state/state.js';
import { enqueue } from '../state/queue.js';

/** Rule 7.2. */

export function arm(state: KardsState, player: Player, index: number): void {
  const card = state.handCard(player, index);
  payInSecret(state, player, card.cost);
  markInHand(state, player, index, HandBit.Armed);

  state.report?.card('armed', player, card);
}

export function disarm(state: KardsState, player: Player): void {
  while (armedIn(state, player) !== 0)
    unmarkInHand(state, player, lowest(armedIn(state, player)), HandBit.Armed);
}

/** Queues the countermeasures that the active player's action triggers, in hand order. */
export function fireCountermeasures(
  state: KardsState,
  moment: Moment,
  actor: UnitRef,
  target: UnitRef,
): void {
  const owner = enemyOf(state.active);
  let fired = 0;
  for (let rest = armedIn(state, owner); rest !== 0; rest = withoutLowest(rest)) {
    const index = lowest(rest) - fired;
    const card = state.handCard(owner, index);
    const answersActor = queueResponses(state, card, owner, moment, actor);
    const answersForTarget =
      target !== NO_UNIT && queueResponses(state, card, owner, Moment.Attacked, target);
    if (!answersActor && !answersForTarget) continue;
    fired++;
    discard(state, owner, revealFromHand(state, owner, index));
    state.addToSide(owner, Side.FiredCost, card.cost);
    state.report?.card('countermeasureFired', owner, card);
  }
}

function queueResponses(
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
