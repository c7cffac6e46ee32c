import { createRequire } from 'node:module';
import type * as Csv from 'csv-parse/sync';
import { distance } from 'fastest-levenshtein';
import { quote, UsageError } from '../../env/core/checks.js';
import { ALL_NATIONS, type CardDefinition, UNIT_TYPES } from '../../env/kards/cards/definition.js';
import { type DeckCode, isDeckCode, readDeckCode } from '../../env/kards/decks/deck-code.js';
import { addCopies, checkDeck, type Copies, countOf, DECK_SIZE } from '../../env/kards/decks/deck-rules.js';
import type { CardSet } from '../../env/kards/language/checks/card-set.js';
import { FieldError } from '../../env/kards/language/checks/field-error.js';
import { MAX_DECK_CARDS } from '../../env/kards/state/limits.js';
import { type CardCount, nameBesideCount, readCardLine, tidyLine, withoutComment } from './deck-line.js';
import { parseJson } from './text-file.js';

const NAME_COLUMN = 'card[ _]?name|name|cards?|(?:卡牌|卡片)?名[称字]|[卡牌]名|卡牌';
const COUNT_COLUMN = 'counts?|copies|quantity|qty|amount|[数张]量|张数';
const ID_COLUMN = '(?:card[ _]?)?id';
const GROUPS = [
  ...ALL_NATIONS,
  ...UNIT_TYPES,
  'unit',
  'order',
  'countermeasure',
  'deck',
  'total',
  '[合总]计',
];

