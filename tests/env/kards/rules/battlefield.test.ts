import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  cast,
  castOn,
  copies,
  deploy,
  DESTROY,
  expectRefusal,
  fullGame,
  idsOn,
  infantry,
  move,
  pass,
  stats,
  tank,
  unit,
} from '../board.js';

const rifles = infantry(1, 1);

describe('3.1 to 3.3 lines', () => {
  test('3.1 there are three, and each support line starts with its HQ', () => {
    const [battle] = board();
    expect(battle.battlefield.lines).toMatchObject([[{ id: 'hq', owner: 0 }], [], [{ id: 'hq', owner: 1 }]]);
  });

  test('3.2 four units fit beside the HQ', () => {
    const [battle] = board({ own: copies(3, rifles) });
    deploy(battle, rifles);
    expectRefusal(battle, 'lineFull', () => battle.deployUnitToSupport(rifles, 0));
  });

  test('3.3 a unit enters where it is told, on either side of the HQ, or else at the right end', () => {
    const [battle] = board();
    const [a, b, c, d] = [undefined, 0, 2, undefined].map((position) => deploy(battle, rifles, position));
    expect(idsOn(battle, 'support')).toEqual([b, 'hq', c, a, d]);
    expect([b, c, a, d].map((id) => battle.unit(id).position)).toEqual([0, 2, 3, 4]);
  });

  test('3.3 a position that would leave a gap is refused', () => {
    const [battle] = board();
    expectRefusal(battle, 'badPosition', () => battle.deployUnitToSupport(rifles, 0, 2));
  });

  test('a unit that leaves takes no kredits with it', () => {
    const [battle] = board({ own: [rifles, rifles] });
    battle.debug.setKredits(0, 24);
    cast(battle, {}, DESTROY);
    expect(battle.getKredits(0)).toBe(24);
  });

  test('3.3 the line closes up when a unit is destroyed', () => {
    const [battle, a, b, c] = board({ own: [rifles, rifles, 'hq', rifles] });
    castOn(battle, a, DESTROY);
    expect([idsOn(battle, 'support'), battle.unit(c).position]).toEqual([[b, 'hq', c], 2]);
  });
});

describe('3.4 the front', () => {
  test('nobody controls it until a unit is there', () => {
    const [battle, id] = board({ own: [rifles] });
    expect(battle.frontController).toBe(null);
    move(battle, id);
    expect(battle.frontController).toBe(0);
  });

  test('it is free again once its last unit falls, and can be taken in the same phase', () => {
    const [battle, gun, taker, first, second] = board({
      own: [artillery(1, 1, 'fury'), rifles],
      enemyFront: [rifles, rifles],
    });
    const controllers = [first, second].map(
      (target) => attack(battle, gun, target) && battle.frontController,
    );
    move(battle, taker);
    expect([...controllers, battle.frontController]).toEqual([1, null, 0]);
  });
});

describe('4.1 deploying', () => {
  test('it takes the card from hand, for its cost', () => {
    const card = infantry(2, 3, { cost: 1 });
    const battle = fullGame(copies(9, card));
    const id = deploy(battle, card.id);
    expect([battle.hand(0).length, battle.getKredits(0), stats(battle, id)]).toEqual([3, 0, '2/3']);
    expectRefusal(battle, 'notEnoughKredits', () => battle.deployUnitToSupport(card.id, 0));
  });

  test('a card that is not in hand is refused', () => {
    const battle = fullGame(copies(9, rifles), copies(9, infantry(1, 1, { id: 'theirs' })));
    expectRefusal(battle, 'noSuchCard', () => battle.deployUnitToSupport('theirs', 0));
    expectRefusal(battle, 'noSuchCard', () => battle.deployUnitToSupport(infantry(9, 9), 0));
  });

  test('a unit waits until its next phase', () => {
    const [battle] = board();
    const gun = deploy(battle, artillery(1, 1));
    expectRefusal(battle, 'justDeployed', () => battle.moveUnit(gun, ['front'], 0));
    expectRefusal(battle, 'justDeployed', () => battle.attackTarget(gun, 'hq', 0));
    pass(battle, 2);
    expect(attack(battle, gun, 'hq').success).toBe(true);
  });

  test('so does a unit that an effect adds, unless it has Blitz', () => {
    const [slow, fast] = [tank(1, 1), tank(1, 1, 'blitz')];
    const [battle] = board({}, { cards: [slow, fast] });
    cast(battle, { effect: 'addUnit', card: slow.id }, { effect: 'addUnit', card: fast.id });
    const [, slowId, fastId] = idsOn(battle, 'support');
    expectRefusal(battle, 'justDeployed', () => battle.moveUnit(slowId, ['front'], 0));
    expect(move(battle, fastId).success).toBe(true);
  });

  test("a unit added in the enemy's phase is ready in its own", () => {
    const [battle] = board({}, { cards: [rifles] });
    cast(battle, { effect: 'addUnit', card: rifles.id, player: 'enemy' });
    pass(battle);
    expect(move(battle, idsOn(battle, 'support', 1)[1]).success).toBe(true);
  });
});

