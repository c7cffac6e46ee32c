// What a page may ask of the server.
import * as z from 'zod/mini';
import { LEVELS } from '../../../agents/levels.js';
import { FLOORS } from '../../../env/boss/options.js';
import { LANGUAGES } from '../../../env/core/text/language.js';
import { ALL_NATIONS } from '../../../env/kards/cards/definition.js';
import { MAX_IMPORT_BYTES } from './builder.js';

/** The longest request holds a deck's list, in base64. */
export const MAX_REQUEST_BYTES = 2 * MAX_IMPORT_BYTES;

const whole = z.int().check(z.gte(0));

/** A new game. What is left out stays as it is. */
const SETUP = z.strictObject({
  game: z.enum(['kards', 'boss', 'tower']),
  /** Its guided game, in place of a real one. */
  guided: z.optional(z.boolean()),
  level: z.optional(z.enum(LEVELS)),
  /** `built` is the deck in the builder. */
  ownDeck: z.optional(z.enum([...ALL_NATIONS, 'built'])),
  enemyDeck: z.optional(z.enum(ALL_NATIONS)),
  floor: z.optional(z.enum(FLOORS.map(String))),
});

const BUILDER_ACTION = z.union([
  z.strictObject({ name: z.enum(['open', 'clear', 'undo', 'stop']) }),
  z.strictObject({ name: z.enum(['add', 'remove']), card: z.string() }),
  z.strictObject({ name: z.literal('load'), deck: z.enum(ALL_NATIONS) }),
  z.strictObject({ name: z.literal('import'), bytes: z.base64() }),
  z.strictObject({ name: z.literal('search'), usesExpansion: z.boolean() }),
  /** Makes the first `count` of the swaps that the search found. */
  z.strictObject({ name: z.literal('swap'), count: z.int().check(z.gte(1)) }),
]);

const seat = z.literal([0, 1]);

const REQUEST = z.union([
  z.strictObject({ type: z.literal('move'), step: whole, action: whole, target: z.optional(z.string()) }),
  z.strictObject({ type: z.literal('hint'), step: whole }),
  z.strictObject({ type: z.literal('new'), step: whole, setup: z.optional(SETUP) }),
  z.strictObject({ type: z.literal('resume'), step: whole, game: whole }),
  z.strictObject({ type: z.literal('playOn'), step: whole, game: whole, index: whole, seat }),
  z.strictObject({ type: z.literal('library') }),
  z.strictObject({ type: z.literal('build'), action: BUILDER_ACTION }),
  z.strictObject({ type: z.literal('analyze'), game: whole }),
  z.strictObject({ type: z.literal('language'), language: z.enum(LANGUAGES) }),
  z.strictObject({ type: z.literal('review'), game: whole, index: whole, seat, showsAll: z.boolean() }),
]);

export type NewGameSetup = z.infer<typeof SETUP>;

export type BuilderAction = z.infer<typeof BUILDER_ACTION>;

export type Request = z.infer<typeof REQUEST>;

export type NextGameRequest = Extract<Request, { type: 'new' | 'resume' | 'playOn' }>;

/** An action and, if it has an aim, the key of its target. */
export type Move = Pick<Extract<Request, { type: 'move' }>, 'action' | 'target'>;

export function parseRequest(bytes: Buffer): Request | 'oversized' | 'malformed' {
  if (bytes.length > MAX_REQUEST_BYTES) return 'oversized';
  try {
    return REQUEST.parse(JSON.parse(bytes.toString()));
  } catch {
    return 'malformed';
  }
}
