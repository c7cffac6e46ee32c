import {
  Composer,
  CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
} from 'yaml';
import { UsageError } from '../../env/core/checks.js';
import type { Path } from '../../env/kards/cards/field-error.js';
import { showPath } from './text-file.js';

const DEEPEST_NESTING = 32;
const MOST_FIELDS = 100;
const MOST_ALIASES = 10_000;

/** YAML, or JSON, which is read as YAML, with the line of each value. */
export class DataFile {
  readonly value: unknown;
  private readonly lines: LineCounter = new LineCounter();
  private readonly document: Document.Parsed;

  constructor(
    private readonly path: string,
    text: string,
  ) {
    const composer = new Composer({ merge: true, logLevel: 'silent' });
    const [document, second] = composer.compose(this.tokens(text.replace(/\r\n?/g, '\n')), true, text.length);
    if (second !== undefined)
      this.refuseAt(second.range[0], 'A second document starts here. Keep to one list.');
    const [mistake] = [...document.errors, ...document.warnings];
    if (mistake !== undefined) this.refuseAt(mistake.pos[0], `${mistake.message.replace(/\.$/, '')}.`);
    this.document = document;
    try {
      this.value = document.toJS({ maxAliasCount: MOST_ALIASES });
    } catch (error) {
      throw new UsageError(`${showPath(path)}: ${showPath((error as Error).message)}.`);
    }
  }

  /** Blames the line of the value at `path`, or of as much of the path as the file has. */
  refuse(path: Path, problem: string): never {
    let node: unknown = this.document.contents;
    let offset = this.document.contents?.range[0] ?? 0;
    for (const key of path) {
      if (isAlias(node)) break;
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    this.refuseAt(offset, problem);
  }

  private refuseAt(offset: number, problem: string): never {
    const { line } = this.lines.linePos(offset);
    throw new UsageError(`${showPath(this.path)}, line ${line}: ${showPath(problem)}`);
  }

  /** Limits are held while parsing, since the time that a file takes grows faster than either. */
  private *tokens(text: string): Generator<CST.Token> {
    const parser = new Parser(this.lines.addNewLine);
    this.lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      const { stack, offset } = parser;
      if (stack.length > DEEPEST_NESTING) {
        this.refuseAt(
          offset,
          `This is nested over ${DEEPEST_NESTING} levels deep. Check the brackets and indents.`,
        );
      }
      const open = stack.at(-1);
      const isObject =
        open?.type === 'block-map' || (open?.type === 'flow-collection' && open.start.source === '{');
      if (isObject && open.items.length > MOST_FIELDS) {
        this.refuseAt(
          offset,
          `This object has over ${MOST_FIELDS} fields. Start each item of a list with "- ".`,
        );
      }
    }
    yield* parser.end();
  }
}
