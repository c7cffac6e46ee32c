import { describe, expect, test } from 'vitest';
import {
  arm,
  artillery,
  attack,
  board,
  bomber,
  boost,
  castOn,
  copies,
  countermeasure,
  damage,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  enemyArms,
  expectRefusal,
  fighter,
  fortify,
  FRIENDS,
  grant,
  infantry,
  move,
  on,
  only,
  order,
  pass,
  play,
  RETREAT,
  stats,
  SUBJECT,
  SUPPRESS,
  tank,
  triggered,
} from '../board.js';
import {
  cast,
  ENEMY_HAND,
  expectSecret,
  fromOutside,
  HAND,
  heardBy,
  overSamples,
  own,
  withCards,
} from './secrets.js';

const spy = infantry(2, 3, 'covert', 'guard', { id: 'spy', activationCost: 3 });
const raider = tank(4, 1, 'covert', 'blitz', 'fury', on('revealed', fortify(2)), {
  id: 'raider',
  nation: 'japan',
});
const rifles = infantry(1, 1, { id: 'rifles' });
const FACE_DOWN = { faceDown: true };

/** The nonzero fields of one slot of a player's observation. */
function slotOf({ game }, player, slot) {
  const values = game.observation(player);
  const fields = game.observationLayout.map(({ name }, at) => [name.replace(`${slot}.`, '@'), values[at]]);
  return Object.fromEntries(
    fields.filter(([name, value]) => name[0] === '@' && value).map(([name, value]) => [name.slice(1), value]),
  );
}

