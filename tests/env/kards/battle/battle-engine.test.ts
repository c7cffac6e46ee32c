import { describe, expect, test } from 'vitest';
import { BattleEngine, createGame, UnitCombatRules, UsageError } from '../../../../env/index.js';
import {
  arm,
  artillery,
  attack,
  board,
  CANCEL,
  cast,
  copies,
  countermeasure,
  damage,
  deploy,
  does,
  expectRefusal,
  fortify,
  fullGame,
  infantry,
  move,
  must,
  on,
  order,
  pass,
  play,
  stats,
  tank,
  typesOf,
} from '../board.js';

const rifles = infantry(1, 1);
const trap = countermeasure(on('attacks', CANCEL));

describe('a full game', () => {
  test('is the game that createGame deals from the same seed and options', () => {
    const game = createGame('kards', { decks: ['japan', 'soviet'] });
    game.reset(5);
    const battle = new BattleEngine({ seed: 5, decks: ['japan', 'soviet'] });
    expect(battle.game.save()).toEqual(game.save());
  });

  test('refuses a misspelt option and a bad seed', () => {
    expect(() => new BattleEngine({ sead: 1 })).toThrow('Did you mean "seed"?');
    expect(() => new BattleEngine({ seed: -1 })).toThrow(UsageError);
    expect(() => BattleEngine.sandbox({ decks: ['usa', 'usa'] })).toThrow(UsageError);
  });

  test('a mulligan takes ids or indexes, and refuses the whole list for one mistake', () => {
    const battle = fullGame(copies(9, rifles), copies(9, rifles), { mulligan: true });
    for (const cards of [[0, 4], [0, 'nothing'], [-1], [0.5], [null], rifles.id])
      expectRefusal(battle, 'noSuchCard', () => battle.mulligan(cards, 0));
    for (const cards of [[1, 1], copies(5, rifles.id)])
      expectRefusal(battle, 'alreadyMarked', () => battle.mulligan(cards, 0));
    expect(battle.mulligan([rifles.id, 0, rifles.id], 0).message).toBe('Replaced 3 of 4 cards.');
  });

  test('each copy of a countermeasure can be armed', () => {
    const battle = fullGame(copies(9, trap));
    for (const id of battle.hand(0)) arm(battle, id);
    expectRefusal(battle, 'alreadyArmed', () => battle.arm(trap.id, 0));
  });
});

describe('results', () => {
  test('a deployment gives a message, its events and the id', () => {
    const [battle] = board();
    expect(battle.deployUnitToSupport(tank(1, 1, { id: 'panzer', name: 'Panzer' }), 0)).toEqual({
      success: true,
      message: 'Deployed Panzer.',
      unitId: 1,
      events: [{ type: 'deployed', unit: { id: 1, owner: 0, card: 'panzer' }, position: 1 }],
    });
  });

  test("the id is the deployed unit's, though it adds others", () => {
    const [battle] = board({}, { cards: [rifles] });
    expect(
      stats(battle, deploy(battle, tank(4, 4, on('deployed', { effect: 'addUnit', card: rifles.id })))),
    ).toBe('4/4');
  });

  test("a listener on the game hears each event once, during the engine's calls and after", () => {
    const battle = fullGame(copies(9, rifles));
    const heard = [];
    battle.game.listen('all', (event) => heard.push(event));
    const events = pass(battle);
    battle.game.apply(0);
    expect(typesOf(heard)).toEqual([...typesOf(events), ...typesOf(events)]);
    expect([heard[2].card, events.length]).toEqual([rifles.id, 3]);
  });

  test('a listener may stop itself in the middle of a call', () => {
    const [battle] = board();
    const heard = [];
    battle.game.listen(0, (event) => heard.push(event) && battle.game.listen(0, null));
    expect([typesOf(pass(battle)), heard.length]).toEqual([['phaseEnded', 'phaseStarted'], 1]);
    pass(battle);
    expect(heard).toHaveLength(1);
  });

  test("'hq' in a choice is the enemy's, unless only the player's own is offered", () => {
    const [battle] = board();
    for (const side of ['any', 'friendly']) {
      cast(battle, { side, kind: 'hq', pick: 'choice' }, damage(side === 'any' ? 1 : 2));
      must(battle.choose('hq'));
    }
    expect([battle.hq(0), battle.hq(1)]).toEqual([18, 19]);
  });

  test('what is read is a copy', () => {
    const [battle, id] = board({ own: [tank(1, 1, 'guard')] });
    battle.unit(id).keywords.pop();
    battle.battlefield.support(0).pop();
    battle.playerNames.pop();
    expect([battle.unit(id).keywords, battle.line('support', 0).length, battle.playerNames.length]).toEqual([
      ['guard'],
      2,
      2,
    ]);
  });
});

