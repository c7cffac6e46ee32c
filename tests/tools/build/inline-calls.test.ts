import { describe, expect, it } from 'vitest';
import { inlineCalls } from '../../../tools/build/inline-calls.js';

const STATE =
  'var KardsState = class { get first() { return this.get(0); } get(at) { return this.cells[at]; } put(at, value) { this.cells[at] = value; } }; var Defenses = class {};';

/** Runs a program as written and as inlined. */
function expectSameBothWays(program) {
  const inlined = inlineCalls(`${STATE}\n${program}`);
  const run = (code) => new Function(`${code}\nreturn main();`)();
  expect(run(inlined)).toEqual(run(`${STATE}\n${program}`));
  return inlined.slice(inlined.indexOf('function main'));
}

describe('inlineCalls', () => {
  it('writes out functions of functions, and the methods of a state', () => {
    const main = expectSameBothWays(`
      const double = (x) => x * 2;
      function quadruple(x) { return double(double(x)); }
      function main() {
        const state = Object.assign(new KardsState(), { cells: [1, 2] });
        state.put(0, quadruple(state.get(1) + state.first));
        return state.cells;
      }`);
    expect(main).not.toMatch(/double|quadruple|\.get|\.put|\.first/);
  });

  it.each([
    ['arguments with effects', 'const f = (a, b) => b - a - a;', 'f(n++, n++)'],
    ['an argument that a later one changes', 'const f = (a, b) => a * 10 + b;', 'f(n, n++)'],
    ['an argument that is never read', 'const f = (a) => 0;', 'f(n++)'],
    ['an argument that the function changes', 'function f(a) { a++; return a; }', '[f(same), same]'],
    ["a module's variable that it changes", 'let m = 1; function f(a) { m++; return a; }', 'f(m)'],
    [
      'calls in its own arguments',
      'function f(a, b) { const c = a - b; return c * c; }',
      'f(f(n, 3), f(5, n))',
    ],
    [
      'early returns',
      'function f(a) { if (a > 1) { if (a > 2) return 1; a += 5; } return a; }',
      '[f(1), f(2), f(3)]',
    ],
    [
      'a variable that hides another',
      'function f(a) { const b = 1; if (a) { const b = 2; a += b; } return a + b; }',
      'f(n)',
    ],
    [
      'a variable with no first value',
      'function f(a) { let b; if (a) b = a; return b; }',
      '[1, 0].map((k) => f(k))',
    ],
    [
      'properties with the names of variables',
      'function f(a) { const { length, 0: b } = a; return a.length + length + b; }',
      'f(list)',
    ],
    [
      "variables named as the caller's",
      'function f(list) { const n = list + 1; return n; }',
      'f(list[0] + n)',
    ],
    ['an arrow that gives an object', 'const f = (a) => a * a;', '(() => ({ square: f(n + 1) }))()'],
    ['a call that is not reached', 'function f(a) { a[0]++; }', 'n > 5 && f(list)'],
  ])('writes out a function with %s', (_, declaration, call) => {
    const main = expectSameBothWays(
      `${declaration} function main() { let n = 1; const same = 4; const list = [0]; return [${call}, n, list]; }`,
    );
    expect(main).not.toMatch(/\bf\(/);
  });

  it('writes out a loop where the call is a statement, and only there', () => {
    const main = expectSameBothWays(`
      function fill(list, end) { for (let at = 0; ; at++) { if (at === end) return list[at] = -1; list[at] = at; } }
      function main() {
        const lists = [[], [], []];
        for (let at = 0; at < 2; at++) if (at) fill(lists[at], 3); else fill(lists[at], 1);
        return [lists, fill(lists[2], 2)];
      }`);
    expect(main.match(/fill\(/g)).toHaveLength(1);
  });

  it.each([
    ['let at = 0; at < 3; at++', 'list.push(at);', true],
    ['let at = 2; at <= 8; at += 3', '{ const twice = 2 * at; list.push(twice); }', true],
    ['let at = 3; at < 3; at++', 'list.push(at);', true],
    ['let at = 0; at < 5; at++', 'if (at === 2) return; else list.push(at);', true],
    ['let at = 0; at < 5; at++', 'list.push(at++);', false],
    ['let at = 0; at < 5; at++', 'if (at === 2) break; else list.push(at);', false],
    ['let at = 0; at < 5; at++', 'if (at === 2) continue; else list.push(at);', false],
    ['let at = 0; at < 2; at++', 'list.push({ valueOf: () => at });', false],
    ['let at = 0; at < 900; at++', 'list.push(at);', false],
  ])('unrolls a loop only if it is short and plain: for (%s) %s', (header, body, isUnrolled) => {
    const loop = `for (${header}) ${body}`;
    const main = expectSameBothWays(`
      function main() { const list = []; fill(list); (() => { ${loop} })(); return list.map(Number); }
      function fill(list) { ${loop} }`);
    expect(main.includes('for (')).toBe(!isUnrolled);
  });

  it('writes out a much-used guard, and leaves the long work behind it a function', () => {
    const main = expectSameBothWays(`
      function work(list) { ${'list[0] += 1;'.repeat(200)} }
      function workIfOdd(list) { if (list[0] % 2 === 1) work(list); }
      function main() { const lists = [[1], [2]]; workIfOdd(lists[0]); workIfOdd(lists[1]); return lists; }`);
    expect(main).not.toContain('workIfOdd');
    expect(main.match(/work\(/g)).toHaveLength(2);
  });

  it.each([
    ['is only read', 'const first = state.first;', 2],
    ['is replaced', 'const first = state.first; state = other;', 3],
    ['has a namesake', 'let first; { const state = other; first = state.first; }', 3],
  ])('reads the right cells of a state that %s', (_, start, fetches) => {
    const main = expectSameBothWays(`
      const stateOf = (...cells) => Object.assign(new KardsState(), { cells });
      function main() { return read(stateOf(1, 2), stateOf(3, 4)); }
      function read(state, other) { ${start} return [first, state.get(1), state.cells.length]; }`);
    expect(main.match(/\.cells/g)).toHaveLength(fetches);
  });

  it('asks nothing of a state that is missing', () => {
    expectSameBothWays(`
      function main() { return [undefined, null].map(read); }
      function read(state) { return state ? state.first : -1; }`);
  });

  it('stops at recursion', () => {
    expectSameBothWays(`
      const isEven = (n) => n === 0 || isOdd(n - 1); const isOdd = (n) => n !== 0 && isEven(n - 1);
      function main() { return [isEven(7), isOdd(7)]; }`);
  });

  it("leaves a function whose variable, or whose own name, the caller's hides", () => {
    const main = expectSameBothWays(`
      const size = 5; const scaled = (x) => x * size; const half = (x) => x / 2;
      function main() { const { size } = { size: 7 }; const half = (x) => x + size; return [scaled(2), half(2)]; }`);
    expect(main).toContain('[scaled(2), half(2)]');
  });

  it.each([
    ['a function that returns nothing', 'function f(list) { list[0] = 1; }', 'f(list)'],
    ['a function that makes a closure', 'const f = (x) => () => x;', '[f(1), f(2)].map((g) => g())'],
    ['a parameter named as a function', 'const g = (x) => x; const f = (g) => g(2);', 'f(Math.sqrt)'],
    ['an async function', 'const f = async (x) => x + 1;', 'typeof f(1)'],
    ['a generator', 'function* f(x) { return x; }', 'typeof f(1)'],
    ['a function that reads its arguments', 'function f(x) { return arguments.length + x; }', 'f(1)'],
    [
      "a name that a class's hides",
      'const f = (x) => typeof A + x;',
      '(() => { class A {} return f(1); })()',
    ],
    ["a name that a function's hides", 'const f = (x) => typeof a + x;', '(function a() { return f(1); })()'],
  ])('keeps the value of %s', (_, declaration, call) => {
    expectSameBothWays(`${declaration} function main() { const list = [0]; return [${call}, list]; }`);
  });

  it('keeps a statement apart from the one before it', () => {
    const main = expectSameBothWays(`
      function clear(list) { list[0] = 0; }
      function main() { const list = [1]; const same = list; clear(same); return list; }`);
    expect(main).not.toContain('clear');
  });
});
