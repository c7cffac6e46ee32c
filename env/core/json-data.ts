import { isContainer } from './changes.js';
import { hashText, scramble } from './random.js';

// A formatter may reorder a file's keys, so nothing here depends on their order.

/** Of what `JSON.parse` gives. */
export function hashJson(value: unknown): number {
  if (typeof value === 'string') return hashText(value);
  if (!isContainer(value)) return ~hashText(String(value));
  if (Array.isArray(value)) return value.reduce((hash, item) => scramble(hash, hashJson(item)), -1);
  let sum = 1;
  for (const key in value) sum = (sum + scramble(hashText(key), hashJson(value[key]))) | 0;
  return sum;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (!isContainer(value) || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

export const isSameJson = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one) === JSON.stringify(other) ||
  JSON.stringify(one, sortKeys) === JSON.stringify(other, sortKeys);
