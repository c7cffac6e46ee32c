import MagicString from 'magic-string';
import * as ts from 'typescript/ast';
import { API, type Checker, type Type } from 'typescript/sync';

/**
 * A bundle has no types. So before bundling, this asks TypeScript where the final classes are used, and marks
 * those places in the code. The inliner acts on marks alone, and removes them all.
 */

const MARK = '__final';
/** Ends the name of a method or getter, where it is defined and where it is used. The number is its class's. */
export const MEMBER_MARK = new RegExp(`${MARK}\\d+$`);
/** Ends the name of a typed array that its object keeps for life. */
export const ARRAY_MARK = `${MARK}Array`;
/** Stands as the default value of a parameter whose declared type is a final class. */
export const PARAMETER_MARK = `${MARK}Parameter`;
export const ANY_MARK = new RegExp(` = ${PARAMETER_MARK}|${ARRAY_MARK}|${MARK}\\d+`);

interface FinalClass {
  readonly name: string;
  readonly mark: string;
  readonly type: Type;
  /** The methods and getters that may be inlined. */
  readonly members: Map<string, ts.MethodDeclaration | ts.GetAccessorDeclaration>;
  readonly arrays: ReadonlySet<string>;
}

/** The marked text of the files that are to be rewritten, by path. The whole project is searched for overrides. */
export function markFinalClasses(
  tsconfig: string,
  names: readonly string[],
  isRewritten: (path: string) => boolean,
): Map<string, MagicString> {
  const api = new API();
  try {
    const { program, checker } = api.createSnapshot({ openProjects: [tsconfig] }).getProjects()[0];
    const { fileNames } = api.parseConfigFile(tsconfig);
    const nodesOf = (file: string): ts.Node[] => nodesIn(program.getSourceFile(file)!);
    const rewritten = fileNames.filter(isRewritten).flatMap(nodesOf);
    const nodes = rewritten.concat(fileNames.filter((file) => !isRewritten(file)).flatMap(nodesOf));
    const classes = names.map((name, index) => readClass(name, `${MARK}${index}`, rewritten, checker));
    for (const final of classes) forbidSubclasses(final, nodes, checker);
    dropReplacedMethods(classes, nodes, checker);
    return insertMarks(findMarks(rewritten, classes, checker));
  } finally {
    api.close();
  }
}

function nodesIn(node: ts.Node, found: ts.Node[] = []): ts.Node[] {
  found.push(node);
  node.forEachChild((child) => void nodesIn(child, found));
  return found;
}

const hasModifier = (node: ts.Node, kind: ts.SyntaxKind): boolean =>
  (node as ts.ParameterDeclaration).modifiers?.some((modifier) => modifier.kind === kind) ?? false;

function readClass(name: string, mark: string, nodes: readonly ts.Node[], checker: Checker): FinalClass {
  const found = nodes.filter(ts.isClassDeclaration).filter((node) => node.name?.text === name);
  if (found.length !== 1) throw new Error(`The inliner needs one class ${name}, and found ${found.length}.`);
  const members = [...found[0].members].filter((member) => !hasModifier(member, ts.SyntaxKind.StaticKeyword));
  const parameters = members.filter(ts.isConstructorDeclaration).flatMap((node) => [...node.parameters]);
  const isHidden = (node: ts.Node): boolean =>
    hasModifier(node, ts.SyntaxKind.PrivateKeyword) || hasModifier(node, ts.SyntaxKind.ProtectedKeyword);
  if (![...members, ...parameters].some(isHidden))
    throw new Error(
      `${name} needs a private or protected member, or any object of its shape can pass for one.`,
    );

  const setters = members.filter(ts.isSetAccessorDeclaration).map((setter) => setter.name.getText());
  const inlinable = members
    .filter((member) => ts.isMethodDeclaration(member) || ts.isGetAccessorDeclaration(member))
    .filter((member) => member.body && ts.isIdentifier(member.name) && !setters.includes(member.name.text));
  const arrays = parameters.filter(
    (node) =>
      hasModifier(node, ts.SyntaxKind.ReadonlyKeyword) && /^\w+\dArray$/.test(node.type?.getText() ?? ''),
  );
  return {
    name,
    mark,
    type: checker.getTypeAtLocation(found[0]),
    members: new Map(inlinable.map((member) => [member.name.getText(), member])),
    arrays: new Set(arrays.map((node) => node.name.getText())),
  };
}

