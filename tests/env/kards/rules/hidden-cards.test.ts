import { describe, expect, test } from 'vitest';
import { Action } from '../../../../env/kards/rules/actions.js';
import { boost, CHOICE, copies, deploy, does, fortify, infantry, on, only, pass, tank } from '../board.js';
import {
  answer,
  cast,
  DECK,
  DRAW,
  ENEMY_HAND,
  expectFaithful,
  expectSecret,
  fromOutside,
  HAND,
  heardBy,
  overSamples,
  own,
  withCards,
} from './secrets.js';

const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((id) => infantry(1, 2, { id, tags: ['letter'] }));
const panzer = tank(3, 3, { id: 'panzer', cost: 1 });
const LETTERS = { zone: 'library', tags: ['letter'] };
const OWN_CHOICE = { ...HAND, ...CHOICE };
const start = (position) => () => withCards({ cards: [a, b, c, d], ...position })[0];
const handOf = (game) =>
  game
    .view(0)
    .own.hand.map(({ card }) => card.id)
    .join();

function drawAll(game) {
  while (game.view(0).own.deckSize > 0) game.apply(Action.End);
  return handOf(game);
}

describe('8.4 the order of a deck', () => {
  test('both players know a card that was put on top in plain sight', () => {
    const [battle] = withCards({ deck: [a, b], cards: [c] });
    cast(battle, { effect: 'addCard', card: 'c', to: 'deckTop' });
    expect([own(battle).top, fromOutside(battle).top]).toEqual([['c'], ['c']]);
    for (const viewer of [0, 1]) expect(overSamples(battle, drawAll, viewer)).toEqual(['c,a,b', 'c,b,a']);
    cast(battle, DRAW);
    expect(fromOutside(battle).known).toEqual({ c: 1 });
  });

  test('only its owner knows one that was put there in secret', () => {
    const [battle] = withCards({ hand: [a], deck: [b] });
    cast(battle, HAND, { effect: 'putInDeck', position: 'top' });
    expect([own(battle).top, fromOutside(battle).top]).toEqual([['a'], undefined]);
    expect([overSamples(battle, drawAll, 0), overSamples(battle, drawAll, 1)]).toEqual([
      ['a,b'],
      ['a,b', 'b,a'],
    ]);
  });

  test('its owner sees cards that are picked from the top, but not how deep a match lies', () => {
    const [battle] = withCards({ hand: [a, panzer, b] });
    for (const id of ['a', 'panzer', 'b'])
      cast(battle, { ...HAND, cards: [id] }, { effect: 'putInDeck', position: 'bottom' });
    cast(battle, { ...DECK, types: ['tank'], pick: 'top' }, boost(1, 1));
    expect(own(battle).top).toBeUndefined();
    expect(overSamples(battle, drawAll, 0)).toHaveLength(6);
    cast(battle, { ...DECK, pick: 'top', count: 2 }, boost(1, 1));
    expect([own(battle).top, fromOutside(battle).top]).toEqual([['a', 'panzer'], undefined]);
  });

  test.each([0, 1])('the rest of it is hidden from player %i', (viewer) => {
    const [one, other] = [
      [a, b, panzer],
      [panzer, a, b],
    ].map((hand) => {
      const [battle] = withCards({ cards: [a, b, panzer] });
      battle.debug.setHand(0, hand);
      cast(battle, { ...HAND, cards: ['a', 'panzer'] }, boost(1, 1));
      for (const _ of hand)
        cast(battle, { ...HAND, pick: 'latest' }, { effect: 'putInDeck', position: 'bottom' });
      return battle.game;
    });
    expect(one.resample(viewer, 5).cells.join()).toBe(other.resample(viewer, 5).cells.join());
    expect(drawAll(one)).not.toEqual(drawAll(other));
  });

  test("a resample keeps the changes to the viewer's own deck on the right cards", () => {
    const [battle] = withCards({ deck: [a, panzer, b] });
    cast(battle, { ...DECK, types: ['tank'] }, boost(1, 1));
    const changed = (game) =>
      drawAll(game) &&
      game
        .view(0)
        .own.hand.flatMap((held) => (held.changed ? held.card.id : []))
        .join();
    expect([overSamples(battle, changed, 0), overSamples(battle, changed, 1)]).toEqual([['panzer'], ['']]);
  });
});

