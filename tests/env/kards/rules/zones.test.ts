import { describe, expect, test } from 'vitest';
import {
  attack,
  boost,
  castOn,
  CHOICE,
  copies,
  countermeasure,
  damage,
  deploy,
  does,
  fortify,
  fullGame,
  grant,
  infantry,
  must,
  on,
  only,
  order,
  pass,
  play,
  RETREAT,
  stats,
  tank,
  THIS_TURN,
} from '../board.js';
import {
  answer,
  cast,
  DECK,
  DRAW,
  ENEMY_DECK,
  ENEMY_HAND,
  fromOutside,
  HAND,
  heardBy,
  own,
  withCards,
} from './secrets.js';

const [a, b, c] = ['a', 'b', 'c'].map((id) => infantry(1, 2, { id }));
const panzer = tank(3, 3, { id: 'panzer', cost: 3 });
const TANKS = { types: ['tank'] };
const add = (card, to, rest = {}) => ({ effect: 'addCard', card, to, ...rest });
const drawn = (battle, count) =>
  only(cast(battle, { ...DRAW, count }).events, 'drew').map(({ card }) => card);

describe('9.1 a deck', () => {
  test('gives the cards put on top first, and those put at the bottom last', () => {
    const [battle] = withCards({ deck: copies(5, a), cards: [b, c, panzer] });
    cast(battle, add('panzer', 'deckBottom'), add('b', 'deckTop'), add('c', 'deckTop'));
    expect(drawn(battle, 8)).toEqual(['c', 'b', ...copies(5, 'a'), 'panzer']);
  });

  test('keeps its order when a card is taken from the middle', () => {
    const [battle] = withCards({ cards: [a, b, c, panzer] });
    cast(battle, ...['a', 'panzer', 'b', 'c'].map((id) => add(id, 'deckTop')));
    cast(battle, { ...DECK, ...TANKS }, { effect: 'drawCards' });
    expect([battle.hand(0), drawn(battle, 3)]).toEqual([['panzer'], ['c', 'b', 'a']]);
  });

  test.each([{ effect: 'shuffle' }, add('a', 'deck')])('loses its order to %o', (effect) => {
    const [battle] = withCards({ deck: copies(30, a), cards: [b] });
    cast(battle, add('b', 'deckTop'), effect);
    expect([own(battle).top, fromOutside(battle).top, fromOutside(battle).unseen.b]).toEqual([
      undefined,
      undefined,
      1,
    ]);
    expect(drawn(battle, 1)).toEqual(['a']);
  });

  test('holds 60 cards, and loses any more', () => {
    const [battle] = withCards({ cards: [a] });
    const lost = copies(7, 9).flatMap((count) =>
      only(cast(battle, add('a', 'deck', { count })).events, 'cardLost'),
    );
    expect([own(battle).deckSize, lost.length, fromOutside(battle).unseen]).toEqual([60, 3, { a: 60 }]);
  });

  test('has marked cards shuffled back, even if a card in hand has looked at its top', () => {
    const cheap = { effect: 'modify', cost: { times: [-1, { count: { ...DECK, top: 1 } }] } };
    const peeker = infantry(1, 1, { ...on('static', 'self', cheap), zone: 'hand' });
    const others = Array.from({ length: 30 }, (_, at) => ({
      ...peeker,
      id: `peeker-${at}`,
      name: `Peeker ${at}`,
    }));
    const battle = fullGame(others, others, { mulligan: true });
    const marked = battle.hand(1);
    must(battle.mulligan());
    must(battle.mulligan(marked));
    pass(battle, 7);
    expect(battle.hand(1).filter((id) => marked.includes(id)).length).toBeLessThan(4);
  });
});

