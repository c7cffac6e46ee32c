// What a card counter remembers. None of it decides the fight: it is kept for the observation.
// A side's bounds use only what both sides saw, so each also knows how much it has given away.
import { lesser } from '../core/bits.js';
import { enemyOf, type Player } from '../core/header.js';
import {
  type Cards,
  cardsOf,
  countOf,
  fewerOf,
  moreOf,
  ONE_OF_EACH,
  total,
  trueCards,
  without,
} from './cards.js';
import { MOST_COPIES } from './options.js';
import { Cell, Ending, moverOf, Side, stakeOf, type State } from './state.js';

/** One byte of `Cell.RecentFollows`. It is never 0. */
export const followByte = (side: Player, follow: number): number => ((follow + 1) << 1) | side;

export function noteFollow(state: State, side: Player, follow: number): void {
  state[Cell.RecentFollows] = (state[Cell.RecentFollows] << 8) | followByte(side, follow);
}

/** A side's stake leaves unseen. Cards of the claimed type went first; the rest could be anything. */
export function noteFold(state: State, side: Player, stake: Cards): void {
  const claim = state[Cell.Claim];
  const claimed = cardsOf(claim, total(stake));
  const certain = trueCards(state[Side.AtLeast | side], claim, total(stake));
  const doubtful = total(stake) - certain;
  const left = state[Side.AtLeast | side] - cardsOf(claim, certain);
  state[Side.AtLeast | side] = without(left, lesser(doubtful, MOST_COPIES) * ONE_OF_EACH);
  const atMost = state[Side.AtMost | side];
  state[Side.AtMost | side] = atMost - cardsOf(claim, trueCards(atMost, claim, total(stake)));
  state[Side.SeenOut | side] += stake;
  state[Side.SeenOut | enemyOf(side)] += cardsOf(claim, certain);
  state[Side.ClaimedOut | side] += claimed;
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
  const ranOut = +(countOf(given, claim) !== total(given));
  state[Side.AtLeast | winner] = without(state[Side.AtLeast | winner], given);
  state[Side.AtMost | winner] = (state[Side.AtMost | winner] - given) & ~cardsOf(claim, 255 * ranOut);
  state[Side.AtLeast | loser] += given;
  state[Side.AtMost | loser] = fewerOf(state[Side.AtMost | loser], state[Cell.Deck] - given) + given;
}

/** The bluffer has staked all it had of the claimed type. One true card shown makes all before it true. */
function noteBluff(state: State, bluffer: Player): void {
  const claim = state[Cell.Claim];
  const shown = state[Cell.LastFollow];
  const earlier = total(stakeOf(state, bluffer) - shown);
  const proven = shown + cardsOf(claim, earlier * +(countOf(shown, claim) !== 0));
  const atMost = state[Side.AtMost | bluffer];
  const ruledOut = countOf(atMost, claim) - trueCards(atMost, claim, earlier + countOf(shown, claim));
  state[Side.AtLeast | bluffer] = moreOf(state[Side.AtLeast | bluffer], proven);
  state[Side.AtMost | bluffer] = atMost - cardsOf(claim, ruledOut);
}

/** The most that `observer` can believe the other side held when this round began. */
export function otherAtMost(state: State, observer: Player): Cards {
  const seen = state[Side.Hand | observer] + state[Side.Stake | observer] + state[Side.SeenOut | observer];
  return fewerOf(state[Side.AtMost | enemyOf(observer)], state[Cell.Deck] - seen);
}
