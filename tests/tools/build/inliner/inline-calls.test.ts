import { describe, expect, it } from 'vitest';
import { rewrite } from '../../../../tools/build/inliner/plugin.js';

/** Runs a program as written and as rewritten. Gives the new text of `main`. */
function expectSameBothWays(program) {
  const { code } = rewrite(program);
  const run = (text) => new Function(`'use strict'; ${text}\nreturn main();`)();
  expect(run(code)).toEqual(run(program));
  return new Function(`${code}\nreturn main;`)().toString();
}

describe('inlining', () => {
  it('writes out functions of functions', () => {
    const main = expectSameBothWays(`
      const double = (x) => x * 2;
      function quadruple(x) { return double(double(x)); }
      function main() { return quadruple(3); }`);
    expect(main).not.toMatch(/double|quadruple/);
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

describe('code that a careless rewrite would change', () => {
  it.each([
    [
      'a function that is replaced',
      'function f() { return 1; } function main() { f = () => 2; return f(); }',
    ],
    [
      "a module's variable with a namesake in another block",
      `let m = 1; const bump = () => [m++]; function f(a) { bump(); return a; }
       function main() { { const m = 0; } return f(m); }`,
    ],
    [
      'a var that a generator declares again',
      `let steps; function f(a) { steps.next(); return a; }
       function* count() { for (const n of [1, 2]) { var last = n; yield () => f(last); } }
       function main() { steps = count(); return steps.next().value(); }`,
    ],
    [
      'a name that a block of the module hides',
      `const size = 5; const f = (x) => x * size; let g; { const size = 7; g = () => f(2); }
       function main() { return g(); }`,
    ],
    [
      'a name that the function around a class hides',
      `const size = 5; const f = (x) => x * size;
       function main() { const size = 7; return new (class { scaled() { return f(2); } })().scaled(); }`,
    ],
    [
      'a method that is returned and then called',
      `const box = { open() { return typeof this; } }; const f = () => box.open;
       function main() { return f()(); }`,
    ],
    [
      'a method that is returned and then used as a tag',
      'const box = { open() { return typeof this; } }; const f = () => box.open; function main() { return f()``; }',
    ],
    [
      'a property that is returned and then deleted',
      'const box = { lid: 1 }; const f = () => box.lid; function main() { delete f(); return box.lid; }',
    ],
    [
      'the name of a function that is passed',
      'const f = (g) => g.name; function main() { return f(() => 1); }',
    ],
    [
      "a class that keeps its round's counter",
      `function main() {
         const all = [];
         for (let at = 0; at < 2; at++) all.push(class { round = at; });
         return all.map((Round) => new Round().round);
       }`,
    ],
    [
      'a var in a loop of no rounds',
      'const x = 1; function main() { for (let at = 0; at < 0; at++) { var x = 2; } return x; }',
    ],
    [
      "a variable named like the inliner's own",
      'const f = (a) => a + a; function main() { var a$$1 = 5, a$$2 = 9; return [f(a$$1 + 1), a$$1, a$$2]; }',
    ],
  ])('keeps the value of %s', (_, program) => {
    expectSameBothWays(program);
  });

  it('refuses eval, which can reach any variable', () => {
    expect(() => rewrite('function main(a) { eval("a++"); }')).toThrow('eval');
  });
});

describe('constants', () => {
  const load = (program) => import(`data:text/javascript,${encodeURIComponent(rewrite(program).code)}`);

  it('makes constants of functions, which can still be called from above', async () => {
    const program = `
      const values = [...count(), double.name, await later()];
      function* count() { yield double(1); }
      async function later() { return 3; }
      function double(x) { return 2 * x; }
      export { values };`;
    expect(rewrite(program).code).not.toMatch(/function\*? \w/);
    expect((await load(program)).values).toEqual([2, 'double', 3]);
  });

  it('exports a copy of a constant, and a variable itself', async () => {
    const program =
      'const step = 2; let count = 0; function add() { count += step; }\nexport { step as s, count, add };';
    const module = await load(program);
    module.add();
    expect([module.s, module.count]).toEqual([2, 2]);
    expect(rewrite(program).code).not.toContain('step as');
  });
});
