import { expect } from 'vitest';
import { hashText } from '../../../../env/core/random.js';
import { Action } from '../../../../env/kards/rules/actions.js';
import { board, does, order, play, shownTo } from '../board.js';

/** Short words for hands, decks and what a player can tell of them. */

export const HAND = { zone: 'hand', side: 'friendly' };
export const DECK = { zone: 'deck', side: 'friendly' };
export const ENEMY_HAND = { zone: 'hand', side: 'enemy' };
export const ENEMY_DECK = { zone: 'deck', side: 'enemy' };
export const DRAW = { effect: 'draw' };

/** Plays an order whose id follows from what it does, so that two games which play it have the same cards. */
export const cast = (battle, ...parts) =>
  play(battle, order(does(...parts), { id: `order-${hashText(JSON.stringify(parts)) >>> 0}` }));

/** A resampled game must show `viewer` just what the true one does. */
export function expectFaithful(game, viewer) {
  expect(shownTo(game.resample(viewer, 1), viewer)).toEqual(shownTo(game, viewer));
}

/** Plays two games that differ in a secret, and expects that `viewer` cannot tell them apart by any route. */
export function expectSecret(viewer, start, act) {
  const [one, other] = [false, true].map((secret) => {
    const battle = start();
    const seen = [];
    battle.game.listen(viewer, (event) => seen.push(event));
    const look = () => {
      expectFaithful(battle.game, viewer);
      seen.push(shownTo(battle.game, viewer), battle.game.resample(viewer, 7).cells.join());
    };
    act(battle, secret, look);
    look();
    return seen;
  });
  expect(other).toEqual(one);
}

/** A sandbox in which player 0 has this hand, and these cards in a deck that has no order. */
export function withCards({ hand = [], deck = [], enemyHand = [], cards = [], ...lines }) {
  const [battle, ...ids] = board(lines, { cards: [...new Set([...hand, ...deck, ...enemyHand, ...cards])] });
  for (const { id } of deck) {
    battle.debug.setHand(0, [id]);
    cast(battle, HAND, { effect: 'putInDeck' });
  }
  battle.debug.setHand(0, hand);
  battle.debug.setHand(1, enemyHand);
  return [battle, ...ids];
}

export const answer = (battle, index) => battle.game.apply(Action.Choose + index);
export const own = ({ game }, player = 0) => game.view(player).own;
/** Player 0, as player 1 sees them. */
export const fromOutside = ({ game }) => game.view(1).enemy;

/** The events that `viewer` gets while `act` runs. */
export function heardBy({ game }, viewer, act) {
  const events = [];
  game.listen(viewer, (event) => events.push(event));
  act();
  game.listen(viewer, null);
  return events;
}

/** The different values that `read` takes over many games resampled for player 1. */
export const overSamples = ({ game }, read, viewer = 1) =>
  [...new Set(Array.from({ length: 30 }, (_, seed) => read(game.resample(viewer, seed))))].sort();
