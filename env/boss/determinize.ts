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
const sightings: number[] = [];

/** Gives the other side a hand drawn by its chance in the deal, among those that fit all `observer` saw. */
export function determinize(state: State, settings: BossSettings, observer: Player, scratch: State): void {
  const truth = state[Side.Dealt | enemyOf(observer)];
  const moveCount = state[Cell.MoveCount];
  let telling = 0;
  restart(scratch, state, settings, observer, truth);
  for (let index = 0; index < moveCount; index++) {
    sightings[index] = watchMove(scratch, observer, moveAt(state, index));
    if (sightings[index] !== NO_CARDS) telling = index + 1;
  }

  restart(scratch, state, settings, observer, drawHand(state, settings, observer, scratch, telling));
  for (let index = 0; index < moveCount; index++) perform(scratch, moveAt(state, index));
  // The header stays: it has the new streams, and a forfeit is no move.
  for (let cell = Header.Size; cell < Side.End; cell++) state[cell] = scratch[cell];
}

/**
 * Each hand waits an exponential time whose rate is its chance, and the first to arrive that fits the
 * first `telling` moves wins. That is an exact draw, and only hands that would take the lead are replayed.
 */
function drawHand(
  state: State,
  settings: BossSettings,
  observer: Player,
  scratch: State,
  telling: number,
): Cards {
  const size = cardCount(state[Side.Dealt | enemyOf(observer)]);
  const unseen = state[Cell.Deck] - state[Side.Dealt | observer];
  let winner = NO_CARDS;
  let earliest = Infinity;
  for (let good = Math.min(size, countOf(unseen, 0)); good >= 0; good--) {
    for (let evil = Math.min(size - good, countOf(unseen, 1)); evil >= 0; evil--) {
      const neutral = size - good - evil;
      if (neutral > countOf(unseen, 2)) break;
      const rate =
        ways(countOf(unseen, 0), good) * ways(countOf(unseen, 1), evil) * ways(countOf(unseen, 2), neutral);
      const arrival = -Math.log(1 - nextFraction(state, Header.Chance)) / rate;
      if (arrival >= earliest) continue;
      const hand = makeCards(good, evil, neutral);
      restart(scratch, state, settings, observer, hand);
      if (!looksTheSame(scratch, state, observer, telling)) continue;
      winner = hand;
      earliest = arrival;
    }
  }
  return winner;
}

function restart(scratch: State, state: State, settings: BossSettings, observer: Player, other: Cards): void {
  const own = state[Side.Dealt | observer];
  if (observer === PLAYER) startFight(scratch, settings, own, other);
  else startFight(scratch, settings, other, own);
}

function looksTheSame(scratch: State, state: State, observer: Player, moveCount: number): boolean {
  for (let index = 0; index < moveCount; index++) {
    if (watchMove(scratch, observer, moveAt(state, index)) !== sightings[index]) return false;
  }
  return true;
}

/** Makes a move, and returns what it shows `observer`. Only a challenge shows anything. */
function watchMove(state: State, observer: Player, action: number): number {
  let sighting = NO_CARDS;
  if (action === CHALLENGE) {
    // The loser learns nothing more from the cards shown: they are its own, or just what was claimed.
    sighting = challengeLoser(state) === observer ? -pileOf(state) : state[Cell.LastFollow];
  }
  perform(state, action);
  return sighting;
}
