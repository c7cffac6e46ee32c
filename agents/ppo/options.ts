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
import { NETWORK_SETTINGS, resolveSettings, SETTING_NAMES, type Settings } from '../checkpoints/settings.js';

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
  /** Each is a function, or the path of a module whose default export is that function. */
  model?: ModelBuilder | string;
  reward?: RewardShaper<View> | string;
  workers?: number;
  backend?: Backend;
  /** Ends the run within seconds, and saves it. */
  signal?: AbortSignal;
  /** Called after each iteration. Until it returns, `agent` plays with that iteration's weights. */
  onProgress?(progress: Progress, agent: Agent<View>): void | Promise<void>;
  /** Called several times a second during an iteration, which a slow opponent can make long. */
  onStatus?(status: Status): void;
}

const MODULE_OPTIONS: readonly string[] = ['model', 'reward'];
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
  const { from, opponent = 'league', model } = options;
  const networkSetting = NETWORK_SETTINGS.find((name) => options[name] !== undefined);
  resolveSettings(options);
  parseBudget(options, 0);
  workerCount(options.workers);
  requireOneOf('resume', options.resume ?? false, [true, false]);
  requireOneOf('backend', options.backend ?? 'wasm', ['tensorflow', 'wasm']);
  for (const name of FUNCTION_OPTIONS) {
    if (options[name] === undefined || typeof options[name] === 'function') continue;
    const takesPath = MODULE_OPTIONS.includes(name);
    if (takesPath && typeof options[name] === 'string') continue;
    throw new UsageError(
      `${name} must be a function${takesPath ? " or a module's path" : ''}, not ${quote(options[name])}.`,
    );
  }
  for (const name of ['out', 'from'] as const) {
    const path = options[name];
    if (path === undefined || (typeof path === 'string' && path.trim() !== '')) continue;
    throw new UsageError(`${name} must be a folder's path, not ${quote(path)}.`);
  }
  if (from !== undefined && (model ?? networkSetting) !== undefined) {
    throw new UsageError(`from brings its own network. Leave ${networkSetting ?? 'model'} out.`);
  }
  if (model !== undefined && networkSetting !== undefined) {
    throw new UsageError(`A model of your own replaces the built-in network. Leave ${networkSetting} out.`);
  }
  const opponents = [opponent].flat();
  if (opponents.length === 0 || !opponents.every((one) => typeof one === 'string' || isAgent(one))) {
    throw new UsageError(
      "opponent must be 'league', 'self', 'past', an agent or its name or path, or a list of those.",
    );
  }
}
