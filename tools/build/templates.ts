import type { ESTree } from 'rolldown/utils';
import { type AnyFunction, childrenOf, namesAssignedIn, type Node, nodesIn, variablesIn } from './syntax.js';

/** A function that is plain enough to be written out in place of a call. */
export interface Template {
  /** For a method, the name that its objects go by. */
  readonly receiver: string | null;
  readonly parameters: readonly Node[];
  readonly body: Node;
  readonly nodes: readonly Node[];
  /** For each mention of one of its own variables, where that is declared. */
  readonly declarations: ReadonlyMap<Node, Node>;
  /** The module's variables that it mentions. */
  readonly outerNames: readonly string[];
  readonly assignedNames: readonly string[];
  /** A loop cannot be part of an expression. */
  readonly hasLoop: boolean;
}

/** The classes whose methods and getters are inlined, wherever they are used on a variable of the given name. */
const RECEIVERS = new Map([
  ['KardsState', 'state'],
  ['Defenses', 'defenses'],
]);

/** Arithmetic, calls and plain control flow. What builds objects or text is never in a hot path. */
const PLAIN =
  /^(Identifier|Literal|ObjectPattern|Property|VariableDeclarat\w+|(Assignment|Binary|Call|Chain|Conditional|Logical|Member|Sequence|This|Unary|Update)Expression|(Block|Break|Continue|Expression|For|If|Return|While)Statement)$/;

const isPlain = (node: Node): boolean =>
  PLAIN.test(node.type) &&
  !(node.type === 'VariableDeclaration' && node.kind === 'var') &&
  !(node.type === 'Identifier' && node.name === 'arguments');

function templateOf(
  { params, body, async, generator }: AnyFunction,
  receiver: string | null,
): Template | null {
  const nodes = nodesIn(body!);
  if (async || generator || params.some(({ type }) => type !== 'Identifier')) return null;
  if (!nodes.every((node) => isPlain(node) && (receiver !== null || node.type !== 'ThisExpression')))
    return null;

  const declarations = new Map<Node, Node>();
  const outerNames: string[] = [];
  function resolve(node: Node, scope: readonly ESTree.IdentifierName[]): void {
    if (node.type === 'Identifier') {
      const declaration = scope.find(({ name }) => name === node.name);
      if (declaration === undefined) outerNames.push(node.name);
      else declarations.set(node, declaration);
    }
    const children = childrenOf(node);
    const declared = children.filter(({ type }) => type === 'VariableDeclaration').flatMap(variablesIn);
    for (const child of children) resolve(child, [...declared, ...scope]);
  }
  resolve(body!, params.flatMap(variablesIn));

  const hasLoop = nodes.some(({ type }) => type === 'ForStatement' || type === 'WhileStatement');
  const assignedNames = namesAssignedIn(nodes);
  return {
    receiver,
    parameters: params,
    body: body!,
    nodes,
    declarations,
    outerNames,
    assignedNames,
    hasLoop,
  };
}

/** The module's functions as `name()`, and methods and getters as `receiver.name()` and `receiver.name`. */
export function findTemplates(program: ESTree.Program): Map<string, Template> {
  const templates = new Map<string, Template>();
  function consider(key: string, definition: AnyFunction, receiver: string | null = null): void {
    const template = templateOf(definition, receiver);
    if (template !== null) templates.set(key, template);
  }
  function considerMembers({ body }: ESTree.Class, receiver: string): void {
    for (const member of body.body) {
      if (member.type !== 'MethodDefinition' || member.key.type !== 'Identifier') continue;
      if (member.kind === 'method') consider(`${receiver}.${member.key.name}()`, member.value, receiver);
      if (member.kind === 'get') consider(`${receiver}.${member.key.name}`, member.value, receiver);
    }
  }

  const missing = new Set(RECEIVERS.keys());
  for (const statement of program.body) {
    if (statement.type === 'FunctionDeclaration') consider(`${statement.id!.name}()`, statement);
    if (statement.type !== 'VariableDeclaration') continue;
    for (const { id, init } of statement.declarations) {
      if (id.type !== 'Identifier') continue;
      if (init?.type === 'ArrowFunctionExpression' && statement.kind === 'const')
        consider(`${id.name}()`, init);
      if (init?.type === 'ClassExpression' && missing.delete(id.name))
        considerMembers(init, RECEIVERS.get(id.name)!);
    }
  }
  if (missing.size > 0) throw new Error(`The bundle has no class ${[...missing].join(' or ')}.`);
  return templates;
}
