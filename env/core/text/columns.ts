import stringWidth from 'string-width';
import { Memo } from '../memo.js';
import { oneLine, type Paint, type Tone } from './paint.js';

/**
 * Text laid out by terminal columns, of which a Chinese character takes two. Wrapping also disarms
 * control characters, so text is wrapped first and painted after.
 */

export const PAGE_WIDTH = 80;
export const BOARD_WIDTH = PAGE_WIDTH - 1;

/** Where a line may break: Chinese after any character but not before punctuation, the rest at spaces. */
const PIECES =
  /[“（]?(?:\p{Script=Han}|[^\s\p{Script=Han}“（，。；：、！？）”]+)[，。；：、！？）”]*\s*|\S\s*/gu;

const NOT_ASCII = /[^ -~]/;

// Measuring text beyond ASCII, and wrapping any, take microseconds. A board repeats its cards' names and texts.
const widths = new Memo<string, number>();
const wrapped = new Memo<string, (readonly string[])[]>();
const filled = new Memo<string, readonly string[]>();

export const widthOf = (text: string): number =>
  NOT_ASCII.test(text) ? widths.get(text, stringWidth) : text.length;

const SPACES = Array.from({ length: PAGE_WIDTH + 1 }, (_, count) => ' '.repeat(count));

export function pad(text: string, width: number): string {
  const missing = Math.max(0, width - widthOf(text));
  return text + (SPACES[missing] ?? ' '.repeat(missing));
}

export function wrap(given: string, width: number = PAGE_WIDTH): string[] {
  if (given.length <= width && !NOT_ASCII.test(given)) return given === '' ? [] : [given];
  const byWidth = wrapped.get(given, () => []);
  return (byWidth[width] ??= breakLines(oneLine(given), width)).slice();
}

function breakLines(text: string, width: number): string[] {
  if (widthOf(text) <= width) return text === '' ? [] : [text];
  return fillLines(text.match(PIECES) ?? [], width);
}

/** Lines that break only between pieces, or inside one that is too wide for a line of its own. */
export const fill = (pieces: readonly string[], width: number): string[] =>
  filled.get(`${width}\0${pieces.join('\0')}`, () => fillLines(pieces, width)).slice();

function fillLines(pieces: readonly string[], width: number): string[] {
  const fits = (piece: string): boolean => widthOf(piece.trimEnd()) <= width;
  const lines = [''];
  for (const piece of pieces.map(oneLine).flatMap((whole) => (fits(whole) ? [whole] : Array.from(whole)))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** One line, cut short with dots if need be. An ellipsis would be two columns wide in some Chinese terminals. */
export function clip(text: string, width: number): string {
  const lines = wrap(text, width);
  return lines.length > 1 ? `${fill(Array.from(text), width - 2)[0]}..` : (lines[0] ?? '');
}

/** Blocks of lines, next to each other. */
export function sideBySide(blocks: readonly string[][], widths: readonly number[], gap: string): string[] {
  const rows: string[] = [];
  const height = blocks.reduce((most, block) => Math.max(most, block.length), 0);
  for (let row = 0; row < height; row++) {
    let line = '';
    for (let column = 0; column < blocks.length; column++)
      line +=
        (column === 0 ? '' : gap) +
        pad(row < blocks[column].length ? blocks[column][row] : '', widths[column]);
    rows.push(line);
  }
  return rows;
}

/** Text that fills the page to the right of `lead`. */
export function hang(lead: string, text: string): string[] {
  const indent = widthOf(lead);
  return wrap(text, PAGE_WIDTH - indent).map((line, row) => (row === 0 ? lead : ' '.repeat(indent)) + line);
}

/** A line across the board, with a title in it unless that is empty. */
export function rule(title: string, tone: Tone, paint: Paint): string {
  if (title === '') return paint('muted', '-'.repeat(BOARD_WIDTH));
  const rest = '-'.repeat(Math.max(0, BOARD_WIDTH - widthOf(title) - 4));
  return `${paint('muted', '--')} ${paint(tone, title)} ${paint('muted', rest)}`;
}
