import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  boost,
  cast,
  CHOICE,
  copies,
  countermeasure,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  enemyArms,
  expectRefusal,
  fortify,
  FRIENDS,
  idsOn,
  infantry,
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
  SUPPRESS,
  tank,
  triggered,
  typesOf,
} from '../board.js';

const rifles = infantry(1, 1);
const ENEMY_CHOICE = { ...ENEMIES, ...CHOICE };

describe('7.4 choices', () => {
  test('a choice is a decision of its own, and nothing else may come first', () => {
    const [battle, ours, a, b] = board({ own: [artillery(1, 1)], enemy: [rifles, rifles] });
    const card = order(does(ENEMY_CHOICE, DESTROY));
    play(battle, card);
    expect(battle.pendingChoice).toMatchObject({
      player: 0,
      origin: card.id,
      targets: [{ id: a }, { id: b }],
    });
    expect(battle.game.legalActions()).toHaveLength(2);
    expectRefusal(battle, 'choicePending', () => battle.endTurn());
    expectRefusal(battle, 'choicePending', () => battle.attackTarget(ours, a, 0));
    expectRefusal(battle, 'notYourTurn', () => battle.choose(a, 1));
    for (const wrong of [ours, 'hq', 99])
      expectRefusal(battle, 'invalidChoice', () => battle.choose(wrong, 0));
    must(battle.choose(b, 0));
    expect([stats(battle, a, b), battle.pendingChoice]).toEqual(['1/1 gone', null]);
    expectRefusal(battle, 'noChoicePending', () => battle.choose(a, 0));
  });

  test('a deployment ability asks even when there is one answer, and other triggers wait', () => {
    const [battle, watcher, target] = board({
      own: [tank(1, 1, on('unitDeployed', fortify()))],
      enemy: [rifles],
    });
    const id = deploy(battle, tank(1, 1, on('deployed', ENEMY_CHOICE, DESTROY)));
    expect(battle.hq(0)).toBe(20);
    expect(triggered(must(battle.choose(target)))).toEqual([id, watcher]);
  });

  test('two choices are asked one after the other', () => {
    const [battle, ours, theirs] = board({ own: [rifles], enemy: [rifles] });
    play(battle, order(does(ENEMY_CHOICE, DESTROY), does(CHOICE, boost(1, 1))));
    must(battle.choose(theirs));
    expect(battle.pendingChoice.targets).toMatchObject([{ id: ours }]);
  });

  test('an order needs an answer to each choice whose condition holds', () => {
    const [battle] = board({ own: [rifles] });
    const strike = does(ENEMY_CHOICE, DESTROY);
    expectRefusal(battle, 'noValidTarget', () =>
      battle.playOrder(order(does(CHOICE, boost(1, 1)), strike), 0),
    );
    play(battle, order(does(fortify()), { ...strike, condition: { line: 'front' } }));
    expect(battle.hq(0)).toBe(21);
  });

  test('an order that asks for no choice may be played at nothing', () => {
    const [battle] = board();
    expect(cast(battle, ENEMIES, DESTROY).success).toBe(true);
  });

  test("an ability's effects on a player happen even if it finds no targets, unless it needed a choice", () => {
    const [battle] = board();
    deploy(
      battle,
      tank(
        1,
        1,
        on('deployed', ENEMIES, DESTROY, fortify(1)),
        on('deployed', ENEMY_CHOICE, DESTROY, fortify(5)),
      ),
    );
    expect(battle.hq(0)).toBe(21);
  });
});

