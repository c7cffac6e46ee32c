import { Header, type Player } from '../core/header.js';
import { type Cards, ONE_OF_EACH } from './cards.js';
import { type BossSettings, deckSize } from './options.js';

/** A whole fight. All of it follows from the two hands dealt and the moves since. */
export type State = Int32Array;

export const PLAYER: Player = 0;
export const BOSS: Player = 1;

// Saved fights hold these offsets, which start at `Header.Size`.
// The bundler inlines an enum only if its values come from its own file.
export const enum Cell {
  /** The whole deck, as `Cards`. */
  Deck = 8,
  /** This round included. */
  RoundsLeft,
  /** The type claimed in this round, once the pile has a card. */
  Claim,
  /** The cards of the pile's last follow. */
  LastFollow,
  /** The fight's last four follows, a byte each, newest lowest. */
  RecentFollows,
  /** An `Ending`. */
  LastEnding,
  MoveCount,
}

/**
 * Each side has these cells, all of them `Cards`. They are even, so `Side.Hand | side` is that side's
 * hand: a sum would cost an overflow check on every use.
 */
export const enum Side {
  Dealt = 16,
  Hand = Dealt + 2,
  /** Its cards in the pile. */
  Stake = Hand + 2,
  /** What both sides know that it held when this round began. */
  AtLeast = Stake + 2,
  AtMost = AtLeast + 2,
  /** What it knows to have left the game. */
  SeenOut = AtMost + 2,
  /** What it claimed its cards to be, in the piles that left the game. */
  ClaimedOut = SeenOut + 2,
  End = ClaimedOut + 2,
}

export const enum Ending {
  None,
  Folded,
  ClaimHeld,
  BluffCaught,
}

// The moves come last, eight to a cell.
const MOVES: number = Side.End;
const cellOfMove = (index: number): number => MOVES + (index >> 3);
const shiftOfMove = (index: number): number => (index & 7) << 2;

// An array with a buffer of its own is slow to make, so states are cut from shared buffers, aligned to cache lines.
const SLAB_CELLS = 2048;
const CACHE_LINE_CELLS = 16;
let slab = new ArrayBuffer(0);
let slabUsed = 0;

export function createState({ copies, roundLimit }: BossSettings): State {
  // A round has one move that ends it, and fewer follows than there are cards.
  const cells = cellOfMove(roundLimit * deckSize(copies)) + 1;
  const bytes = Math.ceil(cells / CACHE_LINE_CELLS) * CACHE_LINE_CELLS * Int32Array.BYTES_PER_ELEMENT;
  if (slabUsed + bytes > slab.byteLength) {
    slab = new ArrayBuffer(Math.max(bytes, SLAB_CELLS * Int32Array.BYTES_PER_ELEMENT));
    slabUsed = 0;
  }
  slabUsed += bytes;
  return new Int32Array(slab, slabUsed - bytes, cells);
}

/** Wipes the last fight, and leaves the header alone. */
export function clearState(state: State, { copies, roundLimit }: BossSettings): void {
  for (let cell = cellOfMove(state[Cell.MoveCount]); cell >= MOVES; cell--) state[cell] = 0;
  // The build unrolls this loop, since it runs between constants.
  for (let cell: number = Cell.Claim; cell < Side.End; cell++) state[cell] = 0;
  state[Cell.Deck] = copies * ONE_OF_EACH;
  state[Cell.RoundsLeft] = roundLimit;
}

export const moverOf = (state: State): Player => state[Header.Mover] as Player;

export const handOf = (state: State, side: Player): Cards => state[Side.Hand | side];

export const stakeOf = (state: State, side: Player): Cards => state[Side.Stake | side];

export const pileOf = (state: State): Cards => state[Side.Stake | PLAYER] + state[Side.Stake | BOSS];

export function recordMove(state: State, action: number): void {
  const index = state[Cell.MoveCount]++;
  state[cellOfMove(index)] |= action << shiftOfMove(index);
}

export const moveAt = (state: State, index: number): number =>
  (state[cellOfMove(index)] >> shiftOfMove(index)) & 15;
