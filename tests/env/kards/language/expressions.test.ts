import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  bomber,
  boost,
  cast,
  castOn,
  countermeasure,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  enemyArms,
  fortify,
  FRIENDS,
  infantry,
  move,
  on,
  order,
  pass,
  PIN,
  play,
  stats,
  SUPPRESS,
  tank,
  arm,
} from '../board.js';
import { cardsOn, countOf, DECK, effect, ENEMY_HAND, HAND, holds, hqs, stackDeck, valueOf } from './words.js';

const rifles = infantry(1, 2, { id: 'rifles', cost: 1, nation: 'poland', tags: ['light'], exile: 'britain' });
const panzer = tank(4, 5, 'guard', 'heavyArmor2', {
  id: 'panzer',
  cost: 5,
  activationCost: 2,
  rarity: 'elite',
});
const gun = artillery(2, 3, on('destroyed', fortify()), { id: 'gun', cost: 3, alsoType: 'tank' });
const raid = order(does(fortify()), { id: 'raid', cost: 2, tags: ['naval'], intel: 1 });
const trap = countermeasure(on('attacks', fortify()), { id: 'trap' });
const cards = [rifles, panzer, gun, raid, trap];

function position() {
  const [battle, ...ids] = board(
    { own: [rifles, panzer, gun], enemyFront: [rifles], enemy: [gun] },
    { cards },
  );
  battle.debug.setHand(0, [raid, panzer, trap]);
  battle.debug.setHand(1, [rifles]);
  stackDeck(battle, raid, gun, rifles);
  return [battle, ...ids];
}

describe('a selector', () => {
  test.each([
    [HAND, 3],
    [{ ...HAND, kind: 'unit' }, 1],
    [{ ...HAND, types: ['order', 'countermeasure'] }, 2],
    [{ ...HAND, keyword: 'heavyArmor1' }, 1],
    [ENEMY_HAND, 1],
    [{ zone: 'hand', side: 'any' }, 4],
    [DECK, 3],
    [{ ...DECK, top: 2, kind: 'unit' }, 1],
    [{ ...DECK, top: 1, tags: ['naval', 'light'] }, 1],
    [{ ...DECK, created: true }, 3],
    [{ ...HAND, created: true }, 0],
    [{ ...FRIENDS, zone: ['battlefield', 'hand', 'deck'], cards: ['panzer', 'gun'] }, 4],
    [{ zone: 'discards', ...FRIENDS }, 4],
    [{ zone: 'library', nations: ['poland'] }, 1],
    [{ types: ['tank'] }, 3],
    [{ nations: ['poland', 'italy'] }, 2],
    [{ rarities: ['standard'] }, 4],
    [{ has: 'destruction' }, 2],
    [{ has: 'exile' }, 2],
    [{ ...HAND, has: 'intel' }, 1],
    [{ activationCost: { min: 2 } }, 1],
    [{ attack: { above: 1, below: 4 } }, 2],
    [{ attack: { max: { count: ENEMIES } } }, 4],
    [{ guarded: true }, 2],
    [{ anyOf: [{ line: 'front' }, { keyword: 'guard' }, { cost: { max: 1 } }] }, 3],
    [{ except: { ...FRIENDS, types: ['tank'] } }, 3],
    [{ ...HAND, except: { anyOf: [{ types: ['order'] }, { kind: 'unit' }] } }, 1],
    [{ lowest: 'attack' }, 2],
    [{ ...ENEMIES, highest: 'cost', types: ['infantry'] }, 1],
    [{ ...FRIENDS, highest: 'position', cards: ['rifles', 'gun'], attack: { min: 2 } }, 1],
    [{ adjacentTo: 'friendlyHq' }, 1],
    [{ sameLineAs: 'enemyHq', kind: 'any' }, 2],
    [{ kind: 'any', isNot: 'enemyHq' }, 6],
  ])('%j matches %i', (selector, count) => {
    expect(countOf(position()[0], selector)).toBe(count);
  });

  test.each([
    ['adjacentTo', 1],
    ['sameLineAs', 3],
    ['sameSideAs', 3],
    ['sameNameAs', 2],
    ['sameNationAs', 3],
    ['sameTypeAs', 2],
    ['isNot', 4],
  ])('%s relates units to the target', (field, count) => {
    const [battle, , , ownGun] = position();
    castOn(battle, ownGun, fortify({ count: { [field]: 'target' } }));
    expect(hqs(battle)[0]).toBe(20 + count);
  });

  test('sees pins, suppression, arming and what the enemy knows', () => {
    const [battle, first, second] = position();
    castOn(battle, first, PIN);
    castOn(battle, second, SUPPRESS);
    arm(battle, 'trap');
    cast(battle, { ...HAND, kind: 'unit' }, effect('reveal'));
    const selectors = [
      { pinned: true },
      { pinned: false },
      { suppressed: true },
      { ...HAND, armed: true },
      { ...HAND, known: false },
    ];
    expect(selectors.map((selector) => countOf(battle, selector))).toEqual([1, 4, 1, 1, 2]);
  });

  test('picks the top cards that match, and the latest', () => {
    const [battle] = position();
    cast(battle, { ...DECK, kind: 'unit', pick: 'top' }, effect('drawCards'));
    expect(battle.hand(0).at(-1)).toBe('gun');
    cast(battle, { ...HAND, pick: 'latest', count: 2 }, effect('discardCards'));
    expect(battle.hand(0)).toEqual(['raid', 'panzer']);
  });

  test('picks different things at random, as many as an amount says', () => {
    const hands = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const [battle] = board({ own: [rifles, rifles] }, { seed, cards });
      battle.debug.setHand(0, [raid, panzer, trap]);
      cast(battle, { ...HAND, pick: 'random', count: { count: FRIENDS } }, effect('discardCards'));
      hands.add(battle.hand(0).join());
    }
    expect(hands).toEqual(new Set(['raid', 'panzer', 'trap']));
  });
});

