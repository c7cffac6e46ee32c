import * as z from 'zod/mini';
import { quote, UsageError } from '../../env/core/checks.js';

// Only the envelope is checked here. What a user chose is checked by the code that takes it, in its own words.
const chosen = z.optional(z.unknown());
const options = z.record(z.string(), z.unknown());

const CALL = z.discriminatedUnion('call', [
  z.object({
    call: z.literal('open'),
    id: chosen,
    count: chosen,
    autoreset: z.enum(['Disabled', 'SameStep', 'NextStep']),
    options,
  }),
  z.object({ call: z.literal('reset'), seed: chosen, options: chosen }),
  z.object({ call: z.enum(['view', 'render', 'observe']), index: chosen, player: chosen }),
  z.object({ call: z.literal('describe'), index: chosen, action: chosen }),
  z.object({
    call: z.literal('rate'),
    id: chosen,
    opponent: chosen,
    games: chosen,
    seed: chosen,
    options,
  }),
]);

export type Call = z.infer<typeof CALL>;
export type CallNamed<Name> = Extract<Call, { call: Name }>;

export function parseCall(text: string): Call {
  try {
    // Python's None asks for the default, as undefined does here.
    return CALL.parse(JSON.parse(text, (_, value: unknown) => value ?? undefined));
  } catch (cause) {
    throw new UsageError(`The bridge has no call like ${quote(text)}.`, { cause });
  }
}
