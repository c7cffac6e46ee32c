import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  bomber,
  boost,
  cast,
  castOn,
  CHOICE,
  copies,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  expectRefusal,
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
  PIN,
  RETREAT,
  stats,
  SUPPRESS,
  tank,
} from '../board.js';
import { aura, cardsOn, costs, effect, ENEMY_HAND, HAND, hqs, stackDeck, viewOf } from './words.js';

const rifles = infantry(1, 2, { id: 'rifles', cost: 3 });
const forbid = (action, rest = {}) => effect('forbid', { action, ...rest });
const allow = (action) => effect('allow', { action });
const giving = (ability, rest = {}) => effect('grantAbility', { ability, ...rest });

describe('an aura', () => {
  test('follows its amount and its condition', () => {
    const leader = infantry(1, 1, {
      ...aura('self', boost({ count: OTHER_FRIENDS }, 0)),
      condition: { turn: 'friendly' },
    });
    const [battle, id, other] = board({ own: [leader, rifles, rifles] });
    expect(stats(battle, id)).toBe('3/1');
    castOn(battle, other, DESTROY);
    expect(stats(battle, id)).toBe('2/1');
    pass(battle);
    expect(stats(battle, id)).toBe('1/1');
  });

  test('can set a stat', () => {
    const [battle, source, id] = board({
      own: [infantry(1, 1, aura(ENEMIES, effect('set', { attack: 0 })))],
      enemy: [tank(5, 5)],
    });
    expect(stats(battle, id)).toBe('0/5');
    castOn(battle, source, DESTROY);
    expect(stats(battle, id)).toBe('5/5');
  });

  test('changes the cost of cards in hand, those that come later too', () => {
    const clerk = infantry(
      1,
      1,
      aura(HAND, effect('modify', { cost: -5, minCost: 1 })),
      aura(ENEMY_HAND, effect('modify', { cost: { stat: 'cost' } })),
    );
    const [battle, id] = board({ own: [clerk] }, { cards: [rifles] });
    cast(battle, effect('addCard', { card: 'rifles', player: 'both', count: 2 }));
    expect([costs(battle), costs(battle, 1)]).toEqual([
      [1, 1],
      [6, 6],
    ]);
    deploy(battle, 'rifles');
    castOn(battle, id, DESTROY);
    expect([battle.getKredits(0), costs(battle), costs(battle, 1)]).toEqual([0, [3], [3, 3]]);
  });

  test('in hand changes the cost of its own card', () => {
    const cheap = order(
      does(fortify()),
      { ...aura('self', effect('modify', { cost: { times: [-2, { count: FRIENDS }] } })), zone: 'hand' },
      { cost: 5 },
    );
    const [battle] = board({ own: [rifles] });
    battle.debug.setHand(0, [rifles, cheap]);
    expect(costs(battle)).toEqual([3, 3]);
    deploy(battle, infantry(1, 1));
    expect(costs(battle)).toEqual([3, 1]);
  });

  test('forbids playing cards', () => {
    const [battle] = board({
      enemy: [infantry(1, 1, aura({ ...ENEMY_HAND, kind: 'unit' }, forbid('play')))],
    });
    battle.debug.setHand(0, [infantry(1, 1), order(does(fortify()))]);
    expect(battle.game.legalActions()).toEqual([0, 67]);
  });
});

describe('a duration', () => {
  test.each([
    ['turn', 1],
    ['untilYourTurn', 2],
    ['enemyNextTurn', 2],
    ['yourNextTurn', 3],
    ['permanent', 9],
  ])('%s ends after %i phases', (duration, phases) => {
    const [battle, id] = board({ own: [rifles] });
    castOn(battle, id, boost({ count: {} }, 2, { duration }), { ...grant('guard'), duration });
    deploy(battle, infantry(1, 1));
    const seen = Array.from(
      { length: 5 },
      () => [stats(battle, id) + keywordsOf(battle, id), pass(battle)][0],
    );
    expect(seen).toEqual(seen.map((_, passed) => (passed < phases ? '2/4guard' : '1/2')));
  });

  test('whileHere ends as the giver leaves', () => {
    const [battle, id] = board({ enemy: [tank(5, 5)] });
    const giver = deploy(
      battle,
      infantry(1, 1, on('deployed', ENEMIES, effect('set', { attack: 1, duration: 'whileHere' }))),
    );
    pass(battle, 2);
    expect(stats(battle, id)).toBe('1/5');
    castOn(battle, giver, RETREAT);
    expect(stats(battle, id)).toBe('5/5');
  });

  test('gives back a keyword that was used up', () => {
    const [battle, id] = board({ own: [infantry(1, 5, 'mobilize')] });
    castOn(battle, id, damage(1), { ...grant('mobilize'), duration: 'yourNextTurn' });
    expect(keywordsOf(battle, id)).toEqual(['mobilize']);
  });
});

