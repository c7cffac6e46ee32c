import { Option } from 'commander';
import { UsageError } from '../../../env/core/checks.js';

const CSV_TABLES = ['standings', 'pairs', 'decks', 'cards', 'variant'] as const;

export type CsvTable = (typeof CSV_TABLES)[number];

/** How `arena` and `merge` are told to print. */
export interface OutputFlags {
  json?: boolean;
  csv?: boolean;
  table?: CsvTable;
}

export const csvOption = (): Option => new Option('--csv', 'print one table as CSV').conflicts('json');

export const tableOption = (): Option =>
  new Option('--table <name>', 'the table for --csv (default: standings)')
    .choices(CSV_TABLES)
    .implies({ csv: true })
    .conflicts('json');

export function missingTable(table: CsvTable): UsageError {
  const flag = table === 'variant' ? '--variant' : '--decks';
  return new UsageError(`Only a KARDS arena with ${flag} has the table "${table}". Give another --table.`);
}
