import { describe, expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { determinize } from '../../../../env/kards/rules/determinize.js';
import { MAX_WORK_IN_ACTION } from '../../../../env/kards/state/limits.js';
import { board, cast, copies, does, fortify, infantry, on, order, pass } from '../board.js';
import { aura, costs, effect, HAND, hqs } from './words.js';

const LIBRARY = { zone: 'library' };
const modify = (fields) => effect('modify', fields);
const sumOf = (doublings, amount) =>
  doublings === 0 ? amount : { plus: copies(2, sumOf(doublings - 1, amount)) };

test('a card that could look at too many things is refused', () => {
  const load = (card) => () => createGame('kards', { cards: [card] });
  const attack = sumOf(4, { count: LIBRARY });
  const perTarget = modify({ attack: { plus: [attack, { stat: 'cost' }] } });
  expect(load(infantry(1, 1, aura({}, modify({ attack }))))).toThrow('too many things');
  expect(load(order(does({}, perTarget)))).toThrow('too many things');
  expect(load(order(does({}, modify({ attack }))))).not.toThrow();
  const ability = aura({}, modify({ attack: { count: LIBRARY } }));
  expect(load(infantry(1, 1, ability))).not.toThrow();
  expect(load(order(does({}, effect('grantAbility', { ability }))))).toThrow('too many things');
});

test('a selector of the library sees a card that was added since it last looked', () => {
  const amount = { plus: [1, { count: { ...LIBRARY, nations: ['poland'] } }] };
  const [battle] = board({ own: [infantry(1, 1, on('turnEnd', effect('gainHqDefense', { amount })))] });
  const gainInTurn = () => {
    const [before] = hqs(battle);
    pass(battle);
    pass(battle);
    return hqs(battle)[0] - before;
  };
  const gains = [gainInTurn(), gainInTurn()];
  battle.debug.setHand(0, [{ ...infantry(1, 1), nation: 'poland' }]);
  expect([...gains, gainInTurn()]).toEqual([1, 1, 2]);
});

test('a game that is sampled again and again never runs out of work', () => {
  const { state, player } = createGame('kards', { decks: 'expansion' });
  state.work = MAX_WORK_IN_ACTION;
  determinize(state, player);
  expect(state.isOutOfWork).toBe(false);
});

describe('the work of one action', () => {
  const heavy = (doublings) => sumOf(doublings, { count: { ...LIBRARY, cost: { min: 1 } } });
  const endlessly = (...effects) =>
    effect('repeat', { times: 30, effects: [effect('repeat', { times: 30, effects })] });
  const poke = endlessly(effect('addCounters', { target: { kind: 'hq' } }), fortify());

  test.each([
    ['an order', [], endlessly(effect('if', { condition: { amount: heavy(5), min: 0 }, then: [fortify()] }))],
    ['auras', [aura('self', modify({ attack: { least: [1, heavy(0)] } }))], poke],
    ['triggers', [{ ...on('hqGainsDefense', fortify()), when: { amount: heavy(5), max: -1 } }], poke],
  ])('stops %s long before the limit on steps, and the next action starts anew', (_, abilities, effects) => {
    const [battle] = board({ own: copies(4, infantry(1, 1, ...abilities)) });
    cast(battle, effects);
    expect(hqs(battle)[0]).toBeGreaterThan(20);
    expect(hqs(battle)[0]).toBeLessThan(20 + 450);
    cast(battle, { ...fortify(), player: 'enemy' });
    expect(hqs(battle)[1]).toBe(21);
  });

  test('lets the same loop finish when it looks at little', () => {
    const [battle] = board();
    cast(battle, endlessly(fortify()));
    expect(hqs(battle)[0]).toBe(20 + 900);
  });
});

function withCardInHand() {
  const [battle] = board();
  cast(battle, effect('addCard', { copyOf: { ...LIBRARY, cost: { min: 3, max: 3 }, pick: 'random' } }));
  return battle;
}

test.each([
  [[{ cost: -2 }, ...copies(2, { cost: 99, duration: 'turn' })], 1],
  [[...copies(2, { cost: 99, duration: 'turn' }), { cost: 2 }], 5],
])('large changes of cost for a turn leave the right cost: %j', (changes, cost) => {
  const battle = withCardInHand();
  cast(battle, HAND, ...changes.map(modify));
  expect(costs(battle)[0]).toBeGreaterThan(24);
  pass(battle);
  expect(costs(battle)[0]).toBe(cost);
});

test('a card that moves keeps its changes while later holds the library', () => {
  const battle = withCardInHand();
  const effects = [effect('addCard', { copyOf: 'target' })];
  const hold = effect('later', { target: LIBRARY, at: 'yourTurnEnd', skip: 2, effects });
  for (let times = 0; times < 4; times++) cast(battle, hold, hold);
  cast(battle, HAND, modify({ cost: 2 }), effect('putInDeck', { position: 'top' }), effect('draw'));
  expect(costs(battle)).toEqual([5]);
});
