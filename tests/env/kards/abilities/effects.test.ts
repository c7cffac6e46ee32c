import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  boost,
  CANCEL,
  cast,
  castOn,
  copies,
  damage,
  DESTROY,
  does,
  ENEMIES,
  fortify,
  fullGame,
  grant,
  infantry,
  keywordsOf,
  on,
  order,
  pass,
  PIN,
  play,
  stats,
  tank,
  THIS_TURN,
} from '../board.js';

const rifles = infantry(1, 1);

describe('7.3 effects on units', () => {
  test('damage hits units and HQs', () => {
    const [battle, weak, strong] = board({ enemy: [tank(1, 2), tank(1, 3)] });
    cast(battle, { ...ENEMIES, kind: 'any' }, damage(2));
    expect([stats(battle, weak, strong), battle.hq(1)]).toEqual(['gone 1/1', 18]);
  });

  test("destroy ignores defense, and the card goes to its owner's discards", () => {
    const card = tank(1, 99, 'heavyArmor3');
    const [battle, id] = board({ enemy: [card] });
    castOn(battle, id, DESTROY);
    expect([stats(battle, id), battle.game.view(0).enemy.discards]).toEqual(['gone', [card.id]]);
  });

  test('an effect for units passes over an HQ among the targets', () => {
    const [battle, id] = board({ enemy: [tank(1, 5)] });
    cast(battle, { ...ENEMIES, kind: 'any' }, damage(1), boost(0, 3), PIN);
    expect([battle.unit(id).defense, battle.unit(id).pinned, battle.hq(1)]).toEqual([7, true, 19]);
  });

  test('modify changes attack, defense and activation cost for good', () => {
    const [battle, id] = board({ own: [tank(1, 3, { activationCost: 2 })] });
    castOn(battle, id, damage(1), boost(2, 3, { activationCost: -1 }));
    pass(battle, 2);
    expect(battle.unit(id)).toMatchObject({ attack: 3, defense: 5, maxDefense: 6, activationCost: 1 });
  });

  test('a loss of defense destroys, even if it is only for this turn', () => {
    const [battle, id] = board({ enemy: [tank(1, 2)] });
    castOn(battle, id, boost(0, -2, THIS_TURN));
    expect(stats(battle, id)).toBe('gone');
  });

  test('grantKeyword and removeKeyword', () => {
    const [battle, id] = board({ own: [tank(1, 1, 'guard', 'fury')] });
    castOn(
      battle,
      id,
      grant('ambush'),
      grant('fury'),
      { effect: 'removeKeyword', keyword: 'guard' },
      { effect: 'removeKeyword', keyword: 'shock' },
    );
    expect(keywordsOf(battle, id)).toEqual(['ambush', 'fury']);
  });

  test('removing any level of Heavy Armor removes it all', () => {
    const [battle, ...ids] = board({ own: [tank(1, 1, 'heavyArmor1'), tank(1, 1, 'heavyArmor3')] });
    cast(battle, {}, { effect: 'removeKeyword', keyword: 'heavyArmor2' });
    expect(ids.map((id) => keywordsOf(battle, id))).toEqual([[], []]);
  });

  test("cancel on a unit's ability stops the attack", () => {
    const [battle, gun, target] = board({
      own: [artillery(5, 1)],
      enemy: [tank(1, 1, on('isAttacked', CANCEL))],
    });
    attack(battle, gun, target);
    expect(stats(battle, target)).toBe('1/1');
  });
});

describe.each([
  ['friendly', 0],
  ['enemy', 1],
])('7.3 effects on a player: %s', (player, who) => {
  /** How the effect changes each side, in a full game. */
  function changes(effect) {
    const card = order(does({ ...effect, player }));
    const battle = fullGame(copies(20, rifles));
    const sides = () =>
      [0, 1].map((side) => battle.game.view(side).own).map((own) => ({ ...own, units: own.support.length }));
    const before = sides();
    battle.debug.addToHand(0, card);
    play(battle, card.id);
    return sides().map((side, index) =>
      Object.fromEntries(
        ['hq', 'kredits', 'slots', 'handSize', 'deckSize', 'units']
          .map((name) => [name, side[name] - before[index][name]])
          .filter(([, change]) => change !== 0),
      ),
    );
  }

  test.each([
    [
      { effect: 'draw', count: 2 },
      { handSize: 2, deckSize: -2 },
    ],
    [{ effect: 'discard', count: 2 }, { handSize: -2 }],
    [{ effect: 'discard', count: 9 }, { handSize: -4 - who }],
    [{ effect: 'addCard', card: rifles.id, count: 2 }, { handSize: 2 }],
    [{ effect: 'addUnit', card: rifles.id }, { units: 1 }],
    [{ effect: 'gainSlots', amount: 2 }, { slots: 2 }],
    [fortify(3), { hq: 3 }],
  ])('%j', (effect, change) => {
    expect(changes(effect)).toEqual(who === 0 ? [change, {}] : [{}, change]);
  });
});

describe('7.3 gainKredits', () => {
  test("it gives kredits to its owner, or to the enemy in the enemy's phase", () => {
    const gift = { effect: 'gainKredits', amount: 2 };
    const [battle, gun, target] = board({
      own: [artillery(1, 1, on('attacks', gift))],
      enemy: [tank(1, 5, on('isAttacked', { ...gift, player: 'enemy' }))],
    });
    attack(battle, gun, target);
    expect([battle.getKredits(0), battle.getKreditSlots(0), battle.getKredits(1)]).toEqual([5, 1, 0]);
  });
});

describe('7.8 floors and ceilings', () => {
  test('attack shows 0, and the shortfall is remembered', () => {
    const [battle, id] = board({ own: [artillery(2, 1)] });
    castOn(battle, id, boost(-3, 0, THIS_TURN));
    attack(battle, id, 'hq');
    expect([stats(battle, id), battle.hq(1)]).toEqual(['0/1', 20]);
    castOn(battle, id, boost(2, 0, THIS_TURN));
    expect([stats(battle, id), pass(battle) && stats(battle, id)]).toEqual(['1/1', '2/1']);
  });

  test('so does activation cost, which never pays out', () => {
    const [battle, id] = board({ own: [artillery(1, 1, { activationCost: 1 })] });
    castOn(battle, id, boost(0, 0, { activationCost: -3 }));
    attack(battle, id, 'hq');
    expect([battle.unit(id).activationCost, battle.getKredits(0)]).toEqual([0, 1]);
    castOn(battle, id, boost(0, 0, { activationCost: 3 }));
    expect(battle.unit(id).activationCost).toBe(1);
  });

  test('damage stays when a defense bonus goes', () => {
    const [battle, id] = board({ own: [tank(1, 4)] });
    castOn(battle, id, boost(0, 3, THIS_TURN), damage(2));
    pass(battle);
    expect(battle.unit(id)).toMatchObject({ defense: 2, maxDefense: 4 });
  });

  test.each([
    [{ amount: 2 }, 5],
    [{ amount: 9 }, 7],
    [{}, 7],
  ])('repair %j stops at full defense, bonuses included', (amount, defense) => {
    const [battle, id] = board({ own: [tank(1, 5)] });
    castOn(battle, id, boost(0, 2), damage(4), { effect: 'repair', ...amount });
    expect(battle.unit(id)).toMatchObject({ defense, maxDefense: 7 });
  });
});
