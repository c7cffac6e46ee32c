import { addSegment, GenMapping, toEncodedMap } from '@jridgewell/gen-mapping';
import { analyze, type Scope, type ScopeManager, type Variable } from 'eslint-scope';
import { type ESTree, parseSync } from 'rolldown/utils';
import { ANY_MARK } from './marks.js';

export type Node = ESTree.Node;
export type AnyFunction = ESTree.Function | ESTree.ArrowFunctionExpression;

const MARK_OR_TOKEN = new RegExp(`(${ANY_MARK.source})|(?<![\\w$])[\\w$]|[([]`, 'g');

/** A module of the bundle: its text, its syntax tree and the variable that each name in it means. */
export class Chunk {
  readonly program: ESTree.Program;
  private readonly scopes: ScopeManager;
  private readonly variables: Map<unknown, Variable> = new Map();
  private readonly names: Set<string> = new Set();
  private lastNumber = 0;

  constructor(
    readonly code: string,
    private readonly keepsMarks: boolean = false,
  ) {
    this.program = parseSync('chunk.js', code, { preserveParens: false, range: true }).program;
    this.scopes = analyze(this.program as never, { ecmaVersion: 2022, sourceType: 'module' });
    for (const { variables, references } of this.scopes.scopes) {
      for (const variable of variables) {
        this.names.add(variable.name);
        for (const identifier of variable.identifiers) this.variables.set(identifier, variable);
      }
      for (const { identifier, resolved } of references) {
        this.names.add(identifier.name);
        if (resolved !== null) this.variables.set(identifier, resolved);
      }
    }
    for (const [, number] of code.matchAll(/\$\$(\d+)/g))
      this.lastNumber = Math.max(this.lastNumber, +number);
    if (this.names.has('eval') || code.includes('\0'))
      throw new Error('The inliner cannot rewrite code that has eval or a NUL character.');
  }

  /** Undefined for a global, and for a node that is no name. */
  variableOf(node: Node | null): Variable | undefined {
    return this.variables.get(node);
  }

  /** The scope that this node opens, if it opens one. */
  scopeOf(node: Node): Scope | null {
    return this.scopes.acquire(node as never, true);
  }

  /** Whether the module has a variable of this name. */
  declares(name: string): boolean {
    return this.scopeOf(this.program)!.set.has(name);
  }

  /** A name that the chunk does not have, for a variable or a member. */
  newName(stem: string): string {
    return `${stem}$$${++this.lastNumber}`;
  }

  /** The text between two offsets, without marks unless it keeps them. Each token is tagged with its offset, for the source map. */
  text(start: number, end: number): string {
    return this.code
      .slice(start, end)
      .replace(MARK_OR_TOKEN, (token, mark, at) =>
        !mark ? `\0${start + at}\0${token}` : this.keepsMarks ? mark : '',
      );
  }

  /** Takes the tags out of code that was put together from `text`, and makes them its source map. */
  finish(tagged: string): { code: string; map: string } {
    const lineAt = new Int32Array(this.code.length + 1);
    const lineStarts = [0];
    for (let at = 0; at < this.code.length; at++) {
      lineAt[at] = lineStarts.length - 1;
      if (this.code[at] === '\n') lineStarts.push(at + 1);
    }
    const map = new GenMapping();
    const lines = tagged.split('\n').map((taggedLine, line) => {
      const parts = taggedLine.split('\0');
      let text = parts[0];
      for (let at = 1; at < parts.length; at += 2) {
        const origin = +parts[at];
        addSegment(map, line, text.length, 'chunk.js', lineAt[origin], origin - lineStarts[lineAt[origin]]);
        text += parts[at + 1];
      }
      return text;
    });
    return { code: lines.join('\n'), map: JSON.stringify(toEncodedMap(map)) };
  }
}

/** Whether a variable keeps its first value. A `var` may not, since a loop can run its declaration again. */
export function isConstant({ defs, references }: Variable): boolean {
  if (defs.length !== 1 || (defs[0].type === 'Variable' && defs[0].parent.kind === 'var')) return false;
  return references.every((reference) => reference.init || !reference.isWrite());
}

export const isFunction = (node: Node): node is AnyFunction => node.type.includes('Function');

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';
const knownChildren = new WeakMap<Node, Node[]>();

/** In the order of the text, without the names of properties, which are no variables. */
export function childrenOf(node: Node): readonly Node[] {
  if (!knownChildren.has(node)) {
    const isNamed = 'computed' in node && !node.computed;
    const children = Object.entries(node)
      .flatMap(([field, value]) => (isNamed && (field === 'key' || field === 'property') ? [] : value))
      .filter(isNode);
    knownChildren.set(
      node,
      children.sort((some, other) => some.start - other.start),
    );
  }
  return knownChildren.get(node)!;
}

/** The node and all that is in it. */
export function nodesIn(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const child of childrenOf(node)) nodesIn(child, found);
  return found;
}
