import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  boost,
  cast,
  castOn,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  fortify,
  infantry,
  move,
  on,
  order,
  pass,
  play,
  RETREAT,
  SELF,
  stats,
  SUBJECT,
  tank,
  triggered,
} from '../board.js';

const rifles = infantry(1, 1);

/** A unit that adds 1 to its owner's HQ each time the trigger fires. */
const counter = (trigger, by?) => tank(1, 5, { ...on(trigger, fortify()), ...(by && { by }) });
const counts = (battle) => [battle.hq(0) - 20, battle.hq(1) - 20];

describe('7.3 triggers', () => {
  test("played: an order's abilities resolve in their order", () => {
    const [battle, id] = board({ own: [rifles] });
    play(battle, order(does({}, boost(0, 2)), does({}, damage(2))));
    expect(stats(battle, id)).toBe('1/1');
  });

  test('deployed: its own deployment from hand, and not being added', () => {
    const card = counter('deployed');
    const [battle] = board({ own: [card] });
    cast(battle, { effect: 'addUnit', card: card.id });
    expect(counts(battle)).toEqual([0, 0]);
    deploy(battle, card);
    expect(counts(battle)).toEqual([1, 0]);
  });

  test.each([damage(5), DESTROY, boost(0, -5)])(
    'destroyed: by $effect, and not when another is',
    (effect) => {
      const [battle, id] = board({ enemy: [counter('destroyed'), counter('destroyed')] });
      castOn(battle, id, effect);
      expect(counts(battle)).toEqual([0, 1]);
    },
  );

  test('destroyed: the subject is the unit that did it', () => {
    const [battle, gun, target] = board({
      own: [artillery(1, 5)],
      enemy: [infantry(0, 1, on('destroyed', SUBJECT, damage(2)))],
    });
    attack(battle, gun, target);
    expect(stats(battle, gun)).toBe('1/3');
  });

  test.each([
    ['turnStart', [0, 1]],
    ['turnEnd', [1, 0]],
  ])("%s: only in its owner's phase", (trigger, afterOne) => {
    const [battle] = board({ own: [counter(trigger)], enemy: [counter(trigger)] });
    expect([1, 2].map(() => pass(battle) && counts(battle))).toEqual([afterOne, [1, 1]]);
  });

  test.each([
    ['attacks', [1, 0]],
    ['isAttacked', [0, 1]],
  ])('%s: only that party to the attack', (trigger, after) => {
    const pair = [counter(trigger), counter(trigger)];
    const [battle, ours, , theirs] = board({ front: pair, enemy: pair });
    attack(battle, ours, theirs);
    expect(counts(battle)).toEqual(after);
  });

  test('attacks and isAttacked come before damage, each with the other unit as subject', () => {
    const [battle, ours, theirs] = board({
      front: [tank(3, 9, on('attacks', SUBJECT, boost(-1, 0)))],
      enemy: [tank(3, 9, on('isAttacked', SUBJECT, boost(-2, 0)))],
    });
    expect(triggered(attack(battle, ours, theirs))).toEqual([ours, theirs]);
    expect(stats(battle, ours, theirs)).toBe('1/7 2/8');
  });

  test('movesToFront: its own move, once it is there', () => {
    const scouts = tank(1, 1, on('movesToFront', { line: 'front' }, boost(1, 0)));
    const [battle, mover, waiter] = board({ own: [scouts, scouts] });
    move(battle, mover);
    expect(stats(battle, mover, waiter)).toBe('2/1 1/1');
  });

  test('takesDamage: from combat on either side, and from effects', () => {
    const [battle, ours, theirs] = board({
      front: [counter('takesDamage')],
      enemy: [counter('takesDamage')],
    });
    attack(battle, ours, theirs);
    castOn(battle, theirs, damage(1));
    expect(counts(battle)).toEqual([1, 2]);
  });

  test('takesDamage: not from 0 damage, lost defense or a fatal hit', () => {
    const [battle, gun, id] = board({ own: [artillery(0, 1)], enemy: [counter('takesDamage')] });
    attack(battle, gun, id);
    castOn(battle, id, boost(0, -1), damage(9));
    expect(counts(battle)).toEqual([0, 0]);
  });

  test('takesDamage: not for the party to a combat that is unhurt', () => {
    const [battle, gun, id] = board({
      own: [artillery(1, 1, on('takesDamage', fortify()))],
      enemy: [tank(1, 5)],
    });
    attack(battle, gun, id);
    expect(counts(battle)).toEqual([0, 0]);
  });

  test('takesDamage: the subject is the unit that dealt it', () => {
    const [battle, gun, target] = board({
      own: [artillery(1, 5)],
      enemy: [tank(0, 5, on('takesDamage', SUBJECT, damage(2)))],
    });
    attack(battle, gun, target);
    expect(stats(battle, gun)).toBe('1/3');
  });

  test.each([
    ['attacking', counter('destroysUnit'), rifles, [1, 0]],
    ['defending', rifles, counter('destroysUnit'), [0, 1]],
    ['but not if it falls too', counter('destroysUnit'), infantry(9, 1), [0, 0]],
    ['and not if nobody falls', counter('destroysUnit'), counter('destroysUnit'), [0, 0]],
  ])('destroysUnit: %s', (_, attacker, defender, after) => {
    const [battle, ours, theirs] = board({ front: [attacker], enemy: [defender] });
    attack(battle, ours, theirs);
    expect(counts(battle)).toEqual(after);
  });

  test('destroysUnit: not for a unit that is hit by one that destroys itself', () => {
    const [battle] = board({ enemy: [counter('destroysUnit')] });
    deploy(battle, tank(1, 1, on('deployed', {}, damage(1))));
    expect(counts(battle)).toEqual([0, 0]);
  });

  test('destroysUnit: once for each unit that its ability destroys', () => {
    const [battle] = board({ enemy: [rifles, rifles, tank(1, 2)] });
    deploy(battle, tank(1, 1, on('deployed', ENEMIES, damage(1)), on('destroysUnit', fortify())));
    expect(counts(battle)).toEqual([2, 0]);
  });

  describe.each([
    ['friendly', [1, 0]],
    ['enemy', [0, 1]],
    ['any', [1, 1]],
    [undefined, [1, 1]],
  ])('by: %s', (by, after) => {
    test('unitDeployed', () => {
      const [battle] = board({ own: [counter('unitDeployed', by)], enemy: [counter('unitDeployed', by)] });
      deploy(battle, rifles);
      expect(counts(battle)).toEqual(after);
    });

    test('orderPlayed', () => {
      const [battle] = board({ own: [counter('orderPlayed', by)], enemy: [counter('orderPlayed', by)] });
      cast(battle, {}, boost(1, 0));
      expect(counts(battle)).toEqual(after);
    });
  });

  test('unitDeployed: the newcomer is the subject, and does not hear itself', () => {
    const trainer = infantry(1, 1, on('unitDeployed', SUBJECT, boost(1, 1)));
    const [battle, first] = board({ own: [trainer] });
    expect(stats(battle, first, deploy(battle, trainer))).toBe('1/1 2/2');
  });

  test('a unit that an order adds does not hear that order', () => {
    const card = counter('orderPlayed');
    const [battle] = board({}, { cards: [card] });
    cast(battle, { effect: 'addUnit', card: card.id });
    expect(counts(battle)).toEqual([0, 0]);
  });

  test('a retreat is no move to the front, and no destruction', () => {
    const [battle, id] = board({
      front: [tank(1, 1, on('movesToFront', SELF, boost(1, 0)), on('destroyed', fortify()))],
    });
    castOn(battle, id, RETREAT);
    expect([stats(battle, id), counts(battle)]).toEqual(['1/1', [0, 0]]);
  });
});
