import { describe, expect, test } from 'vitest';
import {
  attack,
  board,
  bomber,
  boost,
  CANCEL,
  cast,
  castOn,
  CHOICE,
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
  on,
  order,
  OTHER_FRIENDS,
  pass,
  PIN,
  play,
  RETREAT,
  stats,
  SUPPRESS,
  tank,
} from '../board.js';
import { aura, costs, effect, HAND, hqs, stackDeck, viewOf } from './words.js';

const rifles = infantry(1, 2, { id: 'rifles', cost: 3 });
const veteran = tank(3, 6, 'veteran', { id: 'veteran', token: true });
const cards = [rifles, veteran];
const AMOUNT = { value: 'eventAmount' };

/** Counts up by 1 and the moment's amount, on the unit that has it. */
const tally = (trigger, fields = {}) => ({
  ...on(trigger, 'self', boost({ plus: [1, AMOUNT] }, 0)),
  ...fields,
});

describe('a watcher hears', () => {
  const onIt =
    (...effects) =>
    (battle, id) =>
      castOn(battle, id, ...effects);
  const attacking = (battle, id, enemy) => attack(battle, id, enemy);

  test.each([
    ['entersPlay', (battle) => cast(battle, effect('addUnit', { card: 'rifles' })), 1],
    ['leavesPlay', onIt(effect('remove')), 1],
    ['destroyed', onIt(DESTROY), 1],
    ['returnsToHand', onIt(RETREAT, RETREAT), 1],
    ['retreats', onIt(RETREAT, RETREAT), 2],
    ['attacks', attacking, 1],
    ['dealsDamage', attacking, 4],
    ['dealsCombatDamage', attacking, 4],
    ['dealsCombatDamage', onIt(damage(2)), 0],
    ['isDamaged', onIt(damage(20)), 21],
    ['afterAttack', (battle, id) => attack(battle, id, 'hq'), 1],
    ['afterCombat', (battle, id) => attack(battle, id, 'hq'), 0],
    ['afterCombat', attacking, 1],
    ['isRepaired', onIt(damage(2), effect('repair'), effect('repair')), 3],
    ['isPinned', onIt(PIN), 1],
    ['isSuppressed', onIt(SUPPRESS), 1],
    ['gainsStats', onIt(boost(0, 2), boost(-1, 0)), 1],
    ['promoted', onIt(effect('promote')), 1],
    ['isTargeted', onIt(PIN), 1],
    ['isTargeted', (battle) => cast(battle, FRIENDS, PIN), 0],
  ])('%s of another unit (%#)', (trigger, act, heard) => {
    const watcher = infantry(0, 9, tally(trigger, { of: OTHER_FRIENDS }));
    const [battle, own, id, enemy] = board(
      { own: [watcher], front: [tank(3, 9, { promotesTo: 'veteran' })], enemy: [tank(1, 9)] },
      { cards },
    );
    act(battle, id, enemy);
    expect(battle.unit(own).attack).toBe(heard);
  });

  test.each([
    ['cardPlayed', [fortify()], 1],
    ['cardDrawn', [effect('draw', { count: 2 })], 2],
    ['cardDiscarded', [effect('draw'), effect('discard')], 1],
    ['cardConverted', [effect('draw'), effect('convert', { target: HAND, card: 'veteran' })], 1],
    ['deckShuffled', [effect('shuffle'), effect('addCard', { card: 'rifles', to: 'deck' })], 2],
    ['hqGainsDefense', [fortify(3), { ...fortify(), player: 'enemy' }], 4],
    ['slotsGained', [effect('gainSlots', { amount: 2 })], 3],
    ['slotsLost', [effect('loseSlots', { amount: 5 })], 2],
  ])('%s of its player', (trigger, effects, heard) => {
    const [battle] = board({}, { cards });
    stackDeck(battle, rifles, rifles);
    const id = battle.debug.place(infantry(0, 9, tally(trigger, { by: 'friendly' })), 0);
    cast(battle, ...effects);
    expect(battle.unit(id).attack).toBe(heard);
  });

  test("the enemy's turns and countermeasures", () => {
    const [battle, ...ids] = board({
      own: ['enemyTurnStart', 'enemyTurnEnd', 'countermeasureFired'].map((trigger) =>
        infantry(0, 1, tally(trigger)),
      ),
    });
    pass(battle);
    expect(stats(battle, ...ids)).toBe('1/1 0/1 0/1');
    pass(battle);
    enemyArms(battle, countermeasure(on('orderPlayed', fortify())));
    cast(battle, fortify());
    expect(stats(battle, ...ids)).toBe('2/1 2/1 1/1');
  });

  test('a unit turn face up, and one lose a given keyword', () => {
    const mobile = infantry(0, 9, 'mobilize', 'guard', {
      ...on('losesKeyword', fortify()),
      keyword: 'mobilize',
    });
    const [battle, id] = board({ own: [mobile] });
    deploy(battle, infantry(1, 1, 'covert', on('revealed', fortify(10))));
    castOn(battle, id, effect('removeKeyword', { keyword: 'guard' }), damage(1), damage(1));
    expect(hqs(battle)[0]).toBe(21);
    cast(battle, { faceDown: true }, effect('reveal'));
    expect(hqs(battle)[0]).toBe(31);
  });
});

