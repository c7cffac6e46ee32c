import { cpSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readCheckpoint, writeCheckpoint } from '../../agents/checkpoints/checkpoint.js';
import { gameForAgents } from '../../agents/game-for-agents.js';
import { createGame, make, makeVec } from '../../env/index.js';
import { Pile } from '../../env/kards/state/cells.js';
import { arena, exploit, exportModel, loadAgent, readCards, train } from '../../scripts/entries/agents.js';
import { scratch } from '../scratch.js';

const FLOOR_7 = 'agents/pretrained/boss-7';
const FLOOR_10 = 'agents/pretrained/boss-10';
const SOLUTION = 'tests/fixtures/v1/solution.json';
const TINY_RUN = { steps: 64, envs: 8, rollout: 64, batchSize: 64, workers: 1 };
const cards = await readCards('examples/cards.yaml');
const optionsFor = async (...args) => (await gameForAgents(...args)).ruleset.options;

/** A KARDS run that claims to have trained with these options. */
function kardsRun(options) {
  const folder = scratch()();
  const { record, weights } = readCheckpoint('agents/pretrained/kards');
  const stored = createGame('kards', { decks: ['starters', 'random', 'random'] }).ruleset.options;
  writeCheckpoint(folder, { weights, record: { ...record, options: { ...stored, ...options } } });
  return folder;
}

function shareOfDecksWithOwnCards(game) {
  let holding = 0;
  for (let seed = 0; seed < 200; seed++) {
    game.reset(seed);
    const text = JSON.stringify(game.view(0).own);
    holding += +cards.some(({ id }) => text.includes(`"${id}"`));
  }
  return holding / 200;
}

describe('a game given by name', () => {
  test('is rated, trained and exported with the sizes of the run', async () => {
    const game = createGame('boss', { floor: 10 });
    const duel = { agents: [FLOOR_10, 'honest'], games: 100, workers: 1 };
    expect(await arena({ ...duel, game: 'boss' })).toEqual(await arena({ ...duel, game }));

    const path = scratch();
    await train({ ...TINY_RUN, game: 'boss', from: FLOOR_10, out: path('from') });
    await train({ ...TINY_RUN, game: 'boss', opponent: FLOOR_10, out: path('against') });
    for (const run of ['from', 'against']) expect(readCheckpoint(path(run)).record.options.floor).toBe(10);

    await exportModel({ game: 'boss', agent: FLOOR_10, out: path('named') });
    await exportModel({ game, agent: FLOOR_10, out: path('given') });
    expect(readFileSync(path('named/weights.bin')).equals(readFileSync(path('given/weights.bin')))).toBe(
      true,
    );
  });

  test("takes the sizes of a solution, and of a search's network", async () => {
    expect(await exploit({ game: 'boss', agent: SOLUTION })).toMatchObject({ exact: true });
    expect(await optionsFor('boss', [`ismcts:network=${FLOOR_7}`, 'pretrained'])).toMatchObject({
      copies: 7,
    });
  });

  test('is refused if the runs disagree, unless the caller decides', async () => {
    const both = [FLOOR_7, FLOOR_10];
    await expect(arena({ game: 'boss', agents: both, games: 2 })).rejects.toThrow(
      /boss-7" and ".*boss-10" were made for games that differ in floor/,
    );
    expect(await optionsFor('boss', both, { floor: 4 })).toEqual(createGame('boss').ruleset.options);
    expect(await optionsFor('boss', [FLOOR_10], { roundLimit: 3 })).toEqual(
      createGame('boss', { floor: 10, roundLimit: 3 }).ruleset.options,
    );
  });

  test("takes the cards, decks and rules that a KARDS run's user chose, and no default ones", async () => {
    const plain = kardsRun({});
    const chosen = kardsRun({ decks: ['japan', 'soviet'], cards, mulligan: false });
    expect(await optionsFor('kards', [plain, 'pretrained'])).toEqual(createGame('kards').ruleset.options);
    expect(await optionsFor('kards', [plain, chosen])).toMatchObject({
      decks: ['japan', 'soviet'],
      cards,
      mulligan: false,
    });
    expect(await optionsFor('kards', [chosen], { cards })).toMatchObject({ decks: ['japan', 'soviet'] });
    expect(await optionsFor('kards', [chosen], { decks: 'usa' })).toMatchObject({
      cards: [],
      mulligan: true,
    });
    await expect(optionsFor('kards', [chosen, kardsRun({ decks: ['usa', 'usa'] })])).rejects.toThrow(
      'in decks',
    );
    await expect(optionsFor('kards', [kardsRun({ plugins: ['fog'] })])).rejects.toThrow('plug-ins "fog"');
  });
});

