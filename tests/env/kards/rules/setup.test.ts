import { describe, expect, test } from 'vitest';
import { BattleEngine, UsageError } from '../../../../env/index.js';
import {
  artillery,
  attack,
  board,
  cast,
  copies,
  damage,
  deploy,
  does,
  ENEMY_HQ,
  expectRefusal,
  fortify,
  fullGame,
  infantry,
  must,
  on,
  only,
  order,
  pass,
  play,
} from '../board.js';

const distinct = (count, ...extras) => Array.from({ length: count }, () => infantry(1, 1, ...extras));

describe('1.1 players', () => {
  test('player 0 goes first', () => {
    const [battle] = board();
    expect(battle.activePlayer).toBe(0);
    expectRefusal(battle, 'notYourTurn', () => battle.endTurn(1));
  });

  test('two decks go to the two seats, either way round, and from more each seat draws one', () => {
    const { game } = new BattleEngine({ decks: ['japan', 'britain'] });
    game.start(1, 0, true);
    expect(game.playerNames).toEqual(['Britain', 'Japan']);
    const pool = new BattleEngine({ decks: ['japan', 'britain', 'usa'] }).game;
    const names = Array.from({ length: 20 }, (_, seed) => (pool.reset(seed), pool.playerNames[0]));
    expect(new Set(names)).toEqual(new Set(['Japan', 'Britain', 'USA']));
  });

  test("names are the decks' nations unless given", () => {
    expect(new BattleEngine().playerNames).toEqual(['Germany', 'USA']);
    expect(BattleEngine.sandbox().playerNames).toEqual(['Germany', 'USA']);
    expect(new BattleEngine({ decks: ['japan', 'britain'] }).playerNames).toEqual(['Japan', 'Britain']);
    expect(new BattleEngine({ playerNames: ['North', 'South'] }).playerNames).toEqual(['North', 'South']);
  });
});

describe('1.2 HQs', () => {
  test('an HQ starts at 20 and may rise above it', () => {
    const [battle] = board();
    cast(battle, fortify(5));
    expect([battle.hq(0), battle.hq(1)]).toEqual([25, 20]);
  });

  test.each([
    [19, false, null],
    [20, true, 0],
    [21, true, 0],
  ])('after %i damage, over is %s', (amount, over, winner) => {
    const [battle, gun] = board({ own: [artillery(amount, 1)] });
    attack(battle, gun, 'hq');
    expect([battle.over, battle.winner]).toEqual([over, winner]);
  });

  test('a player who destroys their own HQ loses', () => {
    const [battle] = board();
    expect(cast(battle, { side: 'friendly', kind: 'hq' }, damage(20)).events.at(-1)).toEqual({
      type: 'gameOver',
      winner: 1,
    });
  });

  test('an HQ at 0 is saved by what the same action triggers', () => {
    const [battle] = board({ enemy: [infantry(1, 1, on('orderPlayed', fortify(3)))] });
    cast(battle, ENEMY_HQ, damage(21));
    expect([battle.over, battle.hq(1)]).toEqual([false, 2]);
  });

  test('HQs are not checked while a choice is pending', () => {
    const [battle] = board();
    play(battle, order(does(ENEMY_HQ, damage(20)), does({ kind: 'hq', pick: 'choice' }, damage(20))));
    expect(battle.over).toBe(false);
    must(battle.choose({ id: 'hq', owner: 0 }));
    expect([battle.over, battle.winner]).toEqual([true, null]);
  });

  test('an HQ that falls as a phase ends is not saved as the next one starts', () => {
    const [battle] = board({
      own: [infantry(1, 1, on('turnEnd', ENEMY_HQ, damage(20)))],
      enemy: [infantry(1, 1, on('turnStart', fortify(5)))],
    });
    pass(battle);
    expect([battle.winner, battle.hq(1)]).toEqual([0, 0]);
  });

  test('a game that ends with a phase is announced once', () => {
    const [battle] = board({ own: [infantry(1, 1, on('turnEnd', ENEMY_HQ, damage(20)))] });
    expect(only(pass(battle), 'gameOver')).toHaveLength(1);
  });

  test('a finished game refuses everything', () => {
    const [battle, gun] = board({ own: [artillery(20, 1, 'fury')] });
    attack(battle, gun, 'hq');
    expectRefusal(battle, 'gameOver', () => battle.attackTarget(gun, 'hq', 0));
    expectRefusal(battle, 'gameOver', () => battle.deployUnitToSupport(infantry(1, 1), 0));
    expectRefusal(battle, 'gameOver', () => battle.endTurn());
    expect(battle.game.legalActions()).toEqual([]);
  });
});

