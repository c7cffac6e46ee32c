import { parseSync } from 'rolldown/utils';

/** V8 folds a module's plain constants into the code that uses them, and looks other names up every time. */

/** A declared function could be replaced, so V8 checks it at each call. They stay first, as if hoisted. */
export function functionsAsConstants(code: string): string {
  let functions = '';
  let rest = '';
  let at = 0;
  for (const statement of parseSync('bundle.js', code).program.body) {
    if (statement.type !== 'FunctionDeclaration') continue;
    const { start, end, id } = statement;
    functions += `const ${id!.name} = ${code.slice(start, id!.start)}${code.slice(id!.end, end)};\n`;
    rest += code.slice(at, start);
    at = end;
  }
  return functions + rest + code.slice(at);
}

/** An exported name is read through a cell, even in its own module. A copy is exported in its place. */
export function exportCopies(code: string): string {
  return code.replace(/^export \{ (.*) \};$/m, (_, list: string) => {
    const pairs = list.split(', ').map((entry) => entry.split(' as '));
    const copies = pairs.map(([local]) => `${local}$copy = ${local}`);
    const exports = pairs.map(([local, name = local]) => `${local}$copy as ${name}`);
    return `const ${copies.join(', ')};\nexport { ${exports.join(', ')} };`;
  });
}
