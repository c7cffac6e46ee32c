import stringWidth from 'string-width';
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

export const pad = (text: string, width: number): string =>
  text + ' '.repeat(Math.max(0, width - stringWidth(text)));

export function wrap(given: string, width: number = PAGE_WIDTH): string[] {
  const text = oneLine(given);
  if (stringWidth(text) <= width) return text === '' ? [] : [text];
  return fill(text.match(PIECES) ?? [], width);
}

/** Lines that break only between pieces, or inside one that is too wide for a line of its own. */
export function fill(pieces: readonly string[], width: number): string[] {
  const fits = (piece: string): boolean => stringWidth(piece.trimEnd()) <= width;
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
  const height = Math.max(...blocks.map((block) => block.length));
  return Array.from({ length: height }, (_, row) =>
    blocks.map((block, column) => pad(block[row] ?? '', widths[column])).join(gap),
  );
}

/** Text that fills the page to the right of `lead`. */
export function hang(lead: string, text: string): string[] {
  const indent = stringWidth(lead);
  return wrap(text, PAGE_WIDTH - indent).map((line, row) => (row === 0 ? lead : ' '.repeat(indent)) + line);
}

/** A line across the board, with a title in it unless that is empty. */
export function rule(title: string, tone: Tone, paint: Paint): string {
  if (title === '') return paint('muted', '-'.repeat(BOARD_WIDTH));
  const rest = '-'.repeat(Math.max(0, BOARD_WIDTH - stringWidth(title) - 4));
  return `${paint('muted', '--')} ${paint(tone, title)} ${paint('muted', rest)}`;
}
