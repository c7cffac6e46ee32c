import * as z from 'zod/mini';
import { printable, quote, suggest } from '../../../core/checks.js';
import { MAX_NAME_LENGTH } from '../../cards/limits.js';
import { type Path, refuse } from './field-error.js';

/** The zod schemas that cards, decks and plug-ins are built from, each with a message fit for a user. */

export type Shape = z.ZodMiniType;
export type Fields = Record<string, Shape>;

/** What to say about a name that is a common mistake, in place of suggesting the nearest name. */
export type Advice = ReadonlyMap<string, string>;

type Issue = z.core.$ZodRawIssue;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const ask = (what: string, input: unknown): string =>
  input === undefined || input === null
    ? `This is missing. Give ${what}.`
    : `Give ${what}, not ${quote(input)}.`;

export const expecting = (what: string): { error(issue: Issue): string } => ({
  error: ({ input }) => ask(what, input),
});

const PLUGIN_WORDS = ['keyword', 'trigger', 'effect'];

function explainWord(what: string, input: unknown, words: readonly string[], advice?: Advice): string {
  if (typeof input !== 'string') return ask(`one of ${words.join(', ')}`, input);
  if (advice?.has(input)) return `Unknown ${what} ${quote(input)}. ${advice.get(input)}`;
  const plugins = PLUGIN_WORDS.includes(what) ? ` Your own ${what}s need --plugin (the plugins option).` : '';
  return `Unknown ${what} ${quote(input)}. ${suggest(input, words)}${plugins}`;
}

export const yesOrNo = (): Shape => z.boolean(expecting('true or false'));

export function whole(least: number, most: number): Shape {
  const message = expecting(`a whole number from ${least} to ${most}`);
  return z.int(message).check(z.gte(least, message), z.lte(most, message));
}

export const word = (what: string, words: readonly string[], advice?: Advice): Shape =>
  z.enum(words, { error: ({ input }) => explainWord(what, input, words, advice) });

export const text = (): z.ZodMiniString<string> =>
  z.string({ error: ({ input }) => ask(typeof input === 'number' ? 'text, in quotes' : 'text', input) });

/** Text that is shown to people, so it holds nothing that could steer a terminal. */
export function label(longest: number = MAX_NAME_LENGTH): Shape {
  const length = expecting(`1 to ${longest} characters`);
  return text().check(
    z.minLength(1, length),
    z.maxLength(longest, length),
    z.refine((value) => printable(value) === value, expecting('one line with no control characters')),
    z.refine((value) => value.trim() !== '', expecting('more than spaces')),
  );
}

/** The length is checked first, so that an overlong list is refused without being read. */
export function list(item: Shape, least: number, most: number): Shape {
  const message = { error: `Give ${least === 0 ? 'at most' : `${least} to`} ${most} of these.` };
  const sized = (of: Shape): z.ZodMiniArray<Shape> =>
    z
      .array(of, expecting('a list in [ ] or with dashes'))
      .check(z.minLength(least, message), z.maxLength(most, message));
  return z.pipe(sized(z.unknown()), sized(item));
}

export function object(required: Fields, optional: Fields = {}, advice?: Advice): z.ZodMiniObject {
  const shape = { ...required };
  for (const name in optional) shape[name] = z.optional(optional[name]);
  // A literal field has already told this object from the others, so it is not the one that was meant.
  const names = Object.keys(shape).filter((name) => shape[name].def.type !== 'literal');
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Unknown field. ${advice?.get(issue.keys[0]) ?? suggest(issue.keys[0], names)}`
        : ask(`an object with fields such as ${names.slice(0, 3).join(', ')}`, issue.input),
  });
}

/** One of several objects, told apart by the word in the field `key`. */
export function oneOf(key: string, words: readonly string[], objects: readonly z.ZodMiniObject[]): Shape {
  return z.discriminatedUnion(key, objects as [z.ZodMiniObject], {
    error: ({ input }) => {
      if (!isObject(input)) return ask(`an object with the field ${key}`, input);
      const [first] = Object.keys(input);
      return input[key] === undefined && words.includes(first)
        ? `This is missing. Write ${key}: ${first}, and give each parameter a field of its own.`
        : explainWord(key, input[key], words);
    },
  });
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  for (const key in value) deepFreeze(value[key]);
  return Object.freeze(value);
}

/** A copy of `value`, or a `FieldError` for its first mistake. */
export function parse<T>(shape: Shape, value: unknown): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data as T;
  // A misspelt field also makes the right one missing, and the misspelling is the cause.
  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown !== undefined) refuse([...unknown.path, unknown.keys[0]], unknown.message);
  refuse(issues[0].path, issues[0].message);
}

const MAX_LEVELS = 28;
const MAX_OBJECTS = 2_000;

/** `parse` for a shape that can hold itself. A value that is too deep or too large is refused before it is read. */
export function parseNested<T>(shape: Shape, value: unknown): T {
  let objects = 0;
  const measure = (part: unknown, path: Path): void => {
    if (typeof part !== 'object' || part === null) return;
    if (path.length > MAX_LEVELS)
      refuse(path.slice(0, 2), `This nests more than ${MAX_LEVELS} deep. Make it simpler.`);
    if (++objects > MAX_OBJECTS)
      refuse(path.slice(0, 1), `This has more than ${MAX_OBJECTS} parts. Make it simpler.`);
    if (Array.isArray(part))
      part.slice(0, MAX_OBJECTS).forEach((item, index) => measure(item, [...path, index]));
    else for (const [key, field] of Object.entries(part)) measure(field, [...path, key]);
  };
  measure(value, []);
  return parse(shape, value);
}

/** One of several shapes. `choose` says which a value is meant to be, so that a mistake is explained for that one alone. */
export type Either = (shapes: readonly Shape[], choose: (value: unknown) => number) => Shape;

export const dispatching: Either = (shapes, choose) =>
  z.transform((input, payload) => {
    const result = shapes[choose(input)].safeParse(input);
    for (const issue of result.error?.issues ?? []) payload.issues.push({ ...issue, input } as Issue);
    return result.data;
  });
