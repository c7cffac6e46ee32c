import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyChanges, findChanges } from '../../../env/core/changes.js';
import { formatReplay, gameOfReplay, parseReplay, UsageError, verifyReplay } from '../../../env/index.js';
import { Pages } from '../../../play/terminal/replay/pages.js';
import { dataEdits, FUZZ } from '../../fuzz.js';

const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/v1/${name}.replay.json`, import.meta.url), 'utf8');
const [BOSS, KARDS] = [fixture('boss'), fixture('kards')];

/** A file that someone has edited, and given the right checksum. */
function forged(text, edit) {
  const replay = parseReplay(text);
  edit(replay);
  return formatReplay(replay);
}

function orRefusal(use) {
  try {
    return use();
  } catch (error) {
    if (error instanceof UsageError && /^\P{Cc}+$/u.test(error.message)) return undefined;
    throw error;
  }
}

test.each([
  ['boss', BOSS],
  ['kards', KARDS],
])('the %s replay of version 1 opens and verifies', (game, text) => {
  const replay = parseReplay(text);
  expect(replay.game).toBe(game);
  expect(replay.steps.length).toBeGreaterThan(5);
  expect(verifyReplay(replay, gameOfReplay(replay))).toBeNull();
});

test('a file that an editor has laid out reads the same', () => {
  const laidOut = JSON.stringify(JSON.parse(BOSS), null, 2).replaceAll('\n', '\r\n');
  expect(parseReplay(laidOut)).toEqual(parseReplay(BOSS));
});

test.each([
  ['boss', BOSS],
  ['kards', KARDS],
])('a %s replay whose keys were reordered reads, shows and verifies as it did', (_, text) => {
  const replay = parseReplay(text);
  const reverse = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const reordered = parseReplay(JSON.stringify(JSON.parse(formatReplay(replay), reverse)));
  const show = (one) => [...new Pages(one, 0, 'en', (_tone, line) => line).from(0)];
  expect(reordered).toEqual(replay);
  expect(show(reordered)).toEqual(show(replay));
  expect(verifyReplay(reordered, gameOfReplay(reordered))).toBeNull();
});

test.each([
  ['two values', ({ steps: [step] }) => ([step.player, step.action] = [step.action, step.player])],
  ['two steps', ({ steps }) => steps.unshift(...steps.splice(0, 2).reverse())],
  ['a number for its text', (replay) => (replay.seed = String(replay.seed))],
  ['a list for an object', (replay) => (replay.plugins = {})],
])('the checksum notices a swap of %s', (_, edit) => {
  const stored = JSON.parse(formatReplay(parseReplay(KARDS)));
  edit(stored);
  expect(() => parseReplay(JSON.stringify(stored))).toThrow('checksum');
});

test.each([
  ['empty', () => '', /is not a replay/],
  ['other JSON', () => '{"format":"kards-gym solution"}', /is not a replay/],
  ['cut off', () => BOSS.slice(0, 500), /cut off/],
  ['newer', () => BOSS.replace(/"version": ?1/, '"version":2'), /version 2, .* Upgrade/],
  ['changed', () => BOSS.replace(/"seed": ?/, '"seed":1'), /checksum/],
  ['too large', () => ' '.repeat(32 * 2 ** 20 + 1), /over 32 MB/],
  ['too long', () => BOSS.replace(/"steps": ?\[/, `"steps":[${'0,'.repeat(3e6)}`), /over 3000000 values/],
  ['too deep', () => BOSS.replace('{', `{"extra":${'['.repeat(1e5)}${']'.repeat(1e5)},`), /nested over 40/],
  ['wrong all through', () => forged(BOSS, (replay) => (replay.steps = Array(2e5).fill({}))), /steps\.0\./],
  ['missing a field', () => forged(BOSS, (replay) => delete replay.steps[2].player), /steps\.2\.player/],
  [
    'a list blown up',
    () => forged(BOSS, ({ steps }) => (steps[1].changes = { length: [4e9] })),
    /step 2 does not/,
  ],
  [
    'a change to a prototype',
    () =>
      forged(BOSS, ({ steps }) => (steps[0].changes = JSON.parse('{"0":{"__proto__":{"toString":[1]}}}'))),
    /step 1 does not/,
  ],
])('a file that is %s is refused', (_, text, reason) => {
  expect(() => parseReplay(text())).toThrow(reason);
});

test('stored options cannot name a plug-in to load', () => {
  const replay = parseReplay(forged(KARDS, ({ options }) => (options.plugins = ['./evil.js'])));
  expect(gameOfReplay(replay).ruleset.options.plugins).toEqual([]);
});

describe('fuzzing', { timeout: Math.max(60_000, 200 * FUZZ.numRuns) }, () => {
  test('changes turn any JSON into any other, key order included', () => {
    const key = fc.constantFrom('a', 'b', 'length', '0');
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 3 },
        fc.nat(2),
        fc.array(tie('json'), { maxLength: 3 }),
        fc.dictionary(key, tie('json')),
      ),
    }));
    const turns = fc.property(json, json, (first, second) => {
      const target = JSON.parse(JSON.stringify([first]));
      expect(applyChanges(target, findChanges([first], [second]))).toBe(true);
      expect(JSON.stringify(target)).toBe(JSON.stringify([second]));
    });
    fc.assert(turns, FUZZ);
  });

  test('damaged text is refused, or reads as it did', () => {
    const whole = parseReplay(BOSS);
    const text = formatReplay(whole);
    const damages = fc.property(
      fc.nat(text.length),
      fc.nat(4),
      fc.string({ maxLength: 4 }),
      (at, cut, added) => {
        expect(
          orRefusal(() => parseReplay(text.slice(0, at) + added + text.slice(at + cut))) ?? whole,
        ).toEqual(whole);
      },
    );
    fc.assert(damages, FUZZ);
  });

  test.each([
    ['boss', BOSS],
    ['kards', KARDS],
  ])('a forged %s replay is shown as plain text and verified, or refused in one line', (_, text) => {
    const forges = fc.property(dataEdits(), (edit) => {
      const replay = orRefusal(() => parseReplay(forged(text, edit)));
      if (replay === undefined) return;
      const pages = new Pages(replay, 'all', 'en', (_tone, line) => line);
      const shown = orRefusal(() => [...pages.title(), ...pages.from(Math.max(0, replay.steps.length - 2))]);
      expect(String(shown)).not.toMatch(/\p{Cc}/u);
      orRefusal(() => verifyReplay(replay, gameOfReplay(replay)));
    });
    fc.assert(forges, FUZZ);
  });
});
