import { type ESTree, parseSync, Visitor } from 'rolldown/utils';

/**
 * Writes one-line functions out at their calls. V8 inlines only some 900 bytes into a function, and rules
 * spend that on accessors alone. Only pure expressions are moved, so the order of effects cannot change.
 */

type Expression = ESTree.Expression;

interface Template {
  readonly parameters: readonly string[];
  readonly body: Expression;
  /** False if the body is a statement, whose value the caller must not get. */
  readonly returns: boolean;
}

/** The class whose methods are inlined, wherever they are called on a variable of this name. */
const STATE = { className: 'KardsState', variable: 'state' };
const LONGEST_BODY = 160;

export function inlineAccessors(code: string): string {
  // Each round turns more functions into expressions without calls, which the next round can inline.
  const next = inlineOnce(code);
  return next === code ? code : inlineAccessors(next);
}

function inlineOnce(code: string): string {
  const { program } = parseSync('bundle.js', code, { preserveParens: false });
  const templates = findTemplates(program);
  const edits: [ESTree.Span, string][] = [];
  const statements = new Set<Expression>();
  const textOf = ({ start, end }: ESTree.Span): string => code.slice(start, end);

  function expand(site: Expression, callee: Expression, receiver: string, args: readonly Expression[]): void {
    const template = templates.get(textOf(callee).replace(/^\w+\./, '.'));
    if (template?.parameters.length !== args.length || !args.every((arg) => leavesOf(arg) !== null)) return;
    const { parameters, body, returns } = template;
    const values = new Map([
      ['this', receiver],
      ...parameters.map((name, at) => [name, `(${textOf(args[at])})`] as const),
    ]);
    const uses = leavesOfBody(body)!.filter((leaf) => values.has(textOf(leaf)));
    const isRepeated = (name: string): boolean => uses.filter((use) => textOf(use) === name).length > 1;
    if (args.some((arg, at) => isRepeated(parameters[at]) && !/^\w+$/.test(textOf(arg)))) return;
    const filled = rewrite(
      code,
      body,
      uses.map((use) => [use, values.get(textOf(use))!]),
    );
    edits.push([site, returns || statements.has(site) ? `(${filled})` : `(void (${filled}))`]);
  }

  const stateClass = findStateClass(program);
  const isOnState = ({ object, computed }: ESTree.MemberExpression): boolean =>
    !computed &&
    (textOf(object) === STATE.variable ||
      (object.type === 'ThisExpression' && stateClass.start < object.start && object.end < stateClass.end));

  new Visitor({
    ExpressionStatement: ({ expression }) => void statements.add(expression),
    CallExpression(call) {
      const args = call.arguments as Expression[];
      const { callee } = call;
      if (callee.type === 'Identifier') expand(call, callee, '', args);
      else if (callee.type === 'MemberExpression' && isOnState(callee))
        expand(call, callee, textOf(callee.object), args);
    },
  }).visit(program);
  return rewrite(code, { start: 0, end: code.length }, edits);
}

function rewrite(code: string, whole: ESTree.Span, edits: readonly [ESTree.Span, string][]): string {
  let at = whole.start;
  let text = '';
  for (const [{ start, end }, replacement] of edits) {
    text += code.slice(at, start) + replacement;
    at = end;
  }
  return text + code.slice(at, whole.end);
}

/** The variables that a pure expression reads, in order. Null if it may have an effect. */
function leavesOf(node: ESTree.Node): Expression[] | null {
  switch (node.type) {
    case 'Literal':
      return [];
    case 'Identifier':
    case 'ThisExpression':
      return [node as Expression];
    case 'UnaryExpression':
      return node.operator === 'delete' ? null : leavesOf(node.argument);
    case 'BinaryExpression':
    case 'LogicalExpression':
      return leavesOfAll([node.left, node.right]);
    case 'ConditionalExpression':
      return leavesOfAll([node.test, node.consequent, node.alternate]);
    case 'MemberExpression':
      return leavesOfAll(node.computed ? [node.object, node.property] : [node.object]);
    case 'CallExpression':
      return isMath(node.callee) ? leavesOfAll(node.arguments) : null;
    default:
      return null;
  }
}

function leavesOfAll(nodes: readonly ESTree.Node[]): Expression[] | null {
  const parts = nodes.map(leavesOf);
  return parts.includes(null) ? null : (parts as Expression[][]).flat();
}