describe('8.5 cards that are made or changed in secret', () => {
  test('one from the library adds to the unknown, and a resample guesses among those that it could be', () => {
    const battle = start({})();
    const heard = heardBy(battle, 1, () =>
      cast(battle, { effect: 'addCard', copyOf: { ...LETTERS, pick: 'random' } }),
    );
    expect([only(heard, 'cardMade'), fromOutside(battle).unknown]).toEqual([
      [{ type: 'cardMade', player: 0 }],
      1,
    ]);
    expect(overSamples(battle, handOf)).toEqual(['a', 'b', 'c', 'd']);
    deploy(battle, battle.hand(0)[0]);
    expect(fromOutside(battle).unknown).toBeUndefined();
  });

  test('a copy of a known card is known', () => {
    const [battle] = withCards({ hand: [a] });
    cast(battle, HAND, { effect: 'reveal' }, { effect: 'addCard', copyOf: 'target' });
    expect(fromOutside(battle).known).toEqual({ a: 2 });
  });

  test('a card that is converted stays listed, and a resample still has the right number', () => {
    const [battle] = withCards({ hand: [a, b], cards: [panzer] });
    cast(battle, { ...HAND, cards: ['a'] }, { effect: 'convert', card: 'panzer' });
    deploy(battle, 'panzer');
    expect([fromOutside(battle).unseen, overSamples(battle, handOf)]).toEqual([{ a: 1, b: 1 }, ['a', 'b']]);
  });

  test.each([
    boost(1, 1, { cost: 2 }),
    { effect: 'convert', card: 'c' },
    { effect: 'putInDeck' },
    { effect: 'putInDeck', position: 'top' },
    { effect: 'addCard', copyOf: 'target' },
    { effect: 'addCard', copyOf: 'target', to: 'deckTop' },
    { effect: 'later', at: 'yourTurnEnd', effects: [{ effect: 'discardCards' }] },
  ])('the enemy cannot tell which card of a hand was chosen for %o', (effect) => {
    expectSecret(1, start({ hand: [a, panzer], deck: [b] }), (battle, secret, look) => {
      cast(battle, OWN_CHOICE, effect, {
        effect: 'chooseOne',
        options: [does(fortify(1)), does(fortify(2))],
      });
      look();
      answer(battle, +secret);
      look();
      answer(battle, 0);
    });
  });

  test('nor how a card that was removed from a hand had been changed', () => {
    expectSecret(1, start({ hand: [a, panzer] }), (battle, secret) => {
      cast(battle, OWN_CHOICE, boost(1, 1));
      answer(battle, +secret);
      const back = { effect: 'later', at: 'yourTurnStart', effects: [{ effect: 'returnToHand' }] };
      cast(battle, HAND, { effect: 'remove' }, back);
      expect(fromOutside(battle).removed).toEqual(['a', 'panzer']);
    });
  });

  test('nor whether a card in hand changes itself', () => {
    const grower = infantry(1, 1, { ...on('turnEnd', 'self', boost(1, 1)), zone: 'hand' }, { id: 'grower' });
    expectSecret(1, start({ hand: [a, grower] }), (battle, secret) => {
      cast(battle, OWN_CHOICE, { effect: 'putInDeck' });
      answer(battle, +secret);
      pass(battle);
    });
  });

  test('any other ability in hand shows its card', () => {
    const [battle] = withCards({
      hand: [infantry(1, 1, { ...on('turnEnd', fortify()), zone: 'hand' }, { id: 'loud' })],
    });
    pass(battle);
    expect([battle.hq(0), fromOutside(battle).known]).toEqual([21, { loud: 1 }]);
  });

  test('a player cannot tell which card of their deck was picked at random', () => {
    const [battle] = withCards({ deck: [a, b] });
    cast(
      battle,
      { ...DECK, pick: 'random' },
      { effect: 'later', at: 'turnEnd', effects: [{ effect: 'drawCards' }] },
    );
    const drawn = (game) => (game.apply(Action.End), handOf(game));
    expect([overSamples(battle, drawn, 0), drawn(battle.game)]).toEqual([
      [''],
      expect.stringMatching(/^[ab]$/),
    ]);
  });

  test("a player cannot tell which of their cards the enemy's ability has picked", () => {
    const [battle] = withCards({ enemyHand: [a] });
    cast(battle, ENEMY_HAND, { effect: 'later', at: 'turnEnd', effects: [{ effect: 'discardCards' }] });
    const left = (game) => (game.apply(Action.End), game.view(1).own.handSize);
    expect([overSamples(battle, left), left(battle.game)]).toEqual([[1], 0]);
  });
});

