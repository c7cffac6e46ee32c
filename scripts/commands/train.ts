import { type Command, Option } from 'commander';
import { DEFAULT_MINUTES } from '../../agents/ppo/budget.js';
import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Settings } from '../../agents/checkpoints/settings.js';
import type { GameName } from '../../env/game-names.js';
import {
  jsonOption,
  minutesOption,
  numberFromZero,
  positiveNumber,
  repeatable,
  seedOption,
  wholeNumber,
  workersOption,
} from '../cli/flags.js';
import {
  addGameFlags,
  gameArgument,
  gameFlagWords,
  type GameFlags,
  gameFromFlags,
} from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';

const RUN_FLAGS = [
  'minutes',
  'steps',
  'seed',
  'out',
  'resume',
  'from',
  'opponent',
  'workers',
  'backend',
] as const;

type TrainFlags = GameFlags &
  Partial<Settings> &
  Pick<TrainOptions, (typeof RUN_FLAGS)[number]> & { opponent?: string[]; json?: boolean };

const SETTING_FLAGS: readonly Option[] = [
  new Option('--network <name>', 'score actions by their cards, or use a flat actor and critic').choices([
    'cards',
    'flat',
  ]),
  new Option('--width <units>', 'size of the hidden layers').argParser(wholeNumber(1)),
  new Option('--envs <count>', 'games in play at once').argParser(wholeNumber(1)),
  new Option('--rollout <steps>', 'decisions to collect for each iteration').argParser(wholeNumber(1)),
  new Option('--batch-size <steps>', 'decisions in each optimizer step').argParser(wholeNumber(1)),
  new Option('--epochs <count>', 'passes over each rollout').argParser(wholeNumber(1)),
  new Option('--learning-rate <rate>', 'the rate at the start').argParser(positiveNumber),
  new Option('--entropy <weight>', 'the entropy bonus at the start').argParser(numberFromZero),
].map((option) => option.helpGroup('Learner options (the defaults are in docs/training.md):'));

export function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .summary('train an agent')
    .description('Train an agent with masked PPO. Ctrl-C saves the run and stops.')
    .addArgument(gameArgument())
    .addOption(minutesOption(`how long to train (default: ${DEFAULT_MINUTES})`))
    .option('--steps <count>', 'train until the run has learned from this many decisions', wholeNumber(1))
    .addOption(seedOption('decides the first weights and the deals (default: 0)'))
    .option('--out <folder>', "the run's folder, and then the agent's path (default: a new one under runs/)")
    .option('--resume', "continue the run in --out, or else the game's most recent run under runs/")
    .option('--from <agent>', 'start with the network of "pretrained", or of another run')
    .option(
      '--opponent <agent>',
      '"league" (the default), "self", "past", a bot, a run or a module (repeatable: each game draws one)',
      repeatable,
    )
    .addOption(workersOption())
    .addOption(
      new Option('--backend <name>', 'of TensorFlow.js (default: the faster for the network)').choices([
        'tensorflow',
        'wasm',
      ]),
    )
    .addOption(jsonOption());
  for (const option of SETTING_FLAGS) command.addOption(option);
  addGameFlags(command).action(runTrain);
}

async function runTrain(name: GameName, flags: TrainFlags): Promise<void> {
  const names = [...RUN_FLAGS, ...SETTING_FLAGS.map((option) => option.attributeName() as keyof Settings)];
  const options = Object.fromEntries(names.map((key) => [key, flags[key]]));
  const game = await gameToTrain(name, flags);
  const { formatTraining, trainWithProgress } = await import('../reports/training.js');
  const result = await trainWithProgress({ ...options, game });
  if (flags.json) return printJson(result);
  console.log(formatTraining(result, gameFlagWords({ plugin: flags.plugin }), resumeFlags(flags)));
}

/** Given no more than its plug-ins, a resumed run keeps its own game options. */
async function gameToTrain(name: GameName, flags: TrainFlags): Promise<TrainOptions['game']> {
  if (gameFlagWords(flags).length === 0) return name;
  const keepsOptions = flags.resume && gameFlagWords({ ...flags, plugin: undefined }).length === 0;
  if (keepsOptions) return gameFromFlags(name, flags);
  return gameFromFlags(name, flags, [flags.from, ...(flags.opponent ?? [])], { training: true });
}

/** A run stores no code, so plug-ins and opponents are named again. */
const resumeFlags = ({ plugin, opponent = [] }: TrainFlags): string[] => [
  ...gameFlagWords({ plugin }),
  ...opponent.flatMap((one: string) => ['--opponent', one]),
];
