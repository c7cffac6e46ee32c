import { expect, test } from 'vitest';
import { foldConstants } from '../../../../tools/build/inliner/constants.js';
import { rewrite } from '../../../../tools/build/inliner/plugin.js';

const fold = (code) => foldConstants(code).toString();

test.each([
  ['const A = 2, B = A << 1; f(B);', 'const A = 2, B = 2 << 1; f(4);'],
  ['const A = 1 - 3; f(1 -A, A ** 2);', 'const A = 1 - 3; f(1 -(-2), (-2) ** 2);'],
  ['const A = 2; A.toFixed();', 'const A = 2; (2).toFixed();'],
  ['const A = 2; f((A) => A, { A }, b.A); export { A };'],
  ['const A = 2; A = 3;'],
  ['let A = 2; const B = A + 1; f(A, B);'],
  ['const A = 1 / 2, B = -0, C = g(), D = 1 < 2; f(A, B, C, D);'],
])('folds only the integer constants of %s', (code, expected = code) => {
  expect(fold(code)).toBe(expected);
});

test('a loop up to a folded constant is unrolled', () => {
  const code = 'const A = 1, B = A + 2; export function f(a) { for (let at = 0; at < B; at++) a[at] = 0; }';
  expect(rewrite(code).code).toContain('for (');
  expect(rewrite(fold(code)).code).not.toContain('for (');
});
