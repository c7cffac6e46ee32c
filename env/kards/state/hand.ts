import { firstFew } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { CARD_INDEX_BITS, Pile, Side } from './cells.js';
import type { KardsState } from './state.js';

/**
 * A hand is kept twice: as a cell for each card, and turned sideways, as a row of nine bits for each
 * bit of those cells. The rows answer "which cards cost 3 or less?" for the whole hand at once.
 */

/** A card in hand is its index in the card table, with these marks and then its cost. */
export const enum Held {
  Marked = 1 << 16,
  /** The enemy saw a copy of this card go into the hand. */
  Known = 1 << 17,
  Armed = 1 << 18,
  Unit = 1 << 19,
  /** An order that asks for a choice. */
  Aimed = 1 << 20,
}

/** Places in a hand, one bit each. */
export type HandSet = number;

const FIRST_ROW_BIT = 18;
const FIRST_COST_BIT = 21;
/** More than a player can have, and so as good as any higher cost. */
const TOP_COST = 31;

// A cell holds three rows.
const ROW = 9;
const ONE_ROW = 0x1ff;
const EACH_ROW = 0x40201;

export const makeHeld = (cardIndex: number, cost: number, marks: number): number =>
  cardIndex | marks | (Math.min(cost, TOP_COST) << FIRST_COST_BIT);
export const cardIndexOf = (held: number): number => held & CARD_INDEX_BITS;
export const hasMark = (held: number, mark: Held): boolean => (held & mark) !== 0;

/** The lowest three bits, each at the start of its row. */
const toRows = (bits: number): number => Math.imul(bits & 7, 0x10101) & EACH_ROW;
const rowOf = (rows: number, row: number): HandSet => (rows >> (row * ROW)) & ONE_ROW;

function putInRows(state: KardsState, player: Player, rows: Side, index: number, bits: number): void {
  state.setSide(player, rows, (state.side(player, rows) & ~(EACH_ROW << index)) | (toRows(bits) << index));
}

export function putInHand(state: KardsState, player: Player, index: number, held: number): void {
  state.putInPile(player, Pile.Hand, index, held);
  putInRows(state, player, Side.HandMarks, index, held >> FIRST_ROW_BIT);
  putInRows(state, player, Side.HandLowCosts, index, held >> FIRST_COST_BIT);
  putInRows(state, player, Side.HandHighCosts, index, held >> (FIRST_COST_BIT + 3));
}

export function appendToHand(state: KardsState, player: Player, held: number): void {
  putInHand(state, player, state.side(player, Side.HandSize), held);
  state.addToSide(player, Side.HandSize, 1);
}

function closeUpRows(state: KardsState, player: Player, rows: Side, left: number): void {
  const bits = state.side(player, rows);
  state.setSide(player, rows, (bits & left) | (((bits & ~EACH_ROW) >> 1) & ~left));
}

/** Closes the hand up over a card, and returns that card with its marks. */
export function liftFromHand(state: KardsState, player: Player, index: number): number {
  const held = state.inPile(player, Pile.Hand, index);
  const handSize = state.side(player, Side.HandSize);
  for (let at = index; at < handSize; at++) {
    state.putInPile(player, Pile.Hand, at, state.inPile(player, Pile.Hand, at + 1));
  }
  const left = Math.imul(firstFew(index), EACH_ROW);
  closeUpRows(state, player, Side.HandMarks, left);
  closeUpRows(state, player, Side.HandLowCosts, left);
  closeUpRows(state, player, Side.HandHighCosts, left);
  state.setSide(player, Side.HandSize, handSize - 1);
  return held;
}

export function markInHand(state: KardsState, player: Player, index: number, mark: Held): void {
  putInHand(state, player, index, state.inPile(player, Pile.Hand, index) | mark);
}

export function unmarkInHand(state: KardsState, player: Player, index: number, mark: Held): void {
  putInHand(state, player, index, state.inPile(player, Pile.Hand, index) & ~mark);
}

export const isArmed = (state: KardsState, player: Player, index: number): boolean =>
  hasMark(state.inPile(player, Pile.Hand, index), Held.Armed);

export const armedIn = (state: KardsState, player: Player): HandSet =>
  rowOf(state.side(player, Side.HandMarks), 0);
export const unitsIn = (state: KardsState, player: Player): HandSet =>
  rowOf(state.side(player, Side.HandMarks), 1);
export const aimedIn = (state: KardsState, player: Player): HandSet =>
  rowOf(state.side(player, Side.HandMarks), 2);

/** One column of subtracting every cost from the kredits at once: the cards that must borrow. */
function borrow(borrowing: HandSet, costBit: HandSet, kreditBit: number): HandSet {
  const lacking = (kreditBit & 1) - 1;
  return (costBit & lacking) | (borrowing & (costBit | lacking));
}

export function affordableIn(state: KardsState, player: Player): HandSet {
  const kredits = state.side(player, Side.Kredits);
  const low = state.side(player, Side.HandLowCosts);
  const high = state.side(player, Side.HandHighCosts);
  let tooDear = borrow(0, low, kredits);
  tooDear = borrow(tooDear, low >> ROW, kredits >> 1);
  tooDear = borrow(tooDear, low >> (2 * ROW), kredits >> 2);
  tooDear = borrow(tooDear, high, kredits >> 3);
  tooDear = borrow(tooDear, high >> ROW, kredits >> 4);
  return firstFew(state.side(player, Side.HandSize)) & ~tooDear;
}