describe('1.3 decks', () => {
  const start = (deck) => fullGame(deck, deck, { deckRules: true });
  const filledUp = (...cards) => [...cards, ...distinct(39 - cards.length)];

  test('a deck is 39 cards', () => {
    expect(start(distinct(39)).game.view(0).own).toMatchObject({ handSize: 4, deckSize: 35 });
    for (const size of [38, 40]) expect(() => start(distinct(size))).toThrow(UsageError);
  });

  test.each([
    ['standard', 4],
    ['limited', 3],
    ['special', 2],
    ['elite', 1],
  ])('a %s card is limited to %i', (rarity, most) => {
    const card = infantry(1, 1, { rarity });
    expect(start(filledUp(...copies(most, card))).game.view(0).own.deckList[card.id]).toBe(most);
    expect(() => start(filledUp(...copies(most + 1, card)))).toThrow(UsageError);
  });

  test('up to 12 cards are of one ally, and none of them is elite', () => {
    const japanese = { nation: 'japan' };
    expect(start(filledUp(...distinct(12, japanese))).playerNames[0]).toBe('Germany');
    expect(() => start(filledUp(...distinct(13, japanese)))).toThrow(UsageError);
    expect(() => start(filledUp(infantry(1, 1, japanese), infantry(1, 1, { nation: 'usa' })))).toThrow(
      UsageError,
    );
    expect(() => start(filledUp(infantry(1, 1, japanese, { rarity: 'elite' })))).toThrow(UsageError);
  });

  test('without deck rules a deck is any 1 to 60 cards', () => {
    const card = infantry(1, 1, { rarity: 'elite' });
    const { own, enemy } = fullGame([card], copies(60, card)).game.view(0);
    expect([own.deckList, enemy.deckList]).toEqual([{ [card.id]: 1 }, { [card.id]: 60 }]);
    for (const size of [0, 61]) expect(() => fullGame([card], copies(size, card))).toThrow(UsageError);
  });
});

describe('1.4 the opening hand', () => {
  const opening = (size, seed = 1) => fullGame(distinct(size), distinct(size), { mulligan: true, seed });

  test('player 0 draws 4 and player 1 draws 5', () => {
    const battle = opening(20);
    expect([battle.hand(0).length, battle.hand(1).length, battle.stage, battle.turn]).toEqual([
      4,
      5,
      'mulligan',
      0,
    ]);
  });

  test('each confirms in turn, and then the battle starts', () => {
    const battle = opening(20);
    expectRefusal(battle, 'notYourTurn', () => battle.mulligan([], 1));
    expectRefusal(battle, 'mulliganPending', () => battle.deployUnitToSupport(battle.hand(0)[0], 0));
    expectRefusal(battle, 'mulliganPending', () => battle.endTurn());
    must(battle.mulligan([], 0));
    must(battle.mulligan([], 1));
    expect([battle.stage, battle.turn, battle.activePlayer, battle.getKredits(0)]).toEqual([
      'battle',
      1,
      0,
      1,
    ]);
    expectRefusal(battle, 'mulliganOver', () => battle.mulligan([], 0));
  });

  test.each([1, 2, 3, 4, 5])(
    'replacements join on the right before the marked cards go back (seed %i)',
    (seed) => {
      const battle = opening(6, seed);
      const [a, b, c, d] = battle.hand(0);
      const rest = Object.keys(battle.game.view(0).own.deck);
      must(battle.mulligan([a, c], 0));
      expect(battle.hand(0).slice(0, 2)).toEqual([b, d]);
      expect(battle.hand(0).slice(2).sort()).toEqual(rest.sort());
      expect(battle.game.view(0).own.deck).toEqual({ [a]: 1, [c]: 1 });
    },
  );

  test('a deck too small to replace them all gives some of the marked cards back', () => {
    const battle = opening(5);
    const [last] = Object.keys(battle.game.view(0).own.deck);
    must(battle.mulligan([0, 1, 2, 3], 0));
    expect([battle.hand(0)[0], new Set(battle.hand(0)).size, battle.hq(0)]).toEqual([last, 4, 20]);
  });

  test('any card of the deck may be drawn', () => {
    const { game } = opening(5);
    const leftOver = (seed) => (game.reset(seed), Object.keys(game.view(0).own.deck)[0]);
    const firstDrawn = (seed) => (game.reset(seed), game.view(0).own.hand[0].card.id);
    const seeds = [...Array(40).keys()];
    expect([leftOver, firstDrawn].map((cardOf) => new Set(seeds.map(cardOf)).size)).toEqual([5, 5]);
  });

  test('a deck smaller than the opening hand causes fatigue', () => {
    const battle = opening(2);
    expect([battle.hq(0), battle.hq(1)]).toEqual([17, 14]);
  });

  test('mulligan: false skips it', () => {
    const battle = fullGame(distinct(20));
    expect([battle.stage, battle.turn, battle.hand(0).length]).toEqual(['battle', 1, 4]);
    expect(battle.unit(deploy(battle, battle.hand(0)[0]))).toBeDefined();
  });

  test("one player's mulligan does not change the other's draws", () => {
    const decks = [distinct(20), distinct(20)];
    const [kept, replaced] = [[], [0, 1, 2]].map((marks) => {
      const battle = fullGame(...decks, { mulligan: true });
      must(battle.mulligan(marks, 0));
      must(battle.mulligan([], 1));
      pass(battle, 6);
      return battle.hand(1);
    });
    expect(kept).toHaveLength(8);
    expect(replaced).toEqual(kept);
  });
});
