import { describe, expect, test } from 'vitest';
import {
  arm,
  artillery,
  attack,
  board,
  boost,
  cast,
  castOn,
  CHOICE,
  copies,
  countermeasure,
  deploy,
  does,
  expectRefusal,
  fortify,
  FRIENDS,
  fullGame,
  infantry,
  move,
  must,
  on,
  only,
  order,
  pass,
  PIN,
  play,
  SELF,
  stats,
  tank,
  THIS_TURN,
  typesOf,
} from '../board.js';

const kredits = (battle, player) => `${battle.getKredits(player)}/${battle.getKreditSlots(player)}`;
const rifles = infantry(1, 1);

describe('2.1 turns', () => {
  test('a battle opens on turn 1, phase 0, with 1 kredit for player 0 and none for player 1', () => {
    const [battle] = board();
    expect([battle.turn, battle.phase, kredits(battle, 0), kredits(battle, 1)]).toEqual([1, 0, '1/1', '0/0']);
  });

  test("a turn is player 0's phase and then player 1's", () => {
    const [battle] = board();
    const phases = copies(4, 0).map(
      () => pass(battle) && [battle.turn, battle.phase, battle.activePlayer].join(),
    );
    expect(phases).toEqual(['1,1,1', '2,0,0', '2,1,1', '3,0,0']);
  });

  test('the waiting player can do nothing', () => {
    const [battle, gun] = board({ enemy: [artillery(1, 1)] });
    expectRefusal(battle, 'notYourTurn', () => battle.attackTarget(gun, 'hq', 1));
    expectRefusal(battle, 'notYourTurn', () => battle.deployUnitToSupport(rifles, 1));
    expectRefusal(battle, 'notYourTurn', () => battle.playOrder(order(does(fortify())), 1));
    expectRefusal(battle, 'notYourTurn', () => battle.arm(countermeasure(on('attacks', fortify())), 1));
  });
});

describe('2.2 a phase starts', () => {
  test('only the player whose phase it is gains a slot', () => {
    const [battle] = board();
    pass(battle, 4);
    expect([kredits(battle, 0), kredits(battle, 1)]).toEqual(['3/3', '2/2']);
  });

  test('spent kredits come back', () => {
    const [battle] = board();
    deploy(battle, infantry(1, 1, { cost: 1 }));
    expect(kredits(battle, 0)).toBe('0/1');
    pass(battle, 2);
    expect(kredits(battle, 0)).toBe('2/2');
  });

  test('unspent kredits are not kept', () => {
    const [battle] = board();
    battle.debug.setKredits(0, 20);
    pass(battle, 2);
    expect(kredits(battle, 0)).toBe('2/2');
  });

  test('units become ready', () => {
    const [battle, gun] = board({ own: [artillery(1, 1)] });
    attack(battle, gun, 'hq');
    pass(battle, 2);
    attack(battle, gun, 'hq');
    expect(battle.hq(1)).toBe(18);
  });

  test('kredits refill, then Mobilize, then turn-start abilities, then the draw', () => {
    const battle = fullGame(copies(20, rifles));
    battle.debug.place(infantry(1, 1, 'mobilize', on('turnStart', { effect: 'gainKredits', amount: 2 })), 1);
    expect(typesOf(pass(battle))).toEqual([
      'phaseEnded',
      'phaseStarted',
      'modified',
      'triggered',
      'gained',
      'drew',
    ]);
    expect(kredits(battle, 1)).toBe('3/1');
  });

  test('every phase draws a card but the very first', () => {
    const battle = fullGame(copies(20, rifles));
    const sizes = () => [battle.hand(0).length, battle.hand(1).length];
    expect([sizes(), pass(battle) && sizes(), pass(battle) && sizes()]).toEqual([
      [4, 5],
      [4, 6],
      [5, 6],
    ]);
  });
});

describe('2.3 kredits', () => {
  test('slots stop at 12', () => {
    const [battle] = board();
    pass(battle, 30);
    cast(battle, { effect: 'gainSlots', amount: 3 });
    expect([kredits(battle, 0), kredits(battle, 1)]).toEqual(['12/12', '12/12']);
  });

  test('effects raise kredits past the slots, to at most 24', () => {
    const [battle] = board();
    const gain = () => cast(battle, { effect: 'gainKredits', amount: 15 }) && kredits(battle, 0);
    expect([gain(), gain()]).toEqual(['16/1', '24/1']);
  });

  test("spending lowers that player's kredits, and no slots", () => {
    const [battle] = board();
    pass(battle, 4);
    expect([battle.spendKredits(0, 2), battle.spendKredits(0, 0)]).toEqual([true, true]);
    expect([kredits(battle, 0), kredits(battle, 1)]).toEqual(['1/3', '2/2']);
  });

  test.each([2, -1, 0.5, NaN, Infinity, '1', null, undefined])(
    'spending %s of 1 kredit is refused',
    (amount) => {
      const [battle] = board();
      const before = battle.game.save();
      expect([battle.spendKredits(0, amount), battle.game.save()]).toEqual([false, before]);
    },
  );
});

