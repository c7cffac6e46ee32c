import { describe, expect, test } from 'vitest';
import { Side } from '../../../../env/kards/state/cells.js';
import {
  arm,
  artillery,
  attack,
  board,
  CANCEL,
  cast,
  castOn,
  copies,
  countermeasure,
  damage,
  deploy,
  does,
  fortify,
  fullGame,
  infantry,
  must,
  on,
  only,
  order,
  pass,
  play,
  RETREAT,
  SUBJECT,
  tank,
} from '../board.js';
import { expectSecret } from './secrets.js';

const distinct = (count) => Array.from({ length: count }, () => infantry(1, 1));
const rifles = infantry(1, 1);
const trap = countermeasure(on('movesToFront', SUBJECT, damage(1)), { cost: 1 });

describe('8.1 what is known', () => {
  test('both lists, HQs, slots and sizes, and their own hand', () => {
    const battle = fullGame(copies(9, rifles), copies(8, trap));
    expect(battle.game.view(0)).toMatchObject({
      own: {
        deckList: { [rifles.id]: 9 },
        hand: copies(4, { card: { id: rifles.id } }),
        deckSize: 5,
        slots: 1,
      },
      enemy: {
        deckList: { [trap.id]: 8 },
        hq: 20,
        handSize: 5,
        deckSize: 3,
        known: {},
        unseen: { [trap.id]: 8 },
      },
    });
  });

  test('every card played, destroyed, discarded or lost', () => {
    const [battle] = board(
      { own: [tank(1, 1, { id: 'destroyed' })] },
      { cards: [tank(1, 1, { id: 'lost' })] },
    );
    battle.debug.setHand(0, copies(9, tank(1, 1, { id: 'discarded' })));
    play(
      battle,
      order(does({}, damage(1), { effect: 'addCard', card: 'lost' }, { effect: 'discard' }), {
        id: 'played',
      }),
    );
    expect(battle.game.view(1).enemy.discards).toEqual(['played', 'destroyed', 'lost', 'discarded']);
  });

  test("cards seen going into the enemy's hand, as counts that any copy lowers", () => {
    const [battle, id] = board({ own: [rifles] });
    battle.debug.setHand(0, [rifles]);
    castOn(battle, id, RETREAT);
    cast(battle, { effect: 'addCard', card: rifles.id });
    const known = () => battle.game.view(1).enemy.known[rifles.id];
    expect([known(), ...[1, 2, 3].map(() => deploy(battle, rifles.id) && known())]).toEqual([
      2,
      1,
      undefined,
      undefined,
    ]);
  });

  test('a copy that leaves lowers the count of that card only', () => {
    const other = tank(1, 1);
    const [battle] = board({}, { cards: [other] });
    battle.debug.setHand(0, [rifles, rifles]);
    cast(battle, ...[other, rifles].map(({ id }) => ({ effect: 'addCard', card: id })));
    deploy(battle, rifles.id);
    expect(battle.game.view(1).enemy.known).toEqual({ [other.id]: 1 });
  });

  test('how many orders and countermeasures are left in hand and deck', () => {
    const supplies = order(does({ effect: 'draw', count: 7 }));
    const battle = fullGame(copies(12, supplies), [...copies(3, trap), ...copies(9, rifles)]);
    battle.debug.addToHand(0, rifles);
    const left = (player) =>
      [Side.OrdersLeft, Side.CountermeasuresLeft].map((cell) => battle.game.state.side(player, cell));
    expect([left(0), left(1)]).toEqual([
      [12, 0],
      [0, 3],
    ]);
    expect(only(play(battle, supplies.id).events, 'cardLost')).toHaveLength(2);
    expect(left(0)).toEqual([9, 0]);
  });

  test('the kredits that the enemy has spent in the open', () => {
    const [battle] = board();
    deploy(battle, tank(1, 1, { cost: 1 }));
    expect(battle.game.view(1).enemy.kredits).toBe(0);
  });

  test('a resampled hand keeps the known cards, in any position', () => {
    const battle = fullGame(distinct(20), distinct(20));
    battle.debug.addToHand(0, order(does({ effect: 'addCard', card: 'seen' }), { id: 'seen' }));
    play(battle, 'seen');
    const positions = Array.from({ length: 60 }, (_, seed) =>
      battle.game
        .resample(1, seed)
        .view(0)
        .own.hand.findIndex(({ card }) => card.id === 'seen'),
    );
    expect([...new Set(positions)].sort()).toEqual([0, 1, 2, 3, 4]);
  });
});

