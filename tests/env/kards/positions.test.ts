import { describe, expect, test } from 'vitest';
import { BattleEngine, createGame, make, makeVec, positionOf, UsageError } from '../../../env/index.js';
import { STARTER_CARDS } from '../../../env/kards/cards/starters/starters.js';
import { EXPANSION_CARDS } from '../../../env/kards/cards/expansion/expansion.js';

const german = (type) => STARTER_CARDS.filter((card) => card.nation === 'germany' && card.type === type);
const [infantry, tank, order] = ['infantry', 'tank', 'order'].map((type) => german(type)[0]);
const countermeasure = STARTER_CARDS.find(({ type }) => type === 'countermeasure');
const covert = EXPANSION_CARDS.filter(({ keywords }) => keywords?.includes('covert'));

const written = (first = {}, second = {}, rest = {}) => ({ game: 'kards', seats: [first, second], ...rest });
const total = (counts) => Object.values<number>(counts).reduce((sum, count) => sum + count, 0);

function started(position, seed = 1) {
  const game = createGame('kards', { position });
  game.reset(seed);
  return game;
}

describe('a written position', () => {
  test('sets the lines, hands, HQs and kredits', () => {
    const first = {
      hq: 7,
      kredits: 2,
      fatigue: 1,
      hand: [order.name, { card: tank.id, known: true }],
      support: [
        { card: infantry.id, attack: 9, defense: 1, maxDefense: 4, keywords: ['guard'] },
        'HQ',
        tank.id,
      ],
      discards: [order.id],
      deck: { [tank.id]: 2 },
    };
    const second = {
      front: [
        { card: tank.id, pinned: true },
        { card: infantry.id, deployed: true, keywords: [] },
        infantry.id,
      ],
    };
    const view = started(written(first, second, { turn: 5, toMove: 1 })).view(0);
    expect(view).toMatchObject({ stage: 'battle', turn: 5, activePlayer: 1, frontController: 1 });
    expect(view.own).toMatchObject({ hq: 7, kredits: 2, slots: 5, fatigue: 1, discards: [order.id] });
    expect([view.own.deck, view.own.hand.map(({ card }) => card.id)]).toEqual([
      first.deck,
      [order.id, tank.id],
    ]);
    expect(view.own.support).toMatchObject([
      { attack: 9, defense: 1, maxDefense: 4, keywords: ['guard'] },
      { id: 'hq', guarded: true },
      { card: tank.id, attack: tank.attack, defense: tank.defense },
    ]);
    expect(view.enemy).toMatchObject({ hq: 20, kredits: 5, handSize: 0, nation: 'usa' });
    expect(view.front.map(({ attacksLeft }) => attacksLeft)).toEqual([0, 0, 1]);
    expect(started(written(first)).view(1).enemy.known).toEqual({ [tank.id]: 1 });
  });

  test("takes its cards from the seat's deck, and deals a hand that is only counted", () => {
    const position = written({ hand: [tank.id], support: [tank.id] }, { hand: 3 });
    const whole = createGame('kards').view(0).own.deckList;
    const { own } = started(position).view(0);
    expect([own.deckList, own.deck[tank.id] ?? 0, own.deckSize]).toEqual([
      whole,
      whole[tank.id] - 2,
      total(whole) - 2,
    ]);
    const hands = [1, 1, 2].map((seed) =>
      started(position, seed)
        .view(1)
        .own.hand.map(({ card }) => card.id),
    );
    expect([hands[0].length, hands[0]]).toEqual([3, hands[1]]);
    expect(hands[2]).not.toEqual(hands[0]);
  });

  test('lets auras take effect, and triggers nothing', () => {
    const hasAura = ({ abilities }) => abilities?.some(({ trigger }) => trigger === 'static');
    const cards = STARTER_CARDS.filter((card) => 'attack' in card && card.abilities);
    expect(cards.some(hasAura)).toBe(true);
    for (const { id } of cards) {
      const battle = BattleEngine.sandbox();
      for (const card of [id, tank.id, infantry.id]) battle.debug.place(card, 0);
      const { own } = started(written({ support: [id, tank.id, infantry.id] })).view(0);
      expect(own.support).toEqual(battle.game.view(0).own.support);
    }
  });

  test('hides an armed card and its cost', () => {
    const game = started(written({}, { hand: [{ card: countermeasure.id, armed: true }] }, { turn: 7 }));
    expect(game.view(1).own).toMatchObject({ kredits: 6 - countermeasure.cost, hand: [{ armed: true }] });
    expect(game.view(0).enemy.kredits).toBe(6);
  });

  test('leaves no trace of its hidden cards in a resampled game', () => {
    const [one, other] = covert.map(({ id }) => id);
    const hiding = (faceDown, held, deck) => {
      const enemy = { front: [{ card: faceDown, faceDown: true }], hand: held, deck };
      return started(written({ hand: 2 }, enemy, { options: { cards: 'expansion' }, turn: 4 }));
    };
    const games = [
      hiding(one, [other, { card: countermeasure.id, armed: true }], [tank.id, order.id]),
      hiding(other, [order.id, tank.id], [countermeasure.id, one]),
    ];
    const samples = games.map((game) => game.resample(0, 5));
    expect(games[0].view(1).front[0]).toMatchObject({ card: one, faceDown: true });
    expect(games[0].view(0)).toEqual(games[1].view(0));
    expect(samples[0].view(0)).toEqual(games[0].view(0));
    expect(samples[0].save()).toEqual(samples[1].save());
    expect([samples[0].ruleset.positions, samples[0].ruleset.options]).toEqual([
      undefined,
      createGame('kards', { cards: 'expansion' }).ruleset.options,
    ]);
    expect(games[0].resample(0, 6, samples[0])).toBe(samples[0]);
  });

  test.each([
    [written({ hand: ['pnzer'] }), /^Position, seats\[0\]\.hand\[0\]: Unknown card "pnzer"/],
    [written({ hand: [covert[0].id] }), 'is a card of the expansion'],
    [written({ deck: 'france' }), 'seats[0].deck: "france" is a deck of the expansion'],
    [written({ kredit: 1 }), 'Did you mean "kredits"?'],
    [written({ hq: 0 }), 'seats[0].hq: Give a whole number from 1'],
    [written({ support: [order.id] }), 'Only a unit can stand on a line'],
    [written({ support: Array(5).fill(tank.id) }), 'holds the HQ and at most 4 units'],
    [written({ support: ['hq', 'hq'] }), 'A line has one HQ'],
    [written({ front: [tank.id] }, { front: [tank.id] }), 'Only one seat can have units on the front line'],
    [written({ front: [{ card: tank.id, defense: 3, maxDefense: 2 }] }), 'over its maxDefense'],
    [written({ front: [{ card: tank.id, faceDown: true }] }), 'Only a Covert unit'],
    [written({ hand: [{ card: tank.id, armed: true }] }), 'Only a countermeasure can be armed'],
    [written({ hand: 2, deck: [tank.id] }), 'too few cards to deal a hand of 2'],
    [written({ hand: [tank.id], deck: { [tank.id]: 60 } }), 'at most 60 cards in all, not 61'],
    [written({}, {}, { seats: [{}] }), 'Give a list of two'],
    [written({}, {}, { options: { cards: 'expansion' } }), 'It needs the option cards to be "expansion"'],
  ])('refuses mistake %#, and the game goes on', (position, message) => {
    const game = createGame('kards');
    const before = game.save();
    expect(() => game.reset(1, { position })).toThrow(message);
    expect(() => game.reset(1, { position })).toThrow(UsageError);
    expect(game.save()).toEqual(before);
  });
});