describe('9.2 moving cards', () => {
  test('drawCards draws those that match, with no fatigue if none does', () => {
    const [battle] = withCards({ deck: [a, panzer, b, panzer] });
    for (const _ of [1, 2]) cast(battle, { ...DECK, ...TANKS }, { effect: 'drawCards' });
    expect(own(battle)).toMatchObject({ handSize: 2, deck: { a: 1, b: 1 }, fatigue: 0 });
    expect(fromOutside(battle).known).toEqual({});
  });

  test("a card drawn from the other player's deck is shown, and changes sides", () => {
    const [battle] = withCards({ deck: [panzer] });
    cast(battle, DECK, { effect: 'drawCards', player: 'enemy' });
    expect([battle.hand(1), battle.game.view(0).enemy.known, fromOutside(battle).unseen]).toEqual([
      ['panzer'],
      { panzer: 1 },
      {},
    ]);
  });

  test('discardCards takes cards from a hand or a deck', () => {
    const [battle] = withCards({ hand: [a, panzer, b], deck: [panzer, c] });
    cast(battle, { zone: ['hand', 'deck'], side: 'friendly', ...TANKS }, { effect: 'discardCards' });
    expect([battle.hand(0), own(battle).deck, own(battle).discards.slice(-2)]).toEqual([
      ['a', 'b'],
      { c: 1 },
      ['panzer', 'panzer'],
    ]);
    expect(fromOutside(battle).unseen).toEqual({ a: 1, b: 1, c: 1 });
  });

  test('putInPlay adds a unit, which is not deployed and is face up', () => {
    const spy = infantry(2, 2, on('deployed', fortify()), { id: 'spy' });
    const [battle] = withCards({ hand: [spy, order(does(fortify()), { id: 'stays' })], deck: [panzer] });
    cast(battle, HAND, { effect: 'grantKeyword', keyword: 'covert' });
    cast(battle, HAND, { effect: 'putInPlay' });
    cast(battle, DECK, { effect: 'putInPlay', line: 'front' });
    const { enemy, front } = battle.game.view(1);
    expect([enemy.support[1].card, front[0].card, enemy.hq, enemy.unseen]).toEqual([
      'spy',
      'panzer',
      20,
      { stays: 1 },
    ]);
  });

  test('a card stays where it is if its line is full', () => {
    const [battle] = withCards({ hand: [a], own: copies(4, b) });
    cast(battle, HAND, { effect: 'putInPlay' });
    expect(battle.hand(0)).toEqual(['a']);
  });

  test.each(['returnToHand', 'putInDeck'])(
    '%s takes a captured unit, as printed, to the player who brought it',
    (effect) => {
      const [battle, id] = withCards({ enemy: [panzer] });
      castOn(battle, id, boost(2, 2), { effect: 'takeControl' }, { effect });
      cast(battle, { ...DRAW, player: 'enemy' });
      expect([battle.hand(0), own(battle, 1).hand.map(({ card, changed }) => [card.id, changed])]).toEqual([
        [],
        [['panzer', undefined]],
      ]);
    },
  );

  test('a removed unit is listed while an ability may bring it back', () => {
    const back = on('leavesPlay', 'linked', { effect: 'putInPlay' });
    const jailer = infantry(
      1,
      1,
      on(
        'deployed',
        { side: 'enemy' },
        { effect: 'remove' },
        { effect: 'grantAbility', target: 'self', ability: back },
      ),
    );
    const [battle] = withCards({ enemy: [panzer] });
    const id = deploy(battle, jailer);
    expect([own(battle, 1).removed, own(battle, 1).discards]).toEqual([['panzer'], []]);
    castOn(battle, id, damage(1));
    expect([own(battle, 1).removed, own(battle, 1).support[1].card]).toEqual([undefined, 'panzer']);
  });

  test('a captured unit that is removed returns to the player who brought it', () => {
    const [battle, id] = withCards({ enemy: [panzer] });
    castOn(battle, id, { effect: 'takeControl' }, { effect: 'remove' }, { effect: 'returnToHand' });
    expect([battle.hand(0), battle.hand(1)]).toEqual([[], ['panzer']]);
  });

  test('arm is free, and the enemy hears nothing of it', () => {
    const trap = countermeasure(on('attacks', fortify(5)), { cost: 9 });
    const [battle, gun] = withCards({
      hand: [a, trap],
      enemy: [{ ...panzer, id: 'gun', type: 'artillery' }],
    });
    const heard = heardBy(battle, 1, () => cast(battle, HAND, { effect: 'arm' }));
    expect([own(battle).hand.map(({ armed }) => armed), own(battle).kredits, only(heard, 'armed')]).toEqual([
      [false, true],
      1,
      [],
    ]);
    pass(battle);
    attack(battle, gun, 'hq');
    expect(battle.hq(0)).toBe(22);
  });
});