describe('an amount', () => {
  test.each([
    [{ stat: 'attack', of: FRIENDS }, 7],
    [{ stat: 'defense', of: FRIENDS, take: 'highest' }, 5],
    [{ stat: 'cost', of: HAND, take: 'lowest' }, 0],
    [{ stat: 'cost', of: { line: 'front', ...FRIENDS }, take: 'highest' }, 0],
    [{ stat: 'defense', of: 'enemyHq' }, 20],
    [{ stat: 'armor', of: {} }, 2],
    [{ stat: 'activationCost', of: HAND }, 2],
    [{ distinct: 'nation', of: {} }, 2],
    [{ distinct: 'type', of: {} }, 3],
    [{ distinct: 'name', of: ENEMIES }, 2],
    [{ distinct: 'cost', of: HAND }, 3],
    [{ value: 'slots' }, 1],
    [{ value: 'slots', player: 'enemy' }, 0],
    [{ value: 'kredits' }, 1],
    [{ value: 'fatigue' }, 0],
    [{ value: 'turn' }, 1],
    [{ minus: [2, 5] }, -3],
    [{ times: [3, -4] }, -12],
    [{ divide: [7, 2] }, 3],
    [{ divide: [7, 0] }, 0],
    [{ least: [7, 2] }, 2],
    [{ most: [7, 2] }, 7],
    [{ if: { turn: 'enemy' }, then: 1, else: 4 }, 4],
    [{ divide: [{ times: [9999, 9999] }, 1000] }, 9],
  ])('%j is %i', (amount, value) => {
    expect(valueOf(position()[0], amount)).toBe(value);
  });

  test('that is random takes each value of its range', () => {
    const [battle] = board();
    expect(new Set(Array.from({ length: 40 }, () => valueOf(battle, { random: [2, 4] })))).toEqual(
      new Set([2, 3, 4]),
    );
  });

  test('is worked out once, unless it mentions each', () => {
    const [battle, ...ids] = board({ own: [infantry(1, 2), infantry(3, 4)] });
    cast(battle, FRIENDS, boost({ stat: 'attack', of: FRIENDS }, { stat: 'defense' }));
    expect(stats(battle, ...ids)).toBe('5/4 7/8');
  });

  test('below the least that an effect takes does nothing, and above the most is the most', () => {
    const [battle] = board();
    cast(battle, fortify({ count: {} }), effect('addCard', { card: 'panzer-ii', count: { plus: [20, 20] } }));
    expect([hqs(battle)[0], battle.hand(0).length, battle.game.view(0).own.discards.length]).toEqual([
      20, 9, 1,
    ]);
  });

  test('reads damage, counters and turns on the battlefield', () => {
    const [battle, id] = board({ own: [infantry(1, 5)] });
    castOn(
      battle,
      id,
      damage(2),
      effect('addCounters', { amount: 4 }),
      effect('addCounters', { amount: -1 }),
    );
    pass(battle, 4);
    const read = (stat) => valueOf(battle, { stat, of: FRIENDS });
    expect(['damage', 'maxDefense', 'counters', 'turns'].map(read)).toEqual([2, 5, 3, 2]);
  });

  test('reads what the latest damage dealt, and its excess', () => {
    const [battle] = board({ enemy: [infantry(1, 1), infantry(1, 9)] });
    cast(battle, ENEMIES, damage(4), fortify({ value: 'dealt' }), {
      ...damage({ value: 'excess' }),
      target: 'enemyHq',
    });
    expect(hqs(battle)).toEqual([28, 17]);
  });
});

