import { type Command, Option } from 'commander';
import { DEFAULT_COLLECT_STEPS } from '../../evaluation/arena/limits.js';
import type { CollectOptions } from '../../evaluation/collect/collect.js';
import { OBSERVATION_KINDS } from '../../env/core/layout.js';
import { oneLine } from '../../env/core/text/paint.js';
import type { GameName } from '../../env/game-names.js';
import { abortOnSignal } from '../../runtime/signals.js';
import { jsonOption, seedOption, wholeNumber, workersOption } from '../cli/flags.js';
import {
  addGameFlags,
  gameArgument,
  type GameFlags,
  gameFromFlags,
  positionOption,
} from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';

type CollectFlags = GameFlags &
  Pick<CollectOptions, 'out' | 'steps' | 'games' | 'observation' | 'policies' | 'seed' | 'workers'> & {
    json?: boolean;
  };

export function addCollectCommand(program: Command): void {
  const command = program
    .command('collect')
    .summary("write agents' games as NumPy arrays")
    .description('Play games, and write every decision to .npy files. Ctrl-C keeps the games so far.')
    .addArgument(gameArgument())
    .argument('<agents...>', 'one that plays itself, or several that play each other, named as in arena')
    .requiredOption('--out <folder>', 'the folder for the arrays')
    .option(
      '--steps <count>',
      `play whole games until they have this many decisions (default: ${DEFAULT_COLLECT_STEPS})`,
      wholeNumber(1),
    )
    .addOption(
      new Option('--games <count>', 'or play this many games').argParser(wholeNumber(1)).conflicts('steps'),
    )
    .addOption(new Option('--observation <kind>', 'the observation to write').choices(OBSERVATION_KINDS))
    .option('--no-policies', "leave out the agents' policies")
    .addOption(positionOption())
    .addOption(seedOption('decides the deals (default: 0)'))
    .addOption(workersOption())
    .addOption(jsonOption());
  addGameFlags(command).action(runCollect);
}

async function runCollect(name: GameName, agents: string[], flags: CollectFlags): Promise<void> {
  const { out, steps, games, observation, policies, seed, workers } = flags;
  const game = await gameFromFlags(name, flags, agents);
  const { collect } = await import('../../evaluation/collect/collect.js');
  const { compact, threeDigits, whole } = await import('../reports/numbers.js');
  const { describeSetup } = await import('../reports/setup.js');
  const stopping = new AbortController();
  const release = abortOnSignal(stopping);
  const options = {
    game,
    agents,
    out,
    steps,
    games,
    observation,
    policies,
    seed,
    workers,
    signal: stopping.signal,
  };
  const result = await withProgress('Collecting', (report) =>
    collect({ ...options, onProgress: (now) => report(now.fraction, `(${compact(now.steps)} steps)`) }),
  ).finally(release);
  if (flags.json) return printJson(result);
  const size = `${whole(result.steps)} steps of ${whole(result.games)} games (${threeDigits(result.bytes / 1e6)} MB)`;
  const outcome =
    result.games === 0
      ? 'Stopped before any game was finished.'
      : `${result.interrupted ? 'Stopped after' : 'Wrote'} ${size} in ${out}`;
  console.log(`${describeSetup(result)}\n${oneLine(outcome)}`);
}
