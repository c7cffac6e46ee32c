import { describe, expect, it } from 'vitest';
import { inlineAccessors } from '../../../scripts/build/inline-accessors.js';

const STATE =
  'var KardsState = class { get(at) { return this.cells[at]; } put(at, value) { this.cells[at] = value; } };';

/** Runs a program as written and as inlined. */
function expectSameBothWays(program) {
  const inlined = inlineAccessors(`${STATE}\n${program}`);
  const run = (code) => new Function(`${code}\nreturn main();`)();
  expect(run(inlined)).toEqual(run(`${STATE}\n${program}`));
  return inlined.slice(inlined.indexOf('function main'));
}

describe('inlineAccessors', () => {
  it('writes out functions of functions, and the methods of a state', () => {
    const main = expectSameBothWays(`
      const double = (x) => x * 2;
      function quadruple(x) { return double(double(x)); }
      function main() {
        const state = Object.assign(new KardsState(), { cells: [1, 2] });
        state.put(0, quadruple(state.get(1) + 1));
        return state.cells;
      }`);
    expect(main).not.toMatch(/double|quadruple|\.get|\.put/);
  });

  it('leaves a call whose argument has an effect', () => {
    const main = expectSameBothWays(
      'const minus = (a, b) => b - a; function main() { let n = 1; return minus(n++, n++); }',
    );
    expect(main).toContain('minus(n++, n++)');
  });

  it("leaves a function whose variable, or whose own name, the caller's hides", () => {
    const main = expectSameBothWays(`
      const size = 5; const scaled = (x) => x * size; const half = (x) => x / 2;
      function main() { const { size } = { size: 7 }; const half = (x) => x + size; return [scaled(2), half(2)]; }`);
    expect(main).toContain('[scaled(2), half(2)]');
  });

  it.each([
    ['a function that returns nothing', 'function f(list) { list[0] = 1; }', 'f(list)'],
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
