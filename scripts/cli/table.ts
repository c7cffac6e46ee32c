import Table from 'cli-table3';
import { oneLine } from '../../env/core/text/paint.js';

const BORDER_PARTS = ['top', 'bottom', 'left', 'right', 'mid'].flatMap((side) =>
  ['', '-mid', '-left', '-right'].map((part) => side + part),
);
const NO_BORDERS = { ...Object.fromEntries(BORDER_PARTS.map((part) => [part, ''])), middle: '  ' };

/** Plain aligned columns. The first `textColumns` sit left, and the rest, which hold figures, sit right. */
export function formatTable(
  head: readonly string[],
  rows: readonly (readonly string[])[],
  textColumns: number = 1,
): string {
  const table = new Table({
    head: head.map(oneLine),
    chars: NO_BORDERS,
    colAligns: head.map((_, column) => (column < textColumns ? 'left' : 'right')),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
  });
  for (const row of rows) table.push(row.map(oneLine));
  return table.toString().replace(/ +$/gm, '');
}
