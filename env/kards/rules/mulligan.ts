import type { Player } from '../../core/header.js';
import { HandBit, Pile, Side } from '../state/cells.js';
import { appendToHand, cardIndexOf, hasMark, liftFromHand, markInHand } from '../state/hand.js';
import type { KardsState } from '../state/state.js';
import { shuffleIntoDeck, takeFromDeck, unorderDeck } from './piles.js';

/** Rule 1.4. */

export const openingHandSize = (player: Player): number => 4 + player;

const setAside = new Int32Array(openingHandSize(1));

export function markForMulligan(state: KardsState, index: number): void {
  markInHand(state, state.active, index, HandBit.Marked);
  state.report?.card('marked', state.active, state.handCard(state.active, index));
}

export function replaceMarkedCards(state: KardsState): void {
  const player = state.active;
  let marked = 0;
  for (let index = state.side(player, Side.HandSize) - 1; index >= 0; index--) {
    if (!hasMark(state.inPile(player, Pile.Hand, index), HandBit.Marked)) continue;
    setAside[marked++] = cardIndexOf(liftFromHand(state, player, index));
  }
  // A deck too small to replace them all gives the rest once the marked cards are back in it.
  const available = Math.min(marked, state.side(player, Side.DeckSize));
  drawReplacements(state, player, available);
  if (state.isExtended) unorderDeck(state, player);
  for (let index = 0; index < marked; index++) shuffleIntoDeck(state, player, setAside[index]);
  drawReplacements(state, player, marked - available);
  // A listener may play another game, so no event is sent while cards are set aside.
  const handSize = state.side(player, Side.HandSize);
  for (let index = handSize - marked; index < handSize; index++) {
    state.report?.drew(player, state.handCard(player, index), true);
  }
  state.report?.ended('mulliganEnded');
}

function drawReplacements(state: KardsState, player: Player, count: number): void {
  for (let drawn = 0; drawn < count; drawn++)
    appendToHand(state, player, takeFromDeck(state, player).handCell);
}
