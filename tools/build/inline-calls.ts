import { type ESTree, parseSync } from 'rolldown/utils';
import { FETCH_CELLS, HOISTED_CELLS, isCellsOfState, keepsState } from './hoisting.js';
import {
  type AnyFunction,
  childrenOf,
  isFunction,
  namesAssignedIn,
  namesDeclaredIn,
  type Node,
  nodesIn,
} from './syntax.js';
import { findTemplates, type Template } from './templates.js';
import { roundsToUnroll } from './unrolling.js';

/**
 * Writes small functions out at their calls. V8 inlines only some 900 bytes into a function, which rules
 * spend on accessors alone, and after each real call it has to check the state's array again.
 */

/** In nodes of the syntax tree, with all that is inlined into it. Larger ones cost more to compile than they gain. */
const LARGEST_TEMPLATE = 1000;
/** For a function with one caller, and for a call in a loop. */
const LARGEST_WORTHWHILE = 3000;
/** A function this short, such as a test of whether there is anything to do, is better inlined than what it calls. */
const LARGEST_GUARD = 60;
const SMALLEST_GUARDED = 700;

/** The function that code is being written into. */
interface Host {
  /** Its variables and those of the functions around it, and which of them ever change. */
  readonly declared: readonly string[];
  readonly assigned: readonly string[];
  /** The variables that it needs for inlined code. */
  readonly borrowed: string[];
  readonly keepsState: boolean;
}

/** One template being written out. */
interface Expansion {
  readonly template: Template;
  readonly receiver: string;
  /** What stands for each of its variables. */
  readonly values: Map<Node, string>;
  readonly label: string;
  readonly caller: Place;
}

interface Place {
  readonly host: Host | null;
  readonly expansion: Expansion | null;
  /** In a loop of the host's own. Counting inlined loops too makes functions too long for V8 to optimize. */
  readonly isInLoop?: boolean;
}

interface Call {
  readonly template: Template;
  readonly receiver: Node | null;
  readonly args: readonly Node[];
}

export const inlineCalls = (code: string): string => new Inliner(code).run();

class Inliner {
  private readonly program: ESTree.Program;
  private readonly templates: Map<string, Template>;
  private readonly sizes: Map<Template, number> = new Map();
  private readonly uses: Map<Template, number> = new Map();
  private namesMade = 0;

  constructor(private readonly code: string) {
    this.program = parseSync('bundle.js', code, { preserveParens: false }).program;
    this.templates = findTemplates(this.program);
    for (const node of nodesIn(this.program)) {
      const template = this.callAt(node, null)?.template;
      if (template !== undefined) this.uses.set(template, (this.uses.get(template) ?? 0) + 1);
    }
    this.spareGuards();
  }

  run(): string {
    return this.copy({ ...this.program, start: 0, end: this.code.length }, { host: null, expansion: null });
  }

  /** Keeps the rare work behind a much-used guard as a function, or the guard would grow too large to inline. */
  private spareGuards(): void {
    const guards = [...this.templates.values()].filter(
      (template) => template.nodes.length <= LARGEST_GUARD && (this.uses.get(template) ?? 0) > 1,
    );
    const guarded = guards
      .flatMap((guard) => this.calleesOf(guard))
      .filter((callee) => this.uses.get(callee) === 1 && this.sizeOf(callee) >= SMALLEST_GUARDED);
    for (const [key, template] of this.templates) if (guarded.includes(template)) this.templates.delete(key);
    this.sizes.clear();
  }

  private calleesOf(template: Template): Template[] {
    return template.nodes.flatMap((node) => this.callAt(node, template)?.template ?? []);
  }

  /** The call, or the use of a getter, that this node is. */
  private callAt(node: Node, within: Template | null): Call | null {
    const isCall = node.type === 'CallExpression';
    const callee = isCall ? node.callee : node;
    const args = isCall ? node.arguments : [];
    let key = callee.type === 'Identifier' ? callee.name : '';
    let receiver: Node | null = null;
    if (callee.type === 'MemberExpression' && !callee.computed && !callee.optional) {
      receiver = callee.object;
      if (receiver.type === 'Identifier') key = `${receiver.name}.${callee.property.name}`;
      if (receiver.type === 'ThisExpression') key = `${within?.receiver}.${callee.property.name}`;
    }
    const template = this.templates.get(isCall ? `${key}()` : key);
    const fits =
      template?.parameters.length === args.length && args.every(({ type }) => type !== 'SpreadElement');
    return fits ? { template, receiver, args } : null;
  }

  private isSmall(template: Template): boolean {
    return this.sizeOf(template) <= (this.uses.get(template) === 1 ? LARGEST_WORTHWHILE : LARGEST_TEMPLATE);
  }

  private sizeOf(template: Template): number {
    if (this.sizes.has(template)) return this.sizes.get(template)!;
    this.sizes.set(template, Infinity);
    const size = this.calleesOf(template).reduce(
      (sum, callee) => sum + (this.isSmall(callee) ? this.sizeOf(callee) : 0),
      template.nodes.length,
    );
    this.sizes.set(template, size);
    return size;
  }

  private inlinableAt(node: Node, { host, expansion, isInLoop }: Place): Call | null {
    const call = this.callAt(node, expansion?.template ?? null);
    if (call === null || host === null) return null;
    if (isInLoop ? this.sizeOf(call.template) > LARGEST_WORTHWHILE : !this.isSmall(call.template))
      return null;
    for (let outer = expansion; outer !== null; outer = outer.caller.expansion) {
      if (outer.template === call.template) return null;
    }
    const { callee } = node as ESTree.CallExpression;
    const names = [...call.template.outerNames, ...(callee?.type === 'Identifier' ? [callee.name] : [])];
    const isHidden = names.some((name) => host.declared.includes(name));
    return isHidden || expansion?.template.declarations.has(callee) ? null : call;
  }

