import { Command } from 'commander';
import { expect, test } from 'vitest';
import { withFlagNames } from '../../../scripts/cli/flag-names.js';

const command = new Command().option('--hand-size <n>').option('--width <n>').option('--cards <file>');

test.each([
  ['handSize must be 3.', '--hand-size must be 3.'],
  ['Lower handSize, or raise width to 6.', 'Lower --hand-size, or raise --width to 6.'],
  ['The run in "a" has width 64. Leave width out.', 'The run in "a" has --width 64. Leave --width out.'],
])('%s names the flag', (message, expected) => {
  expect(withFlagNames(message, command)).toBe(expected);
});

test.each([
  'Unknown card "a \\" handSize b".',
  'There is no card file at my/handSize or handSize.yaml.',
  'Pass handSize: 3.',
  'A deck of 15 cards must hold more cards.',
  'maxSteps must be a flag to be named as one.',
])('%s stays as it is', (message) => {
  expect(withFlagNames(message, command)).toBe(message);
});
