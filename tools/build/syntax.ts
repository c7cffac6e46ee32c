import type { ESTree } from 'rolldown/utils';

/** Questions about a syntax tree. */

export type Node = ESTree.Node;
export type AnyFunction = ESTree.Function | ESTree.ArrowFunctionExpression;

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

export const isFunction = (node: Node): node is AnyFunction => node.type.includes('Function');

/** In the order of the text, without the names of properties, which are no variables. */
export function childrenOf(node: Node): Node[] {
  const isNamed = 'computed' in node && !node.computed;
  const children: Node[] = [];
  for (const [field, value] of Object.entries(node)) {
    if (typeof value !== 'object' || (isNamed && (field === 'key' || field === 'property'))) continue;
    children.push(...[value].flat().filter(isNode));
  }
  return children.sort((some, other) => some.start - other.start);
}

/** The node and all that is in it. */
export function nodesIn(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const child of childrenOf(node)) nodesIn(child, found);
  return found;
}

/** The variables that a parameter, a declaration or the left of an assignment names. */
export function variablesIn(pattern: Node | null): ESTree.IdentifierName[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern as ESTree.IdentifierName];
    case 'VariableDeclarator':
      return variablesIn(pattern.id);
    case 'AssignmentPattern':
      return variablesIn(pattern.left);
    case 'Property':
      return variablesIn(pattern.value);
    case 'VariableDeclaration':
    case 'ObjectPattern':
    case 'ArrayPattern':
    case 'RestElement':
      return childrenOf(pattern).flatMap(variablesIn);
    default:
      return [];
  }
}

function declaredBy(node: Node): (Node | null)[] {
  if (isFunction(node)) return [node.id, ...node.params];
  if (node.type === 'CatchClause') return [node.param];
  if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression') return [node.id];
  return node.type === 'VariableDeclarator' ? [node] : [];
}

function assignedBy(node: Node): Node[] {
  if (node.type === 'UpdateExpression') return [node.argument];
  const assigns =
    node.type === 'AssignmentExpression' || node.type === 'ForOfStatement' || node.type === 'ForInStatement';
  return assigns ? [node.left] : [];
}

const namesIn = (patterns: readonly (Node | null)[]): string[] =>
  patterns.flatMap(variablesIn).map(({ name }) => name);

export const namesDeclaredIn = (nodes: readonly Node[]): string[] => namesIn(nodes.flatMap(declaredBy));
export const namesAssignedIn = (nodes: readonly Node[]): string[] => namesIn(nodes.flatMap(assignedBy));
