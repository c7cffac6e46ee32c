import { describe, expect, test } from 'vitest';
import { ismcts } from '../../../../agents/search/ismcts.js';
import { Header } from '../../../../env/core/header.js';
import { addHiddenCard } from '../../../../env/kards/battle/debug.js';
import { Global } from '../../../../env/kards/state/cells.js';
import { artillery, countermeasure, damage, does, infantry, on, order, tank } from '../board.js';
import { position } from './position.js';

const ids = (side = {}) =>
  Object.fromEntries(
    Object.entries(side).map(([name, value]) => [name, value.map?.(({ id }) => id) ?? value]),
  );

/** Like `position`, with definitions in place of ids. The enemy's `hidden` cards are in its hand, unseen. */
function positionOf({ own, enemy, turn = 5, cards = [], ...rest }) {
  const used = [own, enemy].flatMap((side) => Object.values(side ?? {}).filter(Array.isArray)).flat();
  const game = position({
    own: ids(own),
    enemy: ids(enemy),
    cards: [...new Set([...cards, ...used])],
    ...rest,
  });
  for (const { id } of enemy?.hidden ?? []) addHiddenCard(game.state, 1, game.state.table.card(id));
  game.state.setGlobal(Global.Turn, turn);
  return game;
}

/** Greedy's turn: its events, and its view just before it ends the turn. */
function playTurn(setup, agent?) {
  const game = positionOf(setup);
  const events = [];
  game.listen('all', (event) => events.push(event));
  for (let action; !game.over && (action = (agent ?? game.ruleset.bots.greedy).act(game.seat())) !== 0;)
    game.apply(action);
  const played = events
    .filter(({ type }) => type === 'orderPlayed' || type === 'armed')
    .map(({ card }) => card);
  return { ...game.view(0), played, events };
}

const cost = (kredits) => ({ cost: kredits });
const FRIEND = { side: 'friendly', pick: 'choice' };
const ANY = { pick: 'choice' };
const handOf = (view) => view.own.hand.map(({ card }) => card.id);
const givenTo = (line) => line.filter(({ given }) => given).map(({ card }) => card ?? 'hq');
const [small, big] = [infantry(1, 1), infantry(5, 5)];

describe('choices', () => {
  const either = order(
    does({
      effect: 'chooseOne',
      options: [does({ effect: 'gainHqDefense', amount: 3 }), does(ANY, { effect: 'destroy' })],
    }),
  );

  test('it takes the option that suits the position', () => {
    expect(playTurn({ own: { hand: [either] }, enemy: { support: [big] } }).enemy.support).toHaveLength(1);
    const alone = playTurn({ own: { hand: [either], support: [big] } });
    expect([alone.own.hq, alone.own.discards]).toEqual([23, [either.id]]);
  });

  test('of the cards offered, it takes the strongest that it can soon play', () => {
    const cards = [1, 6, 12].map((kredits) => tank(kredits, kredits, cost(kredits), { tags: ['offer'] }));
    const copyOf = { zone: 'library', tags: ['offer'], pick: 'choice' };
    const offer = order(does({ effect: 'addCard', copyOf }));
    expect(handOf(playTurn({ own: { hand: [offer] }, cards, kredits: 0 }))).toEqual([cards[1].id]);
  });

  test('from its hand, it discards the card that it can use least', () => {
    const cards = [4, 14, 6].map((kredits) => tank(kredits, kredits, cost(kredits)));
    const target = { zone: 'hand', side: 'friendly', pick: 'choice' };
    const raider = infantry(4, 4, on('deployed', target, { effect: 'discardCards' }));
    expect(playTurn({ own: { hand: [raider, ...cards] }, kredits: 0 }).own.discards).toEqual([cards[1].id]);
  });
});

describe('lasting abilities', () => {
  const sides = { own: { support: [small, big] }, enemy: { support: [small, big] } };
  const withOrder = (card) => playTurn({ ...sides, own: { ...sides.own, hand: [card] }, kredits: 0 });
  const giving = (ability) => order(does(ANY, { effect: 'grantAbility', ability }));

  test('it gives a good one to its best unit, and a bad one to the best enemy', () => {
    const gift = withOrder(giving(on('turnEnd', { effect: 'draw' })));
    expect([givenTo([...gift.own.support, ...gift.front]), givenTo(gift.enemy.support)]).toEqual([
      [big.id],
      [],
    ]);
    for (const curse of [
      giving(on('turnEnd', { self: true }, damage(2))),
      order(does(ANY, { effect: 'changeDamageTaken', times: 2 })),
      order(does(ANY, { effect: 'forbid', action: 'attack' })),
    ]) {
      expect(givenTo(withOrder(curse).enemy.support)).toEqual([big.id]);
    }
  });

  test('it aims a delayed blow at the best enemy', () => {
    const later = { effect: 'later', at: 'yourTurnStart', effects: [{ effect: 'destroy' }] };
    const { events } = withOrder(order(does(ANY, later)));
    expect(events.find(({ type }) => type === 'chose').target).toMatchObject({ owner: 1, card: big.id });
  });

  test('it forms a pincer with its best unit', () => {
    const pincer = infantry(2, 2, { pincer: [on('attacks', { effect: 'draw' })] });
    const { events } = withOrder(pincer);
    expect(events.find(({ type }) => type === 'pincerFormed').target.card).toBe(big.id);
  });

  test('it arms a countermeasure that waits for a later moment', () => {
    const rescue = countermeasure({
      ...on('isDamaged', { subject: true }, { effect: 'returnToHand' }),
      of: { side: 'friendly' },
    });
    expect(withOrder(rescue).played).toEqual([rescue.id]);
  });
});

