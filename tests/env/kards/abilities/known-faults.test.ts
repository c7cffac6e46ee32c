import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  boost,
  cast,
  castOn,
  CHOICE,
  copies,
  countermeasure,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  ENEMY_HQ,
  enemyArms,
  expectRefusal,
  fortify,
  FRIENDS,
  idsOn,
  infantry,
  move,
  must,
  on,
  only,
  order,
  pass,
  play,
  RETREAT,
  SELF,
  stats,
  SUBJECT,
  tank,
  THIS_TURN,
  triggered,
} from '../board.js';

/** Faults that card-game engines are prone to. Those of auras and of secrecy have files of their own. */

const rifles = infantry(1, 1);
const addRifles = { effect: 'addUnit', card: rifles.id };
const withRifles = { cards: [rifles] };

describe('a bonus that expires', () => {
  test('does not kill', () => {
    const [battle, id] = board({ own: [tank(1, 2)] });
    castOn(battle, id, boost(0, 4, THIS_TURN), damage(5));
    pass(battle);
    expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 2 });
  });

  test('is not taken from the next unit to arrive', () => {
    const [battle, id] = board({ own: [rifles] });
    castOn(battle, id, boost(3, 3, THIS_TURN), DESTROY);
    const next = deploy(battle, tank(5, 5));
    castOn(battle, next, boost(1, 1, THIS_TURN));
    pass(battle);
    expect(stats(battle, next)).toBe('5/5');
  });
});

describe('a destroyed unit', () => {
  test('is destroyed once, however many effects would do it', () => {
    const card = tank(1, 1, on('destroyed', fortify()));
    const [battle] = board({ enemy: [card] });
    const { events } = play(
      battle,
      order(does(ENEMIES, damage(1), damage(1), DESTROY), does(ENEMIES, DESTROY)),
    );
    expect([only(events, 'destroyed').length, battle.hq(1), battle.game.view(1).own.discards]).toEqual([
      1,
      21,
      [card.id],
    ]);
  });

  test('does not destroy its destroyer again', () => {
    const spiteful = tank(1, 1, on('destroyed', ENEMIES, DESTROY, fortify()));
    const [battle, ours, theirs] = board({ front: [spiteful], enemy: [spiteful] });
    expect(only(attack(battle, ours, theirs).events, 'destroyed')).toHaveLength(2);
    expect([battle.hq(0), battle.hq(1)]).toEqual([21, 21]);
  });

  test('cannot act or be attacked, even when another has taken its place', () => {
    const [battle, gun, ours, theirs] = board({
      own: [artillery(1, 1), tank(1, 1, 'fury')],
      enemyFront: [rifles],
    });
    attack(battle, ours, theirs);
    battle.debug.place(rifles, 0);
    battle.debug.place(rifles, 1, 'front');
    expectRefusal(battle, 'noSuchUnit', () => battle.attackTarget(ours, 'hq', 0));
    expectRefusal(battle, 'noSuchTarget', () => battle.attackTarget(gun, theirs, 0));
  });

  test('does not resolve its turn-end ability', () => {
    const [battle] = board({
      own: [
        tank(1, 9, on('turnEnd', { adjacent: true }, DESTROY)),
        tank(1, 1, on('turnEnd', ENEMY_HQ, damage(5))),
      ],
    });
    pass(battle);
    expect(battle.hq(1)).toBe(20);
  });

  test('does not hand its part in an attack to the unit that it leaves behind', () => {
    const [battle, gun, target] = board(
      {
        own: [artillery(5, 1, on('attacks', SUBJECT, DESTROY))],
        enemy: [tank(1, 1, on('destroyed', addRifles))],
      },
      withRifles,
    );
    attack(battle, gun, target);
    expect(stats(battle, idsOn(battle, 'support', 1)[1])).toBe('1/1');
  });

  test('does not hand its place as a target or subject to a newcomer', () => {
    const [battle] = board({ enemy: [tank(1, 1, on('unitDeployed', SUBJECT, damage(5)))] }, withRifles);
    deploy(battle, tank(1, 1, on('deployed', SELF, damage(1), addRifles, damage(1))));
    expect(battle.line('support', 0)).toMatchObject([{ id: 'hq' }, { card: rifles.id, defense: 1 }]);
  });
});

describe('a chain of triggers with no end', () => {
  const echo = () => tank(1, 9, on('takesDamage', SELF, damage(1), { effect: 'repair' }));

  test('7.5 stops at 256, and the next action has its own 256', () => {
    const [battle, gun, id] = board({ own: [artillery(1, 1, 'fury')], enemy: [echo()] });
    expect([1, 2].map(() => triggered(attack(battle, gun, id)).length)).toEqual([256, 256]);
  });

  test('stops when units bring each other back', () => {
    const phoenix = infantry(1, 1, on('destroyed', { effect: 'addUnit', card: 'phoenix' }), {
      id: 'phoenix',
    });
    const [battle] = board({ enemy: [tank(1, 1, on('static', ENEMIES, boost(0, -1)))] });
    expect(triggered(battle.deployUnitToSupport(phoenix, 0))).toHaveLength(256);
    expect([idsOn(battle, 'support'), battle.endTurn().success]).toEqual([['hq'], true]);
  });

  test('2.7 a free card that returns to hand cannot keep a phase going', () => {
    const [battle] = board();
    battle.debug.setHand(0, [order(does({ effect: 'addCard', card: 'again' }), { id: 'again' })]);
    let actions = 0;
    for (; battle.activePlayer === 0; actions++) battle.game.apply(battle.game.legalActions().at(-1));
    expect(actions).toBe(201);
  });
});

