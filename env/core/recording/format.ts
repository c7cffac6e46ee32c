import * as z from 'zod/mini';
import { applyChanges } from '../changes.js';
import { otherVersion, printable, quote, UsageError } from '../checks.js';
import { isContainer, matchesOver } from '../json-data.js';
import { hashJson, hashStringified } from '../json-hash.js';
import { type Replay, requireReplay } from './replay.js';

const FORMAT = 'kards-gym replay';
const REPLAY_VERSION = 1;

export const MAX_REPLAY_MEGABYTES = 32;
const MAX_VALUES = 3_000_000;
const DEEPEST_NESTING = 40;

/** Unlike `z.array`, it stops at the first mistake, however many there are. */
const listOf = (item: z.ZodMiniType): z.ZodMiniType =>
  z.array(z.unknown()).check(({ value, issues }) => {
    const index = value.findIndex((each) => !item.safeParse(each).success);
    if (index < 0) return;
    const [{ path }] = item.safeParse(value[index]).error!.issues;
    issues.push({ code: 'custom', input: value, path: [index, ...path] });
  });

function replayShape(): z.ZodMiniType {
  const player = z.literal([0, 1]);
  const whole = z.int().check(z.gte(0));
  const object = z.record(z.string(), z.unknown());
  const events = z.array(z.unknown());
  const happening = { events, seen: z.optional(z.tuple([events, events])) };
  const thought = z.object({
    policy: listOf(z.object({ action: whole, text: z.string(), probability: z.number() })),
    value: z.optional(z.number()),
  });
  const step = z.object({
    player,
    action: z.nullable(whole),
    text: z.string(),
    thought: z.optional(thought),
    ...happening,
    changes: object,
  });
  return z.object({
    game: z.string(),
    env: z.string(),
    options: object,
    plugins: listOf(z.string()),
    fingerprint: z.int32(),
    seed: whole,
    swapSides: z.boolean(),
    resetOptions: z.optional(object),
    players: z.tuple([z.string(), z.string()]),
    over: z.boolean(),
    winner: z.nullable(player),
    seatStreams: z.tuple([z.int32(), z.int32(), z.int32(), z.int32()]),
    extra: z.optional(object),
    opening: z.object({ ...happening, views: z.tuple([z.unknown(), z.unknown()]) }),
    steps: listOf(step),
    glossary: object,
  });
}

/** Values are counted before parsing, since a few megabytes of empty ones would take gigabytes. */
function limitPassed(text: string): string | null {
  // A shorter text can pass neither limit.
  if (text.length <= MAX_VALUES) return null;
  if (new TextEncoder().encode(text).length >= MAX_REPLAY_MEGABYTES * 2 ** 20)
    return `${MAX_REPLAY_MEGABYTES} MB`;
  return matchesOver(text, /[[{,]/, MAX_VALUES) ? `${MAX_VALUES} values` : null;
}

/** A replay as the text of its file: JSON. One that could not be read back is refused. */
export function formatReplay(replay: Replay): string {
  requireReplay(replay);
  const body = JSON.stringify(replay);
  const head = JSON.stringify({ format: FORMAT, version: REPLAY_VERSION, checksum: hashStringified(body) });
  const text = `${head.slice(0, -1)},${body.slice(1)}`;
  const limit = limitPassed(text);
  if (limit !== null) throw new UsageError(`This game is too long to record: it is over ${limit}.`);
  return `${text}\n`;
}

/** Whether a file's text is meant as a replay, whole or not. */
export const looksLikeReplay = (text: string): boolean => text.includes(`"${FORMAT}"`);

/** Reads what `formatReplay` wrote. `source` names the text in a refusal. */
export function parseReplay(text: string, source: string = 'This text'): Replay {
  const refuse = (reason: string): never => {
    throw new UsageError(`${source} ${reason}`);
  };
  const damaged = (how: string): never => refuse(`is damaged: ${how}. Get another copy.`);
  const notOne = (): never => refuse('is not a replay. Give a file that --record wrote.');

  if (typeof text !== 'string') throw new UsageError(`Give a replay's text, not ${quote(text)}.`);
  const limit = limitPassed(text);
  if (limit !== null) refuse(`is over ${limit}, the limit for a replay.`);
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    return text.includes(FORMAT) ? damaged('it is cut off, or no longer JSON') : notOne();
  }
  if (!isContainer(stored) || stored.format !== FORMAT) return notOne();
  const { format: _, version, checksum, ...body } = stored;
  if (typeof version === 'number' && version > REPLAY_VERSION) {
    refuse(otherVersion(version, REPLAY_VERSION));
  }
  if (version !== REPLAY_VERSION) damaged('it has no format version');
  const plain = makePlain(body, 0, () => refuse(`is nested over ${DEEPEST_NESTING} deep, the limit.`));
  if (checksum !== hashJson(body)) damaged('its checksum does not match');

  const result = replayShape().safeParse(plain);
  if (!result.success) return damaged(`${result.error.issues[0].path.join('.')} is missing or wrong`);
  const replay = result.data as Replay;
  const views = structuredClone(replay.opening.views);
  const misfit = replay.steps.findIndex(({ changes }) => !applyChanges(views, changes) || views.length !== 2);
  return misfit < 0 ? replay : damaged(`step ${misfit + 1} does not fit the one before`);
}

/** A copy in which no text can steer a terminal, whoever wrote the file. */
function makePlain(value: unknown, depth: number, tooDeep: () => never): unknown {
  if (typeof value === 'string') return printable(value);
  if (!isContainer(value)) return value;
  if (depth === DEEPEST_NESTING) tooDeep();
  const inner = (part: unknown): unknown => makePlain(part, depth + 1, tooDeep);
  if (Array.isArray(value)) return value.map(inner);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [printable(key), inner(part)]));
}