describe('an ability', () => {
  test('with of hears its own unit too, and an HQ only if it says so', () => {
    const [battle, ...ids] = board({
      own: [FRIENDS, { ...FRIENDS, kind: 'any' }, 'friendlyHq'].map((of) =>
        infantry(0, 9, tally('isDamaged', { of })),
      ),
    });
    castOn(battle, ids[0], damage(1));
    cast(battle, 'friendlyHq', damage(4));
    expect(ids.map((id) => battle.unit(id).attack)).toEqual([2, 7, 5]);
  });

  test('tests when at its moment, and names both parties', () => {
    const avenger = infantry(0, 9, {
      ...on('destroyed', 'other', damage({ stat: 'attack', of: 'subject' })),
      of: FRIENDS,
      when: { is: 'subject', line: 'front' },
    });
    const [battle, , back, front, first, second] = board({
      own: [avenger, infantry(2, 1)],
      front: [infantry(3, 1)],
      enemy: [bomber(5, 9), bomber(5, 9)],
    });
    pass(battle);
    attack(battle, first, back);
    attack(battle, second, front);
    expect(stats(battle, first, second)).toBe('5/9 5/6');
  });

  test('for damage dealt happens even if its unit dies in that combat', () => {
    const [battle, id, enemy] = board({
      front: [infantry(1, 1, on('dealsCombatDamage', 'subject', DESTROY))],
      enemy: [tank(9, 9)],
    });
    attack(battle, id, enemy);
    expect(stats(battle, id, enemy)).toBe('gone gone');
  });

  test('names the victim of destroysUnit, and the order that was played', () => {
    const cost = fortify({ stat: 'cost', of: 'other' });
    const [battle, id, enemy] = board({
      own: [bomber(5, 5, on('destroysUnit', cost), on('orderPlayed', cost))],
      enemy: [rifles],
    });
    attack(battle, id, enemy);
    play(battle, order(does({ ...fortify(), player: 'enemy' }), { cost: 1 }));
    expect(hqs(battle)[0]).toBe(24);
  });

  test.each([
    ['turn', 4],
    ['game', 2],
  ])('with once: %s counts its uses for each unit, and only when its condition holds', (once, gain) => {
    const eager = infantry(1, 1, {
      ...on('unitDeployed', fortify()),
      once,
      condition: { is: 'subject', types: ['tank'] },
    });
    const [battle] = board({ own: [eager, eager] });
    for (let phase = 0; phase < 2; phase++) {
      for (const make of [infantry, tank, tank]) castOn(battle, deploy(battle, make(1, 1)), DESTROY);
      pass(battle);
    }
    expect(hqs(battle)[0]).toBe(20 + gain);
  });

  test('can act on a card that was just drawn', () => {
    const [battle] = board({}, { cards });
    stackDeck(battle, rifles, veteran, rifles);
    battle.debug.place(
      infantry(0, 1, {
        ...on('cardDrawn', 'subject', effect('modify', { cost: -1 })),
        of: { types: ['infantry'] },
      }),
      0,
    );
    battle.debug.setHand(0, [order(does(fortify()))]);
    cast(
      battle,
      effect('draw', { count: 3 }),
      effect('discardCards', { target: { ...HAND, types: ['order'] } }),
    );
    expect(costs(battle)).toEqual([2, 0, 2]);
  });
});

