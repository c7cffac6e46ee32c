import { describe, expect, test } from 'vitest';
import { UnitCombatRules } from '../../../../env/index.js';
import {
  artillery,
  attack,
  board,
  bomber,
  expectRefusal,
  fighter,
  infantry,
  pass,
  stats,
  tank,
  unit,
} from '../board.js';

const TYPES = ['infantry', 'tank', 'artillery', 'fighter', 'bomber'];

/** Whether the attacker is hurt. The defenders go across, in the order of `TYPES`. */
const RETURN_DAMAGE = {
  infantry: 'yes yes yes yes no',
  tank: 'yes yes yes yes no',
  artillery: 'no no no no no',
  fighter: 'yes yes yes yes no',
  bomber: 'no no no yes no',
};

const GROUND = ['infantry', 'tank'];
const STOPPED_BY_GUARD = ['infantry', 'tank', 'fighter'];

/** Both ways of asking must agree: the rules' answer, and the attack itself. */
function expectAttack(battle, attacker, target, reason) {
  expect(UnitCombatRules.canAttackTarget(attacker, target, battle)).toBe(reason === null);
  if (reason === null) attack(battle, attacker, target);
  else expectRefusal(battle, reason, () => battle.attackTarget(attacker, target, 0));
}

describe.each(TYPES)('5 the table: %s', (type) => {
  const ours = unit(type, 2, 9);
  const far = GROUND.includes(type) ? 'outOfReach' : null;

  test.each(TYPES)('5.1 attacking %s', (other) => {
    const isHurt = RETURN_DAMAGE[type].split(' ')[TYPES.indexOf(other)] === 'yes';
    const [battle, attacker, defender] = board({ front: [ours], enemy: [unit(other, 3, 9)] });
    expect(UnitCombatRules.canCounterAttack(battle.unit(defender), battle.unit(attacker))).toBe(isHurt);
    attack(battle, attacker, defender);
    expect(stats(battle, attacker, defender)).toBe(isHurt ? '2/6 3/7' : '2/9 3/7');
  });

  test('5.1 an HQ never strikes back', () => {
    const [battle, attacker] = board({ front: [ours] });
    attack(battle, attacker, 'hq');
    expect([stats(battle, attacker), battle.hq(1), UnitCombatRules.canCounterAttack('hq', ours)]).toEqual([
      '2/9',
      18,
      false,
    ]);
  });

  test.each([
    ['own', 'enemyFront', null],
    ['front', 'enemy', null],
    ['own', 'enemy', far],
  ])('reach from %s to %s', (from, to, reason) => {
    expectAttack(...board({ [from]: [ours], [to]: [infantry(1, 1)] }), reason);
  });

  test('reach from support to the HQ', () => {
    expectAttack(...board({ own: [ours] }), 'hq', far);
  });

  test('reach over a front that the enemy holds', () => {
    const [battle, attacker] = board({ own: [ours], enemyFront: [fighter(1, 1, 'guard')] });
    expectAttack(battle, attacker, 'hq', far);
  });

  test('against a guarded unit', () => {
    const [battle, attacker, target] = board({ front: [ours], enemy: [tank(1, 1), infantry(1, 1, 'guard')] });
    expectAttack(battle, attacker, target, STOPPED_BY_GUARD.includes(type) ? 'guarded' : null);
  });

  test('against Smokescreen', () => {
    expectAttack(...board({ front: [ours], enemy: [tank(1, 1, 'smokescreen')] }), 'smokescreen');
  });

  test("5.3 against a unit in a fighter's line", () => {
    const [battle, attacker, target] = board({ front: [ours], enemy: [tank(1, 1), fighter(1, 1)] });
    expectAttack(battle, attacker, target, type === 'bomber' ? 'fighterCover' : null);
  });
});

describe('5.2 damage', () => {
  test('both sides deal theirs at once, so both can fall', () => {
    const [battle, ours, theirs] = board({ own: [infantry(5, 2)], enemyFront: [infantry(2, 2)] });
    attack(battle, ours, theirs);
    expect([stats(battle, ours, theirs), battle.hq(1)]).toEqual(['gone gone', 20]);
  });

  test('it stays from turn to turn', () => {
    const [battle, gun, target] = board({ own: [artillery(2, 1)], enemy: [infantry(1, 4)] });
    attack(battle, gun, target);
    pass(battle, 2);
    expect(battle.unit(target)).toMatchObject({ defense: 2, maxDefense: 4 });
    attack(battle, gun, target);
    expect(stats(battle, target)).toBe('gone');
  });
});

describe('5.3 fighter cover', () => {
  test('it covers the HQ from anywhere in the line, until the fighter falls', () => {
    const [battle, ours, , cover] = board({
      own: [bomber(2, 5, 'fury')],
      enemy: [tank(1, 1), fighter(1, 1)],
    });
    expectAttack(battle, ours, 'hq', 'fighterCover');
    expectAttack(battle, ours, cover, null);
    expectAttack(battle, ours, 'hq', null);
  });

  test('it does not cover another line', () => {
    const [battle, ours, ahead] = board({
      own: [bomber(2, 5)],
      enemyFront: [tank(1, 1)],
      enemy: [fighter(1, 1)],
    });
    expectAttack(battle, ours, ahead, null);
  });

  test('it works on the front line, and a bomber passes a Guard to reach the fighter', () => {
    const [battle, ours, guard, cover] = board({
      own: [bomber(2, 5)],
      enemyFront: [tank(1, 1, 'guard'), fighter(1, 1)],
    });
    expectAttack(battle, ours, guard, 'fighterCover');
    expectAttack(battle, ours, cover, null);
  });
});
