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
  fullGame,
  grant,
  infantry,
  keywordsOf,
  move,
  on,
  order,
  pass,
  PIN,
  play,
  RETREAT,
  stats,
  SUPPRESS,
  tank,
} from '../board.js';
import {
  answer,
  aura,
  cardsOn,
  costs,
  DECK,
  effect,
  ENEMY_HAND,
  HAND,
  hqs,
  stackDeck,
  viewOf,
} from './words.js';

const rifles = infantry(1, 2, { id: 'rifles', cost: 1 });
const panzer = tank(4, 5, { id: 'panzer', cost: 5, activationCost: 1 });
const raid = order(does(fortify()), { id: 'raid', cost: 2 });
const veteran = infantry(3, 6, 'veteran', 'guard', on('promoted', fortify(5)), {
  id: 'veteran',
  token: true,
});
const recruit = infantry(1, 3, { id: 'recruit', promotesTo: 'veteran' });
const cards = [rifles, panzer, raid, veteran, recruit];
const start = (lines = {}) => board(lines, { cards });

describe('on units', () => {
  test('set gives stats outright, repairs, and leaves auras on top', () => {
    const [battle, id] = start({ own: [panzer, infantry(0, 1, aura(FRIENDS, boost(1, 1)))] });
    castOn(battle, id, damage(3), effect('set', { attack: 0, defense: 2 }));
    expect(stats(battle, id)).toBe('1/3');
  });

  test('set can swap two stats, last a turn, and change an HQ', () => {
    const [battle, id] = start({ own: [panzer] });
    castOn(
      battle,
      id,
      effect('set', { attack: { stat: 'defense' }, defense: { stat: 'attack' }, duration: 'turn' }),
    );
    cast(battle, 'enemyHq', effect('set', { defense: 7 }));
    expect([stats(battle, id), hqs(battle)[1]]).toEqual(['5/4', 7]);
    pass(battle);
    expect(stats(battle, id)).toBe('4/5');
  });

  test('unpin and ready let a unit act', () => {
    const [battle, id] = start({ own: [bomber(2, 2)] });
    attack(battle, id, 'hq');
    castOn(battle, id, PIN, effect('unpin'), effect('ready'));
    attack(battle, id, 'hq');
    expect(hqs(battle)[1]).toBe(16);
  });

  test('promote makes a fresh veteran that has still acted, but not of a suppressed unit', () => {
    const [battle, id, suppressed] = start({ front: [recruit, recruit] });
    attack(battle, id, 'hq');
    castOn(battle, suppressed, SUPPRESS);
    cast(battle, FRIENDS, boost(4, 0), damage(1), effect('promote'));
    expect([stats(battle, id, suppressed), keywordsOf(battle, id), hqs(battle)[0]]).toEqual([
      '3/6 5/2',
      ['guard', 'veteran'],
      25,
    ]);
    expectRefusal(battle, 'alreadyActed', () => battle.attackTarget(id, 'hq', 0));
  });

  test('advance is a free move that triggers, if the front is open', () => {
    const scout = tank(1, 1, on('movesToFront', fortify()));
    const [battle, id] = start({ own: [scout], enemy: [scout] });
    cast(battle, {}, effect('advance'));
    attack(battle, id, 'hq');
    expect([battle.line('front', 0).length, hqs(battle)]).toEqual([1, [21, 19]]);
  });

  test('remove is no destruction', () => {
    const [battle, id] = start({ enemy: [infantry(1, 1, on('destroyed', fortify()))] });
    castOn(battle, id, effect('remove'));
    expect([stats(battle, id), hqs(battle), viewOf(battle).enemy.discards]).toEqual(['gone', [20, 20], []]);
  });

  test('takeControl moves a unit and its aura over, and it still goes home', () => {
    const [battle, own, taken] = start({
      own: [rifles],
      enemy: [infantry(1, 1, aura(FRIENDS, boost(2, 0)), { id: 'leader' })],
    });
    castOn(battle, taken, effect('takeControl'));
    expect([cardsOn(battle), stats(battle, own)]).toEqual([['rifles', 'leader'], '3/2']);
    expectRefusal(battle, 'justDeployed', () => battle.moveUnit(taken, ['front', 0], 0));
    castOn(battle, taken, RETREAT);
    expect([battle.hand(0), battle.hand(1)]).toEqual([[], ['leader']]);
  });

  test('takeControl leaves a lone unit at the front, and needs room otherwise', () => {
    const [battle, ...ids] = start({ enemyFront: [panzer], enemy: [panzer], own: copies(4, rifles) });
    cast(battle, ENEMIES, effect('takeControl'));
    expect([battle.unit(ids[0]), battle.unit(ids[1])]).toMatchObject([
      { owner: 0, line: 'front' },
      { owner: 1 },
    ]);
  });

  test('fight deals both attacks, through armor, and counts as a kill', () => {
    const [battle, enemy] = start({ enemy: [bomber(3, 2)] });
    const id = deploy(
      battle,
      tank(2, 5, 'heavyArmor1', on('deployed', ENEMIES, effect('fight')), on('destroysUnit', fortify())),
    );
    expect([stats(battle, id, enemy), hqs(battle)[0]]).toEqual(['2/3 gone', 21]);
  });

  test('convert puts a printed card in its place, with no destruction', () => {
    const [battle, id] = start({ enemy: [tank(9, 9, 'guard', on('destroyed', fortify())), panzer] });
    castOn(battle, id, boost(1, 1), effect('convert', { card: 'rifles' }));
    expect([
      cardsOn(battle, 'support', 1),
      stats(battle, id),
      keywordsOf(battle, id),
      hqs(battle)[1],
    ]).toEqual([['rifles', 'panzer'], '1/2', [], 20]);
  });

  test('triggerAbilities repeats those that ask for no choice', () => {
    const [battle, id] = start({
      own: [
        infantry(
          1,
          1,
          on('deployed', fortify(1)),
          on('deployed', CHOICE, DESTROY),
          on('destroyed', fortify(10)),
        ),
      ],
    });
    castOn(
      battle,
      id,
      effect('triggerAbilities', { trigger: 'deployed' }),
      effect('triggerAbilities', { trigger: 'destroyed' }),
    );
    expect([hqs(battle)[0], battle.pendingChoice, stats(battle, id)]).toEqual([31, null, '1/1']);
  });

  test('redirectAttack gives the attack another defender', () => {
    const [battle, id] = start({ front: [tank(3, 5)] });
    enemyArms(
      battle,
      countermeasure(
        on(
          'attacks',
          effect('addUnit', { card: 'panzer' }),
          effect('redirectAttack', { target: 'previous' }),
        ),
      ),
    );
    attack(battle, id, 'hq');
    expect([stats(battle, id, id + 1), hqs(battle)]).toEqual(['3/1 4/2', [20, 20]]);
  });

  test('addUnit with line: front goes there, even beside a unit in support', () => {
    const [battle, id] = board({ own: [infantry(1, 1)] });
    castOn(battle, id, effect('addUnit', { card: 'panzer-ii', line: 'front', beside: 'target' }));
    expect(cardsOn(battle, 'front')).toEqual(['panzer-ii']);
  });

  test('addUnit goes to the front, or beside a unit', () => {
    const [battle, id] = start({ own: [panzer, recruit] });
    castOn(
      battle,
      id,
      effect('addUnit', { card: 'rifles', beside: 'target' }),
      effect('addUnit', { copyOf: 'target', line: 'front' }),
    );
    expect([cardsOn(battle), cardsOn(battle, 'front')]).toEqual([
      ['panzer', 'rifles', 'recruit'],
      ['panzer'],
    ]);
  });

  test('a countermeasure can cancel a move and a deployment ability', () => {
    const [battle, id] = start({ own: [rifles] });
    enemyArms(battle, countermeasure(on('movesToFront', CANCEL)), countermeasure(on('unitDeployed', CANCEL)));
    move(battle, id);
    const deployed = deploy(battle, infantry(1, 1, on('deployed', fortify())));
    expect([battle.unit(id).line, stats(battle, deployed), hqs(battle)[0]]).toEqual(['support', '1/1', 20]);
  });
});

