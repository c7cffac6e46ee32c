import { z } from 'zod';
import { quote, UsageError } from '../../env/core/checks.js';
import { NETWORK_NAMES } from '../network/design.js';
import { WIDTH_UNIT } from '../network/ops.js';

const whole = (least: number, most: number): z.ZodNumber =>
  z
    .number(`a whole number from ${least} to ${most}`)
    .refine((value) => Number.isInteger(value) && value >= least && value <= most);

const between = (least: number, most: number): z.ZodNumber =>
  z.number(`a number from ${least} to ${most}`).min(least).max(most);

/** What a run fixes when it starts. docs/training.md explains each. */
export const SETTINGS = z.object({
  seed: z.union([z.string(), whole(0, Number.MAX_SAFE_INTEGER)], 'a whole number from 0, or text').default(0),
  network: z.enum(NETWORK_NAMES, NETWORK_NAMES.map(quote).join(' or ')).default('cards'),
  width: z
    .number(`a multiple of ${WIDTH_UNIT}, up to 1024`)
    .min(WIDTH_UNIT)
    .max(1024)
    .multipleOf(WIDTH_UNIT)
    .default(64),
  envs: whole(1, 16_384).default(256),
  rollout: whole(1, 2 ** 20).default(16_384),
  batchSize: whole(64, 8192).default(2048),
  epochs: whole(1, 100).default(2),
  learningRate: between(0, 1).default(0.01),
  entropy: between(0, 10).default(0.03),
  discount: between(0, 1).default(1),
  lambda: between(0, 1).default(0.9),
  clip: between(0, 1).default(0.2),
  maxSteps: whole(1, 2 ** 31 - 1).optional(),
});

/** A network over the whole observation gets the usual width, and learns better at a lower rate. */
const PLAIN_NETWORK = { width: 128, learningRate: 0.003 };

/** Bluffing needs a policy that stays mixed, and so a far larger entropy bonus. */
const GAME_DEFAULTS: Readonly<Record<string, Partial<Settings>>> = { boss: { entropy: 0.2 } };

export const TRAINING_DECKS = ['starters', 'random', 'random'] as const;

export type Settings = z.output<typeof SETTINGS>;

export const SETTING_NAMES = Object.keys(SETTINGS.shape) as readonly (keyof Settings)[];

export function resolveSettings(
  options: Partial<Settings> & { model?: unknown },
  game: string = '',
): Settings {
  const isPlain = options.network === 'flat' || options.model !== undefined;
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const defaults = { ...GAME_DEFAULTS[game], ...(isPlain ? PLAIN_NETWORK : {}) };
  const { data, error } = SETTINGS.safeParse({ ...defaults, ...Object.fromEntries(given) });
  if (error === undefined) return data;
  const [{ path, message }] = error.issues;
  const name = path[0] as keyof Settings;
  throw new UsageError(`${name} must be ${message}, not ${quote(options[name])}.`);
}
