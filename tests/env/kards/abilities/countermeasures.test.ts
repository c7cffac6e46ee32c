import { describe, expect, test } from 'vitest';
import {
  arm,
  artillery,
  attack,
  board,
  boost,
  CANCEL,
  cast,
  copies,
  countermeasure,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMY_HQ,
  enemyArms,
  expectRefusal,
  fighter,
  fortify,
  idsOn,
  infantry,
  keywordsOf,
  move,
  on,
  only,
  order,
  pass,
  PIN,
  play,
  RETREAT,
  stats,
  SUBJECT,
  SUPPRESS,
  tank,
  triggered,
  typesOf,
} from '../board.js';

const rifles = infantry(1, 1);

describe('7.1 kinds of card', () => {
  test('an order is paid for, resolved and discarded', () => {
    const [battle] = board();
    const card = order(does(fortify(2)), { cost: 1 });
    battle.debug.setHand(0, [card, card]);
    play(battle, card.id);
    expect(battle.game.view(0).own).toMatchObject({ kredits: 0, hq: 22, handSize: 1, discards: [card.id] });
    expectRefusal(battle, 'notEnoughKredits', () => battle.playOrder(card.id, 0));
  });

  test('4.6 each kind is played in its own way only', () => {
    const [battle] = board();
    const [command, trap] = [order(does(fortify())), countermeasure(on('attacks', CANCEL))];
    for (const card of [command, trap])
      expectRefusal(battle, 'notAUnit', () => battle.deployUnitToSupport(card, 0));
    for (const card of [rifles, trap]) expectRefusal(battle, 'notAnOrder', () => battle.playOrder(card, 0));
    for (const card of [rifles, command])
      expectRefusal(battle, 'notACountermeasure', () => battle.arm(card, 0));
  });
});

