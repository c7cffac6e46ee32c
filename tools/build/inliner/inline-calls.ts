import type { Scope, Variable } from 'eslint-scope';
import type { ESTree } from 'rolldown/utils';
import {
  type AnyFunction,
  childrenOf,
  type Chunk,
  isConstant,
  isFunction,
  type Node,
  nodesIn,
} from './chunk.js';
import { ARRAY_MARK } from './marks.js';
import { findTemplates, markedParameter, roundsToUnroll, type Template } from './templates.js';

/**
 * Writes small functions out at their calls. V8 inlines only some 900 bytes into a function, which rules
 * spend on accessors alone, and after each real call it has to check the state's array again.
 */

/** In nodes of the syntax tree, with all that is inlined into it. Larger ones cost more to compile than they gain. */
const MAX_SIZE = 1000;
/** For a function with one caller, and for a call in a loop. */
const MAX_SIZE_IF_HOT = 8000;
/**
 * The same two for code that tests a specialization's flag. It has many rare branches, and each copy of one makes
 * V8 compile its whole host again when it is first taken.
 */
const MAX_GENERAL_SIZE = 200;
const MAX_GENERAL_SIZE_IF_HOT = 400;
/** A function this short, such as a test of whether there is anything to do, is better inlined than what it calls. */
const MAX_GUARD_SIZE = 60;
const MIN_GUARDED_SIZE = 300;

/** The function that code is being written into. */
interface Host {
  /** The variables that it needs for inlined code. */
  readonly temporaries: string[];
  /** Its parameters that are objects of a final class, and never change. */
  readonly finalParameters: readonly Variable[];
  /** The variable that holds each of their typed arrays, by `parameter.field`, and each marked constant one. */
  readonly arrays: Map<string, string>;
}

/** What stands for a variable of a template, or for its `this`. */
interface Value {
  readonly text: string;
  /** The host's final parameter that it is, if it is one. */
  readonly parameter?: string;
}

/** One template being written out. */
interface Expansion {
  readonly template: Template;
  readonly values: ReadonlyMap<Variable | 'this' | undefined, Value>;
  readonly label: string;
  readonly outer: Expansion | null;
}

interface Place {
  readonly host: Host | null;
  /** The innermost scope of the host's own text. */
  readonly scope: Scope | null;
  readonly expansion: Expansion | null;
  /** In a loop of the host's own. Counting inlined loops too makes functions too long for V8 to optimize. */
  readonly isInLoop?: boolean;
}

interface Call {
  readonly template: Template;
  readonly receiver: Node | null;
  readonly args: readonly Node[];
}

const TOP_LEVEL: Place = { host: null, scope: null, expansion: null };

/** The operand of `a.b()`, of a template's tag or of `delete`, where `a.b` means more than its value. */
function referenceIn(node: Node): Node | null {
  if (node.type === 'CallExpression') return node.callee;
  if (node.type === 'TaggedTemplateExpression') return node.tag;
  return node.type === 'UnaryExpression' && node.operator === 'delete' ? node.argument : null;
}

const isShadowed = (name: string, scope: Scope | null): boolean =>
  scope !== null && scope.type !== 'module' && (scope.set.has(name) || isShadowed(name, scope.upper));

export class Inliner {
  private readonly templates: Map<Variable | string | undefined, Template>;
  private readonly references: ReadonlySet<Node | null>;
  /** What is assigned to. */
  private readonly targets: ReadonlySet<Node>;
  private readonly sizes: Map<Template, number> = new Map();
  private readonly uses: Map<Template, number> = new Map();
  private readonly generals: Map<Template, boolean> = new Map();

  constructor(
    private readonly chunk: Chunk,
    private readonly flags: readonly string[],
  ) {
    const nodes = nodesIn(chunk.program);
    this.templates = findTemplates(chunk);
    this.references = new Set(nodes.map(referenceIn));
    this.targets = new Set(nodes.flatMap((node) => (node.type === 'AssignmentExpression' ? node.left : [])));
    for (const node of nodes) {
      const template = this.callAt(node)?.template;
      if (template !== undefined) this.uses.set(template, (this.uses.get(template) ?? 0) + 1);
    }
    this.spareGuards();
  }

  /** The text of one of the module's statements, with calls inlined. */
  rewrite(statement: Node): string {
    return this.write(statement, TOP_LEVEL);
  }

