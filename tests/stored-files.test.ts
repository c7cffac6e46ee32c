import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadAgent, readCards, readDeck, train } from '../agents/index.js';
import { createGame, UsageError } from '../env/index.js';
import { FUZZ } from './fuzz.js';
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

test('a solution of version 1 plays', async () => {
  const game = createGame('boss', { handSize: 1, copies: 2, roundLimit: 1 });
  const agent = await loadAgent(`${FIXTURES}/solution.json`, game);
  while (!game.over) game.apply(agent.act(game.seat()));
  expect(game.winner).toBe(0);
});

test('a card file and a deck of version 1 make a game', async () => {
  const cards = await readCards(`${FIXTURES}/cards.yaml`);
  expect(cards.map(({ id }) => id)).toEqual(['crusader-troop', 'desert-sandstorm', 'dummy-tanks']);
  const deck = await readDeck(`${FIXTURES}/deck.txt`, { cards });
  expect(deck.cards).toHaveProperty('crusader-troop');
  expect(createGame('kards', { cards, decks: [deck] }).playout(0)).toBeGreaterThan(0);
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
  if (failure === undefined) return;
  expect(failure).toBeInstanceOf(UsageError);
  expect(failure.message).not.toMatch(/\p{Cc}/u);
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
  const property = fc.asyncProperty(edits, (changes) => {
    writeFileSync(file, edited(whole, changes));
    return expectUsableOrRefused(() => use(file));
  });
  await fc.assert(property, FUZZ);
});

test("any edit of a checkpoint's header, even under a true digest, plays or is refused in one line", async () => {
  const path = scratch();
  const body = readFileSync(`${FIXTURES}/run/checkpoint.bin`).subarray(0, -32);
  const end = body.indexOf('\n', body.indexOf('\n') + 1);
  const property = fc.asyncProperty(edits, (changes) => {
    const changed = Buffer.concat([
      Buffer.from(edited(body.toString('utf8', 0, end), changes)),
      body.subarray(end),
    ]);
    writeFileSync(
      path('checkpoint.bin'),
      Buffer.concat([changed, createHash('sha256').update(changed).digest()]),
    );
    return expectUsableOrRefused(async () =>
      boss.clone().apply((await loadAgent(path(), boss)).act(boss.seat())),
    );
  });
  await fc.assert(property, FUZZ);
});
