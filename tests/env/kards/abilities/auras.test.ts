import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  boost,
  castOn,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  fortify,
  FRIENDS,
  grant,
  infantry,
  keywordsOf,
  move,
  on,
  order,
  OTHER_FRIENDS,
  pass,
  play,
  RETREAT,
  SELF,
  stats,
  SUPPRESS,
  tank,
  THIS_TURN,
} from '../board.js';

const rifles = infantry(1, 1);
const source = (...parts) => infantry(1, 1, on('static', ...parts));

describe('7.3 auras', () => {
  test('one reaches units that were there and units that come', () => {
    const [battle, early, enemy] = board({ own: [rifles], enemy: [rifles] });
    const officer = deploy(battle, source(OTHER_FRIENDS, boost(1, 2)));
    expect(stats(battle, early, officer, deploy(battle, rifles), enemy)).toBe('2/3 1/1 2/3 1/1');
  });

  test('it is in force before deployment abilities resolve', () => {
    const [battle] = board({ own: [source(OTHER_FRIENDS, boost(0, 1))] });
    expect(stats(battle, deploy(battle, tank(1, 1, on('deployed', SELF, damage(1)))))).toBe('1/1');
  });

  test.each([DESTROY, RETREAT, SUPPRESS])('it does not outlive its source: $effect', (effect) => {
    const [battle, id, officer] = board({
      own: [
        tank(1, 1, { activationCost: 2 }),
        source(FRIENDS, boost(1, 1, { activationCost: -1 }), grant('fury')),
      ],
    });
    expect(battle.unit(id)).toMatchObject({
      attack: 2,
      maxDefense: 2,
      activationCost: 1,
      keywords: ['fury'],
    });
    castOn(battle, officer, effect);
    expect(battle.unit(id)).toMatchObject({
      attack: 1,
      defense: 1,
      maxDefense: 1,
      activationCost: 2,
      keywords: [],
    });
  });

  test('it does not double as its source moves, retreats, comes back and waits', () => {
    const card = source(OTHER_FRIENDS, boost(1, 1), grant('heavyArmor1'));
    const [battle, id, officer] = board({ own: [rifles, card] });
    move(battle, officer);
    castOn(battle, officer, RETREAT, RETREAT);
    deploy(battle, card.id);
    pass(battle, 4);
    expect([stats(battle, id), keywordsOf(battle, id)]).toEqual(['2/2', ['heavyArmor1']]);
  });

  test('two add up, and each goes with its own source', () => {
    const officer = source({ types: ['tank'] }, boost(1, 1), grant('guard'), grant('heavyArmor1'));
    const [battle, id, first] = board({ own: [tank(1, 1), officer, officer] });
    expect([stats(battle, id), keywordsOf(battle, id)]).toEqual(['3/3', ['guard', 'heavyArmor2']]);
    castOn(battle, first, DESTROY);
    expect([stats(battle, id), keywordsOf(battle, id)]).toEqual(['2/2', ['guard', 'heavyArmor1']]);
  });

  test("it does not take a unit's own keyword with it", () => {
    const [battle, id, officer] = board({ own: [tank(1, 1, 'fury'), source(FRIENDS, grant('fury'))] });
    castOn(battle, officer, DESTROY);
    expect(keywordsOf(battle, id)).toEqual(['fury']);
  });

  test('it follows neighbours and lines', () => {
    const [battle, , near, far] = board({
      own: [source({ adjacent: true }, boost(1, 0)), rifles, rifles],
      enemy: [source({ line: 'front' }, boost(0, 5))],
    });
    expect(stats(battle, near, far)).toBe('2/1 1/1');
    move(battle, near);
    expect(stats(battle, near, far)).toBe('1/6 2/1');
  });

  test('it follows damage and repair, and its own condition', () => {
    const [battle, id] = board({
      own: [tank(1, 5, { ...on('static', SELF, boost(3, 0)), condition: { ...SELF, damaged: true } })],
    });
    const after = (effect) => castOn(battle, id, effect) && stats(battle, id);
    expect([stats(battle, id), after(damage(1)), after({ effect: 'repair' })]).toEqual(['1/5', '4/4', '1/5']);
  });

  test('it picks units by what they are without auras, so it cannot switch itself off', () => {
    const [battle, id] = board({
      own: [tank(1, 1), source({ types: ['tank'], attack: { max: 1 } }, boost(2, 0))],
    });
    expect([1, 2, 3].map(() => pass(battle) && stats(battle, id))).toEqual(['3/1', '3/1', '3/1']);
  });

  test('an ability that only waits for others is no aura, and a unit may have both', () => {
    const [battle, id] = board({
      own: [
        rifles,
        tank(
          1,
          1,
          on('unitDeployed', FRIENDS, boost(5, 0)),
          on('static', OTHER_FRIENDS, boost(1, 0)),
          on('destroyed', fortify()),
        ),
      ],
    });
    expect(stats(battle, id)).toBe('2/1');
  });

  test('one that gives Guard ends Smokescreen, and with it the auras that looked for Smokescreen', () => {
    const guardian = source({ types: ['tank'] }, grant('guard'));
    const [battle, id] = board(
      { own: [tank(1, 1, 'smokescreen'), source({ keyword: 'smokescreen' }, boost(5, 0))] },
      { cards: [guardian] },
    );
    play(
      battle,
      order(does({ effect: 'addUnit', card: guardian.id }), does({ attack: { min: 5 } }, DESTROY)),
    );
    expect(stats(battle, id)).toBe('1/1');
  });

  test('a unit that it destroys on arrival sets nothing off', () => {
    const [battle, scout] = board({
      own: [tank(1, 2, on('movesToFront', fortify()), on('unitDeployed', fortify()))],
      enemy: [tank(1, 1, on('static', ENEMIES, boost(0, -1)), on('static', { line: 'front' }, boost(0, -1)))],
    });
    deploy(battle, tank(1, 1, on('deployed', fortify())));
    move(battle, scout);
    expect([stats(battle, scout), battle.hq(0)]).toEqual(['gone', 20]);
  });

  test('it does not repair by being worked out again', () => {
    const [battle, id] = board({ own: [rifles, source(OTHER_FRIENDS, boost(0, 3))] });
    castOn(battle, id, damage(3));
    deploy(battle, rifles);
    expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 4 });
  });

  test('a keyword that is used up is not given again', () => {
    const [battle, ours, , theirs] = board({
      front: [tank(1, 5)],
      own: [source(FRIENDS, grant('shock'))],
      enemy: [tank(1, 5)],
    });
    attack(battle, ours, theirs);
    deploy(battle, rifles);
    expect([stats(battle, ours), keywordsOf(battle, ours)]).toEqual(['1/5', []]);
  });

  test('a defense penalty destroys, and survivors get it back', () => {
    const [battle, weak, strong] = board({ enemy: [tank(1, 1, on('destroyed', fortify())), tank(1, 3)] });
    const gas = deploy(battle, source(ENEMIES, boost(0, -1)));
    expect([stats(battle, weak, strong), battle.hq(1)]).toEqual(['gone 1/2', 21]);
    castOn(battle, gas, DESTROY);
    expect(stats(battle, strong)).toBe('1/3');
  });

  test('7.8 losing one never destroys', () => {
    const [battle, gun, id, officer] = board({
      own: [artillery(3, 1, 'fury')],
      enemy: [tank(1, 2), source(OTHER_FRIENDS, boost(0, 2))],
    });
    attack(battle, gun, id);
    attack(battle, gun, officer);
    expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 2 });
  });

  describe('7.8 a unit that outlives a bonus under a penalty gains nothing by it', () => {
    const gas = source(ENEMIES, boost(0, -2));

    test("an aura's bonus", () => {
      const [battle, id, officer, cloud] = board({
        own: [rifles, tank(1, 9, on('static', OTHER_FRIENDS, boost(0, 2)))],
        enemy: [gas],
      });
      castOn(battle, officer, DESTROY);
      expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 1 });
      castOn(battle, cloud, DESTROY);
      expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 1 });
    });

    test('nor does a gain that only makes up part of the shortfall', () => {
      const [battle, id] = board({ own: [rifles] });
      castOn(battle, id, boost(0, 2, THIS_TURN));
      battle.debug.place(gas, 1);
      pass(battle);
      castOn(battle, id, boost(0, 1));
      expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 1 });
    });

    test('a bonus for this turn', () => {
      const [battle, id] = board({ own: [rifles] });
      castOn(battle, id, boost(0, 2, THIS_TURN));
      const cloud = battle.debug.place(gas, 1);
      pass(battle);
      castOn(battle, cloud, DESTROY);
      expect(battle.unit(id)).toMatchObject({ defense: 1, maxDefense: 1 });
    });
  });

  test('a unit that a lost bonus leaves at full defense counts as undamaged at once', () => {
    const [battle, id] = board({
      own: [
        tank(1, 1, on('static', { ...SELF, damaged: true }, boost(5, 0))),
        source(OTHER_FRIENDS, boost(0, 2)),
      ],
    });
    castOn(battle, id, damage(2));
    play(battle, order(does({ types: ['infantry'] }, DESTROY), does({ attack: { min: 5 } }, DESTROY)));
    expect(stats(battle, id)).toBe('1/1');
  });
});