describe('9.3 changes to a card', () => {
  test('follow it from the deck, through a hand that closes up, to the battlefield', () => {
    const [battle] = withCards({ hand: [a, b], deck: [panzer] });
    cast(battle, DECK, boost(1, 2, { cost: -2 }), grant('guard'), DRAW);
    deploy(battle, 'a');
    expect(own(battle).hand).toMatchObject([
      { card: b },
      { cost: 1, changed: { attack: 4, defense: 5, keywords: ['guard'] } },
    ]);
    expect(own(battle).hand[0].changed).toBeUndefined();
    const id = deploy(battle, 'panzer');
    expect([stats(battle, id), battle.unit(id).keywords, battle.getKredits(0)]).toEqual([
      '4/5',
      ['guard'],
      0,
    ]);
  });

  test('follow it back into the deck, and through a shuffle and a new order', () => {
    const [battle] = withCards({ hand: [panzer], deck: copies(6, a) });
    cast(battle, HAND, boost(1, 1), { effect: 'putInDeck' }, add('a', 'deckTop'));
    drawn(battle, 8);
    expect(
      own(battle).hand.flatMap(({ card, changed }) => (changed ? [card.id, changed.attack] : [])),
    ).toEqual(['panzer', 4]);
  });

  test('end when its unit leaves the battlefield', () => {
    const [battle] = withCards({ hand: [a] });
    cast(battle, HAND, boost(1, 1));
    castOn(battle, deploy(battle, 'a'), RETREAT);
    expect(own(battle).hand).toEqual([{ card: a, marked: false, armed: false, known: true }]);
  });

  test('to its cost may last one turn, and stop at minCost', () => {
    const [battle] = withCards({ hand: [panzer, a] });
    cast(battle, HAND, { effect: 'modify', cost: -5, minCost: 1, ...THIS_TURN });
    const costs = () => own(battle).hand.map(({ cost, card }) => cost ?? card.cost);
    expect([costs(), pass(battle) && costs()]).toEqual([
      [1, 0],
      [3, 0],
    ]);
  });

  test('by set and removeKeyword', () => {
    const [battle] = withCards({ hand: [tank(5, 5, 'guard', 'blitz', { cost: 6 })] });
    cast(battle, HAND, { effect: 'set', attack: 1, cost: 0 }, { effect: 'removeKeyword', keyword: 'guard' });
    expect(own(battle).hand).toMatchObject([
      { cost: 0, changed: { attack: 1, defense: 5, keywords: ['blitz'] } },
    ]);
  });

  test('are not copied, and end when it is converted', () => {
    const [battle] = withCards({ hand: [a], cards: [b] });
    cast(
      battle,
      HAND,
      boost(3, 3),
      { effect: 'addCard', copyOf: 'target' },
      { effect: 'convert', card: 'b' },
    );
    expect(own(battle).hand.map(({ card, changed }) => [card.id, changed])).toEqual([
      ['b', undefined],
      ['a', undefined],
    ]);
  });

  test('a cost that reads what is armed is current right after arming', () => {
    const cheaper = { effect: 'modify', cost: { times: [-2, { count: { ...HAND, armed: true } }] } };
    const rider = tank(1, 1, { ...on('static', 'self', cheaper), zone: 'hand' }, { cost: 3 });
    const trap = countermeasure(on('attacks', fortify()));
    const [battle] = withCards({ hand: [rider, trap] });
    must(battle.arm(trap.id, 0));
    expect(own(battle).hand[0].cost).toBe(1);
  });
});

describe('9.4 choosing cards', () => {
  test('in hand, the answer is the index', () => {
    const [battle] = withCards({ hand: [panzer, a, panzer] });
    cast(battle, { ...HAND, ...TANKS, ...CHOICE }, boost(1, 1));
    expect(battle.game.view(0).pendingChoice).toMatchObject({
      kind: 'hand',
      cards: [{ answer: 0 }, { answer: 2 }],
    });
    answer(battle, 2);
    expect(own(battle).hand.map(({ changed }) => changed?.attack)).toEqual([undefined, undefined, 4]);
  });

  test('from a deck, each different card is offered once, in an order that tells nothing', () => {
    const [battle] = withCards({ cards: [a, b, c] });
    cast(battle, ...['c', 'a', 'b', 'a'].map((id) => add(id, 'deckTop')));
    cast(battle, { ...DECK, ...CHOICE }, { effect: 'drawCards' });
    expect(battle.pendingChoice.cards.map(({ card }) => card.id)).toEqual(['a', 'b', 'c']);
    answer(battle, 2);
    expect(battle.hand(0)).toEqual(['c']);
  });

  test("the enemy's cards that are offered become known", () => {
    const [battle] = withCards({ enemyHand: [a, b, panzer] });
    cast(battle, { ...ENEMY_HAND, types: ['infantry'], ...CHOICE }, { effect: 'discardCards' });
    answer(battle, 0);
    expect(battle.game.view(0).enemy).toMatchObject({ known: { b: 1 }, discards: ['a'] });
    expect(battle.game.view(0).enemy.unseen).toEqual({ panzer: 1 });
  });

  test('one that was offered from a deck is known as it is drawn', () => {
    const [battle] = withCards({ deck: [a] });
    pass(battle);
    play(battle, order(does({ ...ENEMY_DECK, ...CHOICE }, boost(-1, 0))));
    answer(battle, 0);
    expect(fromOutside(battle).unseen).toEqual({ a: 1 });
    pass(battle);
    expect([fromOutside(battle).known, fromOutside(battle).unseen]).toEqual([{ a: 1 }, {}]);
  });
});
