import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadAgent, mergeShards, readCards, readDeck, readReplay, train } from '../scripts/entries/agents.js';
import { createGame, type Game, gameOfReplay, UsageError, verifyReplay } from '../env/index.js';
import { dataEdits, FUZZ } from './fuzz.js';
import { scratch } from './scratch.js';

const FIXTURES = 'tests/fixtures/v1';
const boss = createGame('boss');
boss.reset(0);

test('a checkpoint of version 1 plays as it did, and resumes', async () => {
  const policy = (await loadAgent(`${FIXTURES}/run`, boss)).policy(boss.seat());
  expect([...policy].map((chance) => chance.toFixed(3)).join(' ')).toMatchInlineSnapshot(
    `"0.098 0.107 0.123 0.097 0.107 0.137 0.099 0.100 0.132 0.000 0.000"`,
  );
  const out = scratch()('run');
  cpSync(`${FIXTURES}/run`, out, { recursive: true });
  expect(await train({ game: 'boss', out, resume: true, steps: 384, workers: 1 })).toMatchObject({
    newSteps: 128,
  });
});

test.each(['', '\uFEFF'])(
  'a solution of version 1 plays, with or without a byte-order mark (%#)',
  async (mark) => {
    const path = scratch({ 'a.json': mark + readFileSync(`${FIXTURES}/solution.json`, 'utf8') });
    const game = createGame('boss', { handSize: 1, copies: 2, roundLimit: 1 });
    const agent = await loadAgent(path('a.json'), game);
    while (!game.over) game.apply(agent.act(game.seat()));
    expect(game.winner).toBe(0);
  },
);

test('a card file and a deck of version 1 make a game', async () => {
  const cards = await readCards(`${FIXTURES}/cards.yaml`);
  expect(cards.map(({ id }) => id)).toEqual(['crusader-troop', 'desert-sandstorm', 'dummy-tanks']);
  const deck = await readDeck(`${FIXTURES}/deck.txt`, { cards });
  expect(deck.cards).toHaveProperty('crusader-troop');
  expect(createGame('kards', { cards, decks: [deck] }).playout(0)).toBeGreaterThan(0);
});

describe('a file that release 0.2.0 wrote', () => {
  const folder = 'tests/fixtures/v2';

  /** They are compressed, since a run that averages holds 32 sets of weights. */
  function unpackRun(name: string): string {
    const path = scratch();
    writeFileSync(
      path('checkpoint.bin'),
      brotliDecompressSync(readFileSync(`${folder}/${name}.checkpoint.br`)),
    );
    return path();
  }

  async function assessment(run: string, game: Game): Promise<string> {
    const { policy, value } = (await loadAgent(run, game)).assess(game.seat());
    const chances = game.legalActions().map((action) => policy[action].toFixed(3));
    return `${chances.join(' ')}, worth ${value.toFixed(3)}`;
  }

  test('a checkpoint of a lookahead network plays as it did, and resumes', async () => {
    const out = unpackRun('lookahead');
    const game = createGame('kards', { mulligan: false });
    game.reset(0);
    while (game.legalActions().length < 8) game.apply(game.ruleset.bots.greedy.act(game.seat()));
    expect(await assessment(out, game)).toMatchInlineSnapshot(
      `"0.127 0.000 0.000 0.105 0.000 0.000 0.103 0.118 0.118 0.107 0.000 0.000 0.110 0.000 0.000 0.101 0.111, worth 0.385"`,
    );
    expect(await train({ game: 'kards', out, resume: true, steps: 128, workers: 1 })).toMatchObject({
      network: 'lookahead',
      newSteps: 64,
    });
  });

  test('a checkpoint of a sorted network plays as it did, and resumes its averaging', async () => {
    const out = unpackRun('sorted');
    expect(await assessment(out, boss)).toMatchInlineSnapshot(
      `"0.143 0.120 0.123 0.115 0.104 0.125 0.081 0.096 0.093, worth -0.108"`,
    );
    expect(await train({ game: 'boss', out, resume: true, steps: 288, workers: 1 })).toMatchObject({
      network: 'sorted',
      averaging: 0.2,
      newSteps: 32,
    });
  });

  test('a replay that starts from a position of the expansion verifies', async () => {
    const replay = await readReplay(`${folder}/expansion.replay.json`);
    expect(replay.steps[2].text).toBe('choose Six-Engine Giant (offer 2)');
    expect(verifyReplay(replay, gameOfReplay(replay))).toBeNull();
  });

  test('a shard of version 2 merges, but not with one of version 1', async () => {
    expect(await mergeShards([`${folder}/shard.json`])).toMatchObject({
      version: '0.2.0',
      options: { decks: ['germany', 'usa'] },
      pairs: [{ agents: ['greedy', 'random'], games: 4, wins: 4 }],
    });
    await expect(mergeShards([`${folder}/shard.json`, `${FIXTURES}/shard.json`])).rejects.toThrow(
      'differ in the version of kards-gym',
    );
  });
});

const JUNK = [
  '',
  ' ',
  '\n',
  '\t',
  ':',
  '-',
  '#',
  '"',
  '[',
  '{',
  '}',
  ',',
  '*a',
  '&a',
  '!!js',
  '-1',
  '1e99',
  'null',
  '__proto__',
  '２',
  '\0',
];
const edits = fc.array(
  fc.record({
    place: fc.nat(),
    cut: fc.nat(12),
    text: fc.oneof(fc.constantFrom(...JUNK), fc.string({ unit: 'binary', maxLength: 3 })),
  }),
  { minLength: 1, maxLength: 3 },
);