describe('on cards', () => {
  test("a card's changes go onto the battlefield with it, and are gone when it returns", () => {
    const [battle] = start();
    battle.debug.setHand(0, [panzer]);
    cast(battle, HAND, boost(1, 2, { cost: -4 }), grant('blitz'));
    const id = deploy(battle, 'panzer');
    expect([stats(battle, id), keywordsOf(battle, id), battle.getKredits(0)]).toEqual(['5/7', ['blitz'], 0]);
    castOn(battle, id, effect('returnToHand'));
    expect(viewOf(battle).own.hand).toEqual([{ card: panzer, marked: false, armed: false, known: true }]);
  });

  test('a cost can change for a turn, be set, and stop at a least', () => {
    const [battle] = start();
    battle.debug.setHand(0, [panzer, raid, rifles]);
    cast(battle, HAND, effect('modify', { cost: -2, minCost: 2 }));
    expect(costs(battle)).toEqual([3, 2, 1]);
    cast(battle, HAND, effect('set', { cost: 0, duration: 'turn' }));
    expect(costs(battle)).toEqual([0, 0, 0]);
    pass(battle);
    expect(costs(battle)).toEqual([3, 2, 1]);
  });

  test('changes follow a card through the deck', () => {
    const [battle] = start();
    stackDeck(battle, rifles, panzer, raid);
    cast(
      battle,
      { ...DECK, types: ['tank'] },
      effect('modify', { cost: -1 }),
      effect('shuffle'),
      effect('draw', { count: 3 }),
    );
    expect(costs(battle).toSorted()).toEqual([1, 2, 4]);
  });

  test('removeKeyword and convert work in a hand', () => {
    const [battle] = start();
    battle.debug.setHand(0, [veteran, raid]);
    cast(
      battle,
      HAND,
      effect('removeKeyword', { keyword: 'guard' }),
      effect('convert', { target: { is: 'target', types: ['order'] }, card: 'panzer' }),
    );
    expect([battle.hand(0), viewOf(battle).own.hand[0].changed.keywords]).toEqual([
      ['veteran', 'panzer'],
      ['veteran'],
    ]);
  });

  test('putInDeck puts units and cards on top and at the bottom', () => {
    const [battle, id] = start({ own: [panzer] });
    stackDeck(battle, rifles);
    battle.debug.setHand(0, [raid]);
    castOn(
      battle,
      id,
      effect('putInDeck', { position: 'top' }),
      effect('putInDeck', { target: HAND, position: 'bottom' }),
    );
    cast(battle, effect('addCard', { card: 'recruit', to: 'deckBottom' }), effect('draw', { count: 4 }));
    expect(battle.hand(0)).toEqual(['panzer', 'rifles', 'raid', 'recruit']);
  });

  test('a card that is shuffled in may be drawn at any point, and a full deck loses it', () => {
    const firsts = Array.from({ length: 12 }, (_, seed) => {
      const [battle] = board({}, { cards, seed });
      stackDeck(battle, rifles);
      cast(battle, effect('addCard', { card: 'raid', to: 'deck' }), effect('draw'));
      return battle.hand(0)[0];
    });
    expect(new Set(firsts)).toEqual(new Set(['rifles', 'raid']));
    const [battle] = start();
    cast(
      battle,
      effect('repeat', { times: 7, effects: [effect('addCard', { card: 'raid', to: 'deck', count: 9 })] }),
    );
    expect(viewOf(battle).own.deckSize).toBe(60);
  });

  test("drawCards can take the enemy's card, and putInPlay adds without deploying", () => {
    const [battle] = start();
    battle.debug.setHand(1, [infantry(1, 1, on('deployed', fortify()), { id: 'eager' })]);
    cast(
      battle,
      effect('addCard', { card: 'raid', to: 'deck', player: 'enemy' }),
      effect('drawCards', { target: { ...DECK, ...ENEMIES } }),
    );
    cast(battle, ENEMY_HAND, effect('putInPlay', { line: 'front' }));
    expect([battle.hand(0), battle.hand(1), cardsOn(battle, 'front', 1), hqs(battle)[1]]).toEqual([
      ['raid'],
      [],
      ['eager'],
      20,
    ]);
  });

  test('arm costs nothing', () => {
    const [battle] = start();
    battle.debug.setHand(0, [raid, countermeasure(on('unitDeployed', fortify()), { cost: 9 })]);
    cast(battle, HAND, effect('arm'));
    pass(battle);
    deploy(battle, infantry(1, 1));
    expect([hqs(battle)[0], battle.hand(0)]).toEqual([21, ['raid']]);
  });

  test('the library has no tokens', () => {
    const [battle] = start();
    cast(battle, effect('addCard', { copyOf: { zone: 'library', cards: ['recruit', 'veteran'] } }));
    expect(battle.hand(0)).toEqual(['recruit']);
  });
});