describe('the decks of reset', () => {
  test('deal what a game made with them deals, for that game alone', () => {
    const decks = ['japan', 'random'] as const;
    const [env, made] = [make('Kards-v0'), make('Kards-v0', { decks })];
    for (const seed of [1, 2, 3])
      expect(env.reset({ seed, options: { decks } })).toEqual(made.reset({ seed }));
    env.reset();
    expect(env.view().own.nation).toBe('germany');
  });

  test('go to the seats of a position that have no deck', () => {
    const envs = makeVec('Kards-v0', { count: 1, opponent: 'self' });
    envs.reset({ options: { decks: 'soviet', position: written({}, { deck: 'britain' }) } });
    expect([envs.view(0).own.nation, envs.view(0).enemy.nation]).toEqual(['soviet', 'britain']);
  });

  test('are checked before anything changes', () => {
    const env = make('Kards-v0');
    const [, { actionMask }] = env.reset();
    expect(() => env.reset({ options: { decks: ['usa', 'jpan'] } })).toThrow('Did you mean "japan"?');
    expect(env.actionMasks()).toEqual(actionMask);
  });
});

describe('a battle', () => {
  const raider = { ...tank, id: 'raider', name: 'Raider', chineseName: undefined, importId: undefined };

  test('starts from a position', () => {
    expect(new BattleEngine({ position: written({ hq: 3 }) }).hq(0)).toBe(3);
  });

  test.each([[[]], [['covert']]])(
    'gives a position with the cards that it was handed (keywords %j)',
    (keywords) => {
      const battle = BattleEngine.sandbox();
      battle.debug.place({ ...raider, keywords, abilities: [] }, 0, 'front');
      battle.debug.setHand(1, [order.id]);
      const game = started(positionOf(battle.game));
      expect([game.view(0), game.view(1)]).toEqual([battle.game.view(0), battle.game.view(1)]);
      while (!game.over && game.view(0).turn < 30) game.apply(0);
      expect(game.over).toBe(true);
    },
  );

  test('gives none if two of its cards have one id', () => {
    const battle = BattleEngine.sandbox();
    battle.debug.place({ ...tank, attack: 9 }, 0);
    expect(() => positionOf(battle.game)).toThrow('a card with the id of another');
  });
});