describe('4.2 moving', () => {
  test('a unit moves to an empty front', () => {
    const [battle, id] = board({ own: [rifles] });
    move(battle, id);
    expect(battle.unit(id)).toMatchObject({ line: 'front', position: 0 });
  });

  test('units join their own front where they are told, or else at the right end', () => {
    const [battle, a, b, c, held] = board({ own: copies(3, rifles), front: [rifles] });
    move(battle, a);
    move(battle, b, 0);
    move(battle, c, 2);
    expect(idsOn(battle, 'front')).toEqual([b, held, c, a]);
  });

  test('the support line closes up behind it', () => {
    const [battle, a, b, c] = board({ own: copies(3, rifles) });
    move(battle, b);
    expect(idsOn(battle, 'support')).toEqual(['hq', a, c]);
  });

  test('player 1 moves as player 0 does', () => {
    const [battle, id] = board({ enemy: [rifles] });
    pass(battle);
    move(battle, id);
    expect([battle.frontController, idsOn(battle, 'support', 1)]).toEqual([1, ['hq']]);
  });

  test('not to a front that the enemy holds', () => {
    const [battle, id] = board({ own: [rifles], enemyFront: [rifles] });
    expectRefusal(battle, 'enemyHoldsFront', () => battle.moveUnit(id, ['front'], 0));
  });

  test('not to a front of five', () => {
    const [battle, fifth, sixth] = board({ own: [rifles, rifles], front: copies(4, rifles) });
    move(battle, fifth);
    expectRefusal(battle, 'lineFull', () => battle.moveUnit(sixth, ['front'], 0));
  });

  test('not back to support, nor along a line', () => {
    const [battle, behind, ahead] = board({ own: [rifles], front: [rifles, rifles] });
    expectRefusal(battle, 'badDestination', () => battle.moveUnit(ahead, ['support'], 0));
    expectRefusal(battle, 'badDestination', () => battle.moveUnit(behind, ['support', 0], 0));
    expectRefusal(battle, 'alreadyAtFront', () => battle.moveUnit(ahead, ['front', 1], 0));
  });

  test('not to a position off the line', () => {
    const [battle, id] = board({ own: [rifles] });
    expectRefusal(battle, 'badPosition', () => battle.moveUnit(id, ['front', 1], 0));
  });

  test("not the enemy's unit, and not in the enemy's phase", () => {
    const [battle, id] = board({ enemy: [rifles] });
    expectRefusal(battle, 'notYourUnit', () => battle.moveUnit(id, ['front'], 0));
    expectRefusal(battle, 'notYourTurn', () => battle.moveUnit(id, ['front'], 1));
  });

  test('not a unit that does not exist', () => {
    const [battle, id] = board({ own: [rifles] });
    expectRefusal(battle, 'noSuchUnit', () => battle.moveUnit(id + 1, ['front'], 0));
  });
});

describe('4.3 attacking', () => {
  test('a unit with 0 attack may attack', () => {
    const [battle, ours, theirs] = board({ front: [infantry(0, 3)], enemy: [rifles] });
    attack(battle, ours, theirs);
    expect(stats(battle, ours, theirs)).toBe('0/2 1/1');
  });

  test.each([0, 1])('player %i cannot attack an empty place', (player) => {
    const [battle, ...guns] = board({ own: [artillery(1, 1)], enemy: [artillery(1, 1)] });
    pass(battle, player);
    expectRefusal(battle, 'noSuchTarget', () => battle.attackTarget(guns[player], 99, player));
  });

  test('only an enemy can be attacked', () => {
    const [battle, gun, friend] = board({ own: [artillery(1, 1)], front: [rifles] });
    for (const target of [friend, gun, { id: 'hq', owner: 0 }]) {
      expectRefusal(battle, 'noSuchTarget', () => battle.attackTarget(gun, target, 0));
    }
  });
});

describe('4.4 activation cost', () => {
  test('each move and each attack pays it', () => {
    const [battle, id] = board({ own: [tank(1, 1, { activationCost: 2 })] });
    battle.debug.setKredits(0, 5);
    expect([
      move(battle, id) && battle.getKredits(0),
      attack(battle, id, 'hq') && battle.getKredits(0),
    ]).toEqual([3, 1]);
  });

  test('without the kredits a unit can do neither', () => {
    const [battle, id] = board({ own: [artillery(1, 1, { activationCost: 2 })] });
    expectRefusal(battle, 'notEnoughKredits', () => battle.moveUnit(id, ['front'], 0));
    expectRefusal(battle, 'notEnoughKredits', () => battle.attackTarget(id, 'hq', 0));
  });
});

describe('4.5 one action a phase', () => {
  describe.each(['infantry', 'artillery', 'fighter', 'bomber'])('%s', (type) => {
    test('cannot attack after moving', () => {
      const [battle, id] = board({ own: [unit(type, 1, 1)] });
      move(battle, id);
      expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(id, 'hq', 0));
    });

    test('cannot move or attack after attacking', () => {
      const [battle, id, target] = board({ own: [unit(type, 1, 9)], enemyFront: [rifles] });
      attack(battle, id, target);
      expectRefusal(battle, 'alreadyActed', () => battle.moveUnit(id, ['front'], 0));
      expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(id, 'hq', 0));
    });
  });

  test('a tank moves and then attacks, once', () => {
    const [battle, id] = board({ own: [tank(3, 1)] });
    move(battle, id);
    attack(battle, id, 'hq');
    expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(id, 'hq', 0));
  });

  test('a tank attacks and then moves', () => {
    const [battle, id, target] = board({ own: [tank(3, 3)], enemyFront: [rifles] });
    attack(battle, id, target);
    move(battle, id);
    expect(battle.unit(id)).toMatchObject({ line: 'front', canMove: false, attacksLeft: 0 });
  });
});
