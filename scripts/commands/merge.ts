import type { Command } from 'commander';
import { addOutputFlags, type OutputFlags, printArena } from '../reports/arena/output.js';

export function addMergeCommand(program: Command): void {
  addOutputFlags(program.command('merge'))
    .summary("join an arena's shards")
    .description('Print what the whole arena would have, from the output of each "arena --shard".')
    .argument('<shards...>', "every shard's file, in any order")
    .action(async (paths: string[], flags: OutputFlags) => {
      const { mergeShards } = await import('../../evaluation/arena/shards/merge.js');
      await printArena(await mergeShards(paths), flags);
    });
}
