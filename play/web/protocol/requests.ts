// What a page may ask of the server.
import * as z from 'zod/mini';
import { LEVELS } from '../../../agents/levels.js';
import { FLOORS } from '../../../env/boss/options.js';
import { LANGUAGES } from '../../../env/core/text/language.js';
import { ALL_NATIONS } from '../../../env/kards/cards/definition.js';

/** In bytes. The longest real request has about 120. */
export const MAX_REQUEST_BYTES = 1024;

const whole = z.int().check(z.gte(0));

/** A new game. What is left out stays as it is. */
const SETUP = z.strictObject({
  game: z.enum(['kards', 'boss', 'tower']),
  /** Its guided game, in place of a real one. */
  guided: z.optional(z.boolean()),
  level: z.optional(z.enum(LEVELS)),
  ownDeck: z.optional(z.enum(ALL_NATIONS)),
  enemyDeck: z.optional(z.enum(ALL_NATIONS)),
  floor: z.optional(z.enum(FLOORS.map(String))),
});

const seat = z.literal([0, 1]);

const REQUEST = z.union([
  z.strictObject({ type: z.literal('move'), step: whole, action: whole, target: z.optional(z.string()) }),
  z.strictObject({ type: z.literal('hint'), step: whole }),
  z.strictObject({ type: z.literal('new'), step: whole, setup: z.optional(SETUP) }),
  z.strictObject({ type: z.literal('resume'), step: whole, game: whole }),
  z.strictObject({ type: z.literal('playOn'), step: whole, game: whole, index: whole, seat }),
  z.strictObject({ type: z.literal('library') }),
  z.strictObject({ type: z.literal('language'), language: z.enum(LANGUAGES) }),
  z.strictObject({ type: z.literal('review'), game: whole, index: whole, seat, showsAll: z.boolean() }),
]);

export type NewGameSetup = z.infer<typeof SETUP>;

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