  /** The text of a function from the offset `start` on, with calls inlined. */
  rewriteFunction(node: AnyFunction, start: number): string {
    const { chunk } = this;
    const finalParameters = node.params
      .map((parameter) => chunk.variableOf(markedParameter(parameter)))
      .flatMap((variable) => (variable !== undefined && isConstant(variable) ? variable : []));
    const host: Host = { temporaries: [], finalParameters, arrays: new Map() };
    const body = node.body!;
    const text = this.write(body, { host, scope: chunk.scopeOf(node), expansion: null });
    const declared = [
      ...host.temporaries,
      ...Array.from(host.arrays, ([field, name]) => `${name} = ${field}`),
    ];
    if (declared.length === 0) return chunk.text(start, body.start) + text + chunk.text(body.end, node.end);
    const variables = `var ${declared.join(', ')};`;
    if (body.type === 'BlockStatement')
      return `${chunk.text(start, body.start)}{ ${variables} ${text.slice(1)}`;
    const arrow = chunk.code.indexOf('=>', node.params.at(-1)?.end ?? start);
    return `${chunk.text(start, arrow)}=> { ${variables} return (${text}); }`;
  }

  /** Keeps the rare work behind a much-used guard as a function, or the guard would grow too large to inline. */
  private spareGuards(): void {
    const guards = [...this.templates.values()].filter(
      (template) => template.nodes.length <= MAX_GUARD_SIZE && (this.uses.get(template) ?? 0) > 1,
    );
    const guarded = guards
      .flatMap((guard) => this.callsIn(guard).map((call) => call.template))
      .filter((callee) => this.uses.get(callee) === 1 && this.sizeOf(callee) >= MIN_GUARDED_SIZE);
    for (const [key, template] of this.templates) if (guarded.includes(template)) this.templates.delete(key);
    this.sizes.clear();
  }

  private callsIn(template: Template): Call[] {
    return template.nodes.flatMap((node) => this.callAt(node) ?? []);
  }

  /** The call, or the use of a getter, that this node is. */
  private callAt(node: Node): Call | null {
    const isCall = node.type === 'CallExpression';
    const callee = isCall ? node.callee : node;
    const args = isCall ? node.arguments : [];
    const isMember = callee.type === 'MemberExpression' && !callee.computed;
    const template = this.templates.get(isMember ? callee.property.name : this.chunk.variableOf(callee));
    if (template === undefined || template.isGetter === isCall || this.references.has(node)) return null;
    const fits =
      template.parameters.length === args.length && args.every(({ type }) => type !== 'SpreadElement');
    return fits ? { template, receiver: isMember ? callee.object : null, args } : null;
  }

  private isSmall(template: Template): boolean {
    return this.fits(template, this.uses.get(template) === 1);
  }

  private fits(template: Template, isHot: boolean): boolean {
    const size = this.sizeOf(template);
    if (this.isGeneral(template)) return size <= (isHot ? MAX_GENERAL_SIZE_IF_HOT : MAX_GENERAL_SIZE);
    return size <= (isHot ? MAX_SIZE_IF_HOT : MAX_SIZE);
  }

  private isFlag(node: Node): boolean {
    return node.type === 'MemberExpression' && !node.computed && this.flags.includes(node.property.name);
  }

  /** Whether it tests a flag, or calls something that does. */
  private isGeneral(template: Template): boolean {
    if (this.generals.has(template)) return this.generals.get(template)!;
    const testsFlag = template.nodes.some((node) => this.isFlag(node));
    this.generals.set(template, testsFlag);
    this.generals.set(
      template,
      testsFlag || this.callsIn(template).some((call) => this.isGeneral(call.template)),
    );
    return this.generals.get(template)!;
  }

  private sizeOf(template: Template): number {
    if (this.sizes.has(template)) return this.sizes.get(template)!;
    this.sizes.set(template, Infinity);
    const size = this.callsIn(template)
      .filter((call) => this.isSmall(call.template))
      .reduce((sum, call) => sum + this.sizeOf(call.template) - this.foldedIn(call), template.nodes.length);
    this.sizes.set(template, size);
    return size;
  }

