import { closest, distance } from 'fastest-levenshtein';

/** A caller's mistake. The message is one line that names the cause and, where it can, the fix. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A user's mistake or a system error, such as a full disk. Either way the message names the cause. */
export const isUserError = (error: unknown): error is Error =>
  error instanceof UsageError || (error instanceof Error && 'syscall' in error);

const LONGEST_QUOTE = 80;
const MAX_NAMES_LISTED = 12;

/** Text that cannot steer a terminal or leave its line. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');

/** A caller's value, made short and safe to print. */
export function quote(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  if (typeof value !== 'string') return String(value);
  const short = value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value;
  return JSON.stringify(short).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, '\uFFFD');
}

/** The one of `names` that was probably meant: a near one, or among many, one half alike. */
export function nearestName(name: unknown, names: readonly string[]): string | undefined {
  const typed = String(name).slice(0, LONGEST_QUOTE).toLowerCase();
  const lowered = names.map((candidate) => candidate.toLowerCase());
  const nearest = closest(typed, lowered);
  const areFew = names.length <= MAX_NAMES_LISTED;
  const mostEdits = Math.ceil(areFew ? nearest.length / 3 : Math.max(nearest.length, typed.length) / 2);
  return distance(typed, nearest) <= mostEdits ? names[lowered.indexOf(nearest)] : undefined;
}

/** Advice for a name that is not among `names`: the nearest, or else all of them if few. */
export function suggest(name: unknown, names: readonly string[]): string {
  if (names.length === 0) return 'There are none to choose from.';
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  return names.length <= MAX_NAMES_LISTED ? `Use one of: ${names.join(', ')}.` : 'No name is close to it.';
}

export function requireInteger(
  name: string,
  value: unknown,
  least: number,
  most: number = Number.MAX_SAFE_INTEGER,
): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  throw new UsageError(`${name} must be a whole number ${range}, not ${quote(value)}.`);
}

export function requireOneOf<const T>(name: string, value: unknown, allowed: readonly T[]): T {
  if (allowed.includes(value as T)) return value as T;
  throw new UsageError(`${name} must be one of ${allowed.map(quote).join(', ')}, not ${quote(value)}.`);
}

/** Refuses a misspelt option, which would otherwise fall back to its default in silence. */
export function requireKnownKeys(what: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new UsageError(`Each ${what} goes by name in an object, but got ${quote(options)}.`);
  }
  for (const key in options) {
    if (!known.includes(key)) throw new UsageError(`Unknown ${what} ${quote(key)}. ${suggest(key, known)}`);
  }
}

/** The end of a sentence that refuses a stored file of another version. */
export const otherVersion = (found: number, known: number): string =>
  `has format version ${found}, and this kards-gym reads version ${known}. Upgrade kards-gym.`;

/** Typed words in lower case and with plain single spaces, to compare with a name. */
export const foldText = (text: string): string =>
  text.normalize('NFKC').toLowerCase().trim().replace(/\s+/g, ' ');