describe('7.5 the queue', () => {
  const watcher = tank(1, 1, on('unitDeployed', fortify()));

  test("the card's own first, then the mover's support and front, left to right, then the enemy's", () => {
    const [battle, enemy, front2, own2] = board({ enemy: [watcher], front: [watcher], own: [watcher] });
    const [front1, own1] = ['front', 'support'].map((line) => battle.debug.place(watcher, 0, line, 0));
    const result = battle.deployUnitToSupport(tank(1, 1, on('deployed', fortify())), 0);
    expect(triggered(result)).toEqual([result.unitId, own1, own2, front1, front2, enemy]);
  });

  test("in player 1's phase theirs come first, and the other player's go support, then front", () => {
    const [battle, front, own, enemy] = board({ front: [watcher], own: [watcher], enemy: [watcher] });
    pass(battle);
    expect(triggered(battle.deployUnitToSupport(rifles, 1))).toEqual([enemy, own, front]);
  });

  test('what an ability sets off waits behind those already waiting', () => {
    const [battle, first, second, victim] = board({
      own: [tank(1, 1, on('unitDeployed', ENEMIES, damage(1))), watcher],
      enemy: [tank(1, 5, on('takesDamage', fortify()))],
    });
    expect(triggered(battle.deployUnitToSupport(rifles, 0))).toEqual([first, second, victim]);
  });

  test.each([DESTROY, RETREAT, SUPPRESS])("a unit's waiting ability lapses on $effect", (effect) => {
    const [battle] = board({ enemy: [watcher] });
    deploy(battle, tank(1, 1, on('deployed', ENEMIES, effect)));
    expect(battle.hq(1)).toBe(20);
  });

  test('an ability that has begun finishes without its unit', () => {
    const [battle] = board();
    deploy(battle, tank(1, 1, on('deployed', SELF, DESTROY, fortify())));
    expect(battle.hq(0)).toBe(21);
  });
});

describe('7.6 leaving together', () => {
  const martyr = (id) => tank(1, 1, on('destroyed', {}, boost(0, 5)), { id });

  test('all have left before any of their triggers resolves, in the order of rule 7.5', () => {
    const [battle, , , , survivor] = board({
      enemy: [martyr('c')],
      front: [martyr('b')],
      own: [martyr('a'), tank(1, 2)],
    });
    const result = cast(battle, {}, damage(1));
    expect(typesOf(result.events).lastIndexOf('destroyed')).toBeLessThan(
      typesOf(result.events).lastIndexOf('triggered'),
    );
    expect([triggered(result).slice(1), stats(battle, survivor)]).toEqual([['a', 'b', 'c'], '1/16']);
  });

  test("after a combat the attacker's trigger comes first", () => {
    const [battle, ours, theirs] = board({ front: [martyr('attacker')], enemy: [martyr('defender')] });
    expect(triggered(attack(battle, ours, theirs))).toEqual(['attacker', 'defender']);
  });

  test('the next effect of the same ability comes too late to save them', () => {
    const [battle, id] = board({ own: [rifles] });
    cast(battle, FRIENDS, damage(1), boost(0, 5));
    expect(stats(battle, id)).toBe('gone');
  });

  test('a destroyed unit has freed its place for what it leaves behind', () => {
    const [battle] = board(
      { own: copies(4, tank(1, 1, on('destroyed', { effect: 'addUnit', card: rifles.id }))) },
      { cards: [rifles] },
    );
    cast(battle, FRIENDS, DESTROY);
    expect(battle.line('support', 0).map(({ card }) => card)).toEqual([undefined, ...copies(4, rifles.id)]);
  });
});

describe('7.7 an attack ends, still paid for', () => {
  const paid = { activationCost: 1 };

  test.each([
    ['its target is destroyed first', on('attacks', SUBJECT, DESTROY), {}],
    ['its target goes back to hand', {}, on('isAttacked', SELF, RETREAT)],
    ['the attacker is destroyed first', {}, on('isAttacked', SUBJECT, DESTROY)],
    ['the attacker retreats from the front', {}, on('isAttacked', SUBJECT, RETREAT)],
  ])('if %s', (_, attackerExtra, defenderExtra) => {
    const [battle, ours, theirs] = board({
      front: [tank(2, 9, paid, attackerExtra)],
      enemy: [tank(2, 9, defenderExtra)],
    });
    expect([only(attack(battle, ours, theirs).events, 'damaged'), battle.getKredits(0)]).toEqual([[], 0]);
  });

  test('if its target retreats from the front, out of reach', () => {
    const [battle, ours, theirs] = board({ own: [tank(2, 9)], enemyFront: [tank(2, 9)] });
    enemyArms(battle, countermeasure(on('isAttacked', SUBJECT, RETREAT)));
    attack(battle, ours, theirs);
    expect([stats(battle, ours, theirs), idsOn(battle, 'support', 1)]).toEqual(['2/9 2/9', ['hq', theirs]]);
  });

  test('but not because its target has gained cover meanwhile', () => {
    const [battle, ours, theirs] = board({
      front: [tank(2, 9)],
      enemy: [tank(2, 9, on('isAttacked', SELF, { effect: 'grantKeyword', keyword: 'smokescreen' }))],
    });
    attack(battle, ours, theirs);
    expect(stats(battle, ours, theirs)).toBe('2/7 2/7');
  });
});
