import {
  type Alias,
  Composer,
  CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  Parser,
} from 'yaml';
import { quote, UsageError } from '../../env/core/checks.js';
import { MAX_CARDS } from '../../env/kards/cards/limits.js';
import type { Path } from '../../env/kards/language/checks/field-error.js';
import { showPath } from './text-file.js';

const MAX_NESTING = 32;
const MAX_FIELDS = 100;

/** The limit that the collection being parsed is over, if any. Past these, parsing time grows faster than the file. */
function findExcess({ stack }: Parser): string | undefined {
  if (stack.length > MAX_NESTING)
    return `This is nested over ${MAX_NESTING} levels deep. Check the brackets and indents.`;
  const open = stack.at(-1);
  if (!CST.isCollection(open) || open.items.length <= MAX_FIELDS) return undefined;
  if (open.type === 'block-map' || (open.type === 'flow-collection' && open.start.source === '{')) {
    return `This object has over ${MAX_FIELDS} fields. Start each item of a list with "- ".`;
  }
  return open.items.length > MAX_CARDS + 1 ? `This list has over ${MAX_CARDS} items. Shorten it.` : undefined;
}

/** A YAML file's value, with the line of each part. */
export class YamlFile {
  readonly value: unknown;
  private readonly lines: LineCounter = new LineCounter();
  private readonly document: Document.Parsed;

  constructor(
    private readonly path: string,
    typed: string,
  ) {
    // Text copied from a web page has no-break spaces, which YAML does not count as spaces.
    const text = typed.replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ');
    const composer = new Composer({ merge: true, logLevel: 'silent' });
    const [document, second] = composer.compose(this.tokens(text), true, text.length);
    const [mistake] = [...document.errors, ...document.warnings];
    if (mistake !== undefined) {
      // The parser blames a tab on whatever it breaks, which may be the line before.
      const tab =
        document.errors.length > 0 && !/^\s*[[{]/.test(text) ? text.search(/^[ -]*\t[ \t]*[^\s#]/m) : -1;
      if (tab >= 0) this.refuseAt(tab, 'This line is indented with a tab, which YAML forbids. Use spaces.');
      const [found] = text.slice(mistake.pos[0]).split('\n', 1);
      this.refuseAt(
        mistake.pos[0],
        `This is not valid YAML or JSON, at ${quote(found)}. ${mistake.message}.`,
      );
    }
    if (second !== undefined)
      this.refuseAt(second.range[0], 'A second document starts here. Keep to one list.');
    this.document = document;
    expandAliases(document.contents, ({ range }, problem) => this.refuseAt(range?.[0] ?? 0, problem));
    try {
      this.value = document.toJS();
    } catch (error) {
      throw new UsageError(showPath(`${path}: ${(error as Error).message}.`));
    }
  }

  /** Throws an error that names the line of the value at `path`, or of as much of the path as the file has. */
  refuse(path: Path, problem: string): never {
    let node: unknown = this.document.contents;
    let offset = this.document.contents?.range[0] ?? 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      // The parts of an alias's value stand earlier in the file.
      if (isNode(start)) offset = Math.max(offset, start.range?.[0] ?? 0);
    }
    this.refuseAt(offset, problem);
  }

  private refuseAt(offset: number, problem: string): never {
    const { line } = this.lines.linePos(offset);
    throw new UsageError(`${showPath(this.path)}, line ${line}: ${showPath(problem)}`);
  }

  /** Checks the limits while parsing, so that an oversized file is refused quickly. */
  private *tokens(text: string): Generator<CST.Token> {
    const parser = new Parser(this.lines.addNewLine);
    this.lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(text)) {
      for (const token of parser.next(lexeme)) {
        yield token;
        if (token.type === 'error') return;
      }
      const excess = findExcess(parser);
      if (excess !== undefined) this.refuseAt(parser.offset, excess);
    }
    yield* parser.end();
  }
}

const MAX_VALUES_COPIED = 1_000_000;

/**
 * Puts what each alias stands for in its place, in one pass. The library searches the document for every alias,
 * which takes quadratic time.
 */
function expandAliases(root: unknown, refuse: (alias: Alias, problem: string) => never): void {
  const anchors = new Map<string, { node: Node; size: number }>();
  let written = 0;
  let copied = 0;

  function copyFor(alias: Alias): Node {
    const { source, range } = alias;
    const { node, size } = anchors.get(source) ?? refuse(alias, `No value before this is marked &${source}.`);
    copied += size;
    if (copied > MAX_VALUES_COPIED)
      refuse(alias, `The aliases expand to over ${MAX_VALUES_COPIED} values. Use fewer.`);
    // With a place of its own, so that a mistake is blamed on the alias's line.
    return Object.assign(Object.create(node), { range });
  }

  function expand(node: unknown): unknown {
    if (isAlias(node)) return copyFor(node);
    if (isPair(node)) return Object.assign(node, { key: expand(node.key), value: expand(node.value) });
    const before = written++ + copied;
    if (isCollection(node)) node.items = node.items.map(expand);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { node, size: written + copied - before });
    return node;
  }

  expand(root);
}
