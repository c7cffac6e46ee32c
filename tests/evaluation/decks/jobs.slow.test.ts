import { describe, expect, test } from 'vitest';
import { createGame } from '#dist/index.js';
import { STARTER_DECKS } from '../../../env/kards/cards/starters/starters.js';
import { arena, buildDeck, findMeta, improveDeck, rateCards } from '#dist/agents.js';

const unit = (id, cost, attack, defense) => ({
  id,
  name: id,
  nation: 'germany',
  type: 'infantry',
  cost,
  activationCost: 1,
  attack,
  defense,
});
const panzer = createGame('kards').ruleset.table.card('panzer-iii').definition;
const cards = [
  { ...unit('mighty', 1, 9, 9), keywords: ['blitz'] },
  unit('useless', 12, 0, 1),
  { ...panzer, id: 'copy', name: 'copy', chineseName: undefined },
];
const game = createGame('kards', { cards, decks: 'starters' });
const quick = { game, agent: 'random', workers: 1 };

describe('buildDeck', () => {
  test('finds a planted card, and rates its deck as an arena does', async () => {
    const { deck, rating, played } = await buildDeck({ ...quick, nation: 'germany', games: 6000 });
    expect([deck.cards.mighty, deck.cards.useless, played, rating.games]).toEqual([4, undefined, 6000, 900]);
    const against = createGame('kards', { cards, decks: [deck, 'usa'] });
    const options = { game: against, agents: ['random', 'random'], games: 2000, workers: 1, design: true };
    const [low, high] = (await arena(options)).decks[0].interval;
    const usa = rating.against.find((met) => met.deck === 'usa');
    expect(low).toBeGreaterThan(0.6);
    expect(usa.interval[0] < high && usa.interval[1] > low).toBe(true);
  });

  test('gives the same result on one thread, on three, and in the background', async () => {
    const options = { ...quick, games: 600, seed: 'same' };
    const alone = await buildDeck(options);
    expect(await buildDeck({ ...options, workers: 3 })).toEqual(alone);
    expect(await buildDeck({ ...options, background: true })).toEqual(alone);
    expect((await buildDeck({ ...options, seed: 'other' })).deck).not.toEqual(alone.deck);
  });

  test('keeps to the owned cards, with an agent object as the pilot', async () => {
    let moves = 0;
    const agent = { act: (seat) => (moves++, seat.legalActions().at(-1)) };
    const { deck } = await buildDeck({ game, agent, owned: STARTER_DECKS.japan, games: 20 });
    expect(deck.cards).toEqual(STARTER_DECKS.japan);
    expect(moves).toBeGreaterThan(20);
  });

  test('still rates its best deck so far when it is stopped', async () => {
    const stopping = new AbortController();
    const onProgress = ({ games }) => games > 300 && stopping.abort();
    const result = await buildDeck({ ...quick, minutes: 60, signal: stopping.signal, onProgress });
    expect(result.interrupted).toBe(true);
    expect(result.rating.games).toBeGreaterThan(0);
    expect(() => createGame('kards', { cards, decks: [result.deck] })).not.toThrow();
  });
});

test('improveDeck swaps a useless card for a mighty one, and its gains add up', async () => {
  const deck = { ...STARTER_DECKS.germany, useless: 4 };
  delete deck[Object.keys(deck).find((id) => deck[id] === 4)];
  const result = await improveDeck({ ...quick, deck, swaps: 2, games: 8000, owned: { mighty: 3, copy: 4 } });
  expect(result.swaps[0]).toMatchObject({ add: { id: 'mighty' }, copies: 3 });
  expect(result.swaps[0].gain.interval[0]).toBeGreaterThan(0.05);
  expect(result.deck.cards.mighty).toBe(3);
  const sum = result.swaps.reduce((total, { gain }) => total + gain.difference, 0);
  expect(result.gain.difference).toBeCloseTo(sum);
  expect(result.gain.after).toBe(result.rating.winRate);
});