describe('7.2 countermeasures', () => {
  const trap = countermeasure(on('attacks', SUBJECT, damage(1)), { cost: 1 });

  test('one is paid for and stays in hand, armed', () => {
    const [battle] = board();
    arm(battle, trap);
    expect(battle.game.view(0).own).toMatchObject({
      kredits: 0,
      hand: [{ card: { id: trap.id }, armed: true }],
    });
    expectRefusal(battle, 'notEnoughKredits', () => battle.arm(trap, 0));
  });

  test('it fires once, before the action resolves, and is discarded', () => {
    const [battle, first, second] = board({ own: copies(2, artillery(3, 1)) });
    enemyArms(battle, trap);
    attack(battle, first, 'hq');
    attack(battle, second, 'hq');
    expect(stats(battle, first, second)).toBe('gone 3/1');
    expect(battle.game.view(1).own).toMatchObject({ hq: 17, hand: [], discards: [trap.id] });
  });

  test("it does not fire unarmed, nor at its owner's actions", () => {
    const [battle, gun] = board({ own: [artillery(3, 1)] });
    battle.debug.addToHand(1, trap);
    arm(battle, trap);
    expect(triggered(attack(battle, gun, 'hq'))).toEqual([]);
  });

  test("it is disarmed as the enemy's phase ends, with no refund, and can be armed again", () => {
    const [battle, gun] = board({ own: [artillery(3, 1)] });
    enemyArms(battle, trap);
    pass(battle);
    expect(battle.game.view(1).own).toMatchObject({ kredits: 2, slots: 2, hand: [{ armed: false }] });
    pass(battle);
    expect(triggered(attack(battle, gun, 'hq'))).toEqual([]);
    enemyArms(battle, trap.id);
    expect([triggered(attack(battle, gun, 'hq')), battle.hand(1)]).toEqual([[trap.id], []]);
  });

  test("several fire in hand order, not arming order, and before units' abilities", () => {
    const [battle, gun] = board({ own: [artillery(1, 1, on('attacks', fortify()))] });
    const [left, right] = ['isAttacked', 'attacks'].map((trigger) => countermeasure(on(trigger, fortify())));
    battle.debug.setHand(1, [left, right]);
    enemyArms(battle, right, left);
    expect(triggered(attack(battle, gun, 'hq'))).toEqual([left.id, right.id, gun]);
  });

  test('all that an action sets off are spent, even if the first ends it', () => {
    const [battle, gun] = board({ own: [artillery(1, 1)] });
    enemyArms(battle, ...copies(2, countermeasure(on('attacks', SUBJECT, DESTROY))));
    expect(only(attack(battle, gun, 'hq').events, 'countermeasureFired')).toHaveLength(2);
  });

  test('one whose condition fails stays armed', () => {
    const [battle, gun, plane] = board({ own: [artillery(1, 1), fighter(1, 1)] });
    enemyArms(
      battle,
      countermeasure({ ...on('attacks', SUBJECT, DESTROY), condition: { ...SUBJECT, types: ['fighter'] } }),
    );
    attack(battle, gun, 'hq');
    attack(battle, plane, 'hq');
    expect(stats(battle, gun, plane)).toBe('1/1 gone');
  });

  test('one that is discarded from hand does not fire', () => {
    const [battle, gun] = board({ own: [artillery(1, 1)] });
    enemyArms(battle, trap);
    cast(battle, { effect: 'discard', player: 'enemy' });
    expect(triggered(attack(battle, gun, 'hq'))).toEqual([]);
  });

  test('isAttacked answers nothing but an attack', () => {
    const [battle, id] = board({ own: [rifles] });
    enemyArms(battle, countermeasure(on('isAttacked', fortify())));
    deploy(battle, rifles);
    move(battle, id);
    expect(battle.game.view(1).own).toMatchObject({ hq: 20, hand: [{ armed: true }] });
  });

  test('isAttacked has the target as its subject', () => {
    const [battle, ours, theirs] = board({ front: [infantry(2, 3)], enemy: [infantry(1, 2)] });
    enemyArms(battle, countermeasure(on('isAttacked', SUBJECT, boost(2, 2))));
    attack(battle, ours, theirs);
    expect(stats(battle, ours, theirs)).toBe('gone 3/2');
  });

  test.each([DESTROY, RETREAT, SUPPRESS])(
    '$effect on a unit being deployed stops its deployment ability',
    (effect) => {
      const [battle] = board();
      enemyArms(battle, countermeasure(on('unitDeployed', SUBJECT, effect)));
      deploy(battle, infantry(1, 1, on('deployed', fortify()), { cost: 2 }));
      expect([battle.hq(0), battle.getKredits(0)]).toEqual([20, 0]);
    },
  );

  test('a unit destroyed as it moves never reaches the front', () => {
    const [battle, id] = board({ own: [tank(1, 1, on('movesToFront', fortify()), { activationCost: 2 })] });
    enemyArms(battle, countermeasure(on('movesToFront', SUBJECT, DESTROY)));
    expect(typesOf(move(battle, id).events)).not.toContain('moved');
    expect([battle.frontController, battle.hq(0), battle.getKredits(0)]).toEqual([null, 20, 0]);
  });

  test('a move into a front that has been thinned ends at its right end', () => {
    const [battle, id] = board({ own: [rifles], front: copies(3, rifles) });
    enemyArms(battle, countermeasure(on('movesToFront', { line: 'front' }, DESTROY)));
    move(battle, id, 3);
    expect(idsOn(battle, 'front')).toEqual([id]);
  });

  test('a pin does not stop the action that it answers', () => {
    const [battle, id] = board({ own: [tank(1, 1)] });
    enemyArms(battle, countermeasure(on('movesToFront', SUBJECT, PIN)));
    move(battle, id);
    expect(battle.unit(id)).toMatchObject({ line: 'front', pinned: true });
  });

  test('a cancelled order is paid for and discarded, and triggers nothing', () => {
    const [battle] = board({ own: [infantry(1, 1, on('orderPlayed', fortify()))] });
    const [cipher, salvo] = [
      countermeasure(on('orderPlayed', CANCEL)),
      order(does(ENEMY_HQ, damage(3)), { cost: 1 }),
    ];
    enemyArms(battle, cipher);
    expect(triggered(play(battle, salvo))).toEqual([cipher.id]);
    expect(battle.game.view(0)).toMatchObject({
      own: { kredits: 1, discards: [salvo.id] },
      enemy: { hq: 20 },
    });
    play(battle, salvo);
    expect(battle.hq(1)).toBe(17);
  });

  test('a cancelled attack is used up and triggers nothing; Smokescreen is lost and Shock kept', () => {
    const [battle, gun, target] = board({
      own: [artillery(3, 1, 'smokescreen', 'shock', on('attacks', fortify()))],
      enemy: [rifles],
    });
    enemyArms(battle, countermeasure(on('attacks', CANCEL)));
    attack(battle, gun, target);
    expect([stats(battle, target), battle.hq(0), keywordsOf(battle, gun)]).toEqual(['1/1', 20, ['shock']]);
    expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(gun, target, 0));
  });

  test('arming is not playing an order', () => {
    const [battle] = board({ own: [infantry(1, 1, on('orderPlayed', fortify()))] });
    expect(typesOf(arm(battle, trap).events)).toEqual(['armed']);
  });
});