describe('on players', () => {
  test('extra slots go past 12, stay, and stop at 24', () => {
    const [battle] = start();
    battle.debug.setKreditSlots(0, 12);
    cast(battle, effect('gainExtraSlots', { amount: 2 }), effect('gainSlots', { amount: 1 }));
    pass(battle, 2);
    expect([viewOf(battle).own.slots, battle.getKredits(0)]).toEqual([14, 14]);
    cast(
      battle,
      effect('gainExtraSlots', { amount: 20 }),
      effect('loseSlots', { amount: 1 }),
      effect('loseKredits', { amount: 4 }),
    );
    expect([viewOf(battle).own.slots, battle.getKredits(0)]).toEqual([23, 10]);
  });

  test('both players can get an effect', () => {
    const [battle] = start();
    cast(battle, { ...fortify(2), player: 'both' });
    expect(hqs(battle)).toEqual([22, 22]);
  });

  test("intel shows that many of the enemy's unknown cards", () => {
    const [battle] = start();
    battle.debug.setHand(1, copies(4, rifles));
    cast(battle, effect('intel', { count: 2 }));
    play(battle, order(does(fortify()), { intel: 1 }));
    expect(viewOf(battle).enemy.known).toEqual({ rifles: 3 });
  });

  test('after endTurn, the turn can only be ended', () => {
    const [battle] = start({ own: [bomber(1, 1)] });
    cast(battle, effect('endTurn'));
    expect(battle.game.legalActions()).toEqual([0]);
  });
});