describe('6 and 10 Covert', () => {
  test('its owner sees the card, and the enemy only that a unit is there', () => {
    const [battle] = withCards({ hand: [spy] });
    const [mine] = only(
      heardBy(battle, 'all', () => deploy(battle, 'spy')),
      'deployed',
    );
    expect(mine.unit).toEqual({ id: 1, owner: 0, card: 'spy', faceDown: true });
    expect(own(battle).support[1]).toMatchObject({
      card: 'spy',
      attack: 2,
      defense: 3,
      activationCost: 1,
      faceDown: true,
    });
    expect(fromOutside(battle).support[1]).toMatchObject({
      card: '',
      attack: 0,
      keywords: [],
      abilities: [],
      faceDown: true,
    });
    expect(fromOutside(battle)).toMatchObject({ handSize: 0, unseen: { spy: 1 } });
    expect(slotOf(battle, 0, 'support[1]')).toEqual({
      attack: 2,
      defense: 3,
      activationCost: 1,
      guard: 1,
      infantry: 1,
      pluginKeywords: 1,
    });
    expect(slotOf(battle, 1, 'enemySupport[1]')).toEqual({ defense: 1, activationCost: 1, enemy: 1 });
  });

  test('which card it is shows by no route, as it arrives, waits, moves and stands at the front', () => {
    expectSecret(
      1,
      () =>
        withCards({
          hand: [spy, raider],
          enemy: [artillery(1, 1, { id: 'gun' }), bomber(1, 1, { id: 'plane' })],
        })[0],
      (battle, secret, look) => {
        const id = deploy(battle, secret ? 'spy' : 'raider');
        for (const step of [
          () => pass(battle),
          () => pass(battle),
          () => move(battle, id),
          () => pass(battle),
        ]) {
          look();
          step();
        }
      },
    );
  });

  test('nor do its changes, its Bond or its Intel', () => {
    const bound = infantry(1, 1, 'bond', { intel: 1 });
    expectSecret(
      1,
      () => withCards({ hand: [spy, bound], enemyHand: [rifles] })[0],
      (battle, secret) => {
        cast(battle, { ...HAND, keyword: 'bond' }, boost(2, 2), grant('covert'));
        deploy(battle, secret ? 'spy' : bound.id);
      },
    );
  });

  test('it moves and attacks by its true type and Blitz, and pays 1 until it is revealed', () => {
    const [battle] = board();
    battle.debug.setKredits(0, 2);
    const [slow, fast] = [spy, raider].map((card) => deploy(battle, card));
    expectRefusal(battle, 'justDeployed', () => battle.moveUnit(slow, ['front'], 0));
    move(battle, fast);
    expect(own(battle).kredits).toBe(1);
    expect([0, 1].map((player) => battle.game.view(player).front[0].attacksLeft)).toEqual([2, 0]);
    for (const _ of [1, 2]) attack(battle, fast, 'hq');
    expect([battle.hq(1), battle.hq(0), own(battle).kredits]).toEqual([12, 22, 0]);
  });

  test('a face-down bomber reaches any line, and is stopped by fighters', () => {
    const [battle, cover] = board({ enemy: [fighter(0, 9)] });
    const id = deploy(battle, bomber(2, 2, 'covert', 'blitz'));
    expectRefusal(battle, 'fighterCover', () => battle.attackTarget(id, 'hq', 0));
    expect(battle.game.legalActions().filter((action) => action >= 100)).toHaveLength(1);
    attack(battle, id, cover);
    expect(stats(battle, cover)).toBe('0/7');
  });

  test('it guards nothing, and is revealed with its changes before it is hit', () => {
    const [battle, gun] = withCards({ hand: [spy], enemy: [fighter(3, 9)] });
    cast(battle, HAND, boost(1, 1));
    const id = deploy(battle, 'spy');
    pass(battle);
    expect(battle.battlefield.canAttack(gun, 'hq')).toBe(true);
    const { events } = attack(battle, gun, id);
    expect(events[0]).toEqual({ type: 'revealed', unit: { id, owner: 0, card: 'spy' } });
    expect([stats(battle, id, gun), fromOutside(battle).unseen]).toEqual(['3/1 3/6', {}]);
    expect(battle.unit(id).activationCost).toBe(3);
  });

  test('an aura that leaves it out reaches it before its first blow', () => {
    const [battle] = board({ own: [infantry(1, 1, on('static', FRIENDS, boost(2, 0)))] });
    attack(battle, deploy(battle, artillery(1, 1, 'covert', 'blitz')), 'hq');
    expect(battle.hq(1)).toBe(17);
  });

  test('targets leave it out unless they mention faceDown, and then reveal it first', () => {
    const [battle] = board();
    const id = deploy(battle, spy);
    cast(battle, {}, DESTROY);
    expect(battle.unit(id).faceDown).toBe(true);
    cast(battle, FACE_DOWN, damage(2));
    expect([stats(battle, id), battle.unit(id).faceDown]).toEqual(['2/1', undefined]);
  });

  test('an aura that mentions faceDown cannot destroy it', () => {
    const [battle] = board({
      enemy: [infantry(1, 1, on('static', FACE_DOWN, boost(0, -1, { activationCost: 2 })))],
    });
    expect(battle.unit(deploy(battle, spy))).toMatchObject({ faceDown: true, activationCost: 3 });
  });

  test("a plug-in's list of units leaves it out, and its actions reveal it first", () => {
    const apply = (battle) => {
      battle.gainHqDefense(battle.owner, battle.units(battle.enemy).length);
      battle.retreat(battle.subject);
    };
    const [battle] = board(
      {},
      {
        plugins: [
          {
            name: 'patrols',
            effects: { sendBack: { on: 'player', text: { en: () => 'Send it back' }, apply } },
          },
        ],
      },
    );
    battle.debug.place(infantry(1, 1, { ...on('unitDeployed', { effect: 'sendBack' }), by: 'enemy' }), 1);
    deploy(battle, spy);
    expect([battle.hand(0), battle.hq(1)]).toEqual([['spy'], 20]);
  });

  test('counts include it, but it has no type', () => {
    const [battle] = board();
    deploy(battle, raider);
    cast(battle, fortify({ count: FRIENDS }), fortify({ count: { types: ['tank', 'infantry'] } }));
    expect(battle.hq(0)).toBe(21);
  });

  test('its deployed ability never happens, and reveal sets off its revealed one', () => {
    const scout = infantry(1, 1, on('deployed', fortify(1)), on('revealed', fortify(4)));
    const [battle] = withCards({ hand: [scout] });
    cast(battle, HAND, grant('covert'));
    deploy(battle, scout.id);
    expect(battle.hq(0)).toBe(20);
    cast(battle, FACE_DOWN, { effect: 'reveal' });
    expect(battle.hq(0)).toBe(24);
  });

  test('a countermeasure does not answer its deployment, but does answer its attack', () => {
    const [battle] = board();
    enemyArms(
      battle,
      countermeasure(on('unitDeployed', SUBJECT, DESTROY)),
      countermeasure(on('attacks', fortify(9))),
    );
    const id = deploy(battle, artillery(1, 1, 'covert', 'blitz'));
    attack(battle, id, 'hq');
    expect([stats(battle, id), battle.hq(1)]).toEqual(['1/1', 28]);
  });

  test('its revealed ability resolves at the same point whether or not the enemy has armed anything', () => {
    const sniper = artillery(1, 1, 'covert', 'blitz', on('revealed', 'self', boost(2, 0)), {
      ...on('attacks', fortify()),
      when: { is: 'self', attack: { min: 3 } },
    });
    const idle = countermeasure(on('movesToFront', fortify()));
    const results = [[], [idle]].map((armed) => {
      const [battle] = board();
      enemyArms(battle, ...armed);
      return triggered(attack(battle, deploy(battle, sniper), 'hq'));
    });
    expect(results).toEqual(copies(2, [1, 1]));
  });

  test('it can go face down again after returning to hand', () => {
    const [battle] = withCards({ hand: [spy] });
    deploy(battle, 'spy');
    cast(battle, FACE_DOWN, RETREAT);
    expect(fromOutside(battle).known).toEqual({ spy: 1 });
    deploy(battle, 'spy');
    expect(fromOutside(battle)).toMatchObject({ known: {}, unseen: { spy: 1 }, support: [{}, FACE_DOWN] });
  });

  test('a resample puts any unseen Covert unit there, and the other cards in hand', () => {
    const [battle] = withCards({ hand: [spy, raider, rifles] });
    deploy(battle, 'spy');
    const read = (game) =>
      [
        game.view(0).own.support[1].card,
        ...game
          .view(0)
          .own.hand.map(({ card }) => card.id)
          .sort(),
      ].join();
    expect(overSamples(battle, read)).toEqual(['raider,rifles,spy', 'spy,raider,rifles']);
    expect(overSamples(battle, (game) => game.view(0).own.support[1].card, 0)).toEqual(['spy']);
  });

  test('with no Covert unit unseen, a resample takes another unit', () => {
    const [battle] = withCards({ hand: [rifles, tank(1, 1, { id: 'tank' }), order(does(fortify()))] });
    cast(battle, { ...HAND, types: ['tank'] }, grant('covert'));
    deploy(battle, 'tank');
    expect(overSamples(battle, (game) => game.view(0).own.support[1].card)).toEqual(['rifles', 'tank']);
  });
});

