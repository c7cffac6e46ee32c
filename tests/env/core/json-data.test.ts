import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asJson, copyJson } from '../../../env/core/json-data.js';
import { hashJson } from '../../../env/core/json-hash.js';
import { hashText, scramble } from '../../../env/core/random.js';
import { createGame, Recorder } from '../../../env/index.js';

/** The hash that stored files hold, as a walk over the parsed value. */
function storedHash(value) {
  if (typeof value === 'string') return hashText(value);
  if (typeof value !== 'object' || value === null) return ~hashText(String(value));
  if (Array.isArray(value)) return value.reduce((hash, item) => scramble(hash, storedHash(item)), -1);
  return Object.entries(value).reduce(
    (sum, [key, part]) => (sum + scramble(hashText(key), storedHash(part))) | 0,
    1,
  );
}

const values = fc.anything({
  withDate: true,
  withSparseArray: true,
  withNullPrototype: true,
  stringUnit: 'binary',
});

test('the hash and the copy of any value are those of its JSON', () => {
  const property = fc.property(fc.oneof(values, fc.jsonValue()), (part) => {
    const value = { part, escaped: 'a"\\', list: [part, () => 0] };
    expect([hashJson(value), copyJson(value)]).toStrictEqual([storedHash(asJson(value)), asJson(value)]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a replay is a tree of its own objects', () => {
  const game = createGame('kards');
  const recorder = new Recorder(game);
  game.reset(1);
  for (let step = 0; step < 40; step++) game.apply(game.seat().randomAction());
  const partsOf = (value) =>
    Object(value) === value ? [value, ...Object.values(value).flatMap(partsOf)] : [];
  const parts = partsOf(recorder.replay());
  expect([new Set(parts).size, parts.some(Object.isFrozen)]).toEqual([parts.length, false]);
});