  /** How many nodes vanish once V8's parser has done the arithmetic on the call's literal arguments. */
  private foldedIn({ template, args }: Call): number {
    const isLiteral = (node: Node): boolean =>
      node.type === 'BinaryExpression'
        ? isLiteral(node.left) && isLiteral(node.right)
        : (args[template.parameters.indexOf(this.chunk.variableOf(node)!)] ?? node).type === 'Literal';
    return 2 * template.nodes.filter((node) => node.type === 'BinaryExpression' && isLiteral(node)).length;
  }

  private inlinableAt(node: Node, { host, scope, expansion, isInLoop }: Place): Call | null {
    const call = this.callAt(node);
    if (call === null || host === null) return null;
    if (!(isInLoop ? this.fits(call.template, true) : this.isSmall(call.template))) return null;
    for (let outer = expansion; outer !== null; outer = outer.outer) {
      if (outer.template === call.template) return null;
    }
    return call.template.outerNames.some((name) => isShadowed(name, scope)) ? null : call;
  }

  private write(node: Node, outer: Place): string {
    if (isFunction(node)) return this.rewriteFunction(node, node.start);
    const scope = outer.expansion === null ? this.chunk.scopeOf(node) : null;
    const place = scope === null ? outer : { ...outer, scope };
    // A field's first value is worked out later, outside the function that the class is in.
    if (node.type === 'ClassBody') return this.copy(node, TOP_LEVEL);
    if (node.type === 'ExpressionStatement') return this.writeEffect(node.expression, place);
    if (node.type === 'ForStatement') return this.writeLoop(node, place);
    // V8 does not know that a field is a boolean, and would rule out every falsy value in turn.
    if (this.isFlag(node) && !this.targets.has(node)) return `(${this.copy(node, place)} === true)`;
    const call = this.inlinableAt(node, place);
    if (call !== null && !call.template.hasLoop) {
      const [steps, inside] = this.enter(call, place);
      const { body } = call.template;
      const value = body.type === 'BlockStatement' ? this.valueOf([body], inside) : this.write(body, inside);
      return `(${[...steps, value].join(', ')})`;
    }
    return (
      this.hoistedArray(node, place) ??
      (place.expansion ? this.writeInlined(node, place) : this.copy(node, place))
    );
  }

  /** The node's own text, with each child rewritten. */
  private copy(node: Node, place: Place): string {
    let text = '';
    let at = node.start;
    for (const child of childrenOf(node)) {
      if (child.start < at) continue;
      text += this.chunk.text(at, child.start) + this.write(child, place);
      at = child.end;
    }
    return text + this.chunk.text(at, node.end);
  }

  /** V8 would fetch a parameter's typed array anew after each call and in each loop, so the host fetches it once. */
  private hoistedArray(node: Node, place: Place): string | null {
    const isField = node.type === 'MemberExpression' && !node.computed;
    const marked = isField ? node.property : node;
    if (marked.type !== 'Identifier' || !marked.name.endsWith(ARRAY_MARK) || place.host === null) return null;
    const parameter = isField ? this.finalParameterAt(node.object, place) : undefined;
    if (isField && parameter === undefined) return null;
    const { arrays } = place.host;
    const name = marked.name.slice(0, -ARRAY_MARK.length);
    const source = isField ? `${parameter}?.${name}` : name;
    if (!arrays.has(source)) arrays.set(source, this.chunk.newName(name));
    return arrays.get(source)!;
  }

  private finalParameterAt(node: Node, { host, expansion }: Place): string | undefined {
    const variable = this.chunk.variableOf(node);
    if (expansion !== null)
      return expansion.values.get(node.type === 'ThisExpression' ? 'this' : variable)?.parameter;
    return host?.finalParameters.find((parameter) => parameter === variable)?.name;
  }

  private writeLoop(loop: ESTree.ForStatement, place: Place): string {
    const rounds = roundsToUnroll(this.chunk, loop);
    if (rounds === null)
      return this.copy(loop, { ...place, isInLoop: place.isInLoop || place.expansion === null });
    const round = `${this.write(loop.body, place)} ${this.write(loop.update!, place)};`;
    return `{ ${this.write(loop.init!, place)}; ${round.repeat(rounds)} }`;
  }

