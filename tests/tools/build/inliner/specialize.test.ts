import { expect, test } from 'vitest';
import { rewrite } from '../../../../tools/build/inliner/plugin.js';
import { specialize } from '../../../../tools/build/inliner/specialize.js';

/** In these programs `@s` declares a marked parameter, and `log` shows what ran. */
const program = (body) =>
  `class State {
    constructor(big) { this.flag = big; }
    get big() { log.push('read'); return this.flag; }
    get size__final0() { return this.big ? 9 : 1; }
    add__final0(n) { return n + this.size__final0; }
  }
  const log = [];
  ${body.replaceAll('@s', 's = __finalParameter')}
  const [small, big] = [new State(false), new State(true)];
  out(entry(small, big), log.splice(0).join(), entry(big, small));`;

function run(code) {
  let results;
  new Function('out', rewrite(code).code)((...values) => (results = values));
  return results;
}

const specialized = (body) => specialize(program(body), { flag: 'big', entries: ['entry'] }).code;

test.each([
  'function entry(@s, t) { if (s.big) return 1; else return 2; }',
  'function entry(@s, t) { let n = 0; if (s.big) n++; if (!s.big) n += 2; return n; }',
  'function entry(@s, t) { return [s.big ? 1 : 2, s.big && 3, s.big || 4, !s.big && 5, !s.big || 6, +s.big]; }',
  'function entry(@s, t) { if (!s.big) return later(); return 7; function later() { return 8; } }',
  'function entry(@s, t) { return [1, 2].map((n) => (s.big ? n : -n)); }',
  'function entry(@s, t) { return s.add__final0((1, 2)); }',
  'class Other { at__final1(@s) { return +s.big; } } function entry(@s, t) { return (t ? new Other() : null).at__final1(s); }',
  'const inner = (n, @s) => (s.big ? n : -n); function entry(@s, t) { return inner(3, s); }',
  'function count(@s, n) { return n === 0 ? +s.big : 2 + count(s, n - 1); } function entry(@s, t) { return count(s, 2); }',
])('gives the same results, and reads a false flag only once, in %s', (body) => {
  const [small, , big] = run(program(body));
  expect(run(specialized(body))).toEqual([small, 'read', big]);
  expect(small).not.toEqual(big);
});

test.each([
  'function entry(@s, t) { return t.big ? 1 : 2; }',
  'function entry(@s, t) { return t.add__final0(1); }',
  'const inner = (@s) => (s.big ? 1 : 2); function entry(@s, t) { return inner(t); }',
  'function inner(@s, t) { s = t; return s.big; } function entry(@s, t) { return inner(s, t); }',
  'function entry(@s, t) { { const s = t; return s.big; } }',
])('leaves the flag of any other object alone in %s', (body) => {
  const [small, , big] = run(program(body));
  expect(run(specialized(body))).toEqual([small, expect.any(String), big]);
});

test('a copy for a true flag has the fields that the flag implies, and a method can be an entry', () => {
  const code = `const FIXED = [5];
    class State { constructor(fixed) { this.fixed = fixed; this.cells = [7]; this.report = { seen: 1 }; } }
    class Reader { read__final1(s = __finalParameter) { return [s.cells__finalArray[0], s.report?.seen, !s.big]; } }
    const [reader, one, other] = [new Reader(), new State(true), new State(false)];
    one.big = other.big = true;
    out(reader.read__final1(one), reader.read__final1(other));`;
  const implies = { big: false, report: null, cells: 'FIXED' };
  const specialization = { flag: 'fixed', value: true, implies, entries: ['read'] };
  expect(run(specialize(code, specialization).code)).toEqual([
    [5, undefined, true],
    [7, 1, false],
  ]);
  expect(() => specialize(code.replace('FIXED', 'OTHER'), specialization)).toThrow('no constant FIXED');
});

test('a second specialization gives its copies names of their own', () => {
  const code = `class State { kind__final0() { return [this.big, this.fixed]; } }
    function entry(s = __finalParameter) { return s.kind__final0(); }
    function other(s = __finalParameter) { return s.kind__final0(); }
    const one = Object.assign(new State(), { big: true, fixed: true });
    const two = Object.assign(new State(), { big: false, fixed: false });
    out(entry(one), other(two));`;
  const first = specialize(code, { flag: 'fixed', value: true, entries: ['entry'] }).code;
  expect(run(specialize(first, { flag: 'big', entries: ['other'] }).code)).toEqual([
    [true, true],
    [false, false],
  ]);
});

test('an entry that does not exist stops the build', () => {
  expect(() => specialized('function other(@s) { return s.big; }')).toThrow('no function entry');
});
