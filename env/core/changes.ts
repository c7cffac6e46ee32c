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

class Comparison {
  /** The lists of objects compared so far. Both seats' views may hold the very same ones. */
  private readonly lists: { before: unknown; after: unknown; changes: Changes | undefined }[] = [];

  constructor(private readonly copy: Copy) {}

  /** Undefined if there is none. */
  find(before: unknown, after: unknown): Change | undefined {
    if (!isContainer(before) || !isContainer(after)) return [this.copy(after)];
    if (Array.isArray(before) && Array.isArray(after))
      return isContainer(after[0]) ? this.findOnce(before, after) : this.findInList(before, after);
    // An object whose keys differ is replaced whole, so that even their order is kept.
    if (Array.isArray(before) || Array.isArray(after) || !isSameList(Object.keys(before), Object.keys(after)))
      return [this.copy(after)];

    let changes: Record<string, Change> | undefined;
    // V8 reads an object's values fastest in a `for...in` loop over it.
    for (const key in after) {
      const last = before[key];
      const next = after[key];
      if (last === next) continue;
      // JSON leaves such a key out.
      if (last === undefined || next === undefined) return [this.copy(after)];
      const change = this.find(last, next);
      if (change !== undefined) (changes ??= {})[key] = change;
    }
    return changes;
  }

  private findOnce(before: readonly unknown[], after: readonly unknown[]): Changes | undefined {
    const known = this.lists.find((list) => list.before === before && list.after === after);
    if (known !== undefined) return copyJson(known.changes);
    const changes = this.findInList(before, after);
    this.lists.push({ before, after, changes });
    return changes;
  }

  private findInList(before: readonly unknown[], after: readonly unknown[]): Changes | undefined {
    let changes: Record<string, Change> | undefined;
    for (let index = 0; index < after.length; index++) {
      if (index < before.length && before[index] === after[index]) continue;
      const change = this.find(before[index], after[index] ?? null);
      if (change !== undefined) (changes ??= {})[index] = change;
    }
    if (after.length < before.length) (changes ??= {}).length = [after.length];
    return changes;
  }
}

/** Both must be lists, or objects with the same keys. A part that is the same object in both is not looked into. */
export const findChanges = (before: object, after: object, copy: Copy = copyJson): Changes =>
  (new Comparison(copy).find(before, after) ?? {}) as Changes;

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
