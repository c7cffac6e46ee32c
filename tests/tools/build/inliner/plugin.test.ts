import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inliner } from '../../../../tools/build/inliner/plugin.js';

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** Bundles a TypeScript module whose class `Board` is final, and gives the bundle's path. */
async function bundle(source, { inline = true } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'inliner-')));
  folders.push(folder);
  const [input, tsconfig, file] = ['main.ts', 'tsconfig.json', 'main.mjs'].map((name) => join(folder, name));
  writeFileSync(input, source);
  writeFileSync(tsconfig, JSON.stringify({ compilerOptions: { strict: true, lib: ['es2022'] } }));
  const plugins = inline ? [inliner({ tsconfig, folder, finalClasses: ['Board'] })] : [];
  await build({ input, plugins, output: { file, sourcemap: true } });
  return file;
}

const BOARD = `
// Offsets must survive letters outside ASCII: 坦克 🂡
class Board {
  declare private readonly nominal: never;
  #secret = 7;
  constructor(readonly cells: Int32Array) {}
  static at(index: number): number { return -index; }
  get first(): number { return this.at(0); }
  get reader(): () => number { return readFirst; }
  get last(): number { return this.cells[1]; }
  set last(value: number) { this.cells[1] = value; }
  at(index: number): number { return this.cells[index]; }
  put(index: number, value: number): void { this.cells[index] = value; }
  size(): number { return this.cells.length; }
  secret(): number { return this.#secret; }
  checked(index: number): number { return CHECKS[index].valueOf(); }
}
const CHECKS = [1];
function readFirst(this: Board): number { return this.cells[0]; }
class Toy {
  cells = [5, 6];
  get first(): number { return -1; }
  at(index: number): number { return 100 + index; }
}
const boardOf = (...cells: number[]): Board => new Board(new Int32Array(cells));
`;

/** Each is the body of a function of `board`, which holds 1 and 2, and `other`, which holds 3 and 4. */
const CASES = {
  plain: ['board.put(0, board.at(1) + board.first); return [board.at(0), other.at(0)];', [3, 3]],
  throughAProperty: ['const game = { board }; return game.board.at(1);', 2],
  anotherClass: [
    'const state = new Toy(); { const board = state; return [board.at(1), state.first]; }',
    [101, -1],
  ],
  aUnion: ['return [board, new Toy()].map((state: Board | Toy) => state.at(1));', [2, 101]],
  anInterface: ['return [board, new Toy()].map((state: Pick<Board, "at">) => state.at(1));', [2, 101]],
  aStaticNamesake: ['return [Board.at(1), board.at(1)];', [-1, 2]],
  aSetter: ['board.last = 8; board.last++; return board.last;', 9],
  aGetterThatIsCalled: ['return board.reader();', 1],
  aPrivateField: ['return board.secret();', 7],
  aReplacedMethod: ['board.size = () => -1; return [board.size(), other.size()];', [-1, 2]],
  anOptionalChain: ['return [{ board }, undefined].map((game) => game?.board!.at(0));', [1, undefined]],
  aMissingBoard: ['return [board, null].map((state: Board | null) => (state ? state.first : -1));', [1, -1]],
  aReplacedParameter: ['const first = board.first; board = other; return [first, board.first];', [1, 3]],
  aHiddenParameter: [
    'const first = board.first; { const board = other; return [first, board.first]; }',
    [1, 3],
  ],
  anArrayOfAnotherClass: [
    `let reads = 0;
     const read = (state: Board | { get cells(): number }) => (state instanceof Board ? state.first : reads);
     return [board, { get cells() { return ++reads; } }].map(read);`,
    [1, 0],
  ],
  aReceiverWithEffects: [
    'const all = [board, other]; all.pop()!.put(all.length, 9); return [other.at(1), all.length];',
    [9, 1],
  ],
};

const PROGRAM = `${BOARD}
${Object.entries(CASES)
  .map(([name, [body]]) => `export function ${name}(board: Board, other: Board) { ${body} }`)
  .join('\n')}
export function fail(board: Board) {
  board.put(0, 1);
  return 1 + board.checked(board.at(1));
}
export { boardOf };`;

describe('a final class', () => {
  let file, inlined, plain;
  beforeAll(async () => {
    file = await bundle(PROGRAM);
    inlined = await import(file);
    plain = await import(await bundle(PROGRAM, { inline: false }));
  });

  test.each(Object.keys(CASES))('gives the same result with and without inlining: %s', (name) => {
    for (const module of [plain, inlined])
      expect(module[name](module.boardOf(1, 2), module.boardOf(3, 4))).toEqual(CASES[name][1]);
  });

  test('has its methods and getters inlined, and its array fetched once for each parameter', () => {
    expect(`${inlined.plain}${inlined.throughAProperty}`).not.toMatch(/\.(at|put|first)\b/);
    expect(`${inlined.plain}`.match(/\w+\??\.cells/g)).toEqual(['board?.cells', 'other?.cells']);
  });

  test('leaves no mark in the bundle', () => {
    expect(readFileSync(file, 'utf8')).not.toContain('__final');
  });

  test('an error in inlined code is traced to its place in the TypeScript', () => {
    const script = `import { fail, boardOf } from ${JSON.stringify(file)};
      try { fail(boardOf(1, 2)); } catch (error) { console.log(error.stack); }`;
    const flags = ['--enable-source-maps', '--input-type=module', '--eval', script];
    const stack = execFileSync(process.execPath, flags, { encoding: 'utf8' });
    const lines = PROGRAM.split('\n');
    const line = lines.findIndex((text) => text.includes('valueOf'));
    expect(`${inlined.fail}`).not.toContain('checked');
    expect(stack.split('\n')[1]).toContain(`main.ts:${line + 1}:${lines[line].indexOf('valueOf') + 1})`);
  });
});

test.each([
  ['a subclass', `${BOARD} export class Sub extends Board { at() { return 0; } }`, 'extends Board'],
  [
    'a subclass by another name',
    `${BOARD} const Base = Board; export default class extends Base {}`,
    'extends Board',
  ],
  [
    'a mixin',
    `${BOARD} const mix = (Base: any) => class extends Base {}; export default mix(Board);`,
    'extends Board',
  ],
  [
    'a class that a look-alike could pass for',
    'export class Board { at() { return 0; } }',
    'private or protected',
  ],
  ['a missing class', 'export class Other {}', 'needs one class Board'],
  ['a name like a mark', `${BOARD} export const at__final0 = 1;`, 'keeps for its marks'],
])('the build fails on %s', async (_, source, message) => {
  await expect(bundle(source)).rejects.toThrow(message);
});
