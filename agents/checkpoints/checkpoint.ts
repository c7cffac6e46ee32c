import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { otherVersion, quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { hashText } from '../../env/core/random.js';
import { pluginNames } from '../../env/core/recording/transcribe.js';
import { parseJson } from '../../runtime/files/text-file.js';
import { writeAtomic } from '../../runtime/files/write-file.js';
import { createNetwork } from '../networks/architecture.js';
import { countWeights } from '../networks/network.js';
import { CHECKPOINT_FILE } from './folder.js';
import { NETWORK_SETTINGS, type Setting, SETTING_NAMES, SETTINGS, type Settings } from './settings.js';

// A checkpoint is a line with the format and its version, a line of JSON, the weights as little-endian floats,
// then if it can be resumed the optimizer's two moments, the snapshots, the response's tables and the envs,
// and a SHA-256 of all that.
const FORMAT = 'kards-gym checkpoint';
const VERSION = 1;
const DIGEST_BYTES = 32;
const MAX_BYTES = 2 ** 30;
const HEADER_CHUNK_BYTES = 2 ** 16;

const count = z.int().check(z.nonnegative());
const jsonObject = z.record(z.string(), z.unknown());

function settingsSchema<Name extends keyof Settings>(
  names: readonly Name[],
): z.ZodMiniType<Pick<Settings, Name>> {
  const fields = names.map((name) => {
    const { accepts, default: initial }: Setting = SETTINGS[name];
    return [
      name,
      initial === undefined ? z.optional(z.custom(accepts)) : z._default(z.custom(accepts), initial),
    ];
  });
  return z.object(Object.fromEntries(fields)) as z.ZodMiniType as z.ZodMiniType<Pick<Settings, Name>>;
}

const SPENT = { steps: count, seconds: z.number().check(z.nonnegative()) };

const RECORD = z.object({
  env: z.string(),
  /** The game's options, resolved, with any plug-ins by name. */
  options: jsonObject.check(z.refine(({ plugins = [] }) => z.array(z.string()).safeParse(plugins).success)),
  /** A hash of the names of the observation's values and of the actions. */
  encoding: z.int(),
  design: z.union([
    z.object({ network: z.literal('layers'), topology: jsonObject }),
    settingsSchema(NETWORK_SETTINGS),
  ]),
  settings: settingsSchema(SETTING_NAMES),
  /** The agent whose network the run started with, and the steps that it had learned from. */
  origin: z.optional(z.object({ from: z.string(), steps: count })),
  opponents: z.array(z.nullable(z.string())).check(z.minLength(1)),
  shapedReward: z.boolean(),
  budget: z.object({ unit: z.enum(['steps', 'seconds']), total: z.number().check(z.positive()) }),
  /** Where a finished run with `averaging` stood when it was last given more budget. */
  extendedAt: z.optional(z.object(SPENT)),
  ...SPENT,
  updates: count,
});

const HEADER = z.extend(RECORD, {
  parameters: count,
  /** `tableBytes` is the size of one saved env. */
  resume: z.optional(
    z.object({
      snapshots: count,
      responseBytes: z.optional(count.check(z.multipleOf(8))),
      tableBytes: count,
    }),
  ),
});

/** What a run is, and how far it has come. */
export type RunRecord = z.output<typeof RECORD>;

type Header = z.output<typeof HEADER>;

/** The numbers that a run learns: the weights, the optimizer's two moments, and the weights of past policies. */
export interface LearnerState {
  readonly weights: Float32Array;
  readonly firstMoments: Float32Array;
  readonly secondMoments: Float32Array;
  readonly snapshots: readonly Float32Array[];
}

/** What only resuming needs. */
interface ResumeState extends Omit<LearnerState, 'weights'> {
  /** The tables of the league's response, as `packValues` gives them. */
  readonly response: Int32Array;
  readonly envs: readonly Uint8Array[];
}

export interface Checkpoint {
  readonly record: RunRecord;
  readonly weights: Float32Array;
  readonly progress?: ResumeState;
}

/** The steps that a run's weights have learned from, in it and in the runs that it started from. */
export const lifetimeSteps = ({ steps, origin }: RunRecord): number => steps + (origin?.steps ?? 0);

export const isFinished = (record: RunRecord): boolean => record[record.budget.unit] >= record.budget.total;

const digestOf = (bytes: Uint8Array): Buffer => createHash('sha256').update(bytes).digest();

export function describeGame(game: Game): Pick<RunRecord, 'env' | 'options' | 'encoding'> {
  const { id, encoding, options } = game.ruleset;
  // Only a plug-in's name is stored, so that no stored file can have code loaded.
  const plugins = pluginNames(game);
  const names = [...encoding.observation, ...encoding.actions].map(({ name }) => name);
  return {
    env: id,
    options: JSON.parse(JSON.stringify(plugins.length === 0 ? options : { ...options, plugins })),
    encoding: hashText(names.join()),
  };
}

/** Refuses a network that would misread the game. Other decks or floors are no obstacle. */
export function requireFit({ record, weights }: Checkpoint, game: Game, folder: string): void {
  const { env, encoding } = describeGame(game);
  if (record.env !== env) {
    throw new UsageError(
      `The run in ${quote(folder)} is for ${quote(record.env)}, not ${env}. Give one for ${env}.`,
    );
  }
  if (record.encoding !== encoding) {
    throw new UsageError(
      `The run in ${quote(folder)} has other observations or actions than this game. Train anew.`,
    );
  }
  const { design } = record;
  if (
    design.network !== 'layers' &&
    countWeights(createNetwork(design, game.ruleset.encoding)) !== weights.length
  ) {
    throw new UsageError(`The weights in ${quote(folder)} do not fit their network. Train anew.`);
  }
}

/** Replaces the folder's checkpoint in one move, or else leaves it whole. */
export function writeCheckpoint(folder: string, { record, weights, progress }: Checkpoint): void {
  const resume = progress && {
    snapshots: progress.snapshots.length,
    responseBytes: progress.response.byteLength || undefined,
    tableBytes: progress.envs[0].length,
  };
  const vectors = progress
    ? [weights, progress.firstMoments, progress.secondMoments, ...progress.snapshots, progress.response]
    : [weights];
  const body = Buffer.concat([
    Buffer.from(
      `${FORMAT} ${VERSION}\n${JSON.stringify({ ...record, parameters: weights.length, resume })}\n`,
    ),
    ...vectors.map((vector) => new Uint8Array(vector.slice().buffer)),
    ...(progress?.envs ?? []),
  ]);
  writeAtomic(join(folder, CHECKPOINT_FILE), Buffer.concat([body, digestOf(body)]));
}

export function readCheckpoint(folder: string): Checkpoint {
  const path = join(folder, CHECKPOINT_FILE);
  const refuse = (reason: string): never => {
    throw new UsageError(`The checkpoint in ${quote(folder)} ${reason}`);
  };
  if (statSync(path).size > MAX_BYTES) refuse('is larger than the limit of 1 GiB.');
  const file = readFileSync(path);
  const firstLine = new RegExp(`^${FORMAT} (\\d+)\n`).exec(file.toString('latin1', 0, 64));
  if (firstLine === null) return refuse('is not a file that kards-gym wrote, or is damaged. Restore a copy.');
  if (Number(firstLine[1]) > VERSION) {
    refuse(otherVersion(Number(firstLine[1]), VERSION));
  }
  const body = file.subarray(0, -DIGEST_BYTES);
  const isWhole = digestOf(body).equals(file.subarray(-DIGEST_BYTES));
  const checkpoint = isWhole ? parseBody(body.subarray(firstLine[0].length)) : undefined;
  return checkpoint ?? refuse('is damaged or cut off. Restore a copy, or train anew.');
}

/** What a checkpoint says of itself. It is quick, since the weights are neither read nor checked. */
export function readHeader(folder: string): Header {
  const [format, json] = readTwoLines(join(folder, CHECKPOINT_FILE));
  const header = format === `${FORMAT} ${VERSION}` ? parseHeader(json) : undefined;
  if (header !== undefined) return header;
  // The full reader says what is wrong.
  const { record, weights } = readCheckpoint(folder);
  return { ...record, parameters: weights.length };
}

function readTwoLines(path: string): string[] {
  if (statSync(path).size > MAX_BYTES) return [];
  const file = openSync(path, 'r');
  try {
    for (let size = HEADER_CHUNK_BYTES; ; size *= 4) {
      const buffer = Buffer.allocUnsafe(size);
      const bytes = buffer.subarray(0, readSync(file, buffer, 0, size, 0));
      const end = bytes.indexOf('\n', bytes.indexOf('\n') + 1);
      if (end !== -1) return bytes.toString('utf8', 0, end).split('\n');
      if (bytes.length < size) return [];
    }
  } finally {
    closeSync(file);
  }
}

const parseHeader = (json: string): Header | undefined => HEADER.safeParse(parseJson(json)).data;

function parseBody(body: Buffer): Checkpoint | undefined {
  let at = body.indexOf('\n') + 1;
  const header = parseHeader(body.toString('utf8', 0, at));
  if (header === undefined) return undefined;
  const { parameters, resume, ...record } = header;
  const vectorBytes = parameters * Float32Array.BYTES_PER_ELEMENT;
  const responseBytes = resume?.responseBytes ?? 0;
  const resumeBytes = resume
    ? (2 + resume.snapshots) * vectorBytes + responseBytes + record.settings.envs * resume.tableBytes
    : 0;
  if (parameters === 0 || body.length !== at + vectorBytes + resumeBytes) return undefined;

  const take = (length: number): Uint8Array => new Uint8Array(body.subarray(at, (at += length)));
  const takeVector = (): Float32Array => new Float32Array(take(vectorBytes).buffer);
  const weights = takeVector();
  const progress = resume && {
    firstMoments: takeVector(),
    secondMoments: takeVector(),
    snapshots: Array.from({ length: resume.snapshots }, takeVector),
    response: new Int32Array(take(responseBytes).buffer),
    envs: Array.from({ length: record.settings.envs }, () => take(resume.tableBytes)),
  };
  return { record, weights, progress };
}
