import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arena, arenaShard, mergeShards } from '../../../scripts/entries/agents.js';
import { createGame, UsageError } from '../../../env/index.js';
import { FUZZ } from '../../fuzz.js';
import { scratch } from '../../scratch.js';

const FIXTURE = 'tests/fixtures/v1/shard.json';
const duel = { game: 'boss', agents: ['honest', 'random'], games: 202, workers: 1 };

const playShards = (options, count) =>
  Promise.all(
    Array.from({ length: count }, (_, before) => arenaShard(options, { index: before + 1, count })),
  );

async function expectRefusal(shards, message) {
  const failure = mergeShards(shards);
  await expect(failure).rejects.toThrow(UsageError);
  await expect(failure).rejects.toThrow(message);
}

test.each([1, 3, 7, 150])(
  '%i shards, some perhaps empty, merge in any order into the whole',
  async (count) => {
    const options = { ...duel, agents: ['honest', 'random', { act: (seat) => seat.legalActions()[0] }] };
    expect(await mergeShards((await playShards(options, count)).reverse())).toEqual(await arena(options));
  },
);

test('decks, cards and variants merge too', async () => {
  const game = createGame('kards', { decks: ['germany', 'usa', 'japan'] });
  const variant = [{ ...game.ruleset.table.definitions.find((card) => card.attack > 0), attack: 9 }];
  const options = { game, variant, agents: ['random', 'random'], games: 100, seed: 'word', workers: 1 };
  const shards = JSON.parse(JSON.stringify(await playShards(options, 4)));
  expect(await mergeShards(shards)).toEqual(await arena(options));
});

test('an agent that depends on its batch plays alike in shards', async () => {
  const actBatch = (seats) => seats.map((seat) => seat.legalActions().at(-(seats.length % 2)));
  const options = { ...duel, agents: [{ act: (seat) => actBatch([seat])[0], actBatch }, 'honest'] };
  expect(await mergeShards(await playShards(options, 3))).toEqual(await arena(options));
});

test("a shard's progress is of its own games", async () => {
  const reports = [];
  await arenaShard({ ...duel, onProgress: (progress) => reports.push(progress) }, { index: 2, count: 4 });
  expect(reports.at(-1)).toEqual({ played: 50, games: 50 });
});

test('missing and repeated shards are named', async () => {
  const [first, second, , fourth] = await playShards(duel, 4);
  await expectRefusal([fourth, first], 'Missing: 2/4, 3/4.');
  await expectRefusal([first, second, first], 'Item 1 and Item 3 are both shard 1/4');
  await expectRefusal([], 'Give a list');
  await expect(arenaShard(duel, { index: 0, count: 2 })).rejects.toThrow(
    'index must be a whole number from 1 to 2',
  );
});

test.each([
  [{ seed: 1 }, 2, 'the seed'],
  [{ games: 200 }, 2, 'the number of games'],
  [{ agents: ['random', 'honest'] }, 2, 'the agents or their order'],
  [{ game: createGame('boss', { floor: 7 }) }, 2, "the game's options"],
  [{ game: 'kards', agents: ['random', 'random'] }, 2, 'the game.'],
  [{}, 3, 'the number of shards'],
])('a shard of another arena is refused (%#)', async (change, count, difference) => {
  const other = await arenaShard({ ...duel, ...change }, { index: 2, count });
  await expectRefusal([await arenaShard(duel, { index: 1, count: 2 }), other], `differ in ${difference}`);
});

test("an agent's file may not change between shards", async () => {
  const path = scratch({ 'a.mjs': 'export default { act: (seat) => seat.randomAction() };' })('a.mjs');
  const options = { ...duel, agents: ['honest', path] };
  const first = await arenaShard(options, { index: 1, count: 2 });
  writeFileSync(path, 'export default { act: (seat) => seat.legalActions()[0] };');
  await expectRefusal([first, await arenaShard(options, { index: 2, count: 2 })], 'differ in the content of');
});

test('the stored shard of version 1 opens, with its fields in any order', async () => {
  const result = await mergeShards([FIXTURE]);
  expect(result).toMatchObject({ game: 'boss', games: 20, pairs: [{ agents: duel.agents, games: 20 }] });
  const stored = Object.entries(JSON.parse(readFileSync(FIXTURE, 'utf8')));
  expect(await mergeShards([Object.fromEntries(stored.reverse())])).toEqual(result);
});

test('a cut-off, changed or newer file is refused with the reason', async () => {
  const text = readFileSync(FIXTURE, 'utf8');
  const path = scratch({
    cut: text.slice(0, -40),
    changed: text.replace('"games": 20', '"games": 22'),
    newer: text.replace('"version": 1', '"version": 3'),
  });
  await expectRefusal([path('cut')], 'is no shard, or is cut off');
  await expectRefusal([path('changed')], 'is damaged');
  await expectRefusal([path('newer')], 'has format version 3');
});

test('any edit to a shard leaves its result alone, or is refused', async () => {
  const text = readFileSync(FIXTURE, 'utf8');
  const whole = await mergeShards([FIXTURE]);
  const path = scratch()('shard.json');
  const insertion = fc.oneof(fc.json(), fc.string({ maxLength: 2 }), fc.nat(9).map(String));
  const survives = async (at, length, inserted) => {
    writeFileSync(path, text.slice(0, at) + inserted + text.slice(at + length));
    const outcome = await mergeShards([path]).catch((error) => (error instanceof UsageError ? whole : error));
    expect(outcome).toEqual(whole);
  };
  await fc.assert(fc.asyncProperty(fc.nat(text.length), fc.nat(3), insertion, survives), FUZZ);
});
