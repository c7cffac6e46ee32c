import { lowest, only } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { CardType } from '../state/card.js';
import { CARD_INDEX_MASK, Global, HandBit, Pile, Side, Stage } from '../state/cells.js';
import { cardIndexOf, hasMark, markInHand, putInHand } from '../state/hand.js';
import type { KardsState } from '../state/state.js';
import { arm, disarm } from './countermeasures.js';
import { shuffleIntoDeck, takeFromDeck } from './piles.js';
import { seedDraws } from './setup.js';

/**
 * Rule 8.2: replaces all that `viewer` does not know. Cards are sorted before they are dealt again,
 * so that their true order cannot affect the result.
 */
export function determinize(state: KardsState, viewer: Player): void {
  const enemy = enemyOf(viewer);
  seedDraws(state);
  disarm(state, enemy);
  sortDeck(state, viewer);
  redealHand(state, enemy);
  if (state.global(Global.Stage) === Stage.Battle) armAtRandom(state, enemy);
  else if (state.active === enemy) markAtRandom(state, enemy);
}

function sortKnownCards(state: KardsState, player: Player, known: number): void {
  for (let next = 1; next < known; next++) {
    const cell = state.inPile(player, Pile.Hand, next);
    let at = next;
    for (; at > 0 && state.inPile(player, Pile.Hand, at - 1) > cell; at--) {
      state.putInPile(player, Pile.Hand, at, state.inPile(player, Pile.Hand, at - 1));
    }
    state.putInPile(player, Pile.Hand, at, cell);
  }
}

/** While a deck is sorted: the copies of each card, and a bit for each card that has any. */
const copies = new Uint8Array(CARD_INDEX_MASK + 1);
const present = new Int32Array(copies.length / 32);

/** A counting sort, since a comparison sort would mispredict most of its branches. */
function sortDeck(state: KardsState, player: Player): void {
  const size = state.side(player, Side.DeckSize);
  for (let at = 0; at < size; at++) {
    const card = state.inPile(player, Pile.Deck, at);
    copies[card]++;
    present[card >> 5] |= only(card & 31);
  }
  for (let at = 0, word = 0; at < size; word++) {
    for (let rest = present[word]; rest !== 0; at++) {
      const card = (word << 5) | lowest(rest);
      state.putInPile(player, Pile.Deck, at, card);
      rest &= (rest - +(--copies[card] === 0)) | 0;
    }
    present[word] = 0;
  }
}

function redealHand(state: KardsState, player: Player): void {
  const handSize = state.side(player, Side.HandSize);
  let known = 0;
  for (let index = 0; index < handSize; index++) {
    const cell = state.inPile(player, Pile.Hand, index);
    if (hasMark(cell, HandBit.Known)) state.putInPile(player, Pile.Hand, known++, cell);
    else shuffleIntoDeck(state, player, cardIndexOf(cell));
  }
  sortKnownCards(state, player, known);
  sortDeck(state, player);

  for (let index = 0; index < handSize; index++) {
    const cell =
      index < known ? state.inPile(player, Pile.Hand, index) : takeFromDeck(state, player).handCell;
    const other = state.chance(index + 1);
    putInHand(state, player, index, state.inPile(player, Pile.Hand, other));
    putInHand(state, player, other, cell);
  }
}

function markAtRandom(state: KardsState, player: Player): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (state.chance(2) === 1) markInHand(state, player, index, HandBit.Marked);
  }
}

/** Each countermeasure that the kredits on show could have paid for is armed half of the time. */
function armAtRandom(state: KardsState, player: Player): void {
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
