import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AREAS } from './areas.js';

// CI does not run Stryker, so nothing else would notice that a file has moved.
test('the areas of mutation testing name files and folders that exist', () => {
  const patterns = Object.values(AREAS).flatMap(({ mutate, testFiles }) => [...mutate, ...testFiles]);
  expect(patterns.filter((pattern) => !existsSync(pattern.replace(/\*.*/, '')))).toEqual([]);
});
