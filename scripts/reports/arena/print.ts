import type { ArenaResult } from '../../../evaluation/arena/stats.js';
import { printData, printJson } from '../../cli/output.js';
import type { OutputFlags } from './flags.js';

export async function printArena(result: ArenaResult, { json, csv, table }: OutputFlags): Promise<void> {
  if (json) return printJson(result);
  if (!csv) return console.log((await import('./text.js')).formatArena(result));
  const { formatArenaCsv } = await import('./csv.js');
  printData(formatArenaCsv(result, table ?? 'standings'));
}
