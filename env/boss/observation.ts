import { packBytes } from '../core/bits.js';
import { enemyOf, Header, Outcome, type Player } from '../core/header.js';
import { type CardZone, exact, field, flag, type ObservationField } from '../core/layout.js';
import { CHALLENGE, claimOf, countIn, LONGEST_FOLLOW } from './actions.js';
import { CARD_TYPES, type Cards, cardsOf, countOf, cardCount } from './cards.js';
import { followByte, atMostGiven } from './card-counting.js';
import { type BossSettings, deckSize } from './options.js';
import { BOSS, Cell, handOf, moverOf, PLAYER, Side, stakeOf, type State } from './state.js';

/** An observation is rows of four bytes, most of them a count for each type and then one other value. */
export const enum Row {
  Hand,
  Stake,
  OtherAtLeast,
  OtherAtMost,
  OwnAtLeast,
  OwnAtMost,
  Out,
  OtherClaimedOut,
  OwnClaimedOut,
  Claim,
  ClaimEvidence,
  LastEnding,
  Follow0,
  Follow1,
  Follow2,
  Follow3,
  Count,
}

const RECENT_FOLLOWS = 4;

export function observationLayout({ handSize, copies, roundLimit }: BossSettings): ObservationField[] {
  const size = (name: string, description: string): ObservationField =>
    field(name, deckSize(copies), description, handSize);
  const byType = (name: string, high: number, description: string, scale = high): ObservationField[] =>
    CARD_TYPES.map((type) => field(`${name}.${type}`, high, description.replace('%', type), scale));
  const counts = (name: string, description: string, high = copies): ObservationField[] =>
    byType(name, high, description, Math.ceil(copies / 2));

  return [
    ...counts('hand', 'Own % cards').map((count) => exact(6, count)),
    exact(8, size('hand.size', 'Cards in own hand')),
    ...counts('stake', 'Own % cards in the pile'),
    size('stake.size', 'Own cards in the pile'),
    ...counts('other.atLeast', 'Known % cards in the other hand when this round began'),
    exact(8, size('other.handSize', 'Cards in the other hand')),
    ...byType('other.atMost', copies, 'The most % cards that it can have held then'),
    exact(5, size('other.stakeSize', "The other side's cards in the pile")),
    ...counts('exposed.atLeast', 'Own % cards that the other side knew of when this round began'),
    size('pile.size', 'Cards in the pile'),
    ...byType('exposed.atMost', copies, 'The most % cards that play so far left possible in own hand then'),
    field('roundsLeft', roundLimit, 'Rounds left, this one included'),
    ...counts('out', 'Known % cards out of the game'),
    flag('isLastRound', 'This round is the last'),
    ...counts('other.claimedOut', 'Cards out of the game that the other side claimed as %', deckSize(copies)),
    flag('isBoss', 'The observer is the boss, who wins a tie'),
    ...counts('claimedOut', 'Own cards out of the game that were claimed as %', deckSize(copies)),
    flag('isToMove', 'The observer is to move'),
    ...byType('claim', 1, "This round's claim is %"),
    exact(LONGEST_FOLLOW, field('claim.count', LONGEST_FOLLOW, "Cards in the pile's last follow")),
    flag('other.proven', 'All that the other side has claimed in this round is known to be true'),
    flag('other.disproven', "The other side's last follow in this round is known to be a bluff"),
    exact(6, field('claim.held', copies, 'Cards of the claimed type in own hand', LONGEST_FOLLOW)),
    flag('other.isEmpty', 'The other hand is empty'),
    flag('lastRound.folded', 'The last round ended in a fold'),
    flag('lastRound.claimHeld', 'It ended in a challenge of a true claim'),
    flag('lastRound.bluffCaught', 'It ended in a challenge of a bluff'),
    flag('isAhead', 'The observer would win on cards in hand as they stand'),
    ...Array.from({ length: RECENT_FOLLOWS }, (_, age) => [
      ...byType(`follow${age}`, LONGEST_FOLLOW, `Cards claimed as % in the follow ${age} before the latest`),
      flag(`follow${age}.isOwn`, 'The observer made that follow'),
    ]).flat(),
  ];
}

