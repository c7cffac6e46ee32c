import type { Command } from 'commander';
import { DEFAULT_GAMES, MOST_GAMES } from '../../agents/arena/limits.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { jsonOption, repeatable, seedOption, wholeNumber, workersOption } from '../cli/flags.js';
import {
  addGameFlags,
  gameArgument,
  type GameFlags,
  gameFromFlags,
  type GameName,
} from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';

interface ArenaFlags extends GameFlags {
  games: number;
  seed?: Seed;
  workers?: number;
  variant?: string[];
  json?: boolean;
}

export function addArenaCommand(program: Command): void {
  const command = program
    .command('arena')
    .summary('rate agents against each other')
    .description('Play each pair of agents on the same deals, every deal from both seats.')
    .addArgument(gameArgument())
    .argument('<agents...>', "two or more of: a bot's name, ismcts, a run's folder, a module's path")
    .option('--games <count>', 'games for each pair', wholeNumber(1, MOST_GAMES), DEFAULT_GAMES)
    .option(
      '--variant <file>',
      'in KARDS, replay every deal with these cards changed (repeatable)',
      repeatable,
    )
    .addOption(seedOption('decides the deals (default: 0)'))
    .addOption(workersOption())
    .addOption(jsonOption());
  addGameFlags(command).action(runArena);
}

async function runArena(name: GameName, agents: string[], flags: ArenaFlags): Promise<void> {
  if (agents.length < 2) throw new UsageError('An arena needs two agents. Add another, such as random.');
  const { games, seed, workers } = flags;
  const game = await gameFromFlags(name, flags);
  const variant = flags.variant === undefined ? undefined : await readVariant(flags.variant, game);
  const { arena } = await import('../../agents/arena/arena.js');
  const result = await withProgress('Playing', (report) =>
    arena({
      game,
      agents,
      games,
      seed,
      workers,
      variant,
      design: flags.decks !== undefined,
      onProgress: (progress) => report(progress.played / progress.games, `of ${progress.games} games`),
    }),
  );
  if (flags.json) return printJson(result);
  const { formatArena } = await import('../reports/arena.js');
  console.log(formatArena(result));
}

async function readVariant(paths: string[], { ruleset }: Game): Promise<readonly CardDefinition[]> {
  if (ruleset.name !== 'kards')
    throw new UsageError('--variant changes KARDS cards. Drop it, or rate kards.');
  const { readCards } = await import('../../agents/files/card-file.js');
  return readCards(paths, ruleset.options);
}