describe('8.6 a choice of cards or options', () => {
  const discover = { effect: 'addCard', copyOf: { ...LETTERS, ...CHOICE } };
  const offersIn = (game) =>
    game
      .view(0)
      .pendingChoice.cards.map(({ card }) => card.id)
      .join('');

  test('only the chooser sees the offer, and the enemy resamples another from the same cards', () => {
    const battle = start({})();
    cast(battle, discover);
    expect(Object.keys(battle.game.view(1).pendingChoice)).toEqual([
      'player',
      'origin',
      'ability',
      'targets',
      'kind',
    ]);
    expect(overSamples(battle, offersIn)).toEqual(['abc', 'abd', 'acd', 'bcd']);
    expect(overSamples(battle, offersIn, 0)).toEqual([offersIn(battle.game)]);
  });

  test('the enemy cannot tell which was taken, even in the middle of the ability', () => {
    expectSecret(1, start({}), (battle, secret, look) => {
      cast(battle, discover, { ...boost(1, 1), target: OWN_CHOICE });
      answer(battle, +secret);
      look();
      answer(battle, 0);
    });
  });

  test('the chooser keeps the card that they took while they make the next choice', () => {
    const battle = start({ hand: [panzer] })();
    cast(
      battle,
      { ...LETTERS, ...CHOICE },
      { ...boost(1, 1), target: OWN_CHOICE },
      { effect: 'addCard', copyOf: 'target' },
    );
    const [taken] = offersIn(battle.game);
    answer(battle, 0);
    expect(overSamples(battle, (game) => (game.apply(Action.Choose), handOf(game)), 0)).toEqual([
      `panzer,${taken}`,
    ]);
  });

  test('a card that is chosen from the discards is shown', () => {
    const [battle] = withCards({ hand: [a, b] });
    cast(battle, HAND, { effect: 'discardCards' });
    cast(battle, { effect: 'addCard', copyOf: { zone: 'discards', tags: ['letter'], ...CHOICE } });
    expect(
      only(
        heardBy(battle, 1, () => answer(battle, 1)),
        'choseCard',
      ),
    ).toMatchObject([{ card: 'b' }]);
  });

  test('the enemy cannot tell which options the hand allows', () => {
    const options = [does(OWN_CHOICE, boost(1, 0)), does({ ...OWN_CHOICE, types: ['tank'] }, boost(1, 1))];
    expectSecret(1, start({ hand: [a, panzer] }), (battle, secret, look) => {
      cast(battle, OWN_CHOICE, { effect: 'putInDeck' });
      answer(battle, +secret);
      cast(battle, { effect: 'chooseOne', options });
      expect(battle.game.legalActions()).toHaveLength(secret ? 1 : 2);
      look();
      answer(battle, 0);
    });
  });

  test('a resampled choice that has no answer is passed by ending', () => {
    const [battle] = withCards({ hand: [panzer], deck: [a] });
    cast(battle, { ...OWN_CHOICE, types: ['tank'] }, { effect: 'discardCards' });
    const step = (game) => {
      const before = `${handOf(game)}: ${game.legalActions()}`;
      game.apply(game.legalActions()[0]);
      return `${before}, then ${game.player} ${game.view(0).pendingChoice}`;
    };
    expect(overSamples(battle, step)).toEqual(['a: 0, then 0 null', 'panzer: 6, then 0 null']);
  });

  test("an offer of the enemy's cards resamples faithfully for both players", () => {
    const [battle] = withCards({ enemyHand: [a, b, c, ...copies(2, panzer)] });
    cast(battle, { ...ENEMY_HAND, ...CHOICE, among: 2 }, { effect: 'discardCards' });
    for (const viewer of [0, 1]) expectFaithful(battle.game, viewer);
    const [first] = battle.pendingChoice.cards;
    const discarded = (game) => (game.apply(Action.Choose), game.view(0).enemy.discards.join());
    expect(overSamples(battle, discarded, 0)).toEqual([first.card.id]);
  });
});

test('the observation shows a card in hand as it is now, and at most 12 slots', () => {
  const [battle] = withCards({ hand: [panzer] });
  cast(
    battle,
    HAND,
    boost(1, 2, { cost: 3 }),
    { effect: 'grantKeyword', keyword: 'heavyArmor2' },
    { effect: 'gainExtraSlots', amount: 20 },
  );
  const values = battle.game.observation(0);
  const read = (name) => values[battle.game.observationLayout.findIndex((field) => field.name === name)];
  const fields = ['attack', 'defense', 'cost', 'heavyArmor', 'tank'].map((name) => `hand[0].${name}`);
  expect([...fields, 'own.slots'].map(read)).toEqual([4, 5, 4, 2, 1, 12]);
});
