import { quote, UsageError } from '../../env/core/checks.js';
import type { Ruleset } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { NetworkName } from '../networks/architecture.js';
import { WIDTH_UNIT } from '../networks/ops.js';

// Every command loads this file to list its flags, so it must import nothing that is slow to load.

export interface Setting<Value = unknown> {
  /** The flag's line in `train --help`. */
  readonly help: string;
  /** A checkpoint that lacks the setting is read with this too. A game's `trainingDefaults` apply only to new runs. */
  readonly default: Value;
  /** How the flag's text is read. */
  readonly kind: 'whole' | 'number' | 'seed' | readonly Value[];
  /** Completes "It must be". */
  readonly allowed: string;
  accepts(value: unknown): boolean;
}

const whole = (initial: number, least: number, most: number, help: string): Setting<number> => ({
  help,
  default: initial,
  kind: 'whole',
  allowed: `a whole number from ${least} to ${most}`,
  accepts: (value) => typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most,
});

const between = (initial: number, least: number, most: number, help: string): Setting<number> => ({
  help,
  default: initial,
  kind: 'number',
  allowed: `a number from ${least} to ${most}`,
  accepts: (value) => typeof value === 'number' && value >= least && value <= most,
});

const oneOf = <Value>(initial: NoInfer<Value>, values: readonly Value[], help: string): Setting<Value> => ({
  help,
  default: initial,
  kind: values,
  allowed: values.map(quote).join(' or '),
  accepts: (value) => values.includes(value as Value),
});

/** A count that is off unless it is given. */
const optionalCount = (most: number, help: string): Setting<number | undefined> => ({
  ...whole(1, 1, most, help),
  default: undefined,
});

const SEED: Setting<Seed> = {
  help: 'decides the first weights and the deals. With several, such as 0,1,2, each gets a run (default: 0)',
  default: 0,
  kind: 'seed',
  allowed: 'a whole number from 0, or text',
  accepts: (value) => typeof value === 'string' || (Number.isSafeInteger(value) && (value as number) >= 0),
};

const MAX_WIDTH = 1024;

const WIDTH: Setting<number> = {
  help: 'size of the hidden layers',
  default: 64,
  kind: 'whole',
  allowed: `a multiple of ${WIDTH_UNIT}, up to ${MAX_WIDTH}`,
  accepts: (value) =>
    typeof value === 'number' && value > 0 && value <= MAX_WIDTH && value % WIDTH_UNIT === 0,
};

const NETWORKS: Readonly<Record<NetworkName, string>> = {
  lookahead: 'also reads what each action would do',
  cards: 'scores actions by their cards',
  sorted: "reads the boss fight's card types in sorted order",
  flat: 'is a plain actor and critic',
};

/**
 * What a run fixes when it starts. Each entry is an option of `train`, a flag, a key of `--config` and a field of the
 * checkpoint. docs/training.md explains each.
 */
export const SETTINGS = {
  seed: SEED,
  network: oneOf(
    'cards',
    Object.keys(NETWORKS) as NetworkName[],
    Object.entries(NETWORKS)
      .map(([name, about]) => `"${name}" ${about}`)
      .join(', '),
  ),
  width: WIDTH,
  envs: whole(256, 1, 16_384, 'games in play at once'),
  rollout: whole(16_384, 1, 2 ** 20, 'decisions to collect for each iteration'),
  batchSize: whole(2048, 64, 8192, 'decisions in each optimizer step'),
  epochs: whole(1, 1, 100, 'passes over each rollout'),
  learningRate: between(0.01, 0, 1, 'the rate at the start'),
  entropy: between(0.03, 0, 10, 'the entropy bonus at the start'),
  barrier: between(0, 0, 10, 'the weight of a log barrier, which keeps every legal action in use'),
  leagueShare: between(
    0.2,
    0,
    1,
    "of the league's games without a response, the share that is not self-play",
  ),
  responseShare: between(0, 0, 1, "the share of the league's games that are against a learning response"),
  averaging: between(
    0,
    0,
    0.9,
    'the last share of the budget, in which the network learns the average of its policies',
  ),
  discount: between(1, 0, 1, 'the discount factor for each step'),
  lambda: between(0.9, 0, 1, "GAE's lambda for the advantages"),
  valueLambda: between(0.95, 0, 1, "GAE's lambda for the value targets"),
  clip: between(0.2, 0, 1, "PPO's clipping range"),
  maxSteps: optionalCount(2 ** 31 - 1, 'truncate a game after this many steps'),
  keepEvery: optionalCount(Number.MAX_SAFE_INTEGER, 'keep a copy of the agent after every so many steps'),
};

type Values = { [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['default'] };
type OptionalName = { [Name in keyof Values]: undefined extends Values[Name] ? Name : never }[keyof Values];

export type Settings = Omit<Values, OptionalName> & Partial<Pick<Values, OptionalName>>;

export const SETTING_NAMES = Object.keys(SETTINGS) as readonly (keyof Settings)[];

/** The settings that describe a built-in network. `from` and `model` bring a network, so they take none of these. */
export const NETWORK_SETTINGS = ['network', 'width'] as const;

/** A network over the whole observation gets the usual width, and learns better at a lower rate. */
const PLAIN_NETWORK = { width: 128, learningRate: 0.003 };

/** It sees which actions win, and without a discount a win next turn would be as good as a win now. */
const LOOKAHEAD_NETWORK = {
  network: 'lookahead',
  discount: 0.998,
  learningRate: 0.025,
  entropy: 0.02,
  valueLambda: 0.85,
} as const;

/** Its steps are cheap, so larger batches spread the cost of Muon. */
const SORTED_NETWORK = {
  network: 'sorted',
  width: 128,
  batchSize: 4096,
  rollout: 32_768,
  learningRate: 0.02,
  lambda: 0.8,
} as const;

/** Only self-play cycles around an equilibrium. Against a fixed opponent, the latest policy is the best. */
const playsItself = (opponent: unknown = 'league'): boolean =>
  [opponent].flat().every((one) => one === 'league' || one === 'self');

export function resolveSettings(
  options: Partial<Settings> & { model?: unknown; opponent?: unknown },
  ruleset?: Ruleset,
): Settings {
  const isPlain = options.network === 'flat' || options.model !== undefined;
  const looksAhead =
    ruleset?.encoding.lookahead !== undefined && (options.network ?? 'lookahead') === 'lookahead';
  const ofSelfPlay = playsItself(options.opponent) ? ruleset?.selfPlayDefaults : undefined;
  const sorts = options.network === undefined ? ofSelfPlay !== undefined : options.network === 'sorted';
  const sorted = { ...SORTED_NETWORK, ...ofSelfPlay };
  const ofNetwork = isPlain ? PLAIN_NETWORK : looksAhead ? LOOKAHEAD_NETWORK : sorts ? sorted : {};
  const defaults: Partial<Settings> = { ...ruleset?.trainingDefaults, ...ofNetwork };
  const entries = SETTING_NAMES.flatMap((name) => {
    const setting: Setting = SETTINGS[name];
    const value = options[name] === undefined ? (defaults[name] ?? setting.default) : options[name];
    if (value === undefined) return [];
    if (setting.accepts(value)) return [[name, value]];
    throw new UsageError(`${name} must be ${setting.allowed}, not ${quote(value)}.`);
  });
  return Object.fromEntries(entries);
}