describe('a given ability', () => {
  test("is its holder's, stacks, and goes with suppression", () => {
    const [battle, id] = board({ enemy: [rifles] });
    const gift = giving(on('turnStart', fortify()));
    castOn(battle, id, gift, gift);
    pass(battle, 2);
    castOn(battle, id, SUPPRESS);
    pass(battle, 2);
    expect(hqs(battle)).toEqual([20, 22]);
  });

  test('on an HQ hears its turns and its units, and can be an aura for later arrivals', () => {
    const [battle] = board();
    cast(
      battle,
      'friendlyHq',
      giving(on('turnEnd', 'self', damage(1))),
      giving(aura(FRIENDS, boost(2, 0)), { duration: 'turn' }),
      giving({ ...on('unitDeployed', 'subject', boost(0, 1)), by: 'friendly' }),
    );
    const id = deploy(battle, infantry(1, 1));
    expect(stats(battle, id)).toBe('3/2');
    pass(battle, 2);
    expect([stats(battle, id), hqs(battle)]).toEqual(['1/2', [19, 20]]);
  });

  test('remembers the target of the ability that gave it', () => {
    const jailer = infantry(
      1,
      1,
      on(
        'deployed',
        { ...ENEMIES, ...CHOICE },
        effect('remove'),
        giving(on('leavesPlay', 'linked', effect('putInPlay')), { target: 'self' }),
      ),
    );
    const [battle, first, second] = board({ enemy: [rifles, tank(1, 1, { id: 'other' })] });
    const ids = [first, second].map((victim) => [deploy(battle, jailer), battle.choose(victim)][0]);
    pass(battle, 2);
    castOn(battle, ids[1], DESTROY);
    expect(cardsOn(battle, 'support', 1)).toEqual(['other']);
  });

  test('is not given while 32 are held, and can be again once they end', () => {
    const [battle] = board();
    const gifts = (duration) =>
      effect('repeat', { times: 20, effects: copies(2, giving(on('turnEnd', fortify()), { duration })) });
    for (let turn = 0; turn < 2; turn++) {
      cast(battle, 'friendlyHq', gifts('turn'));
      pass(battle, 2);
    }
    expect(hqs(battle)[0]).toBe(20 + 64);
  });

  test('a pincer lasts for both until either leaves', () => {
    const [battle, partner] = board({ own: [rifles] });
    const id = deploy(
      battle,
      infantry(1, 1, on('joinsPincer', fortify()), { pincer: [aura('self', boost(2, 0))] }),
    );
    battle.choose(partner);
    expect([stats(battle, id, partner), hqs(battle)[0]]).toEqual(['3/1 3/2', 21]);
    castOn(battle, partner, RETREAT);
    expect(stats(battle, id)).toBe('1/1');
  });
});

describe('forbid', () => {
  test.each([
    ['bePinned', PIN],
    ['beSuppressed', SUPPRESS],
    ['beDestroyed', DESTROY],
    ['beRepaired', effect('repair')],
    ['retreat', RETREAT],
    ['takeDamage', damage(1)],
  ])('%s stops that effect', (action, attempt) => {
    const [battle, id] = board({ own: [infantry(1, 5, 'guard')] });
    castOn(battle, id, damage(1), forbid(action));
    const before = battle.unit(id);
    castOn(battle, id, attempt);
    expect(battle.unit(id)).toEqual(before);
  });

  test.each([
    ['attack', [75]],
    ['move', [105]],
  ])('%s leaves a unit its other action', (action, left) => {
    const [battle] = board({ own: [bomber(1, 1, aura('self', forbid(action))), 'hq'] });
    expect(battle.game.legalActions().slice(1)).toEqual(left);
  });

  test('strikeBack spares the attacker', () => {
    const [battle, id, enemy] = board({
      front: [tank(1, 5)],
      enemy: [tank(3, 3, aura('self', forbid('strikeBack')))],
    });
    attack(battle, id, enemy);
    expect(stats(battle, id, enemy)).toBe('1/5 3/2');
  });

  test("beTargeted stops only the enemy's orders from choosing it", () => {
    const shy = infantry(1, 5, aura('self', forbid('beTargeted')));
    const [battle, own, enemy] = board({ own: [shy], enemy: [shy] });
    cast(battle, CHOICE, damage(1));
    expect(battle.pendingChoice.targets.map(({ id }) => id)).toEqual([own]);
    battle.choose(own);
    expectRefusal(battle, 'noValidTarget', () =>
      battle.playOrder(order(does({ ...ENEMIES, ...CHOICE }, PIN)), 0),
    );
    cast(battle, ENEMIES, damage(1));
    deploy(battle, infantry(1, 1, on('deployed', { ...ENEMIES, ...CHOICE }, damage(1))));
    battle.choose(enemy);
    expect(stats(battle, enemy)).toBe('1/3');
  });

  test("on an HQ stops its player's draw, slot and gains", () => {
    const [battle] = board({}, { cards: [rifles] });
    stackDeck(battle, rifles);
    cast(
      battle,
      'friendlyHq',
      ...['draw', 'gainSlot', 'gainDefense'].map((action) => forbid(action, { duration: 'yourNextTurn' })),
      fortify(),
    );
    pass(battle, 2);
    expect(viewOf(battle).own).toMatchObject({ hq: 20, slots: 1, handSize: 0 });
    pass(battle, 2);
    expect(viewOf(battle).own).toMatchObject({ slots: 2, handSize: 1 });
  });
});

