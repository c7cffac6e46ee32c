import { describe, expect, test } from 'vitest';
import { UnitCombatRules } from '../../../../env/index.js';
import {
  artillery,
  attack,
  board,
  bomber,
  boost,
  CANCEL,
  cast,
  castOn,
  copies,
  countermeasure,
  damage,
  deploy,
  DESTROY,
  ENEMIES,
  enemyArms,
  expectRefusal,
  fighter,
  fortify,
  grant,
  idsOn,
  infantry,
  keywordsOf,
  move,
  on,
  OTHER_FRIENDS,
  pass,
  PIN,
  RETREAT,
  stats,
  SUPPRESS,
  tank,
  THIS_TURN,
  triggered,
  typesOf,
} from '../board.js';

const rifles = infantry(1, 1);

describe('6 Blitz', () => {
  test('a unit acts in the phase it arrives, within rule 4.5', () => {
    const [battle] = board();
    const [foot, tracks] = [infantry, tank].map((make) => deploy(battle, make(2, 2, 'blitz')));
    move(battle, foot);
    move(battle, tracks);
    attack(battle, tracks, 'hq');
    expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(foot, 'hq', 0));
  });

  test('granted on arrival, it works at once', () => {
    const [battle] = board();
    const id = deploy(battle, rifles);
    castOn(battle, id, grant('blitz'));
    expect(move(battle, id).success).toBe(true);
  });
});

describe('6 Guard', () => {
  const guard = infantry(1, 1, 'guard');
  const open = (battle, attacker, targets) =>
    targets.map((target) => UnitCombatRules.canAttackTarget(attacker, target, battle));

  test('it protects both neighbours, the HQ included, and nothing further', () => {
    const [battle, ours, a, g, b] = board({ front: [rifles], enemy: [rifles, guard, 'hq', rifles] });
    expect(open(battle, ours, [a, g, 'hq', b])).toEqual([false, true, false, true]);
    expectRefusal(battle, 'guarded', () => battle.attackTarget(ours, 'hq', 0));
  });

  test('a Guard is never itself guarded', () => {
    const [battle, ours, ...guards] = board({ own: [rifles], enemyFront: [guard, guard, guard] });
    expect(open(battle, ours, guards)).toEqual([true, true, true]);
  });

  test('it does not reach from the end of one line to the start of another', () => {
    const [battle, ours] = board({ own: [fighter(1, 1)], enemyFront: [...copies(4, rifles), guard] });
    expect(open(battle, ours, ['hq'])).toEqual([true]);
  });

  test('it follows the line as that closes up, and ends with the Guard', () => {
    const [battle, ours, between, g] = board({ front: [rifles], enemy: [rifles, guard] });
    const isHqOpen = () => open(battle, ours, ['hq'])[0];
    expect([isHqOpen(), ...[between, g].map((id) => castOn(battle, id, DESTROY) && isHqOpen())]).toEqual([
      true,
      false,
      true,
    ]);
  });
});

describe('6 Smokescreen', () => {
  const hidden = artillery(1, 3, 'smokescreen');

  test('effects still hit it', () => {
    const [battle, id] = board({ enemy: [hidden] });
    castOn(battle, id, damage(1));
    expect([stats(battle, id), keywordsOf(battle, id)]).toEqual(['1/2', ['smokescreen']]);
  });

  test('it is lost by moving or attacking, and kept by waiting', () => {
    const [battle, ...ids] = board({ own: copies(3, hidden) });
    move(battle, ids[0]);
    attack(battle, ids[1], 'hq');
    pass(battle, 2);
    expect(ids.map((id) => keywordsOf(battle, id))).toEqual([[], [], ['smokescreen']]);
  });

  test('a fighter, a Guard or a unit at the front cannot gain it', () => {
    const [battle, ...ids] = board({
      own: [fighter(1, 1), infantry(1, 1, 'guard'), rifles],
      front: [rifles],
    });
    cast(battle, {}, grant('smokescreen'));
    expect(ids.map((id) => keywordsOf(battle, id))).toEqual([[], ['guard'], ['smokescreen'], []]);
  });

  test('gaining Guard ends it for good', () => {
    const [battle, id] = board({ own: [hidden] });
    castOn(battle, id, grant('guard'), { effect: 'removeKeyword', keyword: 'guard' });
    expect(keywordsOf(battle, id)).toEqual([]);
  });

  test('an aura does not give it back to a unit that has attacked', () => {
    const [battle, id] = board({
      own: [artillery(1, 1), infantry(1, 1, on('static', OTHER_FRIENDS, grant('smokescreen')))],
    });
    expect(keywordsOf(battle, id)).toEqual(['smokescreen']);
    attack(battle, id, 'hq');
    expect(keywordsOf(battle, id)).toEqual([]);
  });
});

