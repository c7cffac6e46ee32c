import { clip, PAGE_WIDTH, sideBySide, widthOf, wrap } from '../../core/text/columns.js';
import { oneLine, type Paint, paintLines, type Tone } from '../../core/text/paint.js';

/** A card in hand, in words. */
export interface HandEntry {
  readonly cost: number;
  readonly name: string;
  readonly summary: string;
  /** A summary with what matters most first. */
  brief(): string;
  /** There are too few kredits for it. */
  readonly isUnaffordable: boolean;
}

const WIDEST_NAME = 22;
const FIGURE_WIDTH = 3;
/** Of a card's number, cost and name. */
const TONES: readonly Tone[] = ['heading', 'cost', 'own'];

type Fit = (text: string, width: number) => string[];

const oneRow: Fit = (text, width) => [clip(text, width)];

function layOut(entries: readonly HandEntry[], width: number, fit: Fit, paint: Paint): string[] {
  const nameWidth = Math.min(
    WIDEST_NAME,
    Math.floor(width / 2.5),
    Math.max(...entries.map(({ name }) => widthOf(oneLine(name)))),
  );
  const widths = [FIGURE_WIDTH, FIGURE_WIDTH, nameWidth, width - nameWidth - 2 * FIGURE_WIDTH - 3];
  const lines: string[] = [];
  entries.forEach(({ cost, name, summary, isUnaffordable }, index) => {
    const blocks = [` ${index + 1})`, `${cost}K`, name, summary].map((text, column) =>
      paintLines(paint, isUnaffordable ? 'muted' : TONES[column], fit(text, widths[column])),
    );
    lines.push(...sideBySide(blocks, widths, ' '));
  });
  return lines;
}

/** The whole text of each card if that fits `height` lines. Failing that a line each, or else half a line. */
export function renderHand(entries: readonly HandEntry[], height: number, paint: Paint): string[] {
  let lines = layOut(entries, PAGE_WIDTH, wrap, paint);
  if (lines.length > height) lines = layOut(entries, PAGE_WIDTH, oneRow, paint);
  if (lines.length > Math.max(height, 1)) {
    const width = PAGE_WIDTH / 2;
    const briefs = entries.map((entry) => ({ ...entry, summary: entry.brief() }));
    const halves = layOut(briefs, width - 1, oneRow, paint);
    lines = sideBySide([halves.splice(0, Math.ceil(halves.length / 2)), halves], [width, width], '');
  }
  return lines.map((line) => line.trimEnd());
}