test.each([
  [forbid('triggerDeployment'), 10],
  [forbid('triggerDestruction'), 1],
  [allow('deployTwice'), 12],
  [allow('destructionTwice'), 21],
])('%j changes how often those abilities happen', (rule, gain) => {
  const [battle] = board({ own: [infantry(1, 1, aura(FRIENDS, rule))] });
  castOn(
    battle,
    deploy(battle, infantry(1, 1, on('deployed', fortify(1)), on('destroyed', fortify(10)))),
    DESTROY,
  );
  expect(hqs(battle)[0]).toBe(20 + gain);
});

test('allow lets infantry move and attack, and sends excess damage to the HQ', () => {
  const [battle, id, enemy] = board({
    own: [infantry(5, 5, aura('self', allow('moveAndAttack'), allow('excessToHq')))],
    enemy: [rifles],
  });
  move(battle, id);
  attack(battle, id, enemy);
  expect(hqs(battle)[1]).toBe(17);
});

describe('damage', () => {
  const dealt = (fields) => effect('changeDamageDealt', fields);
  const taken = (fields) => effect('changeDamageTaken', fields);

  test('dealt changes before armor, and taken after', () => {
    const hunter = artillery(
      2,
      1,
      'fury',
      aura('self', dealt({ add: 1, times: 2, against: { types: ['tank'] } })),
    );
    const [battle, id, armored, soft] = board({
      own: [hunter],
      enemy: [tank(0, 20, 'heavyArmor2', aura('self', taken({ times: 3 }))), infantry(0, 9)],
    });
    attack(battle, id, armored);
    attack(battle, id, soft);
    expect(stats(battle, armored, soft)).toBe('0/8 0/7');
  });

  test.each([
    ['any', 0, 0, 0, 0],
    ['combat', 0, 0, 1, 1],
    ['attack', 0, 1, 1, 1],
    ['defense', 1, 0, 1, 1],
    ['effects', 1, 1, 0, 0],
    ['orders', 1, 1, 1, 0],
  ])('from the source %s is the only kind prevented', (source, ...expected) => {
    const [battle, id, enemy] = board({
      front: [tank(0, 9, aura('self', taken({ max: 0, source })))],
      enemy: [tank(1, 9)],
    });
    const acts = [
      () => attack(battle, id, enemy),
      () => (pass(battle), attack(battle, enemy, id)),
      () => deploy(battle, infantry(1, 1, on('deployed', ENEMIES, damage(1)))),
      () => castOn(battle, id, damage(1)),
    ];
    expect(acts.map((act) => battle.unit(id).defense - (act(), battle.unit(id).defense))).toEqual(expected);
  });

  test("a player's orders count as their HQ's", () => {
    const [battle] = board({ own: [infantry(1, 1, aura('friendlyHq', dealt({ add: 2 })))] });
    cast(battle, 'enemyHq', damage(1));
    pass(battle);
    cast(battle, 'enemyHq', damage(1));
    expect(hqs(battle)).toEqual([19, 17]);
  });

  test('a change can compare the two parties, and keep an HQ standing', () => {
    const underdog = tank(
      1,
      9,
      aura('self', dealt({ add: 3, against: { attack: { above: { stat: 'attack' } } } })),
    );
    const [battle, id, enemy] = board({
      front: [underdog],
      enemy: [tank(2, 9, aura('friendlyHq', taken({ max: { minus: [{ stat: 'defense' }, 1] } })))],
    });
    attack(battle, id, enemy);
    cast(battle, 'enemyHq', damage(50));
    expect([stats(battle, enemy), hqs(battle)[1]]).toEqual(['2/5', 1]);
  });

  test('is redirected once, and can destroy the unit that takes it', () => {
    const shield = infantry(0, 3, aura('friendlyHq', effect('redirectDamage')));
    const [battle, id, guard] = board({ own: [bomber(5, 1)], enemy: [shield] });
    attack(battle, id, 'hq');
    expect([stats(battle, guard), hqs(battle)[1]]).toEqual(['gone', 20]);
  });
});
