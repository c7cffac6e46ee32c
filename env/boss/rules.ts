import { firstFew, keepIf, lesser, only } from '../core/bits.js';
import { enemyOf, Header, Outcome, type Player, winFor } from '../core/header.js';
import { nextCounter, scaleBelow, scramble } from '../core/random.js';
import { CHALLENGE, claimOf, countIn, FOLD, followAction, LONGEST_FOLLOW } from './actions.js';
import {
  type Cards,
  cardsOf,
  countOf,
  makeCards,
  NO_CARDS,
  ONE_OF_EACH,
  cardCount,
  trueCards,
} from './cards.js';
import { noteChallenge, noteFold, noteFollow } from './card-counting.js';
import type { BossResetOptions, BossSettings, FixedHand } from './options.js';
import {
  BOSS,
  Cell,
  clearState,
  handOf,
  moverOf,
  pileOf,
  PLAYER,
  recordMove,
  Side,
  stakeOf,
  type State,
} from './state.js';

const ANY_CLAIM = only(followAction(0, 1)) | only(followAction(1, 1)) | only(followAction(2, 1));
const ANSWERS = only(CHALLENGE) | only(FOLD);

const fixedCards = (hand: FixedHand | undefined): Cards => (hand ? makeCards(...hand) : NO_CARDS);

export function deal(state: State, settings: BossSettings, hands: BossResetOptions['hands']): void {
  const deck = settings.copies * ONE_OF_EACH;
  const fixedBoss = fixedCards(hands?.boss);
  const player = fixedCards(hands?.player) || draw(state, deck - fixedBoss, settings.handSize);
  const boss = fixedBoss || draw(state, deck - player, settings.handSize);
  startFight(state, settings, player, boss);
}

function draw(state: State, deck: Cards, count: number): Cards {
  const size = cardCount(deck);
  // Think of the deck as sorted by type. These are where the good and the evil cards end.
  let goodEnd = countOf(deck, 0);
  let evilEnd = goodEnd + countOf(deck, 1);
  let counter = state[Header.Chance];
  const key = state[Header.Chance + 1];
  for (let left = size; left > size - count; left--) {
    counter = nextCounter(counter);
    const card = scaleBelow(scramble(counter, key), left);
    goodEnd = (goodEnd - +(card < goodEnd)) | 0;
    evilEnd = (evilEnd - +(card < evilEnd)) | 0;
  }
  state[Header.Chance] = counter;
  return deck - makeCards(goodEnd, evilEnd - goodEnd, size - count - evilEnd);
}

export function startFight(state: State, settings: BossSettings, playerHand: Cards, bossHand: Cards): void {
  clearState(state, settings);
  state[Header.Mover] = PLAYER;
  state[Header.Outcome] = Outcome.Undecided;
  state[Side.Dealt | PLAYER] = state[Side.Hand | PLAYER] = playerHand;
  state[Side.Dealt | BOSS] = state[Side.Hand | BOSS] = bossHand;
  state[Side.AtMost | PLAYER] = state[Side.AtMost | BOSS] = state[Cell.Deck];
}

/** The mover's legal actions, as a bit set. */
export function legalActions(state: State): number {
  if (state[Header.Outcome] !== Outcome.Undecided) return 0;
  const mover = moverOf(state);
  const counts = firstFew(lesser(cardCount(handOf(state, mover)), LONGEST_FOLLOW));
  if (state[Cell.LastFollow] === NO_CARDS) return Math.imul(counts, ANY_CLAIM);
  const mayFollow = handOf(state, enemyOf(mover)) !== NO_CARDS;
  return ANSWERS | keepIf(mayFollow, counts << followAction(state[Cell.Claim], 1));
}

export function perform(state: State, action: number): void {
  recordMove(state, action);
  if (action < CHALLENGE) follow(state, action);
  else endRound(state, action === CHALLENGE ? challenge(state) : fold(state));
}

/** The cards that a follow plays: those of the claimed type, then those that the hand has fewest of. */
export function pickCards(hand: Cards, claim: number, count: number): Cards {
  const honest = trueCards(hand, claim, count);
  const missing = (count - honest) | 0;
  // Take from the scarcer of the other two types until it runs out, and then from the last type.
  const earlier = +(claim === 0);
  const later = 2 - +(claim === 2);
  const swap = keepIf(countOf(hand, later) < countOf(hand, earlier), earlier ^ later);
  const scarcer = earlier ^ swap;
  const scarce = lesser(countOf(hand, scarcer), missing);
  return cardsOf(claim, honest) | cardsOf(scarcer, scarce) | cardsOf(later ^ swap, missing - scarce);
}

/** Who would lose if the mover challenged now. */
export function challengeLoser(state: State): Player {
  const shown = state[Cell.LastFollow];
  const isBluff = countOf(shown, state[Cell.Claim]) !== cardCount(shown);
  return (moverOf(state) ^ +isBluff) as Player;
}

function follow(state: State, action: number): void {
  const mover = moverOf(state);
  const claim = claimOf(action);
  const cards = pickCards(handOf(state, mover), claim, countIn(action));
  state[Side.Hand | mover] -= cards;
  state[Side.Stake | mover] += cards;
  state[Cell.Claim] = claim;
  state[Cell.LastFollow] = cards;
  state[Header.Mover] = enemyOf(mover);
  noteFollow(state, mover, action);
}

/** Returns who leads the next round. */
function challenge(state: State): Player {
  const loser = challengeLoser(state);
  noteChallenge(state, loser);
  state[Side.Hand | loser] += pileOf(state);
  return enemyOf(loser);
}

/** Returns who leads the next round. */
function fold(state: State): Player {
  noteFold(state, PLAYER, stakeOf(state, PLAYER));
  noteFold(state, BOSS, stakeOf(state, BOSS));
  return enemyOf(moverOf(state));
}

function endRound(state: State, leader: Player): void {
  state[Side.Stake | PLAYER] = state[Side.Stake | BOSS] = state[Cell.LastFollow] = NO_CARDS;
  state[Header.Mover] = leader;
  const roundsLeft = --state[Cell.RoundsLeft];
  const playerCards = cardCount(handOf(state, PLAYER));
  const bossCards = cardCount(handOf(state, BOSS));
  // An empty hand is also the smaller one, since a side cannot follow once the other has run out.
  if (lesser(lesser(playerCards, bossCards), roundsLeft) === 0) {
    state[Header.Outcome] = winFor(playerCards < bossCards ? PLAYER : BOSS);
  }
}