test.each([
  [{ amount: { count: FRIENDS }, above: { count: ENEMIES } }, true],
  [{ amount: { count: FRIENDS }, max: 2 }, false],
  [{ turn: 'friendly' }, true],
  [{ and: [{ line: 'front' }, { types: ['bomber'] }] }, false],
  [{ or: [{ types: ['bomber'] }, { line: 'front' }] }, true],
  [{ not: { ...HAND, atLeast: 4 } }, true],
])('the condition %j is %s', (condition, answer) => {
  expect(holds(position()[0], condition)).toBe(answer);
});

describe('a reference', () => {
  test('keeps the last stats of a unit that has gone', () => {
    const [battle, id] = board({ enemy: [panzer] });
    castOn(
      battle,
      id,
      boost(2, 0),
      DESTROY,
      fortify({ stat: 'attack', of: 'target' }),
      effect('addUnit', { copyOf: 'target' }),
    );
    expect([hqs(battle)[0], cardsOn(battle)]).toEqual([26, ['panzer']]);
  });

  test('is not taken for the next unit in the same record', () => {
    const [battle, id] = board({ enemy: [panzer] }, { cards });
    castOn(battle, id, effect('remove'), effect('addUnit', { card: 'rifles' }), boost(5, 5));
    expect(battle.line('support', 0).at(-1).attack).toBe(1);
  });

  test('follows a unit into a hand that closes up', () => {
    const [battle, id] = board({ own: [panzer] }, { cards });
    battle.debug.setHand(0, [raid, gun]);
    castOn(
      battle,
      id,
      effect('returnToHand'),
      effect('discardCards', { target: { ...HAND, types: ['order'] } }),
      effect('putInPlay'),
    );
    expect([battle.hand(0), cardsOn(battle)]).toEqual([['gun'], ['panzer']]);
  });

  test('previous is what the last effect made or acted on', () => {
    const [battle, id] = board({ own: [panzer] }, { cards });
    cast(
      battle,
      effect('addUnit', { card: 'rifles', count: 2 }),
      fortify(),
      boost(1, 0, { target: 'previous' }),
      boost(0, 1, { target: 'previous' }),
    );
    expect(stats(battle, id, id + 1, id + 2)).toBe('4/5 2/3 2/3');
  });

  test('tells whether the target is destroyed, and names its player', () => {
    const ifDead = effect('if', {
      condition: { is: 'target', destroyed: true },
      then: [{ ...fortify(3), player: 'target' }],
    });
    const [battle, weak, strong] = board({ enemy: [rifles, panzer] });
    castOn(battle, strong, damage(2), ifDead);
    castOn(battle, weak, damage(2), ifDead);
    expect(hqs(battle)).toEqual([20, 23]);
  });
});

