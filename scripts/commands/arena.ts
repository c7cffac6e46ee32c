import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ArenaProgress } from '../../evaluation/arena/arena.js';
import type { Variant } from '../../evaluation/arena/design/variant.js';
import { DEFAULT_GAMES, MAX_GAMES, MAX_SHARDS } from '../../evaluation/arena/limits.js';
import type { ShardIndex } from '../../evaluation/arena/schedule.js';
import type { ArenaShard } from '../../evaluation/arena/shards/format.js';
import type { ArenaResult } from '../../evaluation/arena/stats.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { GameName } from '../../env/game-names.js';
import { repeatable, seedOption, wholeNumber, workersOption } from '../cli/flags.js';
import {
  addGameFlags,
  gameArgument,
  type GameFlags,
  gameFromFlags,
  positionOption,
} from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';
import { addOutputFlags, missingTable, type OutputFlags, printArena } from '../reports/arena/output.js';

interface ArenaFlags extends GameFlags, OutputFlags {
  games: number;
  seed?: Seed;
  workers?: number;
  variant?: string[];
  shard?: ShardIndex;
  record?: string;
}

function parseShard(text: string): ShardIndex {
  const [, index, count] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text.normalize('NFKC')) ?? []).map(Number);
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Give i/n, such as 1/4, with i from 1 to n, and n at most ${MAX_SHARDS}.`);
}

export function addArenaCommand(program: Command): void {
  const command = program
    .command('arena')
    .summary('rate agents against each other')
    .description('Play each pair of agents on the same deals, every deal from both seats.')
    .addArgument(gameArgument())
    .argument('<agents...>', "two or more of: a bot's name, ismcts, a run's folder, a module's path")
    .option('--games <count>', 'games for each pair', wholeNumber(1, MAX_GAMES), DEFAULT_GAMES)
    .option(
      '--variant <file>',
      'in KARDS, replay every deal with these changed cards, or this changed deck (repeatable)',
      repeatable,
    )
    .addOption(positionOption().conflicts('variant'))
    .option('--record <folder>', 'keep a replay of each game in this folder')
    .addOption(seedOption('decides the deals (default: 0)'))
    .addOption(workersOption())
    .addOption(
      new Option('--shard <i/n>', 'play only part i of n, and print it as JSON for "merge"')
        .argParser(parseShard)
        .conflicts(['csv', 'table']),
    );
  addGameFlags(addOutputFlags(command)).action(runArena);
}

async function runArena(name: GameName, names: string[], flags: ArenaFlags): Promise<void> {
  const agents = await (await import('../../agents/checkpoints/seeds.js')).withSeedRuns(names);
  if (agents.length < 2) throw new UsageError('An arena needs two agents. Add another, such as random.');
  const { games, seed, workers, shard, table, record } = flags;
  const game = await gameFromFlags(name, flags, agents);
  const variant = flags.variant === undefined ? undefined : await readVariant(flags.variant, game);
  const design = (flags.decks !== undefined && flags.position === undefined) || variant !== undefined;
  const isMissing = table === 'variant' ? !variant : (table === 'decks' || table === 'cards') && !design;
  if (isMissing) throw missingTable(table!);
  const { arena, arenaShard } = await import('../../evaluation/arena/arena.js');
  const result = await withProgress('Playing', (report): Promise<ArenaResult | ArenaShard> => {
    const onProgress = (now: ArenaProgress): void =>
      report(now.played / (now.games || 1), `(${now.played} of ${now.games} games)`);
    const options = { game, agents, games, seed, workers, variant, design, record, onProgress };
    return shard === undefined ? arena(options) : arenaShard(options, shard);
  });
  return 'shard' in result ? printJson(result) : printArena(result, flags);
}

async function readVariant(paths: string[], { ruleset }: Game): Promise<Variant> {
  if (ruleset.name !== 'kards')
    throw new UsageError('--variant changes KARDS cards. Drop it, or rate kards.');
  return (await import('../../runtime/files/variant-file.js')).readVariant(paths, ruleset.options);
}
