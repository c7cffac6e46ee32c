import { expect, test } from 'vitest';
import { formatTable } from '../../../scripts/cli/table.js';

test('text sits left and figures sit right, by terminal columns', () => {
  const rows = [
    ['坦克', '7'],
    ['a\nb', '1234567'],
    ['none', ''],
  ];
  expect(formatTable(['Card', 'Plays'], rows).split('\n')).toEqual([
    'Card    Plays',
    '坦克        7',
    'a b   1234567',
    'none',
  ]);
});
