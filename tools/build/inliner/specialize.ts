import type { Variable } from 'eslint-scope';
import { type AnyFunction, childrenOf, Chunk, isConstant, isFunction, type Node, nodesIn } from './chunk.js';
import { ARRAY_MARK, MEMBER_MARK } from './marks.js';
import { markedParameter } from './templates.js';

/**
 * Copies functions for one value of a flag of their state, and leaves out the code that this value rules out.
 * The copies are then small enough to inline, and never test the flag.
 */

export interface Specialization {
  /** A read-only boolean field of a final class. */
  readonly flag: string;
  /** What the flag is in the copies: false unless given. */
  readonly value?: boolean;
  /** Other fields that this value decides. Text is the name of a typed array that is a constant of the module. */
  readonly implies?: Readonly<Record<string, boolean | null | string>>;
  /** The functions whose callers test the flag. All that they pass the same object to is copied too. */
  readonly entries: readonly string[];
}

/** A function or a marked method, with the one object whose flag its copy knows. */
interface Original {
  /** The statement or the class member that defines it. */
  readonly declaration: Node;
  readonly name: Node & { name: string };
  /** The object is the parameter at this index, or `this` for -1. */
  readonly index: number;
  readonly parameter: Variable | undefined;
}

export function specialize(code: string, specialization: Specialization): { code: string; map: string } {
  return new Specializer(new Chunk(code, true), specialization).rewrite();
}

const unmarked = (name: string): string => name.replace(MEMBER_MARK, '').replace(ARRAY_MARK, '');

class Specializer {
  /** Functions by their variable, and methods and getters by their name. */
  private readonly originals: Map<Variable | string | undefined, Original> = new Map();
  private readonly copyNames: Map<Original, string> = new Map();
  private readonly copies: Map<Node, string> = new Map();
  private readonly knownFields: Map<string, boolean | null | string>;

  constructor(
    private readonly chunk: Chunk,
    private readonly specialization: Specialization,
  ) {
    const { flag, value = false, implies } = specialization;
    this.knownFields = new Map(Object.entries({ ...implies, [flag]: value }));
    for (const known of this.knownFields.values())
      if (typeof known === 'string' && !chunk.declares(known))
        throw new Error(`There is no constant ${known}.`);
    for (const node of chunk.program.body) {
      if (node.type === 'FunctionDeclaration') this.consider(node, node.id!, node);
      if (node.type !== 'VariableDeclaration' || node.declarations.length > 1) continue;
      const [{ id, init }] = node.declarations;
      if (id.type === 'Identifier' && init?.type === 'ArrowFunctionExpression') this.consider(node, id, init);
    }
    for (const node of nodesIn(chunk.program)) {
      if (
        node.type === 'MethodDefinition' &&
        node.key.type === 'Identifier' &&
        MEMBER_MARK.test(node.key.name)
      )
        this.consider(node, node.key, node.value);
    }
  }

  rewrite(): { code: string; map: string } {
    const { chunk } = this;
    const originals = [...this.originals.values()];
    for (const entry of this.specialization.entries) {
      const original = originals.find(({ name }) => unmarked(name.name) === entry);
      if (original === undefined) throw new Error(`There is no function ${entry} to specialize.`);
      this.copyNameOf(original);
    }
    // Writing a copy adds the functions that it calls.
    for (const [original] of this.copyNames)
      this.copies.set(original.declaration, this.write(original.declaration, original));
    const { start, end } = chunk.program;
    return chunk.finish(
      chunk.text(0, start) + this.write(chunk.program, null) + chunk.text(end, chunk.code.length),
    );
  }

  private consider(declaration: Node, name: Original['name'], { params, body }: AnyFunction): void {
    const isMethod = declaration.type === 'MethodDefinition';
    const key = isMethod ? name.name : this.chunk.variableOf(name)!;
    const index = params.findIndex((node) => markedParameter(node) !== null);
    const parameter = index < 0 ? undefined : this.chunk.variableOf(markedParameter(params[index]));
    // A nested function may have another `this`.
    const hasObject =
      parameter === undefined ? isMethod && !nodesIn(body!).some(isFunction) : isConstant(parameter);
    if (hasObject && (typeof key === 'string' || isConstant(key)))
      this.originals.set(key, { declaration, name, index, parameter });
  }

  private copyNameOf(original: Original): string {
    if (!this.copyNames.has(original)) {
      const { name } = original.name;
      const mark = MEMBER_MARK.exec(name)?.[0] ?? '';
      this.copyNames.set(original, this.chunk.newName(unmarked(name)) + mark);
    }
    return this.copyNames.get(original)!;
  }

  private isObjectOf(host: Original, node: Node | undefined): boolean {
    if (node === undefined) return false;
    return host.index < 0 ? node.type === 'ThisExpression' : this.chunk.variableOf(node) === host.parameter;
  }

  private knownField(node: Node, host: Original): boolean | null | string | undefined {
    const isField = node.type === 'MemberExpression' && !node.computed && this.isObjectOf(host, node.object);
    return isField ? this.knownFields.get(unmarked(node.property.name)) : undefined;
  }