describe('an ability in hand', () => {
  const inHand = (ability) => ({ ...ability, zone: 'hand' });

  test('that changes only its card stays secret, and does not work on the battlefield', () => {
    const [battle] = board();
    battle.debug.setHand(0, [
      infantry(1, 1, inHand(on('orderPlayed', 'self', boost(1, 0, { cost: -1 }))), { id: 'waiter', cost: 2 }),
    ]);
    cast(battle, fortify());
    expect([costs(battle), viewOf(battle, 1).enemy.known]).toEqual([[1], {}]);
    const id = deploy(battle, 'waiter');
    cast(battle, fortify());
    expect(stats(battle, id)).toBe('2/1');
  });

  test('that does more makes its card known', () => {
    const [battle] = board();
    battle.debug.setHand(1, [infantry(1, 1, inHand(on('orderPlayed', fortify(2))), { id: 'waiter' })]);
    cast(battle, fortify());
    expect([hqs(battle), viewOf(battle).enemy.known]).toEqual([[21, 22], { waiter: 1 }]);
  });

  test('hears its own card being drawn and discarded', () => {
    const mine = order(
      does(fortify()),
      inHand({ ...on('cardDrawn', fortify(1)), of: 'self' }),
      inHand({ ...on('cardDiscarded', fortify(10)), of: 'self' }),
      { id: 'mine' },
    );
    const [battle] = board({}, { cards: [mine, rifles] });
    stackDeck(battle, mine, rifles);
    cast(battle, effect('draw', { count: 2 }));
    cast(battle, HAND, effect('discardCards'));
    expect(hqs(battle)[0]).toBe(31);
  });
});

describe('a countermeasure', () => {
  test('answers a later moment after it happens, and only one that it asks for', () => {
    const [battle, raider, victim] = board({ own: [bomber(4, 1, 'fury')], enemy: [rifles] });
    const revenge = countermeasure({ ...on('isDamaged', 'enemyHq', damage(AMOUNT)), of: 'friendlyHq' });
    const replacement = countermeasure({
      ...on('destroyed', effect('addCard', { copyOf: 'subject' })),
      of: FRIENDS,
    });
    enemyArms(battle, revenge, replacement);
    attack(battle, raider, victim);
    expect([hqs(battle), battle.hand(1)]).toEqual([
      [20, 20],
      [revenge.id, 'rifles'],
    ]);
    attack(battle, raider, 'hq');
    expect(hqs(battle)).toEqual([16, 16]);
  });

  test("answers the end of the enemy's turn", () => {
    const [battle] = board();
    enemyArms(battle, countermeasure(on('enemyTurnEnd', 'enemyHq', damage(2))));
    pass(battle);
    expect(hqs(battle)).toEqual([18, 20]);
  });

  test.each([
    [CANCEL, '1/2', 20],
    [{ ...boost(0, 5), target: 'subject' }, '1/5', 23],
    [{ ...RETREAT, target: 'subject' }, 'gone', 23],
  ])("answers an order's target ahead of the order (%#)", (response, left, hq) => {
    const [battle, id] = board({ enemy: [rifles] });
    enemyArms(battle, countermeasure({ ...on('isTargeted', response), of: FRIENDS }));
    play(battle, order(does({ ...ENEMIES, ...CHOICE }, damage(2), fortify(1)), does(fortify(2))));
    battle.choose(id);
    expect([stats(battle, id), hqs(battle)[0], battle.pendingChoice]).toEqual([left, hq, null]);
  });
});

