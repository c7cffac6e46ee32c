import stringWidth from 'string-width';
import { oneLine } from '../../env/core/text/paint.js';

/** Plain aligned columns. The first `textColumns` sit left, and the rest, which hold figures, sit right. */
export function formatTable(
  head: readonly string[],
  rows: readonly (readonly string[])[],
  textColumns: number = 1,
): string {
  const lines = [head, ...rows].map((cells) =>
    cells.map(oneLine).map((text) => ({ text, width: stringWidth(text) })),
  );
  const widest = head.map((_, column) =>
    lines.reduce((most, cells) => Math.max(most, cells[column].width), 0),
  );
  const align = ({ text, width }: { text: string; width: number }, column: number): string => {
    const gap = ' '.repeat(widest[column] - width);
    return column < textColumns ? text + gap : gap + text;
  };
  return lines.map((cells) => cells.map(align).join('  ').trimEnd()).join('\n');
}
