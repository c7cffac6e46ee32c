import { type Command, InvalidArgumentError } from 'commander';
import { SETTINGS } from '../../agents/checkpoints/settings.js';
import { gameForAgents } from '../../agents/game-for-agents.js';
import { OWN_CODE } from '../../agents/ppo/config-file.js';
import { storedOpponent } from '../../agents/ppo/new-run.js';
import type { TrainOptions } from '../../agents/ppo/options.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Seed } from '../../env/core/random.js';
import { GAME_NAMES, type GameName } from '../../env/game-names.js';
import { createGame } from '../../env/games.js';
import manifest from '../../package.json' with { type: 'json' };
import { type DataFile, readDataFile } from '../../runtime/files/data-file.js';
import { isMapping, readConfigFlags } from '../cli/config.js';
import { gameFlagWords, gameFromFlags, readGameOptions, withPositionFlag } from '../cli/game-flags.js';
import { requireDistinctSeeds, TRAIN_OPTIONS, type TrainFlags } from './flags.js';

/** What the `train` command is to do. */
export interface Plan {
  readonly name: GameName;
  readonly options: TrainOptions;
  readonly seeds: readonly Seed[];
}

interface Config {
  readonly name: GameName;
  readonly flags: TrainFlags;
  /** As `createGame` takes them. */
  readonly gameOptions?: Record<string, unknown>;
}

const MAX_CONFIG_MEGABYTES = 64;
const CODE_FLAGS = ['plugin', 'model', 'reward'] as const;

/** Joins the command line and its config file. */
export async function planTraining(game: GameName | undefined, command: Command): Promise<Plan> {
  const typed = command.opts<TrainFlags>();
  const config: Config =
    typed.config === undefined
      ? { name: requireGame(game), flags: {} }
      : await readConfig(
          await readDataFile('config file', typed.config, MAX_CONFIG_MEGABYTES),
          game,
          command,
        );
  const { steps, minutes } = (typed.steps ?? typed.minutes) === undefined ? config.flags : typed;
  const flags = { ...typed, ...config.flags, steps, minutes };
  const names = TRAIN_OPTIONS.map((option) => option.attributeName() as keyof TrainFlags);
  const seeds = flags.seed ?? [];
  const options = Object.fromEntries(names.map((key) => [key, flags[key]]));
  return {
    name: config.name,
    seeds,
    options: { ...options, seed: seeds[0], game: await gameToTrain(config, flags) },
  };
}

function requireGame(game: GameName | undefined): GameName {
  if (game !== undefined) return game;
  throw new UsageError(`Name the game to train: ${GAME_NAMES.join(' or ')}.`);
}

async function readConfig(file: DataFile, game: GameName | undefined, command: Command): Promise<Config> {
  const ownKeys = ['game', 'version', 'options', ...(Array.isArray(Object(file.value).seed) ? ['seed'] : [])];
  const flags: TrainFlags = await readConfigFlags(file, command, ownKeys, ['config', 'json', 'resume']);
  const {
    game: stated = game,
    version = manifest.version,
    options,
    seed,
  } = file.value as Record<string, unknown>;

  const name = GAME_NAMES.find((one) => one === stated && one === (game ?? one));
  if (stated !== undefined && name === undefined) {
    const wanted = game === undefined ? GAME_NAMES.join(' or ') : `${game}, as on the command line`;
    await file.refuse(['game'], `The game must be ${wanted}, not ${quote(stated)}.`);
  }
  if (options !== undefined && !isMapping(options)) {
    return file.refuse(['options'], 'These are the options of createGame by name, such as "floor: 7".');
  }
  if (Array.isArray(seed) && command.getOptionValue('seed') === undefined)
    flags.seed = await readSeeds(file, seed);

  const rules = createGame(requireGame(name));
  const isCode = (opponent: string): boolean =>
    opponent === OWN_CODE || storedOpponent(opponent, rules) === null;
  const code = flags.opponent?.some(isCode) ? 'opponent' : CODE_FLAGS.find((key) => key in flags);
  if (code !== undefined) {
    await file.refuse([code], `A config file never loads code. Give --${code} on the command line too.`);
  }
  // A run's own file states every setting that there was, so one that lacks this had no response.
  if (Object.hasOwn(file.value as object, 'version') && command.getOptionValue('responseShare') === undefined)
    flags.responseShare ??= 0;
  if (version !== manifest.version) {
    console.error(
      `The config file is from kards-gym ${quote(version)}, so this version's result may differ.`,
    );
  }
  return { name: requireGame(name), flags, gameOptions: options };
}

async function readSeeds(file: DataFile, seeds: Seed[]): Promise<Seed[]> {
  if (seeds.length === 0 || !seeds.every(SETTINGS.seed.accepts)) {
    return file.refuse(['seed'], `Each seed must be ${SETTINGS.seed.allowed}.`);
  }
  try {
    return requireDistinctSeeds(seeds);
  } catch (error) {
    return file.refuse(['seed'], (error as InvalidArgumentError).message);
  }
}

/** Given no more than its plug-ins, a resumed run keeps its own game options. */
async function gameToTrain({ name, gameOptions }: Config, flags: TrainFlags): Promise<TrainOptions['game']> {
  // A floor sets all the sizes of a fight, so it replaces the file's options.
  const stated = flags.floor === undefined ? gameOptions : undefined;
  if (stated !== undefined) {
    // The other game's flags are read too, so that they are refused.
    const given = await Promise.all(GAME_NAMES.map((game) => readGameOptions(game, flags)));
    const options = await withPositionFlag(Object.assign({}, stated, ...given), flags);
    return gameForAgents(name, [], options, { training: true });
  }
  if (gameFlagWords(flags).length === 0) return name;
  const keepsOptions = flags.resume && gameFlagWords({ ...flags, plugin: undefined }).length === 0;
  if (keepsOptions) return gameFromFlags(name, flags);
  return gameFromFlags(name, flags, [flags.from, ...(flags.opponent ?? [])], { training: true });
}
