import MagicString from 'magic-string';
import { Chunk, type Node, nodesIn } from './chunk.js';

/**
 * Writes the value of each top-level integer constant in place of its name. The bundler leaves any constant that
 * depends on an enum, such as the state's offsets, and only literals let loops unroll and V8's parser do the sums.
 */
export function foldConstants(code: string): MagicString {
  const chunk = new Chunk(code);
  const text = new MagicString(code);
  const folded = new Set<Node>();
  // A name cannot be replaced in `export { name }` or `{ name }`.
  const fixed = new Set(
    nodesIn(chunk.program).flatMap((node): Node[] => {
      if (node.type === 'ExportSpecifier') return [node.local];
      return node.type === 'Property' && node.shorthand ? [node.value] : [];
    }),
  );
  const isArithmetic = (node: Node): boolean =>
    folded.has(node) ||
    node.type === 'BinaryExpression' ||
    node.type === 'UnaryExpression' ||
    (node.type === 'Literal' && typeof node.value === 'number');

  for (const statement of chunk.program.body) {
    if (statement.type !== 'VariableDeclaration' || statement.kind !== 'const') continue;
    for (const { id, init } of statement.declarations) {
      if (id.type !== 'Identifier' || init === null || !nodesIn(init).every(isArithmetic)) continue;
      const value: unknown = new Function(`return ${text.slice(init.start, init.end)}`)();
      if (!Number.isSafeInteger(value) || Object.is(value, -0)) continue;
      for (const reference of chunk.variableOf(id)!.references) {
        const name = reference.identifier as Node;
        if (reference.isWrite() || fixed.has(name)) continue;
        const needsParentheses = Number(value) < 0 || code[name.end] === '.';
        text.update(name.start, name.end, needsParentheses ? `(${value})` : `${value}`);
        folded.add(name);
      }
    }
  }
  return text;
}
