import { expect, test } from 'vitest';
import { parseSeed, positiveNumber, wholeNumber } from '../../../scripts/cli/flags.js';

test.each([
  ['12', 12],
  [' 12 ', 12],
  ['１２', 12],
  ['1e6', 1e6],
  ['2_000', 2000],
  ['007', 7],
])('%j is the whole number %d', (text, value) => expect(wholeNumber(1)(text)).toBe(value));

test.each(['', '0', '-1', '1.5', '1,000', '1.000', '0x10', '12abc', 'Infinity', '1e99', '1_0'])(
  '%j is no whole number from 1',
  (text) => expect(() => wholeNumber(1)(text)).toThrow(/whole number/),
);

test('a positive number may be a fraction, but not zero or endless', () => {
  expect(['0.5', '.5', '2'].map(positiveNumber)).toEqual([0.5, 0.5, 2]);
  for (const text of ['0', '-1', '1e999', '0,5', '']) expect(() => positiveNumber(text)).toThrow(/above 0/);
});

test('a seed is a whole number or a word, and nothing between', () => {
  expect(['0', '７', 'e', '7up', 'final'].map(parseSeed)).toEqual([0, 7, 'e', '7up', 'final']);
  for (const text of ['', '-1', '1.5', '1,000', '9007199254740992'])
    expect(() => parseSeed(text)).toThrow(/or a word/);
});