/** The rules treat the three types almost alike, so what a network learns of one serves the others. */
export function typeZone(layout: readonly ObservationField[]): CardZone {
  const positionsOf = (type: string): number[] =>
    [...layout.keys()].filter((at) => layout[at].name.endsWith(`.${type}`));
  return { name: 'types', slots: CARD_TYPES.map(positionsOf) };
}

const packRow = (cards: Cards, last: number): number => cards | (last << 24);

/** The row for each byte of `Cell.RecentFollows`, as the player sees it. */
const FOLLOW_ROWS = new Int32Array(followByte(BOSS, CHALLENGE));
for (let follow = 0; follow < CHALLENGE; follow++) {
  const claimed = cardsOf(claimOf(follow), countIn(follow));
  FOLLOW_ROWS[followByte(PLAYER, follow)] = packRow(claimed, 1);
  FOLLOW_ROWS[followByte(BOSS, follow)] = packRow(claimed, 0);
}

const followRow = (follows: number, own: Player): number => FOLLOW_ROWS[(follows & 255) ^ own];

/** `at` is a multiple of `Row.Count`. */
export function writeRows(state: State, own: Player, out: Int32Array, at: number): void {
  const other = enemyOf(own);
  const hand = handOf(state, own);
  const stake = stakeOf(state, own);
  const handSize = cardCount(hand);
  const otherSize = cardCount(handOf(state, other));
  const otherStake = cardCount(stakeOf(state, other));
  out[at | Row.Hand] = packRow(hand, handSize);
  out[at | Row.Stake] = packRow(stake, cardCount(stake));
  out[at | Row.OwnAtLeast] = packRow(state[Side.AtLeast | own], cardCount(stake) + otherStake);
  // One flag for each `Ending` but the first.
  const ending = cardsOf(state[Cell.LastEnding], 1) >>> 8;
  out[at | Row.LastEnding] = packRow(ending, +(handSize < otherSize + own));

  const seenOut = state[Side.SeenOut | own];
  const atLeast = state[Side.AtLeast | other];
  const atMost = atMostGiven(state, other, hand + stake + seenOut);
  out[at | Row.OtherAtLeast] = packRow(atLeast, otherSize);
  out[at | Row.OtherAtMost] = packRow(atMost, otherStake);

  const claim = state[Cell.Claim];
  const claimCount = cardCount(state[Cell.LastFollow]);
  const isOpen = +(claimCount !== 0);
  const proven = +(otherStake !== 0) & +(countOf(atLeast, claim) >= otherStake);
  const disproven = +(countOf(atMost, claim) < otherStake);
  out[at | Row.Claim] = packRow(cardsOf(claim, isOpen), claimCount);
  out[at | Row.ClaimEvidence] = packBytes(
    proven,
    disproven,
    Math.imul(countOf(hand, claim), isOpen),
    +(otherSize === 0),
  );

  const roundsLeft = state[Cell.RoundsLeft];
  const isToMove = +(moverOf(state) === own) & +(state[Header.Outcome] === Outcome.Undecided);
  out[at | Row.OwnAtMost] = packRow(state[Side.AtMost | own], roundsLeft);
  out[at | Row.Out] = packRow(seenOut, +(roundsLeft === 1));
  out[at | Row.OtherClaimedOut] = packRow(state[Side.ClaimedOut | other], own);
  out[at | Row.OwnClaimedOut] = packRow(state[Side.ClaimedOut | own], isToMove);

  const follows = state[Cell.RecentFollows];
  out[at | Row.Follow0] = followRow(follows, own);
  out[at | Row.Follow1] = followRow(follows >> 8, own);
  out[at | Row.Follow2] = followRow(follows >> 16, own);
  out[at | Row.Follow3] = followRow(follows >> 24, own);
}
