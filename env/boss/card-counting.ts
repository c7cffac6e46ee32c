// Bounds on each hand, kept for the observation. They do not affect the rules.
// They use only what both sides saw, so each side also knows how much it has revealed.
import { lesser } from '../core/bits.js';
import { enemyOf, type Player } from '../core/header.js';
import {
  type Cards,
  cardsOf,
  countOf,
  fewerOf,
  moreOf,
  ONE_OF_EACH,
  cardCount,
  trueCards,
  without,
} from './cards.js';
import { MAX_COPIES } from './options.js';
import { Cell, Ending, moverOf, Side, stakeOf, type State } from './state.js';

/** One byte of `Cell.RecentFollows`. It is never 0. */
export const followByte = (side: Player, follow: number): number => ((follow + 1) << 1) | side;

export function noteFollow(state: State, side: Player, follow: number): void {
  state[Cell.RecentFollows] = (state[Cell.RecentFollows] << 8) | followByte(side, follow);
}

/** A side's cards in the pile leave the game unseen. Cards of the claimed type went first; the rest could be anything. */
export function noteFold(state: State, side: Player, stake: Cards): void {
  const claim = state[Cell.Claim];
  const size = cardCount(stake);
  const atLeast = state[Side.AtLeast | side];
  const atMost = state[Side.AtMost | side];
  const certain = trueCards(atLeast, claim, size);
  const certainCards = cardsOf(claim, certain);
  const doubtfulCards = lesser(size - certain, MAX_COPIES) * ONE_OF_EACH;
  state[Side.AtLeast | side] = without(atLeast - certainCards, doubtfulCards);
  state[Side.AtMost | side] = atMost - cardsOf(claim, trueCards(atMost, claim, size));
  state[Side.SeenOut | side] += stake;
  state[Side.SeenOut | enemyOf(side)] += certainCards;
  state[Side.ClaimedOut | side] += cardsOf(claim, size);
  state[Cell.LastEnding] = Ending.Folded;
}

/** The loser takes back its own stake, and both sides know what it gains from the winner's. */
export function noteChallenge(state: State, loser: Player): void {
  const isBluff = loser !== moverOf(state);
  state[Cell.LastEnding] = Ending.ClaimHeld + +isBluff;
  if (isBluff) noteBluff(state, loser);

  const winner = enemyOf(loser);
  const claim = state[Cell.Claim];
  const given = stakeOf(state, winner);
  // A side plays another type only once it has none of the claimed one.
  const ranOut = +(countOf(given, claim) !== cardCount(given));
  state[Side.AtLeast | winner] = without(state[Side.AtLeast | winner], given);
  state[Side.AtMost | winner] = (state[Side.AtMost | winner] - given) & ~cardsOf(claim, 255 * ranOut);
  state[Side.AtLeast | loser] += given;
  state[Side.AtMost | loser] = fewerOf(state[Side.AtMost | loser], state[Cell.Deck] - given) + given;
}

/** The bluffer has staked all it had of the claimed type. If its last follow has a true card, its earlier follows were all true. */
function noteBluff(state: State, bluffer: Player): void {
  const claim = state[Cell.Claim];
  const shown = state[Cell.LastFollow];
  const earlier = cardCount(stakeOf(state, bluffer) - shown);
  const proven = shown + cardsOf(claim, earlier * +(countOf(shown, claim) !== 0));
  const atMost = state[Side.AtMost | bluffer];
  const ruledOut = countOf(atMost, claim) - trueCards(atMost, claim, earlier + countOf(shown, claim));
  state[Side.AtLeast | bluffer] = moreOf(state[Side.AtLeast | bluffer], proven);
  state[Side.AtMost | bluffer] = atMost - cardsOf(claim, ruledOut);
}

/** The most that a side can have held when this round began, for one who has seen `seen` elsewhere. */
export const atMostGiven = (state: State, side: Player, seen: Cards): Cards =>
  fewerOf(state[Side.AtMost | side], state[Cell.Deck] - seen);
