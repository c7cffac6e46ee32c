import { describe, expect, test } from 'vitest';
import {
  Action,
  attackAction,
  chooseAction,
  deployAction,
  markAction,
  moveAction,
  playAction,
} from '../../../../env/kards/rules/actions.js';
import {
  board,
  boost,
  CHOICE,
  copies,
  countermeasure,
  damage,
  DESTROY,
  does,
  FRIENDS,
  fullGame,
  grant,
  infantry,
  on,
  order,
  PIN,
  RETREAT,
  SUPPRESS,
  tank,
} from '../board.js';

const rifles = infantry(1, 1, { id: 'rifles' });
const panzer = tank(2, 3, 'guard', { id: 'panzer' });
const unit = { id: 1, owner: 0, card: 'panzer' };

/** The events of these actions, which must leave the same game as they do when nobody listens. */
function eventsOf({ game }, ...actions) {
  const [silent, events] = [game.clone(), []];
  game.listen('all', (event) => events.push(event));
  for (const action of actions) for (const each of [game, silent]) each.apply(action);
  expect(silent.save().join()).toBe(game.save().join());
  return events;
}

function holding(cards, lines = {}) {
  const [battle] = board(lines, { cards: [rifles] });
  battle.debug.setHand(0, cards);
  return battle;
}

describe('an action is told as it happens', () => {
  test('a mulligan', () => {
    const battle = fullGame(copies(9, rifles), copies(9, rifles), { mulligan: true });
    expect(eventsOf(battle, markAction(0), Action.End, Action.End)).toEqual([
      { type: 'marked', player: 0, card: 'rifles' },
      { type: 'drew', player: 0, card: 'rifles', replacement: true },
      { type: 'mulliganEnded', player: 0 },
      { type: 'mulliganEnded', player: 1 },
      { type: 'phaseStarted', player: 0, turn: 1 },
    ]);
  });

  test('the end of a phase, and fatigue', () => {
    expect(eventsOf(fullGame(copies(5, rifles)), Action.End)).toEqual([
      { type: 'phaseEnded', player: 0 },
      { type: 'phaseStarted', player: 1, turn: 1 },
      { type: 'fatigued', player: 1, amount: 1 },
    ]);
  });

  test('a deployment', () => {
    expect(eventsOf(holding([panzer]), deployAction(0, 1))).toEqual([
      { type: 'deployed', unit, position: 1 },
    ]);
  });

  test('a move, and a retreat to support', () => {
    const battle = holding([order(does({ line: 'front' }, RETREAT))], { own: [panzer] });
    expect(eventsOf(battle, moveAction(1, 0))).toEqual([{ type: 'moved', unit, position: 0 }]);
    expect(eventsOf(battle, playAction(0)).slice(2)).toEqual([{ type: 'retreated', unit, to: 'support' }]);
  });

  test('an attack that wins', () => {
    const [battle] = board({ front: [panzer] });
    const hq = { id: 'hq', owner: 1 };
    battle.debug.setHq(1, 2);
    expect(eventsOf(battle, attackAction(5, 10))).toEqual([
      { type: 'attacked', unit, target: hq },
      { type: 'damaged', unit: hq, amount: 2 },
      { type: 'gameOver', winner: 0 },
    ]);
  });

  test('an order with a choice', () => {
    const battle = holding([order(does(CHOICE, PIN), { id: 'halt' })], { own: [panzer] });
    expect(eventsOf(battle, playAction(0), chooseAction(1))).toEqual([
      { type: 'orderPlayed', player: 0, card: 'halt' },
      { type: 'chose', player: 0, target: unit },
      { type: 'triggered', player: 0, origin: 'halt' },
      { type: 'pinned', unit },
    ]);
  });

  test('a countermeasure, armed and fired', () => {
    const trap = countermeasure(on('movesToFront', FRIENDS, PIN), { id: 'trap' });
    const battle = holding([trap], { enemy: [panzer] });
    expect(eventsOf(battle, playAction(0), Action.End, moveAction(1, 0))).toEqual(
      expect.arrayContaining(
        ['armed', 'countermeasureFired'].map((type) => ({ type, player: 0, card: 'trap' })),
      ),
    );
  });
});

describe('an effect is told only if it does something', () => {
  const REPAIR = { effect: 'repair' };
  const remove = (keyword) => ({ effect: 'removeKeyword', keyword });
  const addRifles = { effect: 'addCard', card: 'rifles' };
  const card = (type, id = 'rifles') => ({ type, player: 0, card: id });

  test.each([
    [
      'damage and repair',
      [damage(1), REPAIR],
      ['damaged', 'repaired'].map((type) => ({ type, unit, amount: 1 })),
    ],
    ['repair of a whole unit', [REPAIR], []],
    ['destroy', [DESTROY], [{ type: 'destroyed', unit }]],
    ['suppress', [SUPPRESS], [{ type: 'suppressed', unit }]],
    ['modify', [boost(1, 2)], [{ type: 'modified', unit, attack: 1, defense: 2, activationCost: 0 }]],
    ['a new keyword', [grant('fury')], [{ type: 'keywordsGained', unit, keywords: ['fury'] }]],
    ['a keyword that it has', [grant('guard')], []],
    ['removing one that it has', [remove('guard')], [{ type: 'keywordsLost', unit, keywords: ['guard'] }]],
    ['removing one that it lacks', [remove('fury')], []],
    ['retreat', [RETREAT], [{ type: 'retreated', unit, to: 'hand' }, card('cardAdded', 'panzer')]],
    ['addCard and discard', [addRifles, { effect: 'discard' }], [card('cardAdded'), card('discarded')]],
    ['discard from an empty hand', [{ effect: 'discard' }], []],
    [
      'addCard past a full hand',
      [
        { ...addRifles, count: 5 },
        { ...addRifles, count: 5 },
      ],
      [...copies(9, card('cardAdded')), card('cardLost')],
    ],
    [
      'addUnit',
      [{ effect: 'addUnit', card: 'rifles' }],
      [{ type: 'unitAdded', unit: { id: 2, owner: 0, card: 'rifles' }, position: 2 }],
    ],
    [
      'gainKredits',
      [{ effect: 'gainKredits', amount: 2 }],
      [{ type: 'gained', player: 0, what: 'kredits', amount: 2 }],
    ],
    [
      'gainSlots',
      [{ effect: 'gainSlots', amount: 2 }],
      [{ type: 'gained', player: 0, what: 'slots', amount: 2 }],
    ],
  ])('%s', (_, effects, expected) => {
    const isOnUnits = !/^(add|discard|gain)/.test(effects[0].effect);
    const battle = holding([order(isOnUnits ? does(FRIENDS, ...effects) : does(...effects))], {
      own: [panzer],
    });
    expect(eventsOf(battle, playAction(0)).slice(2)).toEqual(expected);
  });
});
