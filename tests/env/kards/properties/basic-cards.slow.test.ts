import { deepStrictEqual as same } from 'node:assert/strict';
import { describe, expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { randomOptions } from '../../../../tools/generator/random-cards.js';
import { checkPosition, checkRefusal } from '../../../../tools/soak/invariants.js';
import { soakGame } from '../../../../tools/soak/soaker.js';
import { expectConformance } from '../../conformance.js';
import { eventsOf, PLAYERS, unitsIn } from './properties.js';
import { shownTo, tank } from '../board.js';

const SETS = Array.from({ length: 60 }, (_, seed) => randomOptions(seed, { basic: true }));
const GAMES = SETS.map((options) => createGame('kards', options));

/** Calls `check` with a fresh game of each of the first `count` sets, and names the one that fails. */
function expectOfEach(count, check) {
  GAMES.slice(0, count).forEach((model, index) => {
    const game = model.clone();
    game.reset(index);
    try {
      check(game, index);
    } catch (cause) {
      throw new Error(`Set and seed ${index}: ${JSON.stringify(SETS[index])}`, { cause });
    }
  });
}

/** Each step is a random action, and the events that `viewer` heard as it was applied. */
function* steps(game, viewer = 'all') {
  let events;
  game.listen(viewer, (event) => events.push(event));
  while (!game.over) {
    const action = game.seat().randomAction();
    events = [];
    game.apply(action);
    yield { action, events };
  }
}

const listed = (counts) => Object.entries(counts).flatMap(([id, copies]) => Array(copies).fill(id));

function without(cards, removed) {
  const rest = [...cards];
  for (const card of removed) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}

describe('with random basic cards and decks', () => {
  test('the Game contract holds', () => {
    expectOfEach(6, (game, seed) => expectConformance(game, checkPosition, { runs: 1, seed, stride: 20 }));
  });

  test('the invariants hold at every step, and every game ends', () => {
    expectOfEach(60, (game, set) => {
      for (let seed = 0; seed < 5; seed++) soakGame(game, 5 * set + seed);
    });
  });

  test('exactly the illegal actions have a reason for refusal', () => {
    expectOfEach(15, (game) => {
      for (const _ of steps(game))
        for (let action = 0; action < game.actionCount; action++) checkRefusal(game, action);
    });
  });

  test('a listener changes nothing, and hears every kind of event', () => {
    const types = new Set();
    expectOfEach(60, (game) => {
      const silent = game.clone();
      for (const { events } of steps(game)) {
        silent.apply(silent.seat().randomAction());
        for (const { type } of events) types.add(type);
      }
      same(silent.save(), game.save());
    });
    expect(types.size).toBeGreaterThanOrEqual(30);
  });

  test('a game is the same beside a card that needs the extended state', () => {
    expectOfEach(20, (game, set) => {
      const extended = createGame('kards', {
        ...SETS[set],
        cards: [...SETS[set].cards, tank(1, 1, 'covert')],
      });
      extended.reset(set);
      expect(extended.state.isExtended).toBe(true);
      for (const { action, events } of steps(game)) {
        same(JSON.stringify(eventsOf(extended, action)), JSON.stringify(events));
        same(extended.legalActions(), game.legalActions());
        for (const player of PLAYERS) same(extended.observation(player), game.observation(player));
      }
    });
  });

  test('each card is in the deck, the hand or play, or has been heard to go', () => {
    expectOfEach(30, (game) => {
      const accounts = PLAYERS.map(() => ({ made: [], gone: [], lost: [] }));
      for (const { events } of steps(game)) {
        events.forEach(({ type, player, card, unit }, index) => {
          const { made, gone, lost } = accounts[player ?? unit?.owner] ?? {};
          const isReturn = events[index - 1]?.to === 'hand';
          if (['orderPlayed', 'countermeasureFired', 'discarded', 'destroyed'].includes(type))
            gone.push(card ?? unit.card);
          if (type === 'unitAdded' || (type === 'cardAdded' && !isReturn)) made.push(card ?? unit.card);
          if (type === 'cardLost') lost.push(card);
        });
        for (const player of PLAYERS) {
          const view = game.view(player);
          const { made, gone, lost } = accounts[player];
          const inPlay = unitsIn(view).filter(({ owner }) => owner === player);
          const held = [
            ...listed(view.own.deck),
            ...view.own.hand.map(({ card }) => card.id),
            ...inPlay.map(({ card }) => card),
          ];
          const owed = [...listed(view.own.deckList), ...made];
          same(without([...held, ...gone], owed), [], 'no card comes from nowhere');
          // A card lost to a full hand may have been drawn, returned or newly made: the event does not say.
          same(without(owed, [...held, ...gone, ...lost]), [], 'no card vanishes');
        }
      }
    });
  });

  test('with no aura in play, a unit that was never modified has its printed stats', () => {
    let checked = 0;
    expectOfEach(60, (game, set) => {
      const modified = new Set();
      for (const { events } of steps(game)) {
        for (const { type, unit } of events) {
          if (type === 'modified') modified.add(unit.id);
          if (type === 'suppressed') modified.delete(unit.id);
        }
        const units = unitsIn(game.view(0));
        if (units.some(({ abilities }) => abilities.some(({ trigger }) => trigger === 'static'))) continue;
        for (const unit of units.filter(({ id }) => !modified.has(id))) {
          const card = SETS[set].cards.find(({ id }) => id === unit.card);
          same(
            [unit.attack, unit.maxDefense, unit.activationCost],
            [card.attack, card.defense, card.activationCost],
          );
          checked++;
        }
      }
    });
    expect(checked).toBeGreaterThan(1000);
  });

  test('8.3 a hidden action gives the enemy no event, and changes nothing that it sees or can resample', () => {
    let hidden = 0;
    expectOfEach(15, (game) => {
      while (!game.over) {
        const [action, enemy] = [game.seat().randomAction(), 1 - game.player];
        const look = () => [shownTo(game, enemy), game.resample(enemy, 1).save().join()];
        const before = /^(arm|replace) /.test(game.describe(action)) && look();
        const events = eventsOf(game, action, enemy);
        if (!before) continue;
        same([events, look()], [[], before]);
        hidden++;
      }
    });
    expect(hidden).toBeGreaterThan(100);
  });

  test("8.3 a player's events are the same whatever is hidden, until something is revealed", () => {
    expectOfEach(30, (game, set) => {
      const picksAtRandom = (origin) =>
        SETS[set].cards.some(
          ({ id, abilities }) => id === origin && abilities.some(({ target }) => target?.pick === 'random'),
        );
      const reveals = ({ type, card, origin }) =>
        ['cardLost', 'discarded', 'countermeasureFired'].includes(type) ||
        (type === 'drew' && card !== undefined) ||
        picksAtRandom(origin);
      for (let step = 0; !game.over; step++) {
        const [action, mover] = [game.seat().randomAction(), game.player];
        const twin = game.resample(mover, step);
        const heard = [game, twin].map((each) => eventsOf(each, action, mover));
        const firstReveal = Math.min(...heard.map((events) => events.findIndex(reveals) >>> 0));
        same(heard[1].slice(0, firstReveal), heard[0].slice(0, firstReveal));
        if (firstReveal > heard[0].length)
          same(twin.observation(mover).join(), game.observation(mover).join());
      }
    });
  });
});