describe('4.7 odd arguments are refused, and change nothing', () => {
  const ODD = [NaN, -1, 0.5, 33, 2 ** 32, 2 ** 32 + 1, Infinity, '0', '1', true, {}, [], 1n, Symbol('odd')];
  const [battle, gun] = board({ own: [artillery(1, 1)], enemy: [rifles] });

  test.each(ODD.map((value) => [value]))('%s as a position', (value) => {
    expectRefusal(battle, 'badPosition', () => battle.deployUnitToSupport(rifles, 0, value));
    expectRefusal(battle, 'badPosition', () => battle.moveUnit(gun, ['front', value], 0));
  });

  describe.each([...ODD, null, undefined].map((value) => [value]))('%s', (value) => {
    test('as a player', () => {
      expectRefusal(battle, 'noSuchPlayer', () => battle.deployUnitToSupport(rifles, value));
      expectRefusal(battle, 'noSuchPlayer', () => battle.moveUnit(gun, ['front'], value));
      expectRefusal(battle, 'noSuchPlayer', () => battle.attackTarget(gun, 'hq', value));
      expect(battle.spendKredits(value, 0)).toBe(false);
      for (const read of ['hq', 'hand', 'getKredits', 'getKreditSlots'])
        expect(() => battle[read](value)).toThrow(UsageError);
    });

    test('as a unit, a target or a destination', () => {
      expectRefusal(battle, 'noSuchUnit', () => battle.moveUnit(value, ['front'], 0));
      expectRefusal(battle, 'noSuchUnit', () => battle.attackTarget(value, 'hq', 0));
      expectRefusal(battle, 'noSuchTarget', () => battle.attackTarget(gun, value, 0));
      expectRefusal(battle, 'badDestination', () => battle.moveUnit(gun, value, 0));
      expect([
        battle.unit(value),
        UnitCombatRules.canAttackTarget(value, 'hq', battle),
        UnitCombatRules.canAttackTarget(gun, value, battle),
      ]).toEqual([undefined, false, false]);
    });

    test('as a card', () => {
      const reason = typeof value === 'object' && value !== null ? 'invalidCard' : 'noSuchCard';
      for (const call of ['deployUnitToSupport', 'playOrder', 'arm'])
        expectRefusal(battle, reason, () => battle[call](value, 0));
    });
  });

  test('an HQ cannot act', () => {
    for (const id of ['hq', 0]) expectRefusal(battle, 'noSuchUnit', () => battle.attackTarget(id, 'hq', 0));
  });
});

