import { InvalidArgumentError, Option } from 'commander';
import { type Setting, SETTINGS, type Settings } from '../../agents/checkpoints/settings.js';
import { DEFAULT_MINUTES } from '../../agents/ppo/budget.js';
import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Seed } from '../../env/core/random.js';
import {
  minutesOption,
  numberFromZero,
  parseSeed,
  repeatable,
  wholeNumber,
  workersOption,
} from '../cli/flags.js';
import type { GameFlags } from '../cli/game-flags.js';

export interface TrainFlags
  extends
    GameFlags,
    Partial<Omit<Settings, 'seed'>>,
    Pick<TrainOptions, 'minutes' | 'steps' | 'out' | 'resume' | 'from' | 'workers' | 'backend'> {
  seed?: Seed[];
  opponent?: string[];
  model?: string;
  reward?: string;
  config?: string;
  json?: boolean;
}

const MAX_SEEDS = 32;

export function requireDistinctSeeds(seeds: Seed[]): Seed[] {
  // Each names a folder, and some file systems ignore case.
  const names = new Set(seeds.map((seed) => String(seed).toLowerCase()));
  if (names.size === seeds.length && seeds.length <= MAX_SEEDS) return seeds;
  throw new InvalidArgumentError(`Give up to ${MAX_SEEDS} seeds, each of them once.`);
}

function parseSeeds(text: string): Seed[] {
  const plain = text.normalize('NFKC').trim();
  // PowerShell passes 0,1,2 as "0 1 2".
  const parts = plain.split(/^[\d ]+$/.test(plain) ? / +/ : /\s*,\s*/);
  if (parts.length === 1) return [parseSeed(text)];
  // 1,000 is a thousand, and not the seeds 1 and 0.
  if (!parts.some((part) => /^(0\d+)?$/.test(part))) return requireDistinctSeeds(parts.map(parseSeed));
  throw new InvalidArgumentError('Give one seed, or several with commas between them, such as 0,1,2.');
}

function settingOption(name: string, { help, kind, allowed, accepts }: Setting): Option {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  if (kind === 'seed') return new Option(`${flag} <seeds>`, help).argParser(parseSeeds);
  const [placeholder, read] =
    typeof kind === 'string'
      ? [kind === 'whole' ? 'count' : 'number', kind === 'whole' ? wholeNumber(0) : numberFromZero]
      : [kind.join('|'), (text: string): unknown => kind.find((choice) => String(choice) === text)];
  return new Option(`${flag} <${placeholder}>`, help).argParser((text): unknown => {
    if (accepts(read(text))) return read(text);
    throw new InvalidArgumentError(`Give ${allowed}.`);
  });
}

/** The flags that are options of `train`, under the same names. */
export const TRAIN_OPTIONS: readonly Option[] = [
  minutesOption(`how long to train (default: ${DEFAULT_MINUTES})`),
  new Option('--steps <count>', 'train until the run has learned from this many decisions').argParser(
    wholeNumber(1),
  ),
  new Option(
    '--out <folder>',
    "the run's folder, and then the agent's path (default: a new one under runs/)",
  ),
  new Option('--resume', "continue the run in --out, or else the game's most recent run under runs/"),
  new Option('--from <agent>', 'start with the network of "pretrained", or of another run'),
  new Option(
    '--opponent <agent>',
    '"league" (the default), "self", "past", a bot, a run or a module (repeatable: each game draws one)',
  ).argParser(repeatable),
  new Option('--model <module>', 'train the TensorFlow.js model that this module makes'),
  new Option('--reward <module>', "replace each reward by the result of this module's function"),
  workersOption(),
  new Option('--backend <name>', 'of TensorFlow.js (default: the faster for the network)').choices([
    'tensorflow',
    'wasm',
  ]),
  ...Object.entries(SETTINGS).map(([name, setting]) =>
    settingOption(name, setting).helpGroup('Settings (the defaults are in docs/training.md):'),
  ),
];