describe('a block', () => {
  test('if takes one branch', () => {
    const [battle, first, second] = start({ own: [rifles, panzer] });
    const branch = effect('if', {
      condition: { is: 'target', types: ['tank'] },
      then: [boost(1, 0)],
      else: [boost(0, 1)],
    });
    cast(battle, FRIENDS, effect('forEach', { effects: [branch] }), fortify({ count: 'target' }));
    expect([stats(battle, first, second), hqs(battle)[0]]).toEqual(['1/3 5/5', 22]);
  });

  test('repeat picks anew each time, and nests', () => {
    const [battle, ...ids] = start({ enemy: copies(4, infantry(1, 1)) });
    const shot = { ...damage(1), target: { ...ENEMIES, pick: 'random' } };
    cast(
      battle,
      effect('repeat', { times: 2, effects: [effect('repeat', { times: 2, effects: [shot, fortify()] })] }),
    );
    expect([stats(battle, ...ids), hqs(battle)[0]]).toEqual(['gone gone gone gone', 24]);
  });

  test('a choice inside a loop pauses it, and a copy of the game carries on alike', () => {
    const [battle, id] = start({ enemy: [panzer] });
    cast(battle, effect('repeat', { times: 3, effects: [{ ...damage(1), target: CHOICE }] }), fortify());
    battle.choose(id);
    const copy = battle.game.clone();
    while (copy.view(0).pendingChoice !== null) copy.apply(copy.legalActions()[0]);
    expect([stats(battle, id), copy.view(0).enemy.support[1].defense, copy.view(0).own.hq]).toEqual([
      '4/4',
      2,
      21,
    ]);
  });

  test('chooseOne offers the options that can be done', () => {
    const [battle] = start();
    const options = [does(CHOICE, DESTROY), does(fortify(1)), does(fortify(2))];
    cast(battle, effect('chooseOne', { options }), fortify(10));
    expect(battle.pendingChoice.options.map((option) => option.answer)).toEqual([1, 2]);
    answer(battle, 1);
    expect(hqs(battle)[0]).toBe(31);
    const aimed = order(does(effect('chooseOne', { options: [options[0], does(CHOICE, PIN)] })));
    expectRefusal(battle, 'noValidTarget', () => battle.playOrder(aimed, 0));
  });

  test('chooseOne can be left to chance', () => {
    const [battle] = start();
    const either = effect('chooseOne', {
      pick: 'random',
      options: [does(fortify()), does({ ...fortify(), player: 'enemy' })],
    });
    cast(battle, effect('repeat', { times: 20, effects: [either] }));
    const [own, enemy] = hqs(battle);
    expect([own + enemy, own > 20, enemy > 20]).toEqual([60, true, true]);
  });

  test.each([
    ['turnEnd', 0, 1],
    ['enemyTurnStart', 0, 1],
    ['enemyTurnEnd', 0, 2],
    ['yourTurnStart', 0, 2],
    ['yourTurnEnd', 0, 3],
    ['yourTurnStart', 1, 4],
    ['turnEnd', 1, 2],
  ])('later at %s, skipping %i, happens once, after %i phases end', (at, skip, phases) => {
    const [battle] = start();
    cast(battle, effect('later', { at, skip, effects: [fortify()] }));
    const gains = Array.from({ length: 6 }, () => (pass(battle), hqs(battle)[0] - 20));
    expect(gains).toEqual(gains.map((_, passed) => +(passed + 1 >= phases)));
  });

  test('later finds its targets wherever they have gone', () => {
    const [battle, first, second] = start({ enemy: [panzer, rifles] });
    stackDeck(battle, raid, recruit);
    castOn(
      battle,
      first,
      effect('remove'),
      effect('later', { at: 'yourTurnStart', effects: [effect('putInPlay')] }),
    );
    castOn(battle, second, effect('later', { at: 'turnEnd', effects: [DESTROY] }));
    cast(
      battle,
      effect('draw', { count: 2 }),
      effect('later', {
        at: 'turnEnd',
        target: { is: 'previous', kind: 'unit' },
        effects: [effect('discardCards')],
      }),
    );
    pass(battle);
    expect([cardsOn(battle, 'support', 1), battle.hand(0)]).toEqual([[], ['raid']]);
    pass(battle);
    expect(cardsOn(battle, 'support', 1)).toEqual(['panzer']);
  });
});