describe('plays that improve other plays', () => {
  const gun = artillery(4, 2, { activationCost: 1 });

  test('it readies a unit after its attack, and only if it can pay for another', () => {
    const again = order(cost(1), does(FRIEND, { effect: 'ready' }));
    expect(playTurn({ own: { hand: [again], support: [gun] }, kredits: 3 }).enemy.hq).toBe(12);
    expect(playTurn({ own: { hand: [again], support: [gun] }, kredits: 2 }).played).toEqual([]);
  });

  test('it plays a bonus for this turn before the attack, and never with nothing to use it', () => {
    const double = order(cost(1), does(FRIEND, { effect: 'changeDamageDealt', times: 2, duration: 'turn' }));
    expect(playTurn({ own: { hand: [double], support: [small, gun] }, kredits: 2 }).enemy.hq).toBe(12);
    expect(playTurn({ own: { hand: [double], support: [gun] }, kredits: 1, turn: 20 }).played).toEqual([]);
  });

  test('it cuts a cost for this turn only to play the card', () => {
    const hand = { zone: 'hand', side: 'friendly', pick: 'choice' };
    const cut = order(does(hand, { effect: 'modify', cost: -3, duration: 'turn' }));
    const [dear, dearer] = [tank(7, 7, cost(7)), tank(9, 9, cost(9))];
    expect(handOf(playTurn({ own: { hand: [cut, dearer, dear] } }))).toEqual([dearer.id]);
    expect(playTurn({ own: { hand: [cut, dearer] }, turn: 20 }).played).toEqual([]);
  });

  test('it gives up a unit for a last attack only if that is a good trade', () => {
    const doom = { effect: 'later', at: 'turnEnd', effects: [{ effect: 'destroy' }] };
    const charge = order(does(FRIEND, { effect: 'modify', attack: 4 }, doom));
    const trade = playTurn({ own: { hand: [charge], support: [small] }, enemy: { front: [big] } });
    expect([trade.played, trade.front]).toEqual([[charge.id], []]);
    expect(playTurn({ own: { hand: [charge], support: [gun] }, turn: 20 }).played).toEqual([]);
  });

  test('it ends the turn with a card only after its other plays', () => {
    const last = order(does({ effect: 'gainHqDefense', amount: 30 }, { effect: 'endTurn' }));
    expect(playTurn({ own: { hand: [last], support: [gun] } })).toMatchObject({
      own: { hq: 50 },
      enemy: { hq: 16 },
    });
  });
});

test.each([
  ['intel', { effect: 'intel', count: 2 }],
  ['an extra slot', { effect: 'gainExtraSlots', amount: 1 }],
  ['cards for its deck', { effect: 'addCard', card: big.id, count: 2, to: 'deck' }],
  [
    'a better deck',
    { effect: 'modify', target: { zone: 'deck', side: 'friendly', kind: 'unit' }, attack: 1 },
  ],
])('late in the game, it spends spare kredits on %s', (_, effect) => {
  const slow = order(cost(3), does(effect));
  expect(playTurn({ own: { hand: [slow] }, enemy: { hidden: [small, big] }, turn: 9 }).played).toEqual([
    slow.id,
  ]);
});

test('it never plays an order that does nothing', () => {
  const idle = order(does({ side: 'enemy', tags: ['naval'] }, { effect: 'remove' }));
  expect(playTurn({ own: { hand: [idle] }, enemy: { support: [big] }, turn: 30 }).played).toEqual([]);
});

test('it values its face-down unit as the card that it is', () => {
  const [weak, strong] = [2, 6].map((size) => infantry(size, size, 'covert', cost(5)));
  expect(handOf(playTurn({ own: { hand: [weak, strong] } }))).toEqual([weak.id]);
});

test('the search answers each kind of choice, and finds the win behind them', () => {
  const hand = { zone: 'hand', side: 'friendly', pick: 'choice' };
  const blow = { effect: 'damage', target: 'enemyHq', amount: { stat: 'cost', of: 'target' } };
  const options = [does({ effect: 'draw' }), does(hand, blow)];
  const card = order(does({ effect: 'chooseOne', options }));
  const own = { hand: [card, tank(1, 1, cost(6)), tank(1, 1, cost(9))] };
  expect(playTurn({ own, enemy: { hq: 9 } }, ismcts({ iterations: 30 })).winner).toBe(0);
});

test("which card the enemy has face down does not change greedy's move", () => {
  const [weak, strong] = [1, 8].map((size) => infantry(size, size, 'covert'));
  const movesAgainst = (card, seed) => {
    const game = positionOf({ own: { support: [artillery(3, 3)] }, enemy: { hidden: [weak, strong] }, seed });
    game.apply(0);
    game.apply(21 + 5 * [weak, strong].indexOf(card));
    game.apply(0);
    game.cells.fill(seed + 1, Header.SeatStreams, Header.Size);
    return game.ruleset.bots.greedy.act(game.seat());
  };
  for (let seed = 0; seed < 6; seed++) expect(movesAgainst(weak, seed)).toBe(movesAgainst(strong, seed));
});
