import { normalize, resolve, sep } from 'node:path';
import type MagicString from 'magic-string';
import type { Plugin } from 'rolldown';
import type { ESTree } from 'rolldown/utils';
import { Chunk, isConstant } from './chunk.js';
import { foldConstants } from './constants.js';
import { Inliner } from './inline-calls.js';
import { ANY_MARK, markFinalClasses } from './marks.js';
import { type Specialization, specialize } from './specialize.js';

export interface InlinerOptions {
  readonly tsconfig: string;
  /** The chunks that hold this folder's modules are rewritten. */
  readonly folder: string;
  /** The classes whose methods and getters are inlined. They may have no subclass. */
  readonly finalClasses: readonly string[];
  /** In the order that they are made. */
  readonly specializations?: readonly Specialization[];
}

/** Rewrites one folder's code into a form that does the same and that V8 runs faster. */
export function inliner({ tsconfig, folder, finalClasses, specializations = [] }: InlinerOptions): Plugin[] {
  const isInFolder = (id: string): boolean => normalize(id).startsWith(resolve(folder) + sep);
  const flags = specializations.map(({ flag }) => flag);
  let marked: Map<string, MagicString>;
  const folding: Plugin = {
    name: 'fold-constants',
    renderChunk(code, { moduleIds }) {
      const text = moduleIds.some(isInFolder) ? foldConstants(code) : null;
      return text && { code: text.toString(), map: text.generateMap({ hires: 'boundary' }) };
    },
  };
  const specializing = specializations.map((specialization): Plugin => ({
    name: `specialize-${specialization.flag}`,
    renderChunk: (code, { moduleIds }) =>
      moduleIds.some(isInFolder) && code.includes(`.${specialization.flag}`)
        ? specialize(code, specialization)
        : null,
  }));
  const inlining: Plugin = {
    name: 'inliner',
    buildStart(): void {
      marked = markFinalClasses(resolve(tsconfig), finalClasses, isInFolder);
    },
    transform(code, id) {
      if (!isInFolder(id)) return null;
      if (ANY_MARK.test(code)) this.error(`${id} has a name that the inliner keeps for its marks.`);
      const text = marked.get(id.replaceAll(sep, '/'));
      return text && { code: text.toString(), map: text.generateMap({ hires: 'boundary' }) };
    },
    renderChunk: (code, { moduleIds }) => (moduleIds.some(isInFolder) ? rewrite(code, flags) : null),
  };
  return [folding, ...specializing, inlining];
}

/**
 * Inlines calls, and turns what it can into plain constants, which V8 folds into the code that uses them. It
 * checks a declared function at each call, and reads an exported name through a cell even in its own module.
 */
export function rewrite(code: string, flags: readonly string[] = []): { code: string; map: string } {
  const chunk = new Chunk(code);
  const inliner = new Inliner(chunk, flags);
  // The functions come first, since they were hoisted.
  const [functions, statements, exports]: string[][] = [[], [], []];
  let at = 0;
  for (const node of chunk.program.body) {
    const comments = chunk.text(at, node.start);
    at = node.end;
    if (node.type === 'FunctionDeclaration' && isConstant(chunk.variableOf(node.id)!)) {
      // Without its own name, so that its recursive calls use the constant too.
      const keyword = `${node.async ? 'async ' : ''}function${node.generator ? '*' : ''}`;
      const rest = inliner.rewriteFunction(node, node.id!.end);
      functions.push(`${comments}const ${node.id!.name} = ${keyword} ${rest};`);
    } else if (node.type === 'ExportNamedDeclaration' && !node.declaration && !node.source)
      exports.push(comments + exportCopies(chunk, node));
    else statements.push(comments + inliner.rewrite(node));
  }
  return chunk.finish([...functions, ...statements, ...exports, chunk.text(at, code.length)].join(''));
}

function exportCopies(chunk: Chunk, { specifiers }: ESTree.ExportNamedDeclaration): string {
  let copies = '';
  const list = specifiers.map(({ local, exported }) => {
    const { name, defs, references } = chunk.variableOf(local)!;
    // An importer must see later values. The copy is made last, when every declaration has run.
    const canChange =
      defs[0].type === 'ImportBinding' || references.some((use) => use.isWrite() && !use.init);
    const copy = canChange ? name : chunk.newName(name);
    if (!canChange) copies += `const ${copy} = ${name};\n`;
    return `${copy} as ${chunk.text(exported.start, exported.end)}`;
  });
  return `${copies}export { ${list.join(', ')} };`;
}
