import type { Command } from 'commander';
import { jsonOption } from '../cli/flags.js';
import { csvOption, type OutputFlags, tableOption } from '../reports/arena/flags.js';
import { printArena } from '../reports/arena/print.js';

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .summary("join an arena's shards")
    .description('Print what the whole arena would have, from the output of each "arena --shard".')
    .argument('<shards...>', "every shard's file, in any order")
    .addOption(jsonOption())
    .addOption(csvOption())
    .addOption(tableOption())
    .action(async (paths: string[], flags: OutputFlags) => {
      const { mergeShards } = await import('../../evaluation/arena/shards/merge.js');
      await printArena(await mergeShards(paths), flags);
    });
}
