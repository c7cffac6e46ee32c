import type { Variable } from 'eslint-scope';
import type { ESTree } from 'rolldown/utils';
import { type AnyFunction, type Chunk, isConstant, type Node, nodesIn } from './chunk.js';
import { MEMBER_MARK, PARAMETER_MARK } from './marks.js';

/** A function that is plain enough to be written out in place of a call. */
export interface Template {
  readonly isGetter: boolean;
  readonly parameters: readonly Variable[];
  /** Its parameters and its other variables. */
  readonly locals: ReadonlySet<Variable>;
  /** The module's variables and the globals that it mentions. */
  readonly outerNames: readonly string[];
  readonly body: Node;
  readonly nodes: readonly Node[];
  /** A loop cannot be part of an expression. */
  readonly hasLoop: boolean;
}

/** Arithmetic, calls and plain control flow. What builds objects or text is never in a hot path. */
const PLAIN =
  /^(Identifier|Literal|ObjectPattern|Property|VariableDeclarat\w+|(Assignment|Binary|Call|Chain|Conditional|Logical|Member|Sequence|This|Unary|Update)Expression|(Block|Break|Continue|Expression|For|If|Return|While)Statement)$/;

const isPlain = (node: Node): boolean =>
  PLAIN.test(node.type) &&
  !(node.type === 'VariableDeclaration' && node.kind !== 'const' && node.kind !== 'let') &&
  !(node.type === 'MemberExpression' && node.property.type === 'PrivateIdentifier') &&
  !(node.type === 'Identifier' && node.name === 'arguments');

/** The name of a parameter whose declared type is a final class, or null for any other parameter. */
export function markedParameter(node: Node): Node | null {
  const isMarked =
    node.type === 'AssignmentPattern' &&
    node.right.type === 'Identifier' &&
    node.right.name === PARAMETER_MARK;
  return isMarked ? node.left : null;
}

function templateOf(chunk: Chunk, definition: AnyFunction, kind: string): Template | null {
  const body = definition.body!;
  const nodes = nodesIn(body);
  const parameters = definition.params.map((node) => chunk.variableOf(markedParameter(node) ?? node));
  if (definition.async || definition.generator || !parameters.every((variable) => variable !== undefined))
    return null;
  if (!nodes.every((node) => isPlain(node) && (kind !== 'function' || node.type !== 'ThisExpression')))
    return null;

  const locals = new Set(parameters);
  const outerNames: string[] = [];
  for (const node of nodes) {
    if (node.type !== 'Identifier') continue;
    const variable = chunk.variableOf(node);
    if (variable === undefined || variable.scope.type === 'module') outerNames.push(node.name);
    else if (variable.scope.variableScope === chunk.scopeOf(definition)) locals.add(variable);
    else return null;
  }
  const hasLoop = nodes.some(({ type }) => type === 'ForStatement' || type === 'WhileStatement');
  return { isGetter: kind === 'get', parameters, locals, outerNames, body, nodes, hasLoop };
}

/** The module's functions, each under its variable, and the marked methods and getters, each under its name. */
export function findTemplates(chunk: Chunk): Map<Variable | string, Template> {
  const templates = new Map<Variable | string, Template>();
  function consider(key: Variable | string, definition: AnyFunction, kind = 'function'): void {
    const template = templateOf(chunk, definition, kind);
    if (template !== null && (typeof key === 'string' || isConstant(key))) templates.set(key, template);
  }

  for (const statement of chunk.program.body) {
    if (statement.type === 'FunctionDeclaration') consider(chunk.variableOf(statement.id)!, statement);
    if (statement.type !== 'VariableDeclaration') continue;
    for (const { id, init } of statement.declarations) {
      if (id.type === 'Identifier' && init?.type === 'ArrowFunctionExpression')
        consider(chunk.variableOf(id)!, init);
    }
  }
  for (const node of nodesIn(chunk.program)) {
    if (node.type === 'MethodDefinition' && node.key.type === 'Identifier' && MEMBER_MARK.test(node.key.name))
      consider(node.key.name, node.value, node.kind);
  }
  return templates;
}

/** In nodes of the syntax tree, over all its rounds. */
const MAX_UNROLLED_SIZE = 1000;

const COUNTING = /^for \(let (\w+) = (\d+); \1 <(=?) (\d+); \1(?:\+\+| \+= ([1-9]\d*))\) $/;

/** A function or a class could keep the counter of its own round. */
const needsItsLoop = (node: Node): boolean =>
  /Function|Class|Break|Continue/.test(node.type) ||
  (node.type === 'VariableDeclaration' && node.kind === 'var');

/**
 * How often a short loop between two numbers runs, or null if it has to stay a loop. V8 checks a typed
 * array anew in each round of a loop, but only once in straight code, where the indexes are constants too.
 */
export function roundsToUnroll(chunk: Chunk, loop: ESTree.ForStatement): number | null {
  const header = COUNTING.exec(chunk.code.slice(loop.start, loop.body.start));
  if (header === null) return null;
  const [, , first, orEqual, end, stride = 1] = header;
  const rounds = Math.max(0, Math.ceil((+end + orEqual.length - +first) / +stride));
  const nodes = nodesIn(loop.body);
  const [counter] = chunk.scopeOf(loop)!.variables;
  const isOnlyCounted = counter.references.filter((use) => use.isWrite() && !use.init).length === 1;
  const isShort = rounds * nodes.length <= MAX_UNROLLED_SIZE;
  return isOnlyCounted && isShort && !nodes.some(needsItsLoop) ? rounds : null;
}
