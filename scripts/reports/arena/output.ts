import { type Command, Option } from 'commander';
import { UsageError } from '../../../env/core/checks.js';
import type { ArenaResult } from '../../../evaluation/arena/stats.js';
import { jsonOption } from '../../cli/flags.js';
import { printData, printJson } from '../../cli/output.js';

const CSV_TABLES = ['standings', 'pairs', 'decks', 'cards', 'variant', 'seeds'] as const;

/** How `arena` and `merge` are told to print. */
export interface OutputFlags {
  json?: boolean;
  csv?: boolean;
  table?: (typeof CSV_TABLES)[number];
}

export function addOutputFlags(command: Command): Command {
  const table = new Option('--table <name>', 'the table for --csv (default: standings)').choices(CSV_TABLES);
  return command
    .addOption(jsonOption())
    .addOption(new Option('--csv', 'print one table as CSV').conflicts('json'))
    .addOption(table.implies({ csv: true }).conflicts('json'));
}

export function missingTable(table: string): UsageError {
  if (table === 'seeds') {
    return new UsageError(
      'Only an arena with the runs of several seeds has the table "seeds". Give another --table.',
    );
  }
  const flag = table === 'variant' ? '--variant' : '--decks';
  return new UsageError(`Only a KARDS arena with ${flag} has the table "${table}". Give another --table.`);
}

export async function printArena(
  result: ArenaResult,
  { json, csv, table = 'standings' }: OutputFlags,
): Promise<void> {
  if (json) return printJson(result);
  if (!csv) return console.log((await import('./text.js')).formatArena(result));
  const text = (await import('./csv.js')).formatArenaCsv(result, table);
  if (text === undefined) throw missingTable(table);
  printData(text);
}