describe('6 Intel', () => {
  const hand = ['a', 'b', 'c'].map((id) => infantry(1, 1, { id }));
  const knownCount = (battle) => Object.keys(battle.game.view(0).enemy.known).length;

  test('shows cards that were not known, until there are none', () => {
    const [battle] = withCards({ enemyHand: hand });
    const scout = infantry(1, 1, { intel: 2 });
    expect([1, 2].map(() => deploy(battle, scout) && knownCount(battle))).toEqual([2, 3]);
    expect([battle.game.view(0).enemy.unseen, own(battle, 1).hand.map(({ known }) => known)]).toEqual([
      {},
      copies(3, true),
    ]);
  });

  test('works on an order, as an effect, and as a countermeasure fires', () => {
    const [battle, gun] = withCards({ enemyHand: hand, enemy: [artillery(1, 1)] });
    play(battle, order(does(fortify()), { intel: 1 }));
    cast(battle, { effect: 'intel' });
    arm(battle, countermeasure(on('attacks', fortify()), { intel: 1 }));
    pass(battle);
    expect(knownCount(battle)).toBe(2);
    attack(battle, gun, 'hq');
    expect(knownCount(battle)).toBe(3);
  });

  test('a known card stays in every resampled hand', () => {
    const [battle] = withCards({ hand: [hand[0]], deck: copies(9, hand[1]) });
    cast(battle, HAND, { effect: 'reveal' }, { effect: 'draw' });
    expect(
      overSamples(battle, (game) =>
        game
          .view(0)
          .own.hand.map(({ card }) => card.id)
          .join(),
      ),
    ).toEqual(['a,b', 'b,a']);
  });

  test('does not show that a known card is armed or changed', () => {
    const trap = countermeasure(on('attacks', fortify()), { cost: 1, id: 'trap' });
    expectSecret(
      1,
      () => withCards({ hand: [trap, rifles] })[0],
      (battle, secret) => {
        if (secret) arm(battle, 'trap');
        cast(battle, { ...HAND, armed: true }, { effect: 'modify', cost: 3 });
        pass(battle);
        cast(battle, ENEMY_HAND, { effect: 'reveal' });
      },
    );
  });
});

