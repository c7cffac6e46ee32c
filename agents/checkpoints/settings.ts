import * as z from 'zod/mini';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Ruleset } from '../../env/core/game.js';
import { NETWORK_NAMES } from '../networks/architecture.js';
import { WIDTH_UNIT } from '../networks/ops.js';

const number = (message: string, isValid: (value: number) => boolean): z.ZodMiniNumber<number> =>
  z.number(message).check(z.refine(isValid, message));

const whole = (least: number, most: number): z.ZodMiniNumber<number> =>
  number(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );

const between = (least: number, most: number): z.ZodMiniNumber<number> =>
  number(`a number from ${least} to ${most}`, (value) => value >= least && value <= most);

const WIDTH = number(
  `a multiple of ${WIDTH_UNIT}, up to 1024`,
  (value) => value > 0 && value <= 1024 && value % WIDTH_UNIT === 0,
);

/** What a run fixes when it starts. docs/training.md explains each. */
export const SETTINGS = z.object({
  seed: z._default(
    z.union([z.string(), whole(0, Number.MAX_SAFE_INTEGER)], 'a whole number from 0, or text'),
    0,
  ),
  network: z._default(z.enum(NETWORK_NAMES, NETWORK_NAMES.map(quote).join(' or ')), 'cards'),
  width: z._default(WIDTH, 64),
  envs: z._default(whole(1, 16_384), 256),
  rollout: z._default(whole(1, 2 ** 20), 16_384),
  batchSize: z._default(whole(64, 8192), 2048),
  epochs: z._default(whole(1, 100), 1),
  learningRate: z._default(between(0, 1), 0.01),
  entropy: z._default(between(0, 10), 0.03),
  barrier: z._default(between(0, 10), 0),
  leagueShare: z._default(between(0, 1), 0.2),
  discount: z._default(between(0, 1), 1),
  lambda: z._default(between(0, 1), 0.9),
  valueLambda: z._default(between(0, 1), 0.95),
  clip: z._default(between(0, 1), 0.2),
  maxSteps: z.optional(whole(1, 2 ** 31 - 1)),
});

/** A network over the whole observation gets the usual width, and learns better at a lower rate. */
const PLAIN_NETWORK = { width: 128, learningRate: 0.003 };

export type Settings = z.output<typeof SETTINGS>;

export const SETTING_NAMES = Object.keys(SETTINGS.shape) as readonly (keyof Settings)[];

export function resolveSettings(
  options: Partial<Settings> & { model?: unknown },
  ruleset?: Ruleset,
): Settings {
  const isPlain = options.network === 'flat' || options.model !== undefined;
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const defaults = { ...ruleset?.trainingDefaults, ...(isPlain ? PLAIN_NETWORK : {}) };
  const { data, error } = SETTINGS.safeParse({ ...defaults, ...Object.fromEntries(given) });
  if (error === undefined) return data;
  const [{ path, message }] = error.issues;
  const name = path[0] as keyof Settings;
  throw new UsageError(`${name} must be ${message}, not ${quote(options[name])}.`);
}
