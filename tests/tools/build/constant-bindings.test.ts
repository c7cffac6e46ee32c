import { expect, test } from 'vitest';
import { functionsAsConstants } from '../../../tools/build/constant-bindings.js';

test('functions become constants that can still be called from above', () => {
  const code = functionsAsConstants(`
    const values = [...count(), double.name];
    function* count() { yield double(1); }
    function double(x) { return 2 * x; }`);
  expect(code).not.toMatch(/function\*? \w/);
  expect(new Function(`${code} return values;`)()).toEqual([2, 'double']);
});
