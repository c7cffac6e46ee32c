import { expect, inject, test } from 'vitest';
import { perform } from '../../env/kards/rules/perform.js';

test('the rules are inlined under npm test, and only there', () => {
  expect(/\$\$\d/.test(`${perform}`)).toBe(inject('isBundled') === true);
});