/** Lines that are part of a deck list, but name no card. */
const HEADINGS = [
  /^[^\p{L}\d]*$|^\D*: ?[[{]?$|^\[\D*\]$|^%%|^sep=/u,
  /^"?(?:major power|ally|hq|deck|name|title)"? ?:|^\W*\d+ cards\W*$/i,
  // "Units (12)", "Total: 39", or the names of columns.
  new RegExp(
    `^[^\\p{L}\\d]*(?:(?:${[...GROUPS, NAME_COLUMN, COUNT_COLUMN].join('|')})s?\\P{L}*){1,3}$`,
    'iu',
  ),
];
const DELIMITERS = ['\t', ';', '|', ','];
const MAX_TITLE_LINES = 10;

/** A line of the file, or a row of its table. */
interface Line {
  readonly number: number;
  readonly text: string;
  /** The cells under a header row. */
  readonly row?: { readonly name: string; readonly count: string };
}

/** Required on first use, since most decks are plain lines. */
function parseCsv(text: string, options: Csv.Options): { record: string[]; info: Csv.Info }[] {
  const { parse }: typeof Csv = createRequire(import.meta.url)('csv-parse/sync');
  return parse(text, {
    relax_quotes: true,
    relax_column_count: true,
    trim: true,
    info: true,
    ...options,
  }) as never;
}

function cellsOf(line: string, delimiter: string | string[]): string[] {
  const [first] = parseCsv(line, { delimiter, skip_records_with_error: true });
  return first?.record.map(tidyLine) ?? [];
}

const columnsNamed = (cells: string[], names: string): number[] =>
  [...cells.keys()].filter((at) => new RegExp(`^(?:${names})$`, 'i').test(cells[at]));

/** What a list must be: a legal deck, any deck that a game can deal, or any cards at all, as in a collection. */
export type ListKind = 'legal deck' | 'any deck' | 'any cards';

/** What is wrong with a list, for a reader that explains it in words of its own. */
export type ListMistake =
  | { readonly kind: 'unknownCard' | 'count'; readonly name: string }
  | { readonly kind: 'table' | 'code' | 'deck' };

export class DeckTextError extends UsageError {
  constructor(
    message: string,
    readonly mistake: ListMistake,
    readonly line: number | undefined,
  ) {
    super(message);
  }
}

/** Reads the cards, and skips what lists have around them: a title, headings, a header row and totals. */
class DeckParser {
  /** The line to blame for a mistake. */
  lineNumber: number | undefined;
  /** Until the deck is checked, only a deck code's reader refuses without setting this. */
  mistake: ListMistake = { kind: 'code' };
  private readonly copies: Map<CardDefinition, number> = new Map();
  private readonly lastLines: Map<unknown, number> = new Map();

  constructor(
    private readonly set: CardSet,
    private readonly kind: ListKind,
  ) {}

  parse(text: string): Copies {
    const lines = this.split(text);
    const copies = this.readCode(lines) ?? this.readLines(lines);
    this.mistake = { kind: 'deck' };
    try {
      if (this.kind !== 'any cards') checkDeck(copies, this.kind === 'legal deck');
    } catch (error) {
      if (error instanceof FieldError && copies === this.copies)
        this.lineNumber = this.lastLines.get(error.path[0]);
      throw error;
    }
    return copies;
  }

  /** People edit an export's card lines and leave its code, so the code counts only if no line names a known card. */
  private readCode(lines: readonly Line[]): Copies | undefined {
    const [code, second] = lines.filter((line) => isDeckCode(line.text));
    const namesCard = (line: Line): boolean => {
      this.lineNumber = line.number;
      return this.readCard(line) !== undefined;
    };
    if (code === undefined || lines.some(namesCard)) return undefined;
    if (second !== undefined)
      this.refuse(second, { kind: 'code' }, 'This is a second deck code. Give each deck a file of its own.');
    this.lineNumber = code.number;
    return readDeckCode(withoutComment(code.text) as DeckCode, this.set.names);
  }

  private readLines(lines: readonly Line[]): Copies {
    const title: Line[] = [];
    let isAfterTitle = false;
    let areAllCounted = true;
    for (const line of lines) {
      this.lineNumber = line.number;
      const found = this.readCard(line);
      if (found !== undefined) {
        this.add(found, line);
        areAllCounted &&= this.set.names.find(line.text) === undefined;
      } else if (HEADINGS.some((heading) => heading.test(withoutComment(line.row?.name ?? line.text)))) {
        isAfterTitle ||= this.lastLines.size === 0;
      } else if (this.lastLines.size === 0 && title.length < MAX_TITLE_LINES && this.couldBeTitle(line)) {
        title.push(line);
        isAfterTitle = false;
      } else {
        this.refuseLine(line);
      }
    }
    // A card that we do not know looks like a title too, so it takes a second sign to skip one.
    const isSetApart = isAfterTitle && areAllCounted && this.copies.size > 0;
    if (title.length > 0 && !isSetApart && countOf(this.copies) !== DECK_SIZE) this.refuseLine(title[0]);
    return this.copies;
  }

  private split(text: string): Line[] {
    const typed = text.split(/\r\n|[\n\r\u2028\u2029]/);
    const lines = typed.map((line, at) => ({ number: at + 1, text: tidyLine(line) }));
    const top = lines.slice(0, 2 * MAX_TITLE_LINES);
    // The game's export starts with the deck's name, which may well be a card's.
    const power = top.findIndex((line) => /^major power ?:/i.test(line.text));
    if (power > 0 && top.slice(0, power).filter((line) => line.text !== '').length === 1)
      return lines.slice(power);
    for (const header of top.filter((line) =>
      new RegExp(COUNT_COLUMN, 'i').test(withoutComment(line.text)),
    )) {
      const rows = this.readTable(typed.slice(header.number - 1), header);
      if (rows !== undefined) return [...lines.slice(0, header.number - 1), { ...header, text: '' }, ...rows];
    }
    return lines;
  }

  /** The rows, if the first of these lines names a column of cards and one of counts. */
  private readTable([first, ...rest]: string[], header: Line): Line[] | undefined {
    for (const delimiter of DELIMITERS.filter((each) => first.includes(each))) {
      const cells = cellsOf(first, delimiter);
      const [name] = [...columnsNamed(cells, NAME_COLUMN), ...columnsNamed(cells, ID_COLUMN)];
      const [count, second] = columnsNamed(cells, COUNT_COLUMN);
      if (name === undefined || count === undefined) continue;
      if (second !== undefined)
        this.refuse(header, { kind: 'table' }, 'Two columns could hold the count. Rename one of them.');
      try {
        const options = { delimiter, comment: '#', comment_no_infix: true };
        return parseCsv(rest.join('\n'), options).map(({ record, info }) => ({
          number: header.number + info.lines,
          text: tidyLine(record.join(' ')),
          row: { name: tidyLine(record[name] ?? ''), count: tidyLine(record[count] ?? '') },
        }));
      } catch (error) {
        const number = header.number + Number((error as Csv.CsvError).lines);
        this.refuse(
          { ...header, number },
          { kind: 'table' },
          'This is not valid CSV. Check the quotes here and above.',
        );
      }
    }
    return undefined;
  }

  private readCard(line: Line): CardCount | undefined {
    const { names } = this.set;
    const { text, row } = line;
    if (row === undefined) return readCardLine(text, names) ?? readCardLine(joinCells(text), names);
    const card = names.find(row.name);
    const count = /^[x×]?(\d+)[x×张]?$/i.exec(plainNumber(row.count))?.[1];
    if (card === undefined || count !== undefined) return card && { card, count: Number(count) };
    this.refuse(
      line,
      { kind: 'count', name: row.name },
      `The count of ${quote(row.name)} must be a whole number, not ${quote(row.count)}.`,
    );
  }

  private add({ card, count }: CardCount, line: Line): void {
    if (count > MAX_DECK_CARDS && this.kind !== 'any cards')
      this.refuse(
        line,
        { kind: 'count', name: line.text },
        `A deck has at most ${MAX_DECK_CARDS} cards. Lower the count in ${quote(line.text)}.`,
      );
    addCopies(this.copies, card, count);
    this.lastLines.set(card.id, line.number);
  }

  /** It has no count, and is not a slip of the keyboard away from any card's name. */
  private couldBeTitle({ text, row }: Line): boolean {
    const words = joinCells(withoutComment(text)).toLowerCase();
    const isNear = (name?: string): boolean =>
      name !== undefined && distance(words, name.toLowerCase()) <= Math.max(1, name.length / 3);
    if (row !== undefined || nameBesideCount(words) !== undefined) return false;
    return !this.set.all.some(({ id, name, chineseName }) => [id, name, chineseName].some(isNear));
  }

  private refuseLine(line: Line): never {
    const text = withoutComment(line.text);
    const cells = line.row === undefined ? cellsOf(text, DELIMITERS).filter(Boolean) : [];
    if (cells.length > 2 && cells.some((cell) => this.set.names.find(cell)))
      this.refuse(
        line,
        { kind: 'table' },
        `This row has ${cells.length} cells. Add a header row that marks Name and Count.`,
      );
    const name = line.row?.name ?? nameBesideCount(joinCells(text)) ?? text;
    this.refuse(
      line,
      { kind: 'unknownCard', name },
      `${this.set.names.explainUnknown(name)} A line is a card, as in "4 Name", or a # comment. Your own cards need --cards (the cards option).`,
    );
  }

  private refuse({ number }: Line, mistake: ListMistake, problem: string): never {
    this.lineNumber = number;
    this.mistake = mistake;
    throw new UsageError(problem);
  }
}

/** Spreadsheets may write 12 as "12.0", "12,00" or "1.2E+01". */
const plainNumber = (cell: string): string =>
  /^\d+(?:[.,]0+|(?:[.,]\d+)?e\+?0*\d)$/i.test(cell) ? `${Number(cell.replace(',', '.'))}` : cell;

/** A spreadsheet's row without its quotes and its empty cells. */
function joinCells(text: string): string {
  if (text.startsWith('#') || !/[,;|"]/.test(text)) return text;
  const cells = cellsOf(text, DELIMITERS).filter(Boolean);
  return cells.map(plainNumber).join(', ') || text;
}

/** `source` is the file's name, for messages. */
export function parseDeckText(text: string, source: string, set: CardSet, kind: ListKind): Copies {
  const parser = new DeckParser(set, kind);
  // JSON on a single line is given a line for each card.
  const json = /^[[{].*$/.test(text.trim()) ? parseJson(text) : undefined;
  try {
    return parser.parse(json === undefined ? text : JSON.stringify(json, null, 1));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const line = json === undefined ? parser.lineNumber : undefined;
    const place = line === undefined ? source : `${source}, line ${line}`;
    throw new DeckTextError(`${place}: ${error.message}`, parser.mistake, line);
  }
}