describe('a sandbox', () => {
  test('has no decks, draws or fatigue', () => {
    const [battle] = board();
    cast(battle, { effect: 'draw' });
    pass(battle, 20);
    expect([battle.hand(0), battle.hand(1), battle.hq(0), battle.hq(1)]).toEqual([[], [], 20, 20]);
  });

  test("plays any card by id, the starters' too", () => {
    const salvo = order(does(fortify()));
    const [battle] = board({}, { cards: [salvo, trap] });
    battle.debug.setKredits(0, 24);
    const starter = new BattleEngine({ seed: 1 }).game
      .view(0)
      .own.hand.find(({ card }) => 'attack' in card).card;
    play(battle, salvo.id);
    arm(battle, trap.id);
    expect(battle.unit(deploy(battle, starter.id)).name).toBe(starter.name);
  });

  test('uses a copy in hand if there is one, and needs no room in hand if not', () => {
    const [battle] = board();
    battle.debug.setHand(0, copies(9, rifles));
    deploy(battle, tank(1, 1));
    expectRefusal(battle, 'handFull', () => battle.arm(trap, 0));
    deploy(battle, rifles);
    deploy(battle, rifles.id);
    expect(battle.hand(0)).toHaveLength(7);
  });

  test('keeps a definition to itself, and only if it was played', () => {
    const [[battle], [other]] = [board(), board()];
    const [cheap, dear] = [tank(1, 1), tank(1, 1, { cost: 9 })];
    deploy(battle, cheap);
    deploy(battle, cheap.id);
    expectRefusal(battle, 'notEnoughKredits', () => battle.deployUnitToSupport(dear, 0));
    expectRefusal(battle, 'noSuchCard', () => battle.deployUnitToSupport(dear.id, 0));
    expectRefusal(other, 'noSuchCard', () => other.deployUnitToSupport(cheap.id, 0));
  });

  test("does not change what another sandbox's observation says of its cards", () => {
    const [battle] = board({ own: [tank(1, 1, on('destroyed', fortify()))] });
    battle.debug.addToHand(0, trap);
    const before = battle.game.observation(0);
    board({ own: [artillery(5, 5), infantry(3, 3)] });
    expect(battle.game.observation(0)).toEqual(before);
  });

  test('reads a definition as it is when handed in, and leaves it alone', () => {
    const [battle] = board();
    const card = tank(1, 1);
    const first = deploy(battle, card);
    card.attack = 7;
    expect(stats(battle, first, deploy(battle, card))).toBe('1/1 7/1');
  });

  test('refuses a faulty definition, and says what is wrong', () => {
    const [battle] = board();
    const circular = tank(1, 1);
    circular.abilities = [circular];
    for (const card of [
      tank(1, 0),
      tank(NaN, 1),
      tank(1, 1, { cost: -1 }),
      tank(1, 1n),
      circular,
      tank(1, 1, on('deployed', { effect: 'addUnit', card: 'nothing' })),
    ]) {
      expectRefusal(battle, 'invalidCard', () => battle.deployUnitToSupport(card, 0));
    }
    expect(battle.deployUnitToSupport(tank(1, 1, 'blits'), 0).message).toContain('Did you mean "blitz"?');
  });

  test('restores its own earlier states, and refuses those made with other cards', () => {
    const [[battle], [other]] = [board({ own: [tank(1, 1)] }), board({ own: [tank(2, 2)] })];
    const saved = battle.game.save();
    const later = deploy(battle, tank(3, 3));
    battle.game.restore(saved);
    expect(stats(battle, 1, later)).toBe('1/1 gone');
    expect(() => other.game.restore(saved)).toThrow(UsageError);
  });

  test('can be won', () => {
    const [battle] = board();
    const id = deploy(battle, tank(20, 1, 'blitz'));
    move(battle, id);
    attack(battle, id, 'hq');
    expect([battle.over, battle.winner]).toEqual([true, 0]);
  });
});

describe('UnitCombatRules', () => {
  test('canAttackTarget asks about the position, not about turn, readiness or kredits', () => {
    const [battle, ours, theirs] = board({ own: [rifles], enemy: [artillery(1, 1, { activationCost: 9 })] });
    expect(UnitCombatRules.canAttackTarget(battle.unit(theirs), battle.unit(ours), battle)).toBe(true);
    expect(UnitCombatRules.canAttackTarget(theirs, 'hq', battle.battlefield)).toBe(true);
    expect(UnitCombatRules.canAttackTarget(theirs, battle.line('support', 1)[0], battle)).toBe(false);
  });

  test('canCounterAttack takes definitions too, and refuses what is no unit', () => {
    expect(UnitCombatRules.canCounterAttack(rifles, tank(1, 1))).toBe(true);
    expect(() => UnitCombatRules.canCounterAttack(undefined, rifles)).toThrow(UsageError);
  });
});

test('canAttackTarget asks for the battle when it is left out', () => {
  expect(() => UnitCombatRules.canAttackTarget(1, 'hq')).toThrow(UsageError);
});
