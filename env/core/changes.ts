import { type Container, copyJson, isContainer, isSameList } from './json-data.js';

/**
 * What turns one object or list into the next, by key or index. A part is either replaced, by the one value in
 * a list, or changed within. A list that shrinks also has its new `length`.
 */
export interface Changes {
  readonly [key: string]: readonly [unknown] | Changes;
}

type Change = Changes[string];

/** Copies a part that replaces another. */
type Copy = (part: unknown) => unknown;

/** Undefined if there is none. */
function findChange(before: unknown, after: unknown, copy: Copy): Change | undefined {
  if (!isContainer(before) || !isContainer(after)) return [copy(after)];
  if (Array.isArray(before) && Array.isArray(after)) return findInList(before, after, copy);
  if (Array.isArray(before) || Array.isArray(after)) return [copy(after)];

  // An object whose keys differ is replaced whole, so that even their order is kept.
  const keys = Object.keys(after);
  if (!isSameList(Object.keys(before), keys)) return [copy(after)];
  // Reading all values at once is several times faster than reading each by its key.
  const last = Object.values(before);
  const next = Object.values(after);
  let changes: Record<string, Change> | undefined;
  for (let at = 0; at < keys.length; at++) {
    if (last[at] === next[at]) continue;
    // JSON leaves such a key out.
    if (last[at] === undefined || next[at] === undefined) return [copy(after)];
    const change = findChange(last[at], next[at], copy);
    if (change !== undefined) (changes ??= {})[keys[at]] = change;
  }
  return changes;
}

function findInList(before: readonly unknown[], after: readonly unknown[], copy: Copy): Changes | undefined {
  let changes: Record<string, Change> | undefined;
  for (let index = 0; index < after.length; index++) {
    if (index < before.length && before[index] === after[index]) continue;
    const change = findChange(before[index], after[index] ?? null, copy);
    if (change !== undefined) (changes ??= {})[index] = change;
  }
  if (after.length < before.length) (changes ??= {}).length = [after.length];
  return changes;
}

/** Both must be lists, or objects with the same keys. A part that is the same object in both is not looked into. */
export const findChanges = (before: object, after: object, copy: Copy = copyJson): Changes =>
  (findChange(before, after, copy) ?? {}) as Changes;

function canReplace(target: Container, key: string, value: unknown): boolean {
  if (!Array.isArray(target)) return Object.hasOwn(target, key);
  const index = key === 'length' ? JSON.stringify(value) : key;
  return /^(0|[1-9]\d*)$/.test(index) && Number(index) <= target.length;
}

/** Changes `target` in place. False if the changes were not made for it. */
export function applyChanges(target: unknown, changes: unknown): boolean {
  if (!isContainer(target) || !isContainer(changes)) return false;
  return Object.entries(changes).every(([key, change]) => {
    if (!Array.isArray(change)) return Object.hasOwn(target, key) && applyChanges(target[key], change);
    if (change.length !== 1 || !canReplace(target, key, change[0])) return false;
    target[key] = structuredClone(change[0]);
    return true;
  });
}