describe('2.4 a hand holds 9', () => {
  test('a tenth card drawn is lost', () => {
    const battle = fullGame(copies(20, rifles));
    battle.debug.addToHand(0, order(does({ effect: 'draw', count: 6 }), { id: 'supplies' }));
    const { events } = play(battle, 'supplies');
    expect(only(events, 'cardLost')).toEqual([{ type: 'cardLost', player: 0, card: rifles.id }]);
    expect(battle.game.view(0).own).toMatchObject({ handSize: 9, deckSize: 10 });
  });
});

describe('2.5 fatigue', () => {
  test("draws from an empty deck deal 1, 2, 3... to the player's own HQ, until it falls", () => {
    const battle = fullGame(copies(20, rifles), copies(5, rifles));
    const defenses = copies(5, 0).map(() => pass(battle, 2) && battle.hq(1));
    expect([defenses, battle.hq(0)]).toEqual([[19, 17, 14, 10, 5], 20]);
    pass(battle);
    expect(battle.winner).toBe(0);
  });

  test('the last card is drawn without harm', () => {
    const battle = fullGame(copies(20, rifles), copies(6, rifles));
    pass(battle);
    expect([battle.hq(1), battle.hand(1).length]).toEqual([20, 6]);
  });
});

describe('2.6 a phase ends', () => {
  test('turn-end abilities resolve while "this turn" effects still hold', () => {
    const [battle, id] = board({
      own: [infantry(1, 1, { ...on('turnEnd', fortify()), condition: { ...SELF, attack: { min: 3 } } })],
    });
    cast(battle, FRIENDS, boost(2, 0, THIS_TURN));
    pass(battle);
    expect([battle.hq(0), stats(battle, id)]).toEqual([21, '1/1']);
  });

  test('"this turn" effects on both sides expire, and the others stay', () => {
    const [battle, ours, theirs] = board({ own: [infantry(1, 2)], enemy: [infantry(1, 2)] });
    cast(battle, {}, boost(2, -1, { ...THIS_TURN, activationCost: 2 }), boost(1, 1));
    expect([stats(battle, ours, theirs), battle.unit(ours).activationCost]).toEqual(['4/2 4/2', 2]);
    pass(battle);
    expect([stats(battle, ours, theirs), battle.unit(ours).activationCost]).toEqual(['2/3 2/3', 0]);
  });

  test('a change that has expired is not taken back again', () => {
    const [battle, id] = board({ own: [tank(1, 1, { activationCost: 3 })] });
    const costAfterPhase = () => {
      cast(battle, {}, boost(0, 0, { ...THIS_TURN, activationCost: 1 }));
      pass(battle);
      return battle.unit(id).activationCost;
    };
    expect([costAfterPhase(), costAfterPhase()]).toEqual([3, 3]);
  });

  test("a pin from the enemy lasts through its unit's next phase", () => {
    const [battle, id] = board({ enemy: [infantry(1, 1)] });
    castOn(battle, id, PIN);
    expect([1, 2].map(() => pass(battle) && battle.unit(id).pinned)).toEqual([true, false]);
  });

  test("a pin placed in its unit's own phase lasts through the one after", () => {
    const [battle, id] = board({ own: [infantry(1, 1)] });
    castOn(battle, id, PIN);
    expect([1, 2, 3].map(() => pass(battle) && battle.unit(id).pinned)).toEqual([true, true, false]);
  });
});

describe('2.7 the action limit', () => {
  const free = order(does(fortify()));
  const trap = countermeasure(on('attacks', fortify()));
  const playFree = (battle, count) => copies(count, free).forEach((card) => play(battle, card));

  test('after 200 actions the phase must end, and the next starts afresh', () => {
    const [battle, id] = board({ own: [tank(1, 1)] });
    playFree(battle, 200);
    expectRefusal(battle, 'actionLimit', () => battle.playOrder(free, 0));
    expectRefusal(battle, 'actionLimit', () => battle.arm(trap, 0));
    expectRefusal(battle, 'actionLimit', () => battle.moveUnit(id, ['front'], 0));
    expect(battle.game.legalActions().map((action) => battle.game.describe(action))).toEqual([
      'end the turn',
    ]);
    pass(battle, 2);
    expect(move(battle, id).success).toBe(true);
  });

  test("arming and choices are not counted, and the last action's choice is still made", () => {
    const [battle, id] = board({ own: [tank(1, 1)] });
    arm(battle, trap);
    castOn(battle, id, boost(1, 0));
    playFree(battle, 198);
    cast(battle, CHOICE, boost(1, 0));
    must(battle.choose(id));
    expect(stats(battle, id)).toBe('3/1');
    expectRefusal(battle, 'actionLimit', () => battle.playOrder(free, 0));
  });

  test('arming cannot be undone', () => {
    const battle = fullGame([trap], copies(9, rifles));
    arm(battle, trap.id);
    expectRefusal(battle, 'alreadyArmed', () => battle.arm(trap.id, 0));
    expect(battle.game.legalActions()).toHaveLength(1);
  });

  test('a mulligan mark cannot be undone', () => {
    const battle = fullGame(copies(9, rifles), copies(9, rifles), { mulligan: true });
    const [, mark] = battle.game.legalActions();
    battle.game.apply(mark);
    expect(() => battle.game.apply(mark)).toThrow('already marked');
    expectRefusal(battle, 'alreadyMarked', () => battle.mulligan([0], 0));
  });
});
