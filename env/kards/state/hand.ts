import { firstFew } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { CARD_INDEX_MASK, HandBit, Pile, Side } from './cells.js';
import { requireFit } from './enums.js';
import { HAND_SIZE, MAX_KREDITS } from './limits.js';
import type { KardsState } from './state.js';

/**
 * A hand is stored twice: as one cell for each card, and as bit planes. A plane holds one bit of every
 * card's cell, so a few operations answer "which cards cost 3 or less?" for the whole hand.
 */

/** Positions in a hand, one bit each. */
export type HandSet = number;

/** More than a player can have, so it stands for any higher cost too. */
const TOP_COST = (1 << (HandBit.Count - HandBit.Cost)) - 1;

// A cell holds three planes.
const PLANE = HAND_SIZE;
const ONE_PLANE = (1 << PLANE) - 1;
const EACH_PLANE = 1 | (1 << PLANE) | (1 << (2 * PLANE));
const SPREAD = 1 | (1 << (PLANE - 1)) | (1 << (2 * PLANE - 2));

requireFit("three of a hand's bit planes", 3 * PLANE);
requireFit('the flags that have a bit plane', HandBit.Cost - HandBit.Armed, 3);
requireFit('the bits of a cost that affordableIn compares', HandBit.Count - HandBit.Cost, 5);
requireFit('a cost above the most kredits', MAX_KREDITS + 1, TOP_COST);

export const makeHandCell = (cardIndex: number, cost: number, marks: number): number =>
  cardIndex | marks | (Math.min(cost, TOP_COST) << HandBit.Cost);
export const cardIndexOf = (cell: number): number => cell & CARD_INDEX_MASK;
export const hasMark = (cell: number, mark: HandBit): boolean => (cell & (1 << mark)) !== 0;

/** The lowest three bits, each at the start of its plane. */
const toPlanes = (bits: number): number => Math.imul(bits & 7, SPREAD) & EACH_PLANE;
const planeOf = (planes: number, plane: number): HandSet => (planes >> (plane * PLANE)) & ONE_PLANE;

function putInPlanes(state: KardsState, player: Player, planes: Side, index: number, bits: number): void {
  state.setSide(
    player,
    planes,
    (state.side(player, planes) & ~(EACH_PLANE << index)) | (toPlanes(bits) << index),
  );
}

export function putInHand(state: KardsState, player: Player, index: number, cell: number): void {
  state.putInPile(player, Pile.Hand, index, cell);
  putInPlanes(state, player, Side.HandMarks, index, cell >> HandBit.Armed);
  putInPlanes(state, player, Side.HandLowCosts, index, cell >> HandBit.Cost);
  putInPlanes(state, player, Side.HandHighCosts, index, cell >> (HandBit.Cost + 3));
}

export function appendToHand(state: KardsState, player: Player, cell: number): void {
  putInHand(state, player, state.side(player, Side.HandSize), cell);
  state.addToSide(player, Side.HandSize, 1);
}

function removeFromPlanes(state: KardsState, player: Player, planes: Side, left: number): void {
  const bits = state.side(player, planes);
  state.setSide(player, planes, (bits & left) | (((bits & ~EACH_PLANE) >> 1) & ~left));
}

/** Removes a card, shifts the later ones left, and returns its cell. */
export function liftFromHand(state: KardsState, player: Player, index: number): number {
  const cell = state.inPile(player, Pile.Hand, index);
  const handSize = state.side(player, Side.HandSize);
  for (let at = index; at < handSize; at++) {
    state.putInPile(player, Pile.Hand, at, state.inPile(player, Pile.Hand, at + 1));
  }
  const left = Math.imul(firstFew(index), EACH_PLANE);
  removeFromPlanes(state, player, Side.HandMarks, left);
  removeFromPlanes(state, player, Side.HandLowCosts, left);
  removeFromPlanes(state, player, Side.HandHighCosts, left);
  state.setSide(player, Side.HandSize, handSize - 1);
  return cell;
}

export function markInHand(state: KardsState, player: Player, index: number, mark: HandBit): void {
  putInHand(state, player, index, state.inPile(player, Pile.Hand, index) | (1 << mark));
}

export function unmarkInHand(state: KardsState, player: Player, index: number, mark: HandBit): void {
  putInHand(state, player, index, state.inPile(player, Pile.Hand, index) & ~(1 << mark));
}

export const isArmed = (state: KardsState, player: Player, index: number): boolean =>
  hasMark(state.inPile(player, Pile.Hand, index), HandBit.Armed);

export const armedIn = (state: KardsState, player: Player): HandSet =>
  planeOf(state.side(player, Side.HandMarks), 0);
export const unitsIn = (state: KardsState, player: Player): HandSet =>
  planeOf(state.side(player, Side.HandMarks), HandBit.Unit - HandBit.Armed);
export const targetedIn = (state: KardsState, player: Player): HandSet =>
  planeOf(state.side(player, Side.HandMarks), HandBit.Targeted - HandBit.Armed);

/** One bit of `kredits - cost` for every card at once. Returns the cards whose subtraction borrows. */
function borrow(borrowing: HandSet, costBit: HandSet, kreditBit: number): HandSet {
  const lacking = (kreditBit & 1) - 1;
  return (costBit & lacking) | (borrowing & (costBit | lacking));
}

export function affordableIn(state: KardsState, player: Player): HandSet {
  const kredits = state.side(player, Side.Kredits);
  const low = state.side(player, Side.HandLowCosts);
  const high = state.side(player, Side.HandHighCosts);
  let unaffordable = borrow(0, low, kredits);
  unaffordable = borrow(unaffordable, low >> PLANE, kredits >> 1);
  unaffordable = borrow(unaffordable, low >> (2 * PLANE), kredits >> 2);
  unaffordable = borrow(unaffordable, high, kredits >> 3);
  unaffordable = borrow(unaffordable, high >> PLANE, kredits >> 4);
  return firstFew(state.side(player, Side.HandSize)) & ~unaffordable;
}

/** What a card in hand costs now. */
export const costOf = (cell: number): number => cell >> HandBit.Cost;

export function setCostInHand(state: KardsState, player: Player, index: number, cost: number): void {
  const cell = state.inPile(player, Pile.Hand, index);
  if (costOf(cell) !== cost)
    putInHand(state, player, index, makeHandCell(cell & firstFew(HandBit.Cost), cost, 0));
}
