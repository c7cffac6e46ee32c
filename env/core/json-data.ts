export type Container = Record<string, unknown>;

export const isContainer = (value: unknown): value is Container =>
  typeof value === 'object' && value !== null;

/** Whether the items are the very same. */
export function isSameList<Item>(one: readonly Item[], other: readonly Item[]): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** For limits on text that is yet to be parsed. It stops counting once past `most`. */
export function matchesOver(text: string, pattern: RegExp, most: number): boolean {
  const search = new RegExp(pattern, 'g');
  let count = 0;
  while (count <= most && search.test(text)) count++;
  return count > most;
}

/** Whether JSON writes it as it is, whatever its parts are. */
function isPlain(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  if (value === null || Array.isArray(value)) return true;
  return Object.getPrototypeOf(value) === Object.prototype && (value as Container).toJSON === undefined;
}

/** `asJson`, faster for small values. It adds each key and text that it meets to `words`. */
export function copyJson<T>(value: T, words?: Set<string>): T {
  if (typeof value === 'string') words?.add(value);
  if (!isPlain(value)) return value === undefined ? value : copyJson(asJson({ value }).value, words);
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) {
    // `slice` is slow on a frozen list, as a card's are.
    const list: unknown[] = [];
    for (let at = 0; at < value.length; at++) list.push(copyJson(value[at], words) ?? null);
    return list as T;
  }
  const copy: Container = {};
  for (const key in value) {
    // Assigning to this key would set the copy's prototype.
    if (key === '__proto__') return asJson(value);
    words?.add(key);
    const part = copyJson(value[key], words);
    if (part !== undefined) copy[key] = part;
  }
  return copy as T;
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