describe('6 Ambush', () => {
  const lurker = infantry(2, 9, 'ambush');

  test('an attacker that it destroys deals nothing, and one that survives deals all', () => {
    const [battle, weak, strong, a, b] = board({
      own: [infantry(4, 2), infantry(4, 3)],
      enemyFront: [lurker, lurker],
    });
    attack(battle, weak, a);
    attack(battle, strong, b);
    expect(stats(battle, weak, a, strong, b)).toBe('gone 2/9 4/1 2/5');
  });

  test('it works once a phase', () => {
    const [battle, a, b, c, target] = board({ own: copies(3, rifles), enemyFront: [lurker] });
    const after = (id) => attack(battle, id, target) && battle.unit(target).defense;
    expect([after(a), after(b), pass(battle, 2) && after(c)]).toEqual([9, 8, 8]);
  });

  test('an attack that takes no return damage uses it up', () => {
    const [battle, gun, foot, target] = board({ own: [artillery(1, 1), rifles], enemyFront: [lurker] });
    attack(battle, gun, target);
    attack(battle, foot, target);
    expect(stats(battle, gun, foot, target)).toBe('1/1 gone 2/7');
  });

  test('so does a cancelled attack', () => {
    const [battle, a, b, target] = board({ own: [rifles, rifles], enemyFront: [lurker] });
    enemyArms(battle, countermeasure(on('attacks', CANCEL)));
    attack(battle, a, target);
    attack(battle, b, target);
    expect(stats(battle, a, b, target)).toBe('1/1 gone 2/8');
  });

  test('it gives a bomber no return damage, and an attacker nothing', () => {
    const [battle, ours, plane, foot] = board({
      own: [infantry(1, 1, 'ambush', 'fury')],
      enemyFront: [bomber(5, 1, 'ambush'), rifles],
    });
    attack(battle, ours, plane);
    attack(battle, ours, foot);
    expect(stats(battle, ours, plane, foot)).toBe('gone gone gone');
  });
});

describe('6 Fury', () => {
  test('a unit attacks twice, paying each time', () => {
    const [battle, id] = board({ own: [artillery(1, 1, 'fury', { activationCost: 1 })] });
    attack(battle, id, 'hq');
    expectRefusal(battle, 'notEnoughKredits', () => battle.attackTarget(id, 'hq', 0));
    battle.debug.setKredits(0, 2);
    attack(battle, id, 'hq');
    expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(id, 'hq', 0));
    expect([battle.hq(1), battle.getKredits(0)]).toEqual([18, 1]);
  });

  test('its view counts the attacks that are left', () => {
    const [battle, gun] = board({ own: [artillery(1, 1, 'fury')] });
    const left = () => battle.unit(gun).attacksLeft;
    expect([left(), ...[1, 2].map(() => attack(battle, gun, 'hq') && left())]).toEqual([2, 1, 0]);
  });

  test('only a tank may also move', () => {
    const [battle, tracks, foot, target] = board({
      own: [tank(1, 9, 'fury'), infantry(1, 9, 'fury')],
      enemyFront: [rifles],
    });
    attack(battle, tracks, target);
    move(battle, tracks);
    attack(battle, tracks, 'hq');
    move(battle, foot);
    expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(foot, 'hq', 0));
  });
});