describe('a choice with no valid target', () => {
  const strike = does({ ...ENEMIES, ...CHOICE }, DESTROY);

  test('7.4 keeps an order out of the mask', () => {
    const [battle] = board();
    battle.debug.setHand(0, [order(strike, { id: 'strike' })]);
    expect(battle.game.legalActions()).toHaveLength(1);
    expectRefusal(battle, 'noValidTarget', () => battle.playOrder('strike', 0));
  });

  test('7.4 is skipped on deployment', () => {
    const [battle] = board();
    deploy(battle, tank(1, 1, { ...strike, trigger: 'deployed' }));
    expect([battle.pendingChoice, battle.endTurn().success]).toEqual([null, true]);
  });

  test('is skipped when the first choice took the last target', () => {
    const [battle, target] = board({ enemy: [rifles] });
    play(battle, order(strike, strike));
    must(battle.choose(target));
    expect([battle.pendingChoice, battle.endTurn().success]).toEqual([null, true]);
  });

  test('is skipped when a countermeasure took it', () => {
    const [battle] = board({ enemy: [rifles] });
    enemyArms(battle, countermeasure(on('orderPlayed', FRIENDS, RETREAT)));
    play(battle, order(strike));
    expect([battle.pendingChoice, battle.endTurn().success]).toEqual([null, true]);
  });
});

describe('no room', () => {
  test('3.2 units added to a full line never appear', () => {
    const [battle] = board({ own: copies(3, rifles) });
    const { events } = cast(battle, { ...addRifles, count: 3 });
    expect([only(events, 'unitAdded').length, idsOn(battle, 'support').length, battle.hand(0)]).toEqual([
      1,
      5,
      [],
    ]);
  });

  test('2.4 a card added to a full hand is lost', () => {
    const [battle] = board({}, withRifles);
    battle.debug.setHand(0, copies(8, rifles));
    const { events } = cast(battle, { effect: 'addCard', card: rifles.id, count: 3 });
    expect([only(events, 'cardLost').length, battle.hand(0).length]).toEqual([2, 9]);
  });

  test('2.4 a unit that retreats to a full hand is lost, and not destroyed', () => {
    const card = tank(1, 1, on('destroyed', fortify()));
    const [battle, id] = board({ own: [card] });
    battle.debug.setHand(0, copies(9, rifles));
    expect(only(castOn(battle, id, RETREAT).events, 'cardLost')).toEqual([
      { type: 'cardLost', player: 0, card: card.id },
    ]);
    expect([stats(battle, id), battle.hand(0), battle.hq(0)]).toEqual(['gone', copies(9, rifles.id), 20]);
  });

  test('a whole front retreats left to right, into support and then into hand', () => {
    const [battle, first] = board({
      enemyFront: ['a', 'b', 'c'].map((id) => tank(1, 1, { id })),
      enemy: copies(3, rifles),
    });
    cast(battle, { line: 'front' }, RETREAT);
    expect([idsOn(battle, 'support', 1).at(-1), battle.hand(1)]).toEqual([first, ['b', 'c']]);
  });
});

describe('both HQs falling at once is a draw', () => {
  function expectDraw(battle, { events }) {
    expect([battle.over, battle.winner, battle.game.reward(0), battle.game.reward(1)]).toEqual([
      true,
      null,
      0,
      0,
    ]);
    expect(only(events, 'gameOver')).toEqual([{ type: 'gameOver', winner: null }]);
  }

  test('by one effect', () => {
    const [battle] = board();
    expectDraw(battle, cast(battle, { kind: 'hq' }, damage(20)));
  });

  test('by an attack and its answer', () => {
    const [battle, gun] = board({ own: [artillery(20, 1)] });
    enemyArms(battle, countermeasure(on('attacks', ENEMY_HQ, damage(20))));
    expectDraw(battle, attack(battle, gun, 'hq'));
  });
});

describe('control of the front is never stale', () => {
  test.each([RETREAT, DESTROY, damage(1), boost(0, -1)])('after $effect', (effect) => {
    const [battle, ours] = board({ own: [rifles], enemyFront: [rifles, rifles] });
    cast(battle, { line: 'front' }, effect);
    expect([battle.frontController, battle.game.view(1).frontController]).toEqual([null, null]);
    move(battle, ours);
    expect(battle.frontController).toBe(0);
  });

  test('after the last unit there dies attacking', () => {
    const [battle, ours, theirs] = board({ front: [rifles], enemy: [tank(5, 5)] });
    attack(battle, ours, theirs);
    pass(battle);
    move(battle, theirs);
    expect(battle.frontController).toBe(1);
  });

  test('after an aura destroys a unit as it arrives there', () => {
    const [battle, ours] = board({
      own: [rifles],
      enemy: [tank(1, 1, on('static', { line: 'front' }, boost(0, -1)))],
    });
    move(battle, ours);
    expect(battle.frontController).toBe(null);
  });
});