  /** A statement that evaluates the expression. Only here can a template with a loop go. */
  private writeEffect(expression: Node, place: Place): string {
    if (expression.type === 'ConditionalExpression') {
      const [yes, no] = [expression.consequent, expression.alternate].map((branch) =>
        this.writeEffect(branch, place),
      );
      return `{ if (${this.write(expression.test, place)}) { ${yes} } else { ${no} } }`;
    }
    const call = this.inlinableAt(expression, place);
    if (call?.template.body.type !== 'BlockStatement') return `(${this.write(expression, place)});`;
    const [steps, inside] = this.enter(call, place);
    return `${inside.expansion!.label}: { ${steps.join('; ')}; ${this.write(call.template.body, inside)} }`;
  }

  /** What has to change in a template's own text. */
  private writeInlined(node: Node, place: Place): string {
    const { values, label } = place.expansion!;
    switch (node.type) {
      case 'ThisExpression':
        return values.get('this')!.text;
      case 'Identifier':
        return values.get(this.chunk.variableOf(node))?.text ?? this.copy(node, place);
      case 'Property':
        return node.shorthand
          ? `${this.copy(node.key, place)}: ${this.write(node.value, place)}`
          : this.copy(node, place);
      case 'VariableDeclaration':
        return this.assignmentsOf(node, place) + (this.chunk.code[node.end - 1] === ';' ? ';' : '');
      case 'ReturnStatement':
        return `{ ${node.argument ? this.writeEffect(node.argument, place) : ''} break ${label}; }`;
      default:
        return this.copy(node, place);
    }
  }

  private assignmentsOf({ declarations }: ESTree.VariableDeclaration, place: Place): string {
    return declarations
      .map(({ id, init }) => `(${this.write(id, place)} = (${init ? this.write(init, place) : 'void 0'}))`)
      .join(', ');
  }

  /** One expression that runs these statements, and gives what they return. */
  private valueOf([first, ...rest]: readonly Node[], place: Place): string {
    switch (first?.type) {
      case undefined:
        return 'void 0';
      case 'BlockStatement':
        return this.valueOf([...first.body, ...rest], place);
      case 'ReturnStatement':
        return first.argument ? `(${this.write(first.argument, place)})` : 'void 0';
      case 'VariableDeclaration':
        return `(${this.assignmentsOf(first, place)}, ${this.valueOf(rest, place)})`;
      case 'IfStatement': {
        const returns = nodesIn(first).some(({ type }) => type === 'ReturnStatement');
        const [yes, no] = [first.consequent, first.alternate].map((branch) =>
          this.valueOf([...(branch ? [branch] : []), ...(returns ? rest : [])], place),
        );
        const choice = `((${this.write(first.test, place)}) ? ${yes} : ${no})`;
        return returns ? choice : `(${choice}, ${this.valueOf(rest, place)})`;
      }
      default:
        return `(${this.write((first as ESTree.ExpressionStatement).expression, place)}, ${this.valueOf(rest, place)})`;
    }
  }

  /** Gives a template's variables new names. Returns the steps that evaluate the arguments, in order. */
  private enter({ template, receiver, args }: Call, caller: Place): [steps: string[], inside: Place] {
    const temporary = (stem: string): string => {
      const name = this.chunk.newName(stem);
      caller.host!.temporaries.push(name);
      return name;
    };
    const steps: string[] = [];
    const pass = (arg: Node, stem: string, isOnlyRead: boolean): Value => {
      const text = this.write(arg, caller);
      if (isOnlyRead && this.isSteady(arg))
        return { text: `(${text})`, parameter: this.finalParameterAt(arg, caller) };
      const name = temporary(stem);
      // The comma keeps a function or a class from taking the variable's name.
      steps.push(`${name} = (${/Function|Class/.test(arg.type) ? '0, ' : ''}${text})`);
      return { text: name };
    };
    const values = new Map<Variable | 'this', Value>();
    if (receiver !== null) values.set('this', pass(receiver, 'self', true));
    template.parameters.forEach((local, at) =>
      values.set(local, pass(args[at], local.name, isConstant(local))),
    );
    for (const local of template.locals)
      if (!values.has(local)) values.set(local, { text: temporary(local.name) });
    const label = this.chunk.newName('inlined');
    return [steps, { ...caller, expansion: { template, values, label, outer: caller.expansion } }];
  }

  /** Whether an argument has the same value wherever in the template it is read. */
  private isSteady(arg: Node): boolean {
    const variable = this.chunk.variableOf(arg);
    if (variable !== undefined) return variable.scope.type !== 'module' && isConstant(variable);
    return arg.type === 'ThisExpression' || (arg.type === 'Literal' && !('regex' in arg));
  }
}
