import { describe, expect, test } from 'vitest';
import { deriveSeed } from '../../../runtime/derive-seed.js';
import { arena } from '../../../scripts/entries/agents.js';
import { createGame } from '../../../env/index.js';

const decks = ['germany', 'usa', 'japan'];
const game = createGame('kards', { decks });
const options = { game, agents: ['random', 'random'], games: 240, workers: 1, design: true };
const sum = (values) => values.reduce((total, value) => total + value, 0);
const cheapUnit = game.ruleset.table.definitions.find(
  (card) => card.nation === 'japan' && card.attack > 0 && card.cost <= 2,
);

test('every deck meets every other equally often, and the table agrees with itself', async () => {
  const result = await arena(options);
  expect(result.decks.map(({ deck }) => deck)).toEqual(decks);
  result.decks.forEach((row, one) => {
    expect(row.against.map(({ games }) => games)).toEqual(decks.map((_, other) => (one === other ? 0 : 80)));
    expect(row.against.map(({ wins }) => wins)).toEqual(
      result.decks.map(({ against }) => against[one].losses),
    );
    expect(row.wins).toBe(sum(row.against.map(({ wins }) => wins)));
  });
});

test('keeping figures for decks and cards changes no game', async () => {
  const uneven = { ...options, agents: ['random', { act: (seat) => seat.legalActions().at(-1) }] };
  const plain = await arena({ ...uneven, design: false });
  expect(plain.decks).toBeUndefined();
  expect((await arena(uneven)).pairs).toEqual(plain.pairs);
});

test("a card's figures are those seen in its player's hand", async () => {
  const seen = new Map();
  const pair = ['germany', 'usa'];
  let germanWins = 0;
  for (let deal = 0; deal < 40; deal++) {
    const table = createGame('kards', { decks: deal % 2 ? pair.toReversed() : pair });
    const hands = [new Set(), new Set()];
    const plays = [];
    table.reset(deriveSeed(0, 'arena') + deal);
    let mulligans = 0;
    table.listen('all', (event) => {
      if (event.type === 'mulliganEnded') mulligans++;
      if (mulligans === 2 && (event.type === 'drew' || event.type === 'cardAdded'))
        hands[event.player].add(event.card);
      if (['deployed', 'orderPlayed', 'armed'].includes(event.type))
        plays.push(event.card ?? event.unit.card);
    });
    while (mulligans < 2) table.apply(table.seat().randomAction());
    for (const player of [0, 1])
      for (const { card } of table.view(player).own.hand) hands[player].add(card.id);
    while (!table.over) table.apply(table.seat().randomAction());
    germanWins += +(table.winner === deal % 2);
    for (const player of [0, 1]) {
      for (const id of hands[player]) {
        const { games = 0, wins = 0, played = 0 } = seen.get(id) ?? {};
        const timesPlayed = plays.filter((card) => card === id).length;
        seen.set(id, {
          games: games + 2,
          wins: wins + 2 * +(table.winner === player),
          played: played + 2 * timesPlayed,
        });
      }
    }
  }
  const result = await arena({ ...options, game: createGame('kards', { decks: pair }), games: 80 });
  const reported = result.cards.map(({ id, drawn: { games, wins }, plays }) => [
    id,
    { games, wins, played: plays },
  ]);
  expect(new Map(reported)).toEqual(seen);
  expect(result.decks[0].wins).toBe(2 * germanWins);
  expect(Math.max(...result.cards.map((card) => card.drawn.games + card.notDrawn.games))).toBe(80);
});

describe('a variant', () => {
  test('that changes nothing replays every game exactly', async () => {
    const { variant, decks: before } = await arena({ ...options, variant: [{ ...cheapUnit }] });
    expect(variant.decks).toMatchObject(
      before.map(({ winRate }) => ({ before: winRate, after: winRate, difference: 0 })),
    );
    expect(variant.decks.every(({ interval: [low, high] }) => low < 0 && high > 0 && high < 0.06)).toBe(true);
  });

  test("with a mighty card lifts that card's deck, to what it scores with that card from the start", async () => {
    const mighty = [{ ...cheapUnit, attack: 12, defense: 12 }];
    const { variant } = await arena({ ...options, variant: mighty });
    const direct = await arena({ ...options, game: createGame('kards', { decks, cards: mighty }) });
    expect(variant.decks[2].interval[0]).toBeGreaterThan(0);
    expect(variant.decks.map(({ after }) => after)).toEqual(direct.decks.map(({ winRate }) => winRate));
  });

  test('is refused if it replaces nothing, or is for the boss fight', async () => {
    const misspelt = [{ ...cheapUnit, id: `${cheapUnit.id}x`, name: 'Another', chineseName: undefined }];
    await expect(arena({ ...options, variant: misspelt })).rejects.toThrow(`Did you mean "${cheapUnit.id}"?`);
    await expect(arena({ ...options, variant: [] })).rejects.toThrow(/one or more cards/);
    await expect(arena({ ...options, game: 'boss' })).rejects.toThrow(/Only KARDS/);
  });
});

describe('with fewer deals than pairs of decks', () => {
  const starters = { ...options, game: createGame('kards', { decks: 'starters' }) };

  test('every deck plays equally often, and meets as many others as it can', async () => {
    for (const { against } of (await arena({ ...starters, games: 20 })).decks) {
      expect(against.map(({ games }) => games).toSorted()).toEqual([0, 2, 2, 2, 2]);
    }
    for (const games of [10, 50, 70]) {
      const result = await arena({ ...starters, games });
      expect(result.decks.map((deck) => deck.games)).toEqual(Array(5).fill((2 * games) / 5));
    }
  });

  test("a deck's opponents depend on the seed, and not on its place in the list", async () => {
    const opponents = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const [{ against }] = (await arena({ ...starters, games: 10, seed })).decks;
      against.forEach(({ games }, other) => games > 0 && opponents.add(other));
    }
    expect(opponents.size).toBe(4);
  });

  test('nothing is made for a pair of decks that does not meet', async () => {
    const many = createGame('kards', { decks: Array(150).fill('usa') });
    const before = process.memoryUsage().arrayBuffers;
    let peak = 0;
    const onProgress = () => (peak = Math.max(peak, process.memoryUsage().arrayBuffers - before));
    const { decks: rows } = await arena({ ...options, game: many, games: 2, onProgress });
    expect(peak).toBeLessThan(10e6);
    expect(new Set(rows.flatMap(({ against }) => against)).size).toBe(3);
  });
});

describe('a variant that could show no effect', () => {
  const matilda = { ...game.ruleset.table.card('matilda-ii').definition, cost: 0, attack: 99, defense: 99 };

  test('is refused if no deck holds a changed card', async () => {
    const refusal = 'No deck holds the variant\'s card "matilda-ii"';
    await expect(arena({ ...options, variant: [matilda] })).rejects.toThrow(refusal);
    await expect(arena({ ...options, variant: [{ ...cheapUnit, attack: 9 }, matilda] })).rejects.toThrow(
      refusal,
    );
  });

  test.each(['random', 'britain'])(
    'is refused if both sides have the same agent and the deck %s',
    async (deck) => {
      const mirror = { ...options, game: createGame('kards', { decks: deck }), variant: [matilda], games: 2 };
      await expect(arena(mirror)).rejects.toThrow('helps both sides alike');
      expect((await arena({ ...mirror, agents: ['greedy', 'random'] })).variant).toBeDefined();
    },
  );
});