describe('8.2 and 8.3 what is hidden', () => {
  const [ours, theirs] = [distinct(20), distinct(20)];

  test.each([0, 1])('which and how many cards player %i replaced', (player) => {
    expectSecret(
      1 - player,
      () => fullGame(ours, theirs, { mulligan: true }),
      (battle, secret, look) => {
        if (player === 1) must(battle.mulligan());
        if (secret) for (const mark of battle.game.legalActions().slice(1, 4)) battle.game.apply(mark);
        look();
        must(battle.mulligan());
        if (player === 0) must(battle.mulligan());
        pass(battle, 4);
      },
    );
  });

  test('which copy was played, the one that was seen or the other', () => {
    const recall = order(does({}, RETREAT));
    expectSecret(
      1,
      () => board({ own: [rifles] })[0],
      (battle, secret) => {
        battle.debug.setHand(0, [rifles]);
        play(battle, recall);
        const deployments = battle.game
          .legalActions()
          .filter((action) => battle.game.describe(action).endsWith('position 0'));
        battle.game.apply(deployments[+secret]);
      },
    );
  });

  test('where in the hand a card came from', () => {
    expectSecret(
      1,
      () => board({}, { cards: [rifles, trap] })[0],
      (battle, secret) => {
        battle.debug.setHand(0, secret ? [rifles.id, trap.id] : [trap.id, rifles.id]);
        deploy(battle, rifles.id);
      },
    );
  });

  test("an armed countermeasure shows in none of the enemy's kredits, mask, refusals, ids or events", () => {
    const gun = artillery(1, 1, 'blitz', { id: 'gun' });
    expectSecret(
      1,
      () => fullGame(copies(20, trap), copies(20, gun)),
      (battle, secret, look) => {
        if (secret) arm(battle, trap.id);
        look();
        pass(battle);
        look();
        attack(battle, deploy(battle, 'gun'), 'hq');
        look();
        pass(battle);
      },
    );
  });

  test('nor when kredits are then gained up to the limit', () => {
    const fuel = order(does({ effect: 'gainKredits', amount: 5 }));
    expectSecret(
      1,
      () => board()[0],
      (battle, secret) => {
        battle.debug.setKredits(0, 22);
        battle.debug.setHand(0, [trap]);
        if (secret) arm(battle, trap.id);
        play(battle, fuel);
      },
    );
  });

  test('nor in the count towards the action limit', () => {
    const free = order(does(fortify()));
    expectSecret(
      1,
      () => board()[0],
      (battle, secret) => {
        battle.debug.setHand(0, [trap]);
        if (secret) arm(battle, trap.id);
        while (battle.playOrder(free, 0).success);
      },
    );
  });

  test('the owner sees the true kredits', () => {
    const [battle] = board();
    arm(battle, trap);
    expect([battle.game.view(0).own.kredits, battle.game.view(1).enemy.kredits]).toEqual([0, 1]);
  });

  test('a resample arms only what the enemy could have paid for', () => {
    const battle = fullGame(copies(20, trap), copies(20, rifles));
    pass(battle);
    const armed = Array.from(
      { length: 200 },
      (_, seed) =>
        battle.game
          .resample(1, seed)
          .view(0)
          .own.hand.filter((held) => held.armed).length,
    );
    expect([...new Set(armed)].sort()).toEqual([0, 1]);
  });

  test('a countermeasure is shown as it fires', () => {
    const [battle, gun] = board({ enemy: [artillery(1, 1)] });
    const card = countermeasure(on('attacks', CANCEL));
    arm(battle, card);
    pass(battle);
    expect(only(attack(battle, gun, 'hq').events, 'countermeasureFired')).toEqual([
      { type: 'countermeasureFired', player: 0, card: card.id },
    ]);
  });

  test("the enemy's draw is an event without its card", () => {
    const battle = fullGame(ours, theirs);
    const heard = [];
    battle.game.listen(1, (event) => heard.push(event));
    expect(only(pass(battle), 'drew')).toEqual([{ type: 'drew', player: 1 }]);
    expect(only(heard, 'drew')).toEqual([{ type: 'drew', player: 1, card: battle.hand(1).at(-1) }]);
  });

  test("a resample redraws the enemy's hand and the player's own next draw", () => {
    const { game } = fullGame(ours, theirs);
    const samples = Array.from({ length: 20 }, (_, seed) => game.resample(0, seed));
    const enemyHands = samples.map((sample) => JSON.stringify(sample.view(1).own.hand));
    for (const sample of samples) for (const end of [0, 0]) sample.apply(end);
    expect(new Set(enemyHands).size).toBe(20);
    expect(new Set(samples.map((sample) => sample.view(0).own.hand.at(-1).card.id)).size).toBeGreaterThan(5);
  });
});