/** A function that is given the class could extend it too, as a mixin does. */
function forbidSubclasses({ name, type }: FinalClass, nodes: readonly ts.Node[], checker: Checker): void {
  const bases = nodes.filter(ts.isExpressionWithTypeArguments).map((base) => base.expression);
  const args = nodes
    .filter(ts.isCallExpression)
    .flatMap((call) => [...call.arguments].filter(ts.isIdentifier));
  const suspects = [...bases, ...args.filter((arg) => arg.text === name)];
  const found = checker.getTypeAtLocation(suspects).findIndex((one) => one.getSymbol() === type.getSymbol());
  if (found >= 0)
    throw new Error(
      `${suspects[found].getSourceFile().fileName} extends ${name}, whose methods are inlined.`,
    );
}

/** Those of the nodes whose part has exactly the type of a final class. The type of `this` is a type parameter. */
function withFinalType<Node>(
  nodes: readonly Node[],
  partOf: (node: Node) => ts.Node,
  classes: readonly FinalClass[],
  checker: Checker,
): [Node, FinalClass][] {
  return checker.getTypeAtLocation(nodes.map(partOf)).flatMap((type, at) => {
    const bound = type.isTypeParameter() ? checker.getBaseConstraintOfType(type) : type;
    return classes
      .filter((final) => final.type === bound)
      .map((final): [Node, FinalClass] => [nodes[at], final]);
  });
}

/** A method that is mentioned without being called may be getting replaced, so it stays a method. */
function dropReplacedMethods(
  classes: readonly FinalClass[],
  nodes: readonly ts.Node[],
  checker: Checker,
): void {
  const isMethodOf = ({ members }: FinalClass, { name }: ts.PropertyAccessExpression): boolean =>
    members.get(name.text)?.kind === ts.SyntaxKind.MethodDeclaration;
  const mentions = nodes
    .filter(ts.isPropertyAccessExpression)
    .filter((node) => !(ts.isCallExpression(node.parent) && node.parent.expression === node))
    .filter((node) => classes.some((final) => isMethodOf(final, node)));
  for (const [node, final] of withFinalType(mentions, (node) => node.expression, classes, checker))
    if (isMethodOf(final, node)) final.members.delete(node.name.text);
}

/** Gives each node that a mark must follow, with that mark. */
function findMarks(
  nodes: readonly ts.Node[],
  classes: readonly FinalClass[],
  checker: Checker,
): Map<ts.Node, string> {
  const accesses = nodes
    .filter(ts.isPropertyAccessExpression)
    .filter(({ name }) =>
      classes.some(({ members, arrays }) => members.has(name.text) || arrays.has(name.text)),
    );
  const uses = withFinalType(accesses, (node) => node.expression, classes, checker);
  const marks = new Map<ts.Node, string>();
  for (const { members, mark } of classes) for (const { name } of members.values()) marks.set(name, mark);
  for (const [{ name, flags }, { members, arrays, mark }] of uses) {
    if (flags & ts.NodeFlags.OptionalChain) continue;
    if (members.has(name.text)) marks.set(name, mark);
    if (arrays.has(name.text)) marks.set(name, ARRAY_MARK);
  }
  const parameters = nodes
    .filter(ts.isParameterDeclaration)
    .filter((node) => (node.parent as ts.FunctionDeclaration).body && ts.isIdentifier(node.name))
    .filter((node) => !node.initializer && !node.questionToken && node.name.getText() !== 'this');
  for (const [parameter, { arrays }] of withFinalType(parameters, (node) => node.name, classes, checker))
    if (arrays.size > 0) marks.set(parameter, ` = ${PARAMETER_MARK}`);
  return marks;
}

function insertMarks(marks: ReadonlyMap<ts.Node, string>): Map<string, MagicString> {
  const files = new Map<string, MagicString>();
  for (const [node, mark] of marks) {
    const { fileName, text } = node.getSourceFile();
    if (!files.has(fileName)) files.set(fileName, new MagicString(text));
    files.get(fileName)!.appendLeft(node.end, mark);
  }
  return files;
}