  /** The value of a test in a copy, if the flag decides it. */
  private truthOf(node: Node, host: Original): boolean | undefined {
    const known = this.knownField(node, host);
    if (typeof known === 'boolean') return known;
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const truth = this.truthOf(node.argument, host);
      return truth === undefined ? undefined : !truth;
    }
    if (node.type !== 'LogicalExpression' || node.operator === '??') return undefined;
    const left = this.truthOf(node.left, host);
    return left === (node.operator === '&&') ? this.truthOf(node.right, host) : left;
  }

  /** The part of a branching node that the flag leaves: null for none, and the node itself if it is not decided. */
  private takenPart(node: Node, host: Original): Node | null {
    if (node.type === 'LogicalExpression')
      return this.truthOf(node.left, host) === (node.operator === '&&') && node.operator !== '??'
        ? node.right
        : node;
    if (node.type !== 'IfStatement' && node.type !== 'ConditionalExpression') return node;
    const truth = this.truthOf(node.test, host);
    return truth === undefined ? node : truth ? node.consequent : node.alternate;
  }

  /** `host` is the function that is being copied, or null for the rest of the chunk. */
  private write(node: Node, host: Original | null): string {
    if (host === null) {
      const copy = this.copies.get(node);
      return this.writeEntry(node) ?? this.copy(node, null) + (copy === undefined ? '' : `\n${copy}`);
    }
    if (node === host.name) return this.copyNameOf(host);
    const truth = this.truthOf(node, host);
    if (truth !== undefined) return `(${truth})`;
    const known = this.knownField(node, host);
    if (known !== undefined) return known === null ? '(null)' : known + ARRAY_MARK;
    const part = this.takenPart(node, host);
    if (part === null) return '{}';
    if (part !== node)
      return node.type === 'IfStatement' ? `{ ${this.write(part, host)} }` : `(${this.write(part, host)})`;
    if (node.type === 'BlockStatement') return this.writeBlock(node.body, host);
    return this.writeUse(node, host) ?? this.copy(node, host);
  }

  private copy(node: Node, host: Original | null): string {
    let text = '';
    let at = node.start;
    const children =
      host?.declaration === node && node.type === 'MethodDefinition'
        ? [node.key, node.value]
        : childrenOf(node);
    for (const child of children) {
      if (child.start < at) continue;
      text += this.chunk.text(at, child.start) + this.write(child, host);
      at = child.end;
    }
    return text + this.chunk.text(at, node.end);
  }

  /** Leaves out what follows a return, apart from functions, which are hoisted. */
  private writeBlock(statements: readonly Node[], host: Original): string {
    const last = statements.findIndex((node) => this.takenPart(node, host)?.type === 'ReturnStatement');
    const kept = statements.filter(
      (node, at) => last < 0 || at <= last || node.type === 'FunctionDeclaration',
    );
    return `{\n${kept.map((node) => this.write(node, host)).join('\n')}\n}`;
  }

  /** For a call or a getter: its original, and the node that gives it its object. */
  private useAt(node: Node): [Original, Node | undefined] | null {
    const isCall = node.type === 'CallExpression';
    const callee = isCall ? node.callee : node;
    const isMember = callee.type === 'MemberExpression' && !callee.computed;
    const original = this.originals.get(isMember ? callee.property.name : this.chunk.variableOf(callee));
    const args = isCall ? node.arguments : [];
    if (original === undefined || (!isCall && !isMember) || args.some(({ type }) => type === 'SpreadElement'))
      return null;
    return [original, original.index < 0 && isMember ? callee.object : args[original.index]];
  }

  /** The same use, of the original's copy. */
  private redirect(node: Node, original: Original, host: Original | null): string {
    const callee = node.type === 'CallExpression' ? node.callee : node;
    const receiver = callee.type === 'MemberExpression' ? `(${this.write(callee.object, host)}).` : '';
    if (node.type !== 'CallExpression') return receiver + this.copyNameOf(original);
    const args = node.arguments.map((arg) => `(${this.write(arg, host)})`);
    return `${receiver}${this.copyNameOf(original)}(${args.join(', ')})`;
  }

  /** A call or a getter that is given the host's object goes to its copy. */
  private writeUse(node: Node, host: Original): string | null {
    const use = this.useAt(node);
    return use !== null && this.isObjectOf(host, use[1]) ? this.redirect(node, use[0], host) : null;
  }

  /** A call of an entry tests the flag, if its object is a name or a field, which can be read twice. */
  private writeEntry(node: Node): string | null {
    const { flag, value, entries } = this.specialization;
    const [original, object] = (node.type === 'CallExpression' && this.useAt(node)) || [];
    if (original === undefined || object === undefined || !entries.includes(unmarked(original.name.name)))
      return null;
    if (!nodesIn(object).every(({ type }) => /^(Identifier|ThisExpression|MemberExpression)$/.test(type)))
      return null;
    const [general, special] = [this.copy(node, null), this.redirect(node, original, null)];
    return `(${this.copy(object, null)}.${flag} ? ${value ? `${special} : ${general}` : `${general} : ${special}`})`;
  }
}
