import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { STARTER_DECKS } from '../../../env/kards/cards/starters/starters.js';
import { readVariant } from '../../../runtime/files/variant-file.js';
import { arena } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';

const game = createGame('kards', { decks: ['usa', 'germany', 'japan'] });
const options = { game, agents: ['random', 'random'], games: 240, workers: 1 };
const { 'panzer-iii': held, ...others } = STARTER_DECKS.germany;
const panzer = game.ruleset.table.card('panzer-iii').definition;
const newCard = (changes) => ({ ...panzer, id: 'new', name: 'New', chineseName: undefined, ...changes });
const changed = { name: 'changed', cards: { ...others, new: held } };

test('a changed deck replaces the deck that is most like it', async () => {
  const variant = [newCard({ cost: 0, attack: 20, defense: 20 }), changed];
  const [usa, germany] = (await arena({ ...options, variant })).variant.decks;
  expect(germany.interval[0]).toBeGreaterThan(0);
  expect(usa.difference).toBeLessThan(0);
});

test("a new card takes the old one's places, so an exact copy changes no game", async () => {
  const { decks } = (await arena({ ...options, variant: [newCard(), changed] })).variant;
  expect(decks.map(({ difference }) => difference)).toEqual([0, 0, 0]);
});

test('pretrained is the same network in a variant that uses the larger language', async () => {
  const variant = [newCard({ keywords: ['covert'] }), changed];
  const play = (agent) => arena({ ...options, games: 18, agents: [agent, 'greedy'], variant });
  const [named, stored] = [await play('pretrained'), await play('agents/pretrained/kards')];
  expect(named.variant.decks).toEqual(stored.variant.decks);
});

test('a changed deck is refused unless it is clear what it replaces', async () => {
  const loose = (decks, variant) =>
    arena({ ...options, games: 2, game: createGame('kards', { deckRules: false, decks }), variant });
  const deck = (name, ...cards) => ({ name, cards });
  const decks = [deck('a', 'panther', 'panzer-ii'), deck('b', 'panther', 'panzer-iv')];
  await expect(loose(decks, [deck('c', 'panzer-iii')])).rejects.toThrow('shares no card');
  await expect(loose(decks, [deck('c', 'panther')])).rejects.toThrow('as much like "a" as "b"');
  await expect(loose(decks, [deck('b', 'panther'), deck('c', 'panzer-iv')])).rejects.toThrow('the second');
  expect((await loose(decks, [deck('b', 'panther')])).variant).toBeDefined();
});

test("a variant's file is read as cards or as a deck by what it holds", async () => {
  const path = scratch({
    'deck.json': JSON.stringify(changed.cards),
    'cards.txt': JSON.stringify([newCard()]),
  });
  const variant = await readVariant([path('deck.json'), path('cards.txt')], game.ruleset.options);
  expect(variant).toMatchObject([{ id: 'new' }, { name: 'deck', cards: changed.cards }]);
});
