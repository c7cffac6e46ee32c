import type { Command } from 'commander';
import type { GameName } from '../../env/game-names.js';
import { jsonOption } from '../cli/flags.js';
import { addGameFlags, gameArgument, gameFlagWords, positionOption } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { TRAIN_OPTIONS, type TrainFlags } from '../train/flags.js';

export function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .summary('train an agent')
    .description('Train an agent with masked PPO. Ctrl-C saves the run and stops.')
    .addArgument(gameArgument('[game]'))
    .option(
      '--config <file>',
      "take the game and any of these flags from a YAML or JSON file, such as a run's own",
    )
    .addOption(positionOption())
    .addOption(jsonOption());
  for (const option of TRAIN_OPTIONS) command.addOption(option);
  addGameFlags(command).action(runTrain);
}

async function runTrain(name: GameName | undefined, flags: TrainFlags, command: Command): Promise<void> {
  const { planTraining } = await import('../train/plan.js');
  const { trainPlan } = await import('../train/seeds.js');
  const { formatSeeds, formatTraining } = await import('../reports/training.js');
  const result = await trainPlan(await planTraining(name, command));
  if (flags.json) return printJson(result);
  const format = 'runs' in result ? formatSeeds.bind(null, result) : formatTraining.bind(null, result);
  console.log(format(gameFlagWords({ plugin: flags.plugin }), resumeFlags(flags)));
}

/** A run stores no code, so its modules are named again. */
const resumeFlags = ({ plugin, model, reward, opponent = [] }: TrainFlags): string[] => [
  ...gameFlagWords({ plugin }),
  ...(model === undefined ? [] : ['--model', model]),
  ...(reward === undefined ? [] : ['--reward', reward]),
  ...opponent.flatMap((one: string) => ['--opponent', one]),
];