describe('the history', () => {
  test('tells this turn from earlier ones', () => {
    const [battle] = board();
    const deployed = (during) => countOf(battle, { happened: 'deployed', during });
    deploy(battle, infantry(1, 1));
    pass(battle);
    deploy(battle, infantry(1, 1));
    deploy(battle, infantry(1, 1));
    pass(battle);
    expect(['turn', 'lastTurn', 'yourLastTurn', 'game'].map(deployed)).toEqual([0, 2, 1, 3]);
  });

  test('has every kind of entry, with its side, card and amount', () => {
    const veteran = tank(1, 9, 'veteran', { id: 'old-hand', token: true });
    const [battle, victim] = board({ enemy: [infantry(2, 1)] }, { cards: [veteran, rifles] });
    enemyArms(battle, trap);
    const id = deploy(battle, tank(3, 5, 'blitz', { promotesTo: 'old-hand' }));
    move(battle, id);
    attack(battle, id, victim);
    castOn(
      battle,
      id,
      effect('promote'),
      effect('gainSlots', { amount: 2 }),
      effect('loseSlots', { amount: 3 }),
    );
    stackDeck(battle, rifles);
    cast(battle, effect('draw'), effect('discard'));
    const sum = (happened, side) => valueOf(battle, { stat: 'amount', of: { happened, side } });
    const once = ['deployed', 'entered', 'moved', 'attacked', 'destroyedUnit', 'promoted'].map(
      (happened) => ({ happened, ...FRIENDS, types: ['tank'] }),
    );
    once.push(
      ...['wasAttacked', 'destroyed', 'fired'].map((happened) => ({ happened, ...ENEMIES })),
      { happened: 'drawn' },
      { happened: 'discarded', cards: ['rifles'] },
    );
    expect(once.map((selector) => countOf(battle, selector))).toEqual(once.map(() => 1));
    expect([
      sum('damaged', 'friendly'),
      sum('dealtDamage', 'friendly'),
      sum('gainedSlots'),
      sum('lostSlots'),
      sum('gainedDefense', 'enemy'),
    ]).toEqual([2, 3, 2, 3, 1]);
  });

  test("tells a card's own entries from others'", () => {
    const [battle] = board();
    const second = order(does(fortify({ count: { happened: 'played', types: ['order'], isNot: 'self' } })));
    for (let played = 0; played < 3; played++) play(battle, second);
    expect(hqs(battle)[0]).toBe(23);

    const calm = infantry(0, 9, {
      ...on('turnStart', fortify(10)),
      condition: { not: { happened: 'wasAttacked', is: 'self', during: 'lastTurn' } },
    });
    const [other, first, , raider] = board({ own: [calm, calm], enemy: [bomber(1, 1)] });
    pass(other);
    attack(other, raider, first);
    pass(other);
    expect(hqs(other)[0]).toBe(30);
  });

  test('gives copies of the latest entry', () => {
    const [battle, first, second] = board({ own: [rifles, panzer] });
    castOn(battle, second, DESTROY);
    castOn(battle, first, DESTROY);
    cast(battle, effect('addCard', { copyOf: { happened: 'destroyed', during: 'game', pick: 'latest' } }));
    expect(battle.hand(0)).toEqual(['rifles']);
  });

  test('keeps what a card asks about for the whole game, while other entries come and go', () => {
    const [battle] = board({ enemy: [infantry(0, 99)] });
    const deployed = { happened: 'deployed', during: 'game' };
    countOf(battle, deployed);
    deploy(battle, infantry(1, 1));
    for (let turn = 0; turn < 20; turn++) {
      cast(battle, effect('repeat', { times: 30, effects: [fortify()] }));
      pass(battle, 2);
    }
    expect(countOf(battle, deployed)).toBe(1);
  });
});

test("a selector sees what units did this turn, their combat keywords, and a deck's main nation", () => {
  const [battle, raider, victim] = board({
    own: [bomber(1, 1, 'fury', 'heavyArmor2', 'alpine'), rifles],
    enemy: [panzer],
  });
  attack(battle, raider, victim + 1);
  deploy(battle, infantry(1, 1));
  const selectors = [
    { attacked: true },
    { wasAttacked: true, ...ENEMIES },
    { arrived: false },
    { sameNationAs: 'friendlyHq' },
  ];
  expect(selectors.map((selector) => countOf(battle, selector))).toEqual([1, 1, 3, 3]);
  expect(valueOf(battle, { stat: 'keywords', of: FRIENDS })).toBe(2);
});
