import { enemyOf, type Player } from '../core/header.js';
import { arm, disarm } from './abilities/countermeasures.js';
import { CardType } from './cards/card.js';
import { appendToHand, liftFromHand, markInHand, shuffleIntoDeck, takeFromDeck } from './rules/hand.js';
import { seedDraws } from './rules/setup.js';
import { Global, Pile, Side, Stage } from './state/cells.js';
import { HAND_SIZE } from './state/limits.js';
import { cardIndexOf, hasMark, Held, type KardsState } from './state/state.js';

const knownCards = new Int32Array(HAND_SIZE);

/**
 * Rule 8.2: replaces all that `viewer` does not know. Cards are sorted before they are dealt again,
 * so that the order in which they really lay has no say in the result.
 */
export function redraw(state: KardsState, viewer: Player): void {
  const enemy = enemyOf(viewer);
  seedDraws(state);
  disarm(state, enemy);
  sortDeck(state, viewer);
  redealHand(state, enemy);
  if (state.global(Global.Stage) === Stage.Battle) rearm(state, enemy);
  else if (state.active === enemy) remark(state, enemy);
}

function sortRange(cells: Int32Array, start: number, length: number): void {
  for (let next = start + 1; next < start + length; next++) {
    const value = cells[next];
    let at = next;
    for (; at > start && cells[at - 1] > value; at--) cells[at] = cells[at - 1];
    cells[at] = value;
  }
}

function sortDeck(state: KardsState, player: Player): void {
  sortRange(state.cells, state.pileStart(player, Pile.Deck), state.side(player, Side.DeckSize));
}

function redealHand(state: KardsState, player: Player): void {
  const handSize = state.side(player, Side.HandSize);
  let known = 0;
  for (let index = handSize - 1; index >= 0; index--) {
    const held = liftFromHand(state, player, index);
    if (hasMark(held, Held.Known)) knownCards[known++] = cardIndexOf(held) | Held.Known;
    else shuffleIntoDeck(state, player, cardIndexOf(held));
  }
  sortRange(knownCards, 0, known);
  sortDeck(state, player);

  for (let index = 0; index < handSize; index++) {
    appendToHand(state, player, index < known ? knownCards[index] : takeFromDeck(state, player).index);
    const other = state.chance(index + 1);
    const held = state.inPile(player, Pile.Hand, index);
    state.putInPile(player, Pile.Hand, index, state.inPile(player, Pile.Hand, other));
    state.putInPile(player, Pile.Hand, other, held);
  }
}

function remark(state: KardsState, player: Player): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (state.chance(2) === 1) markInHand(state, player, index, Held.Marked);
  }
}

/** Each countermeasure that the kredits on show could have paid for is armed half of the time. */
function rearm(state: KardsState, player: Player): void {
  const unaccounted = state.side(player, Side.ShownKredits) - state.side(player, Side.FiredCost);
  state.setSide(player, Side.Kredits, Math.max(0, unaccounted));
  const hasHadPhase = player === state.active || player === 0 || state.global(Global.Turn) > 1;
  if (!hasHadPhase || state.side(player, Side.CountermeasuresLeft) === 0) return;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const { type, cost } = state.handCard(player, index);
    const couldBeArmed = type === CardType.Countermeasure && cost <= state.side(player, Side.Kredits);
    if (couldBeArmed && state.chance(2) === 1) arm(state, player, index);
  }
}
