import type { Command } from 'commander';
import type { GameName } from '../../env/game-names.js';
import { commandLine } from '../../runtime/command-line.js';
import { positiveNumber } from '../cli/flags.js';
import { withProgress } from '../cli/progress.js';

/** How the time for training is split. The boss fight is learned far sooner. */
const SHARES: Readonly<Record<GameName, number>> = { kards: 0.8, boss: 0.2 };
const DEFAULT_MINUTES = 1.25;
const GAMES = 1000;

export function addQuickstartCommand(program: Command): void {
  program
    .command('quickstart')
    .summary('train and rate an agent for each game')
    .description('Train a small agent for each game, rate it, and print the commands to play it.')
    .option('--minutes <minutes>', 'how long to train in all', positiveNumber, DEFAULT_MINUTES)
    .action(runQuickstart);
}

async function runQuickstart({ minutes }: { minutes: number }): Promise<void> {
  const { formatTraining, trainWithProgress } = await import('../reports/training.js');
  const { arena } = await import('../../evaluation/arena/arena.js');
  const { formatArena } = await import('../reports/arena/text.js');
  const { BUILT_IN } = await import('../../agents/agent-name.js');
  const commands: string[] = [];
  for (const [game, share] of Object.entries(SHARES) as [GameName, number][]) {
    const run = await trainWithProgress({ game, minutes: minutes * share });
    if (run.interrupted) return console.log(formatTraining(run));

    const agents = [run.out, ...Object.keys(run.winRates).map((bot) => BUILT_IN + bot)];
    const rating = await withProgress('Rating', (report) =>
      arena({ game, agents, games: GAMES, onProgress: ({ played }) => report(played / GAMES) }),
    );
    const pairs = rating.pairs.filter(({ agents }) => agents[0] === run.out);
    console.log(`${formatArena({ ...rating, pairs, standings: [] })}\n`);
    commands.push(commandLine('play', game, '--agent', run.out));
  }
  console.log('These runs were short. The train command takes longer, and makes stronger agents.\n');
  console.log(['Play against your agents:', ...commands].join('\n  '));
}