  private write(node: Node, place: Place): string {
    if (isFunction(node)) return this.writeFunction(node, place);
    if (node.type === 'ClassBody') return this.copy(node, { host: null, expansion: null });
    if (node.type === 'ExpressionStatement') return this.writeEffect(node.expression, place);
    if (node.type === 'ForStatement') return this.writeLoop(node, place);
    const call = this.inlinableAt(node, place);
    if (call !== null && !call.template.hasLoop) {
      const [steps, inside] = this.enter(call, place);
      const { body } = call.template;
      const value = body.type === 'BlockStatement' ? this.valueOf([body], inside) : this.write(body, inside);
      return `(${[...steps, value].join(', ')})`;
    }
    return place.expansion === null
      ? this.copy(node, place)
      : this.writeInlined(node, place, place.expansion);
  }

  /** The node's own text, with each child rewritten. */
  private copy(node: Node, place: Place): string {
    let text = '';
    let at = node.start;
    for (const child of childrenOf(node)) {
      if (child.start < at) continue;
      text += this.code.slice(at, child.start) + this.write(child, place);
      at = child.end;
    }
    return text + this.code.slice(at, node.end);
  }

  private writeFunction(node: AnyFunction, place: Place): string {
    const nodes = nodesIn(node);
    const host: Host = {
      declared: [...(place.host?.declared ?? []), ...namesDeclaredIn(nodes)],
      assigned: [...(place.host?.assigned ?? []), ...namesAssignedIn(nodes)],
      borrowed: [],
      keepsState: keepsState(node, nodes),
    };
    const body = node.body!;
    const text = this.write(body, { host, expansion: null });
    const head = this.code.slice(node.start, body.start);
    if (host.borrowed.length === 0) return head + text + this.code.slice(body.end, node.end);
    const variables = `var ${host.borrowed.join(', ')};`;
    if (body.type === 'BlockStatement') return `${head}{ ${variables} ${text.slice(1)}`;
    return `${head.slice(0, head.lastIndexOf('=>'))}=> { ${variables} return (${text}); }`;
  }

  private writeLoop(loop: ESTree.ForStatement, place: Place): string {
    const rounds = roundsToUnroll(loop, this.code);
    if (rounds === null)
      return this.copy(loop, { ...place, isInLoop: place.isInLoop || place.expansion === null });
    const round = `${this.write(loop.body, place)} ${this.write(loop.update!, place)};`;
    return `{ ${this.write(loop.init!, place)}; ${round.repeat(rounds)} }`;
  }

  /** A statement that evaluates the expression. Only here can a template with a loop go. */
  private writeEffect(expression: Node, place: Place): string {
    const call = this.inlinableAt(expression, place);
    if (call?.template.body.type !== 'BlockStatement') return `(${this.write(expression, place)});`;
    const [steps, inside] = this.enter(call, place);
    return `${inside.expansion!.label}: { ${steps.join('; ')}; ${this.write(call.template.body, inside)} }`;
  }

  /** What has to change in a template's own text. */
  private writeInlined(node: Node, place: Place, { template, receiver, values, label }: Expansion): string {
    const host = place.host!;
    if (host.keepsState && isCellsOfState(node, receiver)) {
      if (!host.borrowed.includes(FETCH_CELLS)) host.borrowed.push(FETCH_CELLS);
      return HOISTED_CELLS;
    }
    switch (node.type) {
      case 'ThisExpression':
        return receiver;
      case 'Identifier':
        return values.get(template.declarations.get(node)!) ?? node.name;
      case 'Property':
        return node.shorthand
          ? `${this.copy(node.key, place)}: ${this.write(node.value, place)}`
          : this.copy(node, place);
      case 'VariableDeclaration':
        return this.assignmentsOf(node, place) + (this.code[node.end - 1] === ';' ? ';' : '');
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
    const { host } = caller;
    const label = `inlined$${++this.namesMade}`;
    const borrow = (name: string): string =>
      (host!.borrowed[host!.borrowed.length] = `${name}$$${++this.namesMade}`);
    const steps: string[] = [];
    const pass = (arg: Node, name: string): string => {
      const text = this.write(arg, caller);
      if (this.isSteady(arg, caller) && !template.assignedNames.includes(name)) return `(${text})`;
      const variable = borrow(name);
      steps.push(`${variable} = (${text})`);
      return variable;
    };
    const self = receiver === null ? '' : pass(receiver, template.receiver!);
    const values = new Map<Node, string>();
    const nameOf = (variable: Node): string => (variable as ESTree.IdentifierName).name;
    template.parameters.forEach((parameter, at) => values.set(parameter, pass(args[at], nameOf(parameter))));
    for (const local of template.declarations.values())
      if (!values.has(local)) values.set(local, borrow(nameOf(local)));
    return [steps, { ...caller, expansion: { template, receiver: self, values, label, caller } }];
  }

  /** Whether an argument has the same value wherever in the template it is read. */
  private isSteady(arg: Node, { host, expansion }: Place): boolean {
    if (arg.type !== 'Identifier')
      return arg.type === 'ThisExpression' || (arg.type === 'Literal' && !('regex' in arg));
    if (expansion === null) return host!.declared.includes(arg.name) && !host!.assigned.includes(arg.name);
    return expansion.template.declarations.has(arg) && !expansion.template.assignedNames.includes(arg.name);
  }
}
