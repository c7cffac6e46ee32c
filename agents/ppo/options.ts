import { type Agent, isAgent } from '../../env/core/agent.js';
import { quote, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { GameName } from '../../env/game-names.js';
import type { GameOrEnv } from '../game-for-agents.js';
import type { Backend } from '../networks/backend.js';
import type { ModelBuilder } from '../networks/layers-model.js';
import { workerCount } from '../../runtime/workers/pool.js';
import { parseBudget } from './budget.js';
import type { RewardShaper } from './rollout.js';
import type { Progress, Status } from './progress.js';
import { resolveSettings, SETTING_NAMES, type Settings } from '../checkpoints/settings.js';

/** `'league'`, `'self'`, `'past'`, a bot's name, the path of a run or a module, or an agent. */
export type OpponentOption<View = unknown> = string | Agent<View>;

export interface TrainOptions<View = unknown> extends Partial<Settings> {
  /** A game's name, or a game or env whose options to use. */
  game: GameName | GameOrEnv<View>;
  /** How long to train from now. */
  minutes?: number;
  /** How many decisions the run is to have trained on in all. */
  steps?: number;
  /** The run's folder. By default it is a new one under runs/, or with `resume` the game's most recent there. */
  out?: string;
  resume?: boolean;
  /** Starts a new run with the network of `'pretrained'`, or of another run. */
  from?: string;
  /** Given several, each game draws one. */
  opponent?: OpponentOption<View> | readonly OpponentOption<View>[];
  model?: ModelBuilder;
  reward?: RewardShaper<View>;
  workers?: number;
  backend?: Backend;
  /** Ends the run within seconds, and saves it. */
  signal?: AbortSignal;
  /** Called after each iteration. Until it returns, `agent` plays with that iteration's weights. */
  onProgress?(progress: Progress, agent: Agent<View>): void | Promise<void>;
  /** Called several times a second during an iteration, which a slow opponent can make long. */
  onStatus?(status: Status): void;
}

const FUNCTION_OPTIONS = ['model', 'reward', 'onProgress', 'onStatus'] as const;
const OTHER_OPTIONS = [
  'game',
  'minutes',
  'steps',
  'out',
  'resume',
  'from',
  'opponent',
  'workers',
  'backend',
  'signal',
];

/** Finds every mistake that can be found before a folder is touched. */
export function checkOptions(options: TrainOptions): void {
  requireKnownKeys('train option', options, [...OTHER_OPTIONS, ...FUNCTION_OPTIONS, ...SETTING_NAMES]);
  const { from, opponent = 'league', model, network, width } = options;
  resolveSettings(options);
  parseBudget(options, 0);
  workerCount(options.workers);
  requireOneOf('resume', options.resume ?? false, [true, false]);
  requireOneOf('backend', options.backend ?? 'wasm', ['tensorflow', 'wasm']);
  for (const name of FUNCTION_OPTIONS) {
    if (options[name] === undefined || typeof options[name] === 'function') continue;
    throw new UsageError(`${name} must be a function, not ${quote(options[name])}.`);
  }
  for (const name of ['out', 'from'] as const) {
    const path = options[name];
    if (path === undefined || (typeof path === 'string' && path.trim() !== '')) continue;
    throw new UsageError(`${name} must be a folder's path, not ${quote(path)}.`);
  }
  if (from !== undefined && (model ?? network ?? width) !== undefined) {
    throw new UsageError('from brings its own network. Leave out model, network and width.');
  }
  if (model !== undefined && (network ?? width) !== undefined) {
    throw new UsageError(
      'network and width describe a built-in network. With a model of your own, drop them.',
    );
  }
  const opponents = [opponent].flat();
  if (opponents.length === 0 || !opponents.every((one) => typeof one === 'string' || isAgent(one))) {
    throw new UsageError(
      "opponent must be 'league', 'self', 'past', an agent or its name or path, or a list of those.",
    );
  }
}
