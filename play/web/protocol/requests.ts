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
  level: z.optional(z.enum(LEVELS)),
  ownDeck: z.optional(z.enum(ALL_NATIONS)),
  enemyDeck: z.optional(z.enum(ALL_NATIONS)),
  floor: z.optional(z.enum(FLOORS.map(String))),
});

const REQUEST = z.union([
  z.strictObject({ type: z.literal('move'), step: whole, action: whole }),
  z.strictObject({ type: z.literal('hint'), step: whole }),
  z.strictObject({ type: z.literal('new'), step: whole, setup: z.optional(SETUP) }),
  z.strictObject({ type: z.literal('language'), language: z.enum(LANGUAGES) }),
  z.strictObject({ type: z.literal('review'), index: whole, seat: z.literal([0, 1]), showsAll: z.boolean() }),
]);

export type NewGameSetup = z.infer<typeof SETUP>;

export type Request = z.infer<typeof REQUEST>;

export function parseRequest(bytes: Buffer): Request | 'oversized' | 'malformed' {
  if (bytes.length > MAX_REQUEST_BYTES) return 'oversized';
  try {
    return REQUEST.parse(JSON.parse(bytes.toString()));
  } catch {
    return 'malformed';
  }
}