describe('a keyword', () => {
  test("Salvage gives a small copy of the salvager's nation, in its own turn only", () => {
    const heavy = tank(6, 2, { id: 'heavy', cost: 7 });
    const [battle, id, first, second] = board({
      front: [tank(2, 20, 'salvage', { nation: 'finland' })],
      enemy: [heavy, heavy],
    });
    attack(battle, id, first);
    pass(battle);
    attack(battle, second, id);
    pass(battle);
    expect([battle.hand(0), costs(battle)]).toEqual([['heavy'], [3]]);
    battle.debug.setKredits(0, 3);
    const copy = deploy(battle, 'heavy');
    cast(battle, { salvaged: true, nations: ['finland'] }, boost(1, 0));
    expect(stats(battle, copy)).toBe('2/1');
  });

  test('an order can have Salvage, or salvage as an effect', () => {
    const [battle, first, second] = board({ enemy: [rifles, rifles] });
    play(battle, order('salvage', does(CHOICE, DESTROY)));
    battle.choose(first);
    castOn(battle, second, DESTROY, effect('salvage'));
    expect(battle.hand(0)).toEqual(['rifles', 'rifles']);
  });

  test('Bond causes fatigue unless the turn began with a unit of its nation', () => {
    const [battle] = board();
    const bonded = infantry(1, 1, 'bond', { nation: 'anzac' });
    deploy(battle, bonded);
    deploy(battle, bonded);
    pass(battle, 2);
    deploy(battle, bonded);
    expect(hqs(battle)[0]).toBe(17);
    play(battle, order('bond', does(fortify(1))));
    expect(hqs(battle)[0]).toBe(15);
  });

  test('Covert keeps targets and auras off a unit, but it still counts', () => {
    const [battle] = board({ own: [infantry(1, 1, aura(OTHER_FRIENDS, boost(5, 0)))] });
    const id = deploy(battle, tank(2, 2, 'covert'));
    cast(
      battle,
      { attack: { max: 2 }, cost: { max: 0 }, types: ['tank'] },
      DESTROY,
      fortify({ count: FRIENDS }),
    );
    cast(battle, { guarded: false, except: { attack: { min: 1, max: 1 } } }, DESTROY);
    cast(battle, { faceDown: true }, boost(0, 1));
    expect([stats(battle, id), hqs(battle)[0]]).toEqual(['7/3', 22]);
  });
});

test("a deployment's target can be forbidden, heard and answered", () => {
  const shy = infantry(1, 5, aura('self', effect('forbid', { action: 'beTargetedByDeployment' })));
  const [battle, , id] = board({
    enemy: [shy, infantry(1, 5, on('isTargetedByDeployment', 'subject', damage(1)))],
  });
  enemyArms(battle, countermeasure(on('isTargetedByDeployment', CANCEL)));
  const sniper = deploy(battle, infantry(1, 3, on('deployed', { ...ENEMIES, ...CHOICE }, DESTROY)));
  expect(battle.pendingChoice.targets.map((target) => target.id)).toEqual([id]);
  battle.choose(id);
  expect(stats(battle, sniper, id)).toBe('1/2 1/5');
});

test('cardDiscarded names the player whose effect it was', () => {
  const [battle] = board({ own: [infantry(1, 1, on('cardDiscarded', 'other', damage(1)))] });
  battle.debug.setHand(1, [rifles]);
  cast(battle, effect('discard', { player: 'enemy' }));
  expect(hqs(battle)).toEqual([19, 20]);
});
