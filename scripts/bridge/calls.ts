import * as z from 'zod/mini';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Player } from '../../env/core/header.js';
import type { Seed } from '../../env/core/random.js';
import { GAME_METHODS } from './game-server.js';

/** A value from the user. The code that takes it checks it, and has the better message. */
const unchecked = <Value>(): z.ZodMiniOptional<z.ZodMiniCustom<Value, Value>> =>
  z.optional(z.custom<Value>());
const KEYWORDS = z.record(z.string(), z.unknown());
const START = { seed: unchecked<Seed>(), options: unchecked<object>() };

const CALL = z.discriminatedUnion('call', [
  // A process serves envs, games or one arena. These calls are for envs.
  z.object({
    call: z.literal('open'),
    id: unchecked<string>(),
    count: unchecked<number>(),
    autoreset: z.enum(['Disabled', 'SameStep', 'NextStep']),
    sharedFile: z.optional(z.number()),
    options: KEYWORDS,
  }),
  z.object({ call: z.literal('reset'), ...START, each: z.optional(z.array(z.optional(z.object(START)))) }),
  z.object({ call: z.literal('setOpponent'), opponent: unchecked() }),
  z.object({ call: z.enum(['opponentIndices', 'save', 'stopPolling']) }),
  z.object({ call: z.enum(['state', 'saveGames']), index: unchecked() }),
  z.object({ call: z.literal('restore'), observers: z.array(z.optional(z.literal([0, 1]))) }),
  // For games. `rules` is the text that an earlier reply gave, in place of the id and the options.
  z.object({
    call: z.literal('openGames'),
    id: unchecked(),
    rules: z.optional(z.string()),
    options: KEYWORDS,
  }),
  z.object({
    call: z.literal('games'),
    method: z.enum(GAME_METHODS),
    count: z.number(),
    single: z.optional(z.boolean()),
    agent: z.optional(z.string()),
    ...START,
  }),
  // For one env or one game.
  z.object({ call: z.enum(['view', 'render', 'position']), index: unchecked(), player: unchecked<Player>() }),
  z.object({ call: z.literal('describe'), index: unchecked(), action: unchecked<number>() }),
  z.object({
    call: z.literal('rate'),
    id: unchecked<string>(),
    agent: unchecked(),
    opponent: unchecked(),
    games: unchecked<number>(),
    seed: unchecked<Seed>(),
    options: KEYWORDS,
    trainedWith: z.optional(KEYWORDS),
  }),
]);

export type Call = z.infer<typeof CALL>;

/** The call in a message's body, and the arrays that follow it. */
export function parseCall(body: Buffer): [call: Call, data: Uint8Array] {
  const end = body.includes(0) ? body.indexOf(0) : body.length;
  const text = body.toString('utf8', 0, end);
  try {
    // Python's None asks for the default, as undefined does here.
    return [CALL.parse(JSON.parse(text, (_, value: unknown) => value ?? undefined)), body.subarray(end + 1)];
  } catch (cause) {
    throw new UsageError(`The bridge has no call like ${quote(text)}.`, { cause });
  }
}
