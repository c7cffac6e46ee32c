import OpenAI, { APIConnectionError, APIError } from 'openai';
import * as z from 'zod/mini';
import { oneLine } from '../../env/core/text/paint.js';
import { apiKey, defaultHintUrl, type HintModel } from './hint-settings.js';
import type { Failure } from './words.js';

export interface Prompt {
  readonly system: string;
  readonly user: string;
}

type Answer = { reply: string } | { failure: Failure };

const MAX_REPLY_BYTES = 2 ** 20;
const MAX_HINT_LENGTH = 800;
/** A shorter key is a local server's placeholder, which may well be a word of the reply. */
const MIN_SECRET_LENGTH = 8;

const TEXT = z.nullish(z.string());
const ERROR = z.nullish(z.union([z.string(), z.object({ code: z.optional(z.unknown()) })]));
const CONTENT = z.union([TEXT, z.array(z.object({ type: z.string(), text: TEXT }))]);
const CHOICE = z.object({
  message: z.nullish(z.object({ content: z.optional(CONTENT), refusal: TEXT })),
  finish_reason: TEXT,
  error: ERROR,
});

/** Some compatible servers report an error with status 200, or send the content as a list of parts. */
const COMPLETION = z.object({ choices: z.nullish(z.array(CHOICE)), error: ERROR });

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

/** One short line of plain text, without the key. */
function sanitize(text: string, key: string): string {
  const safe = key.length < MIN_SECRET_LENGTH ? text : text.replaceAll(key, '[key]');
  const characters = Array.from(safe.slice(0, 2 * MAX_HINT_LENGTH + 1));
  const ellipsis = characters.length > MAX_HINT_LENGTH ? '…' : '';
  return oneLine(characters.slice(0, MAX_HINT_LENGTH).join('')) + ellipsis;
}

function readCompletion(body: unknown, key: string): Answer {
  const completion = COMPLETION.parse(body);
  const choice = completion.choices?.[0];
  const error = completion.error ?? choice?.error;
  if (error || choice?.finish_reason === 'error') {
    return { failure: (typeof error === 'object' && Number(error?.code)) || 'error' };
  }
  if (!completion.choices) return { failure: 'unreadable' };

  const { content, refusal } = choice?.message ?? {};
  const parts = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  if (refusal || choice?.finish_reason === 'content_filter' || parts.some(({ type }) => type === 'refusal')) {
    return { failure: 'refused' };
  }
  const text = parts.map((part) => (part.type === 'text' && part.text) || '').join('');
  // A reasoning model's thoughts are in tags, of which either may be missing.
  const [answer, unfinishedThought] = text.split('</think>').at(-1)!.split('<think>');
  if (answer.trim() !== '') return { reply: sanitize(answer.trim(), key) };
  return { failure: unfinishedThought === undefined ? 'empty' : 'unfinished' };
}

/** Makes one request. Nothing of an error's text is passed on, since a server's may quote the key. */
export async function askModel({ name, url, seconds }: HintModel, { system, user }: Prompt): Promise<Answer> {
  const key = apiKey();
  // The client adds headers from the environment, which are meant only for the environment's own server.
  const headers = { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) };
  const override = url === defaultHintUrl() ? {} : { headers };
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
      fetch: (address, request) => fetchWithinLimit(address, { ...request, ...override, redirect: 'error' }),
    });
    const messages = [{ role: 'system', content: system } as const, { role: 'user', content: user } as const];
    return readCompletion(await client.chat.completions.create({ model: name, messages }, { signal }), key);
  } catch (error) {
    if (signal.aborted) return { failure: 'timeOut' };
    if (error instanceof APIConnectionError) return { failure: 'unreachable' };
    return { failure: (error instanceof APIError && error.status) || 'unreadable' };
  }
}