describe('a choice of a card', () => {
  test('in hand goes by its index, and an order cannot choose itself', () => {
    const [battle] = start();
    const swap = order(does({ ...HAND, ...CHOICE }, effect('discardCards')), { id: 'swap' });
    battle.debug.setHand(0, [swap]);
    expect(battle.game.legalActions()).toEqual([0]);
    battle.debug.setHand(0, [rifles, swap, raid]);
    play(battle, 'swap');
    answer(battle, 1);
    expect(battle.hand(0)).toEqual(['rifles']);
  });

  test('from the library offers three different ones, which only the chooser sees', () => {
    const [battle] = start();
    cast(
      battle,
      effect('addCard', { copyOf: { zone: 'library', nations: ['usa'], ...CHOICE } }),
      effect('modify', { target: 'previous', cost: -99 }),
    );
    const offered = viewOf(battle).pendingChoice.cards.map(({ card }) => card);
    expect([
      new Set(offered).size,
      offered.map(({ nation }) => nation),
      viewOf(battle, 1).pendingChoice.cards,
    ]).toEqual([3, copies(3, 'usa'), undefined]);
    answer(battle, 2);
    expect([battle.hand(0), costs(battle), viewOf(battle, 1).enemy.known]).toEqual([
      [offered[2].id],
      [0],
      {},
    ]);
  });

  test("from the enemy's hand shows those offered", () => {
    const [battle] = start();
    battle.debug.setHand(1, [rifles, panzer, raid]);
    cast(
      battle,
      { ...ENEMY_HAND, ...CHOICE, among: 2 },
      effect('discardCards'),
      effect('addCard', { copyOf: 'target' }),
    );
    const [first, second] = viewOf(battle).pendingChoice.cards.map(({ card }) => card.id);
    answer(battle, 0);
    expect([battle.hand(0), battle.hand(1).length, viewOf(battle).enemy.known]).toEqual([
      [first],
      2,
      { [second]: 1 },
    ]);
  });

  test('among the top of the deck leaves the rest to the next effect', () => {
    const [battle] = start();
    stackDeck(battle, rifles, panzer, raid);
    cast(
      battle,
      { ...DECK, pick: 'top', count: 2 },
      effect('drawCards', { target: { is: 'target', ...CHOICE } }),
      effect('putInDeck', { target: { is: 'target', zone: 'deck' }, position: 'bottom' }),
    );
    answer(battle, 1);
    cast(battle, effect('draw', { count: 2 }));
    expect(battle.hand(0)).toEqual(['panzer', 'raid', 'rifles']);
  });
});

