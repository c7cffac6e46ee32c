import OpenAI, { APIConnectionError, APIError } from 'openai';
import { oneLine } from '../../env/core/text/paint.js';
import type { HintModel } from './flags.js';
import type { Failure } from './words.js';

export interface Prompt {
  readonly system: string;
  readonly user: string;
}

const MAX_REPLY_BYTES = 2 ** 20;
const LONGEST_HINT = 800;
/** A shorter key is a local server's placeholder, which may well be a word of the reply. */
const SHORTEST_SECRET = 8;

/** `fetch`, with a body that fails once it is too long. */
async function fetchWithinLimit(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(chunk, stream): void {
      if ((size += chunk.length) > MAX_REPLY_BYTES) stream.error(new RangeError('The reply is too long.'));
      else stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(limit), response);
}

/** The reply as one line of plain text. Some models put their thinking first, in tags. */
function tidy(reply: string, key: string): string {
  const secret = key.length < SHORTEST_SECRET ? reply : reply.replaceAll(key, '[key]');
  const answer = secret.split('</think>').at(-1)!.trim();
  const characters = Array.from(answer.slice(0, 2 * LONGEST_HINT + 1));
  return oneLine(characters.slice(0, LONGEST_HINT).join('')) + (characters.length > LONGEST_HINT ? '…' : '');
}

/** Makes one request. Nothing of an error's text is passed on, since a server's may quote the key. */
export async function askModel(
  { name, url, seconds }: HintModel,
  { system, user }: Prompt,
): Promise<{ reply: string } | { failure: Failure }> {
  const key = process.env.OPENAI_API_KEY?.trim() ?? '';
  // The client's own time limit ends with the headers. This one covers the body too.
  const signal = AbortSignal.timeout(Math.ceil(1000 * seconds));
  try {
    const client = new OpenAI({
      baseURL: url,
      // The client insists on a key, and a local server may want none.
      apiKey: key || 'none',
      adminAPIKey: null,
      defaultHeaders: key ? {} : { Authorization: null },
      maxRetries: 0,
      logLevel: 'off',
      fetch: fetchWithinLimit,
      fetchOptions: { redirect: 'error' },
    });
    const messages = [{ role: 'system', content: system } as const, { role: 'user', content: user } as const];
    const { choices } = await client.chat.completions.create({ model: name, messages }, { signal });
    const reply = tidy(choices[0]?.message.content ?? '', key);
    return reply === '' ? { failure: 'empty' } : { reply };
  } catch (error) {
    if (signal.aborted) return { failure: 'timeOut' };
    if (error instanceof APIConnectionError) return { failure: 'unreachable' };
    return { failure: (error instanceof APIError && error.status) || 'unreadable' };
  }
}