describe('6 Heavy Armor', () => {
  test.each([
    [1, '2/8 2/8'],
    [2, '2/9 2/9'],
    [3, '2/9 2/9'],
  ])('level %i lowers damage and return damage, never below 0', (level, after) => {
    const armored = tank(2, 9, `heavyArmor${level}`);
    const [battle, ours, theirs] = board({ front: [armored], enemy: [armored] });
    attack(battle, ours, theirs);
    expect(stats(battle, ours, theirs)).toBe(after);
  });

  test('effect damage is not lowered', () => {
    const [battle, id] = board({ enemy: [tank(1, 5, 'heavyArmor3')] });
    castOn(battle, id, damage(2));
    expect(stats(battle, id)).toBe('1/3');
  });

  test('it stacks to 3', () => {
    const [battle, gun, id] = board({ own: [artillery(5, 1)], enemy: [tank(1, 5, 'heavyArmor1')] });
    const after = (keyword) => castOn(battle, id, grant(keyword)) && keywordsOf(battle, id).join();
    expect([after('heavyArmor1'), after('heavyArmor2')]).toEqual(['heavyArmor2', 'heavyArmor3']);
    attack(battle, gun, id);
    expect(stats(battle, id)).toBe('1/3');
  });
});

describe('6 Shock', () => {
  test('there is no return damage, even from Ambush, in one attack on a unit', () => {
    const [battle, ours, theirs] = board({
      front: [infantry(1, 3, 'shock', 'fury')],
      enemy: [infantry(2, 9, 'ambush')],
    });
    expect(UnitCombatRules.canCounterAttack(battle.unit(theirs), battle.unit(ours))).toBe(false);
    const after = () => attack(battle, ours, theirs) && stats(battle, ours, theirs);
    expect([after(), after(), keywordsOf(battle, ours)]).toEqual(['1/3 2/8', '1/1 2/7', ['fury']]);
  });

  test('it is kept after attacking an HQ, and does not help a defender', () => {
    const [battle, ours, theirs] = board({ front: [infantry(1, 3, 'shock')], enemy: [infantry(1, 3)] });
    attack(battle, ours, 'hq');
    pass(battle);
    attack(battle, theirs, ours);
    expect([stats(battle, ours), keywordsOf(battle, ours)]).toEqual(['1/2', ['shock']]);
  });
});

describe('6 Mobilize', () => {
  test("+1/+1 as its controller's phase starts", () => {
    const [battle, id] = board({ own: [infantry(1, 1, 'mobilize')] });
    expect([1, 2, 3, 4].map(() => pass(battle) && stats(battle, id))).toEqual(['1/1', '2/2', '2/2', '3/3']);
  });

  test('it is lost to damage, though what it gave stays', () => {
    const [battle, id] = board({ own: [infantry(1, 1, 'mobilize')] });
    pass(battle, 2);
    castOn(battle, id, damage(1));
    pass(battle, 2);
    expect([stats(battle, id), keywordsOf(battle, id)]).toEqual(['2/1', []]);
  });

  test('it is kept through a hit that deals nothing, and a loss of defense', () => {
    const [battle, gun, id] = board({
      own: [artillery(1, 1)],
      enemy: [tank(1, 3, 'mobilize', 'heavyArmor1')],
    });
    attack(battle, gun, id);
    castOn(battle, id, boost(0, -1));
    expect(keywordsOf(battle, id)).toContain('mobilize');
  });
});

describe('6 Alpine', () => {
  const climbers = infantry(1, 1, 'alpine');

  test('a newcomer grows by one for every Alpine comrade, on either line', () => {
    const [battle, ...others] = board({ own: [climbers, rifles], front: [climbers], enemy: [climbers] });
    expect([stats(battle, deploy(battle, climbers)), stats(battle, ...others)]).toEqual([
      '3/3',
      '1/1 1/1 1/1 1/1',
    ]);
  });

  test('nothing happens to one that is alone, nor to a newcomer without it', () => {
    const [battle] = board();
    const eventsOf = (card) => typesOf(battle.deployUnitToSupport(card, 0).events);
    expect(eventsOf(infantry(1, 1, 'alpine'))).toEqual(['deployed']);
    deploy(battle, infantry(1, 1, 'alpine'));
    expect(eventsOf(infantry(1, 1))).toEqual(['deployed']);
  });

  test('being added is an arrival too', () => {
    const [battle] = board({}, { cards: [climbers] });
    cast(battle, { effect: 'addUnit', card: climbers.id, count: 2 });
    expect(stats(battle, ...idsOn(battle, 'support').slice(1))).toBe('1/1 2/2');
  });
});

