import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { gameForAgents, requireOwnCardsInPlay } from '../../../../agents/game-for-agents.js';
import {
  BattleEngine,
  createGame,
  formatReplay,
  gameOfReplay,
  parseReplay,
  Recorder,
  verifyReplay,
} from '../../../../env/index.js';
import { ALLIES, NATIONS } from '../../../../env/kards/cards/definition.js';
import { EXPANSION_CARDS, EXPANSION_DECKS } from '../../../../env/kards/cards/expansion/expansion.js';
import { builtInCopies } from '../../../../env/kards/decks/deck-options.js';
import { checkDeck, mainNationOf } from '../../../../env/kards/decks/deck-rules.js';
import { checkCardSet, ownCards } from '../../../../env/kards/language/checks/card-set.js';
import { applyVariant } from '../../../../evaluation/arena/design/variant.js';
import { readKardsFiles } from '../../../../runtime/files/kards-files.js';
import { infantry } from '../board.js';

const rulesetOf = (options) => createGame('kards', options).ruleset;
const collectible = EXPANSION_CARDS.filter(({ token }) => !token);
const mine = infantry(1, 1, { id: 'mine' });

const folder = mkdtempSync(join(tmpdir(), 'expansion-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("the cards pass the checks that users' do, and have Chinese names and import ids", () => {
  expect(rulesetOf({ cards: EXPANSION_CARDS }).options.cards).toEqual(EXPANSION_CARDS);
  expect(collectible.length).toBeGreaterThanOrEqual(100);
  expect(EXPANSION_CARDS.filter((card) => !card.chineseName || !(card.token || card.importId))).toEqual([]);
});

test('the decks are legal, have five different main nations, and hold every card but the tokens', () => {
  const decks = ALLIES.map((ally) => builtInCopies(ally, checkCardSet({ cards: 'expansion' })));
  for (const copies of decks) checkDeck(copies, true);
  expect(decks.map(mainNationOf).sort()).toEqual([...NATIONS].sort());
  expect(
    decks.map((copies) => ALLIES.filter((ally) => [...copies.keys()].some(({ nation }) => nation === ally))),
  ).toEqual(ALLIES.map((ally) => [ally]));
  expect(Object.values(EXPANSION_DECKS).flatMap(Object.keys).sort()).toEqual(
    collectible.map(({ id }) => id).sort(),
  );
});

test('a deck of the expansion brings its cards, and no other deck does', () => {
  expect(rulesetOf({ decks: 'expansion' }).options).toMatchObject({ decks: ALLIES, cards: ['expansion'] });
  expect(rulesetOf({ decks: ['usa', 'Italy'] }).options.cards).toEqual(['expansion']);
  const { table } = rulesetOf({ decks: ['starters', 'random'] });
  expect([table.isExtended, table.find(collectible[0].id)]).toEqual([false, undefined]);
});

test('a deck that holds its cards without it is told what to add', () => {
  expect(() => rulesetOf({ decks: { 'rivet gang': 1 } })).toThrow(
    'a card of the expansion. Add --cards expansion',
  );
});

test('each way to ask for the cards gives the same game, and so do its options', () => {
  const decks = ['france', 'usa'];
  const { fingerprint, options } = rulesetOf({ decks });
  for (const same of [
    { decks, cards: 'expansion' },
    { decks, cards: ['expansion'] },
    structuredClone(options),
  ])
    expect(rulesetOf(same).fingerprint).toBe(fingerprint);
});

test('cards that were checked without the expansion can be used with it', () => {
  const { cards } = rulesetOf({ cards: [mine] }).options;
  expect(rulesetOf({ cards, decks: 'poland' }).options.cards).toEqual(['expansion', ...cards]);
});

test("a user's card replaces the expansion's card with its id, in a variant too", () => {
  const cheaper = { ...collectible[0], cost: 0 };
  const game = createGame('kards', { decks: 'expansion' });
  for (const { table } of [
    rulesetOf({ cards: [cheaper, 'expansion'] }),
    applyVariant(game, [cheaper], []).ruleset,
  ])
    expect([table.card(cheaper.id).cost, table.definitions.length]).toEqual([
      0,
      game.ruleset.table.definitions.length,
    ]);
});

test('other text among the cards is refused, and so is a plug-in that would change the expansion', () => {
  expect(() => rulesetOf({ cards: 'expanson' })).toThrow('"expansion" is built in');
  const plugins = [
    { name: 'spies', keywords: { covert: { name: { en: 'Covert' }, text: { en: 'Nothing.' } } } },
  ];
  expect(() => rulesetOf({ plugins })).not.toThrow();
  expect(() => rulesetOf({ plugins, decks: 'france' })).toThrow(
    'the expansion uses the built-in word "covert"',
  );
});

test("files may name the expansion's cards, whichever flag brought them", async () => {
  const recruiter = {
    ...mine,
    abilities: [{ trigger: 'deployed', effects: [{ effect: 'addUnit', card: 'ural-heavy' }] }],
  };
  const cards = write('cards.json', JSON.stringify([recruiter]));
  const deck = write('deck.txt', '2 Rivet Gang\n1 mine');
  for (const flags of [
    { cards: [cards, 'expansion'], decks: [deck] },
    { cards: [cards], decks: [deck, 'anzac'] },
  ]) {
    const { options } = rulesetOf(await readKardsFiles({ ...flags, deckRules: false }));
    expect(ownCards(options).map(({ id }) => id)).toEqual(['mine']);
    expect(options.decks[0].cards).toEqual({ 'rivet-gang': 2, mine: 1 });
  }
});

test('a mistake in a file is still placed in that file when the expansion is loaded', async () => {
  const cards = write(
    'bad.json',
    JSON.stringify([mine, { ...mine, id: 'other', name: 'Rivet Gang' }], null, 1),
  );
  await expect(readKardsFiles({ cards: ['expansion', cards] })).rejects.toThrow(
    /bad\.json, line \d+: .*already names/,
  );
});

test("with no decks given, commands play the expansion's, and train on all ten", async () => {
  const decksFor = async (purpose) =>
    (await gameForAgents('kards', [], { cards: 'expansion' }, purpose)).ruleset.options.decks;
  expect(await decksFor({})).toEqual(ALLIES);
  expect(await decksFor({ training: true })).toEqual(
    expect.arrayContaining([...NATIONS, ...ALLIES, 'random']),
  );
});

test("the expansion's cards do not count as the user's own being in play", () => {
  const game = createGame('kards', { cards: ['expansion', { ...mine, token: true }], decks: 'expansion' });
  expect(() => requireOwnCardsInPlay(game)).toThrow('No deck holds any of your cards');
});

test('a battle plays the decks, and a replay names them', () => {
  expect(new BattleEngine({ decks: ['finland', 'anzac'] }).hand(0)[0]).toBeOneOf(
    Object.keys(EXPANSION_DECKS.finland),
  );

  const game = createGame('kards', { decks: 'expansion' });
  const recorder = new Recorder(game);
  game.reset(3);
  for (let step = 0; step < 30; step++) game.apply(game.ruleset.bots.greedy.act(game.seat()));
  const replay = parseReplay(formatReplay(recorder.replay()));
  expect(replay.options.cards).toEqual(['expansion']);
  expect(verifyReplay(replay, gameOfReplay(replay))).toBeNull();
});
