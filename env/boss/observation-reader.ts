import type { Seat } from '../core/seat.js';
import { ObservationBuffer } from '../core/observation-buffer.js';
import { type Cards, countOf, cardCount } from './cards.js';
import { Row } from './observation.js';
import { percentFewer } from './odds.js';
import { deckSize } from './options.js';

const observation = new ObservationBuffer(Row.Count * Int32Array.BYTES_PER_ELEMENT);
const rows = observation.words;
const rowCards = (row: Row): Cards => rows[row] & 0xffffff;
const rowValue = (row: Row): number => rows[row] >>> 24;

/** Named accessors for the observation of the seat last passed to `read`. The bots use nothing else. */
export const seen = {
  read(seat: Seat): void {
    // This game writes every byte, so the last observation need not be wiped.
    seat.writeObservation(observation, 0);
  },
  hand: (): Cards => rowCards(Row.Hand),
  stakeSize: (): number => rowValue(Row.Stake),
  otherHandSize: (): number => rowValue(Row.OtherAtLeast),
  otherStakeSize: (): number => rowValue(Row.OtherAtMost),
  pileSize: (): number => rowValue(Row.OwnAtLeast),
  /** The type claimed, once the pile has a card. */
  claim: (): number => (31 - Math.clz32(rowCards(Row.Claim))) >> 3,
  claimCount: (): number => rowValue(Row.Claim),
  isLastRound: (): boolean => rowValue(Row.Out) === 1,
  /** Whether the seat would win if the fight ended with the hands as they are. */
  isAhead: (): boolean => rowValue(Row.LastEnding) === 1,
  /** The most cards of a type that this side can have held as the round began, judging by its public play. */
  mostBelievable: (type: number): number => countOf(rowCards(Row.OwnAtMost), type),

  /** The chance in percent, from the cards alone, that the other side lacks what it has claimed in this round. */
  bluffPercent(copies: number): number {
    const claim = this.claim();
    const known = rowCards(Row.OtherAtLeast);
    const placed = this.hand() + rowCards(Row.Stake) + rowCards(Row.Out) + known;
    return percentFewer(
      deckSize(copies) - cardCount(placed),
      copies - countOf(placed, claim),
      this.otherHandSize() + this.otherStakeSize() - cardCount(known),
      this.otherStakeSize() - countOf(known, claim),
      countOf(rowCards(Row.OtherAtMost) - known, claim),
    );
  },
};