describe('no card hangs a game', () => {
  test('an action stops after 4,096 steps', () => {
    const [battle] = start();
    const loop = (effects) => [effect('repeat', { times: 30, effects })];
    cast(battle, ...loop(loop(loop([fortify()]))));
    expect(hqs(battle)[0]).toBeGreaterThan(1000);
    expect(hqs(battle)[0]).toBeLessThan(4096);
    cast(battle, { ...fortify(), player: 'enemy' });
    expect(hqs(battle)[1]).toBe(21);
  });

  test('a game in which nobody draws is a draw after turn 100', () => {
    const stall = order(does({ kind: 'hq' }, effect('forbid', { action: 'draw' })));
    const battle = fullGame(copies(10, stall));
    play(battle, stall.id);
    pass(battle, 200);
    expect(viewOf(battle)).toMatchObject({ over: true, winner: null, turn: 100 });
  });
});

test('repeat stops once its while fails', () => {
  const [battle, ...ids] = start({ enemy: [infantry(1, 1), infantry(1, 2), infantry(1, 9)] });
  const sweep = { ...damage(1), target: ENEMIES };
  cast(battle, effect('repeat', { times: 30, while: { is: 'previous', destroyed: true }, effects: [sweep] }));
  expect(stats(battle, ...ids)).toBe('gone gone 1/6');
});

test('damage can have another dealer', () => {
  const [battle, id] = start({ own: [infantry(1, 1, on('dealsDamage', fortify()))] });
  castOn(battle, id, { ...damage(2), target: 'enemyHq', dealer: 'target' });
  expect(hqs(battle)).toEqual([21, 18]);
});

test('remove takes cards from a deck without discarding them', () => {
  const [battle] = start();
  stackDeck(battle, panzer, rifles, raid);
  cast(battle, { ...DECK, pick: 'top', count: 2 }, effect('remove'), fortify({ stat: 'cost', of: 'target' }));
  expect(viewOf(battle).own).toMatchObject({ hq: 26, deck: { raid: 1 } });
  expect(viewOf(battle).own.discards).not.toContain('panzer');
});

test('a unit that is added beside one that has gone joins its line', () => {
  const [battle, id] = start({ front: [panzer] });
  castOn(battle, id, DESTROY, effect('addUnit', { card: 'rifles', beside: 'target' }));
  expect(cardsOn(battle, 'front')).toEqual(['rifles']);
});
