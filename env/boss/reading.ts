import type { Seat } from '../core/seat.js';
import { type Cards, countOf, total } from './cards.js';
import { Row } from './observation.js';
import { chanceOfFewer } from './odds.js';
import { deckSize } from './options.js';

const rows = new Int32Array(Row.Count);
const observation = new DataView(rows.buffer);
const cardsIn = (row: Row): Cards => rows[row] & 0xffffff;
const valueIn = (row: Row): number => rows[row] >>> 24;

/** A seat's observation by name, for bots. It holds the seat last passed to `read`. */
export const reading = {
  read(seat: Seat): void {
    // This game writes every byte, so the last observation need not be wiped.
    seat.writeObservation(observation, 0);
  },
  hand: (): Cards => cardsIn(Row.Hand),
  stakeSize: (): number => valueIn(Row.Stake),
  otherHandSize: (): number => valueIn(Row.OtherAtLeast),
  otherStakeSize: (): number => valueIn(Row.OtherAtMost),
  pileSize: (): number => valueIn(Row.OwnAtLeast),
  /** The type claimed, once the pile has a card. */
  claim: (): number => (31 - Math.clz32(cardsIn(Row.Claim))) >> 3,
  claimCount: (): number => valueIn(Row.Claim),
  isLastRound: (): boolean => valueIn(Row.Out) === 1,
  /** Whether the seat would win if the fight ended with the hands as they are. */
  isAhead: (): boolean => valueIn(Row.LastEnding) === 1,
  /** The most of a type that the other side, from play alone, can believe this one began the round with. */
  believable: (type: number): number => countOf(cardsIn(Row.OwnAtMost), type),

  /** The chance, from the cards alone, that the other side lacks what it has claimed in this round. */
  chanceOfShortfall(copies: number): number {
    const claim = this.claim();
    const known = cardsIn(Row.OtherAtLeast);
    const placed = this.hand() + cardsIn(Row.Stake) + cardsIn(Row.Out) + known;
    return chanceOfFewer(
      deckSize(copies) - total(placed),
      copies - countOf(placed, claim),
      this.otherHandSize() + this.otherStakeSize() - total(known),
      this.otherStakeSize() - countOf(known, claim),
      countOf(cardsIn(Row.OtherAtMost) - known, claim),
    );
  },
};
