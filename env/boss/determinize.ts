// The deal and the moves decide a fight, so the only thing to determinize is the hand dealt to the other side.
import { enemyOf, Header, type Player } from '../core/header.js';
import { nextFraction } from '../core/random.js';
import { CHALLENGE } from './actions.js';
import { type Cards, countOf, makeCards, NO_CARDS, cardCount } from './cards.js';
import { ways } from './odds.js';
import type { BossSettings } from './options.js';
import { challengeLoser, perform, startFight } from './rules.js';
import { Cell, moveAt, pileOf, PLAYER, Side, type State } from './state.js';

/** What the observer saw at each move of the true fight. */
const revealed: number[] = [];

/** Gives the other side a hand that fits all that `observer` saw, weighted by its probability in the deal. */
export function determinize(state: State, settings: BossSettings, observer: Player, scratch: State): void {
  const truth = state[Side.Dealt | enemyOf(observer)];
  const moveCount = state[Cell.MoveCount];
  let informativeMoves = 0;
  restart(scratch, state, settings, observer, truth);
  for (let index = 0; index < moveCount; index++) {
    revealed[index] = playAndReveal(scratch, observer, moveAt(state, index));
    if (revealed[index] !== NO_CARDS) informativeMoves = index + 1;
  }

  restart(scratch, state, settings, observer, drawHand(state, settings, observer, scratch, informativeMoves));
  for (let index = 0; index < moveCount; index++) perform(scratch, moveAt(state, index));
  // The header is kept: it has the new random streams, and replaying the moves would lose a forfeit.
  for (let cell = Header.Size; cell < Side.End; cell++) state[cell] = scratch[cell];
}

/**
 * Weighted sampling by exponential keys: each hand gets a random key whose rate is its probability, and the
 * lowest key that fits the first `informativeMoves` moves wins. Only a hand with a new lowest key is replayed.
 */
function drawHand(
  state: State,
  settings: BossSettings,
  observer: Player,
  scratch: State,
  informativeMoves: number,
): Cards {
  const size = cardCount(state[Side.Dealt | enemyOf(observer)]);
  const unseen = state[Cell.Deck] - state[Side.Dealt | observer];
  let winner = NO_CARDS;
  let lowestKey = Infinity;
  for (let good = Math.min(size, countOf(unseen, 0)); good >= 0; good--) {
    for (let evil = Math.min(size - good, countOf(unseen, 1)); evil >= 0; evil--) {
      const neutral = size - good - evil;
      if (neutral > countOf(unseen, 2)) break;
      const rate =
        ways(countOf(unseen, 0), good) * ways(countOf(unseen, 1), evil) * ways(countOf(unseen, 2), neutral);
      const key = -Math.log(1 - nextFraction(state, Header.Chance)) / rate;
      if (key >= lowestKey) continue;
      const hand = makeCards(good, evil, neutral);
      restart(scratch, state, settings, observer, hand);
      if (!fitsObservations(scratch, state, observer, informativeMoves)) continue;
      winner = hand;
      lowestKey = key;
    }
  }
  return winner;
}

function restart(scratch: State, state: State, settings: BossSettings, observer: Player, other: Cards): void {
  const own = state[Side.Dealt | observer];
  if (observer === PLAYER) startFight(scratch, settings, own, other);
  else startFight(scratch, settings, other, own);
}

function fitsObservations(scratch: State, state: State, observer: Player, moveCount: number): boolean {
  for (let index = 0; index < moveCount; index++) {
    if (playAndReveal(scratch, observer, moveAt(state, index)) !== revealed[index]) return false;
  }
  return true;
}

/** Makes a move, and returns what it shows `observer`. Only a challenge shows anything. */
export function playAndReveal(state: State, observer: Player, action: number): number {
  let shown = NO_CARDS;
  if (action === CHALLENGE) {
    // The loser learns nothing more from the cards shown: they are its own, or just what was claimed.
    shown = challengeLoser(state) === observer ? -pileOf(state) : state[Cell.LastFollow];
  }
  perform(state, action);
  return shown;
}