test('findMeta leaves the starters for decks with a planted card, and stops once nothing beats the mix', async () => {
  const owned = { ...STARTER_DECKS.germany, mighty: 4 };
  const { mix, rounds, converged } = await findMeta({ ...quick, owned, games: 1500 });
  expect([converged, rounds[0].joined, rounds.at(-1).joined]).toEqual([true, true, false]);
  expect(mix[0].deck.cards.mighty).toBe(4);
  expect(mix.reduce((total, { share }) => total + share, 0)).toBeCloseTo(1);
});

test.each([
  ['one deck of the field', { ...STARTER_DECKS.japan }],
  ['none', { ...STARTER_DECKS.germany, 'panzer-iii': 0, 'panzer-ii': 0, useless: 4, copy: 4 }],
])('findMeta mixes only owned decks, where %s is owned', async (_, owned) => {
  const { mix } = await findMeta({ ...quick, owned, games: 300, rounds: 2 });
  const lacking = mix.flatMap(({ deck }) =>
    Object.entries(deck.cards).filter(([id, copies]) => copies > (owned[id] ?? 0)),
  );
  expect(lacking).toEqual([]);
  expect(mix.reduce((total, { share }) => total + share, 0)).toBeCloseTo(1);
});

describe('rateCards', () => {
  test('puts planted cards first and last, and rates a copy as its original', async () => {
    const planted = createGame('kards', { cards: [...cards, unit('feeble', 3, 0, 1)], decks: 'starters' });
    const named = ['feeble', 'copy', 'panzer-iii', 'panzer-iv', 'mighty'];
    const { cards: rated } = await rateCards({ game: planted, workers: 1, cards: named, games: 6000 });
    expect(rated[0]).toMatchObject({ id: 'mighty', outlier: 'strong' });
    expect(rated.at(-1)).toMatchObject({ id: 'feeble', outlier: 'weak' });
    const [copy, original] = ['copy', 'panzer-iii'].map((name) => rated.find(({ id }) => id === name));
    expect(copy.worth).toBeGreaterThan(original.interval[0]);
    expect(copy.worth).toBeLessThan(original.interval[1]);
  });

  test('rates a card the same whatever its nation, and also in the decks of that nation alone', async () => {
    const twins = ['japan', 'britain', 'italy'].map((nation) => ({ ...unit(nation, 12, 0, 1), nation }));
    const options = { ...quick, game: createGame('kards', { cards: twins, decks: ['japan', 'britain'] }) };
    const { cards: rated } = await rateCards({ ...options, cards: twins.map(({ id }) => id), games: 800 });
    expect(new Set(rated.map(({ worth }) => worth)).size).toBe(1);
    const [japan, britain, italy] = rated.map(({ inOwnNation }) => inOwnNation.deals);
    expect([japan + britain, italy]).toEqual([200, 0]);
  });

  test('finds a much higher fair cost for a mighty card than for an ordinary one', async () => {
    const options = { ...quick, cards: ['mighty', 'copy'], fairCost: true, games: 8000 };
    const [mighty, copy] = (await rateCards(options)).cards;
    expect(mighty.costs.map(({ cost }) => cost)).toEqual([...Array(13).keys()]);
    expect(mighty.costs[1].worth).toBe(mighty.worth);
    expect(mighty.fairCost).toBeGreaterThan(copy.fairCost + 2);
  });
});

test.each([
  [buildDeck, { nation: 'france' }, 'nation must be one of'],
  [buildDeck, { nation: 'usa', ally: 'usa' }, 'must differ'],
  [buildDeck, { ally: 'italy' }, 'cards of the expansion'],
  [buildDeck, { owned: { 'panzer-ii': 4 } }, 'The owned cards make no legal deck'],
  [buildDeck, { owned: { panzr: 4 } }, 'Unknown card'],
  [buildDeck, { games: 5, minutes: 1 }, 'not both'],
  [buildDeck, { game: createGame('boss') }, 'must be a KARDS game'],
  [improveDeck, { deck: 'random' }, 'Give one deck'],
  [improveDeck, { deck: { 'panzer-ii': 4 } }, 'A deck has 39 cards'],
  [findMeta, { game: createGame('kards', { decks: 'random' }) }, 'none may be random'],
  [rateCards, { cards: [] }, 'one or more'],
])('bad options are refused: %#', async (job, options, reason) => {
  await expect(job({ ...quick, ...options })).rejects.toThrow(reason);
});