const edited = (text, changes) =>
  changes.reduce((soFar, { place, cut, text: insert }) => {
    const at = place % (soFar.length + 1);
    return soFar.slice(0, at) + insert + soFar.slice(at + cut);
  }, text);

async function expectUsableOrRefused(use) {
  const failure = await use().then(
    () => undefined,
    (error) => error,
  );
  if (failure === undefined) return 'used';
  expect(failure).toBeInstanceOf(UsageError);
  expect(failure.message).not.toMatch(/\p{Cc}/u);
  return 'refused';
}

test.each([
  [
    'cards.yaml',
    async (file) => createGame('kards', { cards: await readCards(file), decks: 'random' }).playout(0),
  ],
  [
    'deck.txt',
    async (file) => {
      const cards = await readCards(`${FIXTURES}/cards.yaml`);
      createGame('kards', { cards, decks: [await readDeck(file, { cards })] }).playout(0);
    },
  ],
])('any edit of %s plays, or is refused in one line', async (name, use) => {
  const file = scratch()(name);
  const whole = readFileSync(`${FIXTURES}/${name}`, 'utf8');
  const property = fc.asyncProperty(edits, async (changes) => {
    writeFileSync(file, edited(whole, changes));
    await expectUsableOrRefused(() => use(file));
  });
  await fc.assert(property, FUZZ);
});

/** Some edits must be harmless and some refused, or the test has reached only the first check, or none. */
async function expectEditsUsableOrRefused(data, likely, use) {
  const outcomes = new Set();
  const property = fc.asyncProperty(dataEdits(...likely), async (edit) => {
    const changed = structuredClone(data);
    edit(changed);
    outcomes.add(await expectUsableOrRefused(() => use(changed)));
  });
  await fc.assert(property, FUZZ);
  expect(outcomes).toEqual(new Set(['used', 'refused']));
}

test('any change to a field of a card plays, or is refused in one line', async () => {
  const file = scratch()('cards.json');
  const cards = JSON.parse(JSON.stringify(await readCards(`${FIXTURES}/cards.yaml`)));
  await expectEditsUsableOrRefused(
    cards,
    ['usa', 'order', 'tank', 'guard', 'enemy', 'damage', 'destroyed'],
    async (changed) => {
      writeFileSync(file, JSON.stringify(changed));
      const read = await readCards(file);
      const deck = Object.fromEntries(read.map(({ id }) => [id, 10]));
      createGame('kards', { cards: read, decks: [deck], deckRules: false }).playout(0);
    },
  );
});

test('any change to a solution plays, or is refused in one line', async () => {
  const file = scratch()('solution.json');
  await expectEditsUsableOrRefused(
    JSON.parse(readFileSync(`${FIXTURES}/solution.json`, 'utf8')),
    [[1]],
    async (changed) => {
      writeFileSync(file, JSON.stringify(changed));
      const game = createGame('boss', { handSize: 1, copies: 2, roundLimit: 1 });
      const agent = await loadAgent(file, game);
      while (!game.over) game.apply(agent.act(game.seat()));
    },
  );
});

describe('a checkpoint whose header was rewritten, under a true digest', () => {
  const body = readFileSync(`${FIXTURES}/run/checkpoint.bin`).subarray(0, -32);
  const start = body.indexOf('\n') + 1;
  const end = body.indexOf('\n', start);
  const header = JSON.parse(body.toString('utf8', start, end));
  const resume = (out) => train({ game: 'boss', out, resume: true, steps: 257, workers: 1 });

  function forge(folder, changed) {
    const bytes = Buffer.concat([
      body.subarray(0, start),
      Buffer.from(JSON.stringify(changed)),
      body.subarray(end),
    ]);
    writeFileSync(
      `${folder}/checkpoint.bin`,
      Buffer.concat([bytes, createHash('sha256').update(bytes).digest()]),
    );
  }

  test('plays and resumes, or is refused in one line', async () => {
    const out = scratch()();
    await expectEditsUsableOrRefused(
      header,
      ['flat', 'self', 'past', 64, { plugins: 'a' }],
      async (changed) => {
        forge(out, changed);
        boss.clone().apply((await loadAgent(out, boss)).act(boss.seat()));
        await resume(out);
      },
    );
  });

  test.each([
    ['an opponent', (module) => ({ opponents: [module] }), 'plays against'],
    ['a plug-in', (module) => ({ options: { plugins: [module] } }), 'needs the plug-ins'],
    ['a whole plug-in', (url) => ({ options: { plugins: [{ name: 'a', url }] } }), 'damaged'],
    [
      'a layer',
      (module) => ({ design: { network: 'layers', topology: { class_name: module } } }),
      'cannot be',
    ],
  ])('loads no module that it names as %s', async (_, naming, reason) => {
    const path = scratch({ 'sent.mjs': 'globalThis.hasRun = true;' });
    forge(path(), { ...header, ...naming(path('sent.mjs')) });
    await expect(resume(path())).rejects.toThrow(reason);
    expect(globalThis.hasRun).toBeUndefined();
  });
});