test("the shipped KARDS agent's folder plays the default game", async () => {
  expect(await optionsFor('kards', ['agents/pretrained/kards'])).toEqual(createGame('kards').ruleset.options);
});

describe("a user's cards", () => {
  test('are in every deck when no decks are given', async () => {
    expect(shareOfDecksWithOwnCards(await gameForAgents('kards', [], { cards }))).toBe(1);
    expect(shareOfDecksWithOwnCards(await gameForAgents('kards', [kardsRun({ cards })]))).toBe(1);
  });

  test.each([1, 3, 60])('make legal decks, when there are %i', (count) => {
    const own = Array.from({ length: count }, (_, at) => ({
      ...cards[0],
      id: `own-${at}`,
      name: `Own ${at}`,
      chineseName: undefined,
    }));
    const game = createGame('kards', { cards: own, decks: 'own-cards' });
    for (let seed = 0; seed < 20; seed++) {
      game.reset(seed);
      const { state } = game;
      const deck = Array.from(
        { length: 39 },
        (_, at) => state.table.cards[state.inPile(0, Pile.List, at)].definition.id,
      );
      expect(deck.some((id) => id.startsWith('own-'))).toBe(true);
      expect(() => createGame('kards', { cards: game.ruleset.options.cards, decks: [deck] })).not.toThrow();
    }
  });

  test('are played by a game or an env that is given no decks', () => {
    const { games } = makeVec('Kards-v0', { cards, count: 1 });
    for (const game of [createGame('kards', { cards }), make('Kards-v0', { cards }).game, games[0]])
      expect(shareOfDecksWithOwnCards(game)).toBe(1);
  });

  test('are in most decks in training', async () => {
    const game = await gameForAgents('kards', ['pretrained'], { cards }, { training: true });
    expect(shareOfDecksWithOwnCards(game)).toBeGreaterThan(0.6);
  });

  test('that no deck holds are refused', async () => {
    const game = createGame('kards', { cards, decks: ['germany', 'usa'] });
    const message = 'No deck holds any of your cards';
    await expect(arena({ game, agents: ['random', 'random'], games: 2 })).rejects.toThrow(message);
    await expect(exploit({ game, agent: 'random', steps: 64, games: 2 })).rejects.toThrow(message);
    await expect(train({ ...TINY_RUN, game, out: scratch()('run') })).rejects.toThrow(message);
  });
});

describe('a run with the name of a built-in agent', () => {
  function enterFolderWith(...runs) {
    const [path, home] = [scratch({ 'random/notes.txt': '' }), process.cwd()];
    for (const run of runs) cpSync(FLOOR_7, path(run), { recursive: true });
    process.chdir(path());
    onTestFinished(() => process.chdir(home));
  }

  test.each(['boss', 'pretrained', 'ismcts'])(
    'is refused, and each of the two can be named: %s',
    async (name) => {
      enterFolderWith(name);
      const game = createGame('boss');
      await expect(loadAgent(name, game)).rejects.toThrow(`Write ./${name} for the run, or builtin:${name}`);
      const [run, builtIn] = await Promise.all(
        [`./${name}`, `builtin:${name}`].map((one) => loadAgent(one, game)),
      );
      game.reset(0);
      expect(builtIn.policy?.(game.seat())).not.toEqual(run.policy(game.seat()));
      expect(await loadAgent('random', game)).toBe(game.ruleset.bots.random);
    },
  );

  test('is refused as a network or a training opponent, but may be trained and resumed', async () => {
    enterFolderWith('pretrained', 'self');
    const run = { ...TINY_RUN, game: 'boss', out: 'boss' };
    await expect(exportModel({ game: 'boss', agent: 'pretrained', out: 'model' })).rejects.toThrow('is both');
    await expect(train({ ...run, from: 'pretrained' })).rejects.toThrow('is both');
    await expect(train({ ...run, opponent: 'self' })).rejects.toThrow('is both');
    await train({ ...run, opponent: 'boss' });
    expect(await train({ ...run, resume: true, steps: 128 })).toMatchObject({ newSteps: 64 });
  });
});
