import { isContainer } from './changes.js';
import { hashText, scramble } from './random.js';

/** For limits on text that is yet to be parsed. It stops counting once past `most`. */
export function matchesOver(text: string, pattern: RegExp, most: number): boolean {
  const search = new RegExp(pattern, 'g');
  let count = 0;
  while (count <= most && search.test(text)) count++;
  return count > most;
}

/** Of what `JSON.parse` gives, in whatever order a formatter has left the keys. */
export function hashJson(value: unknown): number {
  if (typeof value === 'string') return hashText(value);
  if (!isContainer(value)) return ~hashText(String(value));
  if (Array.isArray(value)) return value.reduce((hash, item) => scramble(hash, hashJson(item)), -1);
  let sum = 1;
  for (const key in value) sum = (sum + scramble(hashText(key), hashJson(value[key]))) | 0;
  return sum;
}

/** What a file would give back, with nothing shared with `value`. */
export const asJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Keeps each owner's last result while its data reads the same, since a batch resets every env with the same options. */
export class LastResults<Result> {
  private readonly last: WeakMap<object, { text: string; result: Result }> = new WeakMap();

  get(owner: object, data: unknown, make: () => Result): Result {
    const text = JSON.stringify([data]);
    if (this.last.get(owner)?.text !== text) this.last.set(owner, { text, result: make() });
    return this.last.get(owner)!.result;
  }
}

function sortKeys(_key: string, value: unknown): unknown {
  if (!isContainer(value) || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** But for the order of keys. */
export const isSameJson = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other) ||
  JSON.stringify(one, sortKeys) === JSON.stringify(other, sortKeys);