describe('6 pinned', () => {
  test('it cannot move or attack', () => {
    const [battle, id] = board({ own: [artillery(1, 1, 'blitz')] });
    castOn(battle, id, PIN);
    expectRefusal(battle, 'pinned', () => battle.moveUnit(id, ['front'], 0));
    expectRefusal(battle, 'pinned', () => battle.attackTarget(id, 'hq', 0));
  });

  test('it still guards and strikes back', () => {
    const [battle, ours, guard] = board({ front: [infantry(1, 5)], enemy: [infantry(2, 5, 'guard')] });
    castOn(battle, guard, PIN);
    expectRefusal(battle, 'guarded', () => battle.attackTarget(ours, 'hq', 0));
    attack(battle, ours, guard);
    expect(stats(battle, ours)).toBe('1/3');
  });
});

describe('6 suppressed', () => {
  test('it loses keywords, abilities and stat changes, good and bad', () => {
    const [battle, id] = board({ own: [infantry(3, 3, 'guard', on('destroyed', fortify()))] });
    castOn(battle, id, boost(-2, 2, { activationCost: 1 }), boost(1, 1, THIS_TURN), grant('fury'), SUPPRESS);
    pass(battle);
    expect(battle.unit(id)).toMatchObject({
      attack: 3,
      defense: 3,
      maxDefense: 3,
      activationCost: 0,
      keywords: [],
      abilities: [],
      suppressed: true,
    });
    castOn(battle, id, DESTROY);
    expect(battle.hq(0)).toBe(20);
  });

  test.each([
    [1, '1/2'],
    [5, '1/1'],
  ])('%i damage stays, but never kills it', (amount, after) => {
    const [battle, id] = board({ own: [infantry(1, 3)] });
    castOn(battle, id, boost(0, 3), damage(amount), SUPPRESS);
    expect(stats(battle, id)).toBe(after);
  });

  test("an aura's penalties stay on it", () => {
    const [battle, id] = board({
      own: [tank(1, 5, { activationCost: 1 })],
      enemy: [tank(1, 1, on('static', ENEMIES, boost(0, -2, { activationCost: 2 })))],
    });
    castOn(battle, id, SUPPRESS);
    expect(battle.unit(id)).toMatchObject({ defense: 3, maxDefense: 3, activationCost: 3 });
  });

  test("later changes and other cards' auras still reach it, and a pin stays", () => {
    const [battle, id] = board({
      own: [rifles, infantry(1, 1, on('static', OTHER_FRIENDS, boost(1, 1), grant('fury')))],
    });
    castOn(battle, id, PIN, SUPPRESS, boost(2, 0), grant('guard'));
    expect(battle.unit(id)).toMatchObject({
      attack: 4,
      defense: 2,
      keywords: ['guard', 'fury'],
      pinned: true,
    });
  });
});

describe('6 retreat', () => {
  test('from the front to the right end of support, as it is', () => {
    const [battle, behind, id] = board({ own: [rifles, 'hq'], front: [infantry(1, 3)] });
    castOn(battle, id, damage(1), boost(1, 0), RETREAT);
    expect([idsOn(battle, 'support'), stats(battle, id)]).toEqual([[behind, 'hq', id], '2/2']);
  });

  test('to hand if support is full', () => {
    const [battle, id] = board({ enemyFront: [tank(1, 1, { id: 'late' })], enemy: copies(4, rifles) });
    castOn(battle, id, RETREAT);
    expect([stats(battle, id), battle.hand(1)]).toEqual(['gone', ['late']]);
  });

  test('from support to hand as a fresh card, and not destroyed', () => {
    const card = infantry(1, 3, 'guard', on('destroyed', fortify()));
    const [battle, id] = board({ own: [card] });
    expect(triggered(castOn(battle, id, damage(1), boost(1, 0), PIN, SUPPRESS, RETREAT))).not.toContain(
      card.id,
    );
    const again = battle.unit(deploy(battle, card.id));
    expect(again).toMatchObject({
      attack: 1,
      defense: 3,
      keywords: ['guard'],
      pinned: false,
      suppressed: false,
    });
    expect([again.id === id, battle.hand(0)]).toEqual([false, []]);
  });

  test('it gives no second move', () => {
    const [battle, id] = board({ own: [tank(1, 1)] });
    move(battle, id);
    castOn(battle, id, RETREAT);
    expectRefusal(battle, 'alreadyActed', () => battle.moveUnit(id, ['front'], 0));
  });
});
