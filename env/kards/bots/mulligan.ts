import { Action, markAction } from '../rules/actions.js';
import { type Card, isUnit } from '../state/card.js';
import { HandBit, Pile, Side } from '../state/cells.js';
import { hasMark } from '../state/hand.js';
import { type KardsState } from '../state/state.js';

const EARLY_COST = 3;

const isEarlyUnit = (card: Card): boolean => isUnit(card) && card.cost <= EARLY_COST;

/** Looks for units to open with. A hand that has two can afford to keep a cheap order or the next unit. */
export function mulliganAction(state: KardsState): number {
  const player = state.active;
  const handSize = state.side(player, Side.HandSize);
  let earlyUnits = 0;
  for (let index = 0; index < handSize; index++) earlyUnits += +isEarlyUnit(state.handCard(player, index));

  for (let index = 0; index < handSize; index++) {
    const card = state.handCard(player, index);
    const followsOn = earlyUnits >= 2 && card.cost <= (isUnit(card) ? EARLY_COST + 1 : EARLY_COST - 1);
    const isMarked = hasMark(state.inPile(player, Pile.Hand, index), HandBit.Marked);
    if (!isEarlyUnit(card) && !followsOn && !isMarked) return markAction(index);
  }
  return Action.End;
}