/** A body may also be one store, since that comes after every read. */
function leavesOfBody(body: Expression): Expression[] | null {
  const isStore = body.type === 'AssignmentExpression' && body.left.type === 'MemberExpression';
  return isStore ? leavesOfAll([body.left, body.right]) : leavesOf(body);
}

const isMath = (callee: Expression): boolean =>
  callee.type === 'MemberExpression' &&
  callee.object.type === 'Identifier' &&
  callee.object.name === 'Math' &&
  (callee.property as ESTree.IdentifierName).name !== 'random';

function findStateClass(program: ESTree.Program): ESTree.Class {
  for (const statement of program.body) {
    if (statement.type !== 'VariableDeclaration') continue;
    const [{ id, init }] = statement.declarations;
    if (id.type === 'Identifier' && id.name === STATE.className && init?.type === 'ClassExpression')
      return init;
  }
  throw new Error(`The bundle has no class ${STATE.className}.`);
}

/** Functions by name, and the state's methods by a dot and their name. */
function findTemplates(program: ESTree.Program): Map<string, Template> {
  const templates = new Map<string, Template>();
  const locals = findLocalNames(program);

  function consider(name: string, definition: ESTree.Function | ESTree.ArrowFunctionExpression): void {
    const { params, body } = definition;
    if (definition.async || definition.generator) return;
    const [only, second] = body?.type === 'BlockStatement' ? body.body : [];
    const inBlock =
      only?.type === 'ReturnStatement'
        ? only.argument
        : only?.type === 'ExpressionStatement'
          ? only.expression
          : null;
    const expression = body?.type === 'BlockStatement' ? inBlock : body;
    if (!expression || second || expression.end - expression.start > LONGEST_BODY) return;
    const parameters = params.flatMap((param) => (param.type === 'Identifier' ? [param.name] : []));
    const free = leavesOfBody(expression)?.flatMap((leaf) =>
      leaf.type === 'Identifier' && !parameters.includes(leaf.name) ? [leaf.name] : [],
    );
    if (free === undefined || parameters.length < params.length) return;
    if (![name, ...free].some((outer) => locals.has(outer)))
      templates.set(name, { parameters, body: expression, returns: only?.type !== 'ExpressionStatement' });
  }

  for (const statement of program.body) {
    if (statement.type === 'FunctionDeclaration') consider(statement.id!.name, statement);
    if (statement.type !== 'VariableDeclaration' || statement.kind !== 'const') continue;
    for (const { id, init } of statement.declarations) {
      if (id.type === 'Identifier' && init?.type === 'ArrowFunctionExpression') consider(id.name, init);
    }
  }
  for (const member of findStateClass(program).body.body) {
    if (member.type === 'MethodDefinition' && member.kind === 'method' && member.key.type === 'Identifier') {
      consider(`.${member.key.name}`, member.value);
    }
  }
  return templates;
}

/** Names that something inside a function declares. Moved code could mistake one for the module's. */
function findLocalNames(program: ESTree.Program): Set<string> {
  const names = new Set(['arguments']);
  const outermost = new Set<unknown>(
    program.body.flatMap(
      (statement) =>
        (statement.type === 'VariableDeclaration' ? statement.declarations : [statement]) as unknown[],
    ),
  );
  function declare(pattern: ESTree.Node | null): void {
    if (pattern?.type === 'Identifier') names.add(pattern.name);
    else if (pattern?.type === 'ObjectPattern') pattern.properties.forEach(declare);
    else if (pattern?.type === 'ArrayPattern') pattern.elements.forEach(declare);
    else if (pattern?.type === 'Property') declare(pattern.value);
    else if (pattern?.type === 'RestElement') declare(pattern.argument);
    else if (pattern?.type === 'AssignmentPattern') declare(pattern.left);
  }
  new Visitor({
    VariableDeclarator: (node) => declare(outermost.has(node) ? null : node.id),
    FunctionDeclaration: (node) => [outermost.has(node) ? null : node.id, ...node.params].forEach(declare),
    FunctionExpression: (node) => [node.id, ...node.params].forEach(declare),
    ArrowFunctionExpression: (node) => node.params.forEach(declare),
    ClassDeclaration: (node) => declare(outermost.has(node) ? null : node.id),
    ClassExpression: (node) => declare(node.id),
    CatchClause: (node) => declare(node.param),
  }).visit(program);
  return names;
}