describe('6 Bond', () => {
  const bound = order(does(fortify(10)), 'bond', { nation: 'italy' });
  const italian = infantry(1, 1, { nation: 'italy' });
  const fatigueAfter = (battle) => play(battle, bound) && own(battle).fatigue;

  test('without a unit of its nation, its player suffers fatigue, which grows', () => {
    const [battle] = board({ own: [rifles], enemy: [italian] });
    pass(battle, 2);
    expect(play(battle, bound).events).toContainEqual({
      type: 'fatigued',
      player: 0,
      amount: 1,
      cause: 'bond',
    });
    deploy(battle, infantry(1, 1, 'bond', { nation: 'italy' }));
    expect([own(battle).fatigue, battle.hq(0)]).toEqual([2, 27]);
  });

  test('the unit must have been there as the turn began, and need not be there still', () => {
    const [battle] = board();
    const id = deploy(battle, italian);
    expect(fatigueAfter(battle)).toBe(1);
    pass(battle, 2);
    castOn(battle, id, DESTROY);
    expect(fatigueAfter(battle)).toBe(1);
  });

  test('a face-down unit does not count', () => {
    const [battle] = board();
    deploy(battle, infantry(1, 1, 'covert', { nation: 'italy' }));
    pass(battle, 2);
    expect(fatigueAfter(battle)).toBe(1);
  });
});

describe('6 Salvage', () => {
  const prize = tank(2, 3, 'guard', { id: 'prize', cost: 7, nation: 'soviet' });
  const scavenger = fighter(5, 1, 'salvage', { nation: 'finland' });

  test('gives a 1/1 copy that costs 3, of its own nation, even if it dies too', () => {
    const [battle, id, victim] = board({ own: [scavenger], enemy: [prize] });
    attack(battle, id, victim);
    expect(own(battle).hand).toMatchObject([
      { card: prize, cost: 3, salvaged: true, nation: 'finland', changed: { attack: 1, defense: 1 } },
    ]);
    expect([own(battle, 1).discards, fromOutside(battle).salvaged]).toEqual([['prize'], { prize: 1 }]);
    expect(fromOutside(battle).salvagedNations).toEqual({ prize: ['finland'] });
    expect(overSamples(battle, (game) => game.view(0).own.hand[0].cost)).toEqual([3]);

    battle.debug.setKredits(0, 3);
    const copy = deploy(battle, 'prize');
    cast(battle, { nations: ['finland'] }, boost(1, 1));
    expect([stats(battle, copy), battle.unit(copy).keywords]).toEqual(['2/2', ['guard']]);
    castOn(battle, copy, SUPPRESS);
    expect(stats(battle, copy)).toBe('1/1');
    castOn(battle, copy, RETREAT);
    expect(own(battle).hand).toMatchObject([{ cost: 3, salvaged: true }]);
  });

  test('its copy stays known when a whole one is played', () => {
    const [battle, id, victim] = withCards({ own: [scavenger], enemy: [rifles], hand: [rifles] });
    attack(battle, id, victim);
    deploy(battle, 'rifles');
    expect([fromOutside(battle).known, fromOutside(battle).unseen]).toEqual([{ rifles: 1 }, {}]);
  });

  test("gives nothing in the enemy's turn", () => {
    const [battle, id, attacker] = board({ own: [scavenger], enemy: [fighter(0, 1)] });
    pass(battle);
    attack(battle, attacker, id);
    expect([stats(battle, attacker), battle.hand(0), battle.hand(1)]).toEqual(['gone', [], []]);
  });

  test('on an order, takes each enemy unit that it destroys and no friendly one', () => {
    const [battle] = board({ own: [rifles], enemy: [prize, tank(1, 1, { id: 'cheap', cost: 1 })] });
    play(battle, order(does({}, damage(3)), 'salvage'));
    expect(own(battle).hand.map(({ card, cost }) => [card.id, cost ?? card.cost])).toEqual([
      ['prize', 3],
      ['cheap', 1],
    ]);
  });

  test('as an effect, copies a unit that stays or one that has gone', () => {
    const [battle] = board({ enemy: [prize] });
    cast(battle, ENEMIES, { effect: 'salvage' }, DESTROY, { effect: 'salvage' });
    expect(own(battle).hand).toMatchObject(copies(2, { card: prize, salvaged: true }));
  });
});
