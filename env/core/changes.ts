/**
 * What turns one object or list into the next, by key or index. A part is either replaced, by the one value in
 * a list, or changed within. A list that shrinks also has its new `length`.
 */
export interface Changes {
  readonly [key: string]: readonly [unknown] | Changes;
}

type Container = Record<string, unknown>;

export const isContainer = (value: unknown): value is Container =>
  typeof value === 'object' && value !== null;

/** An object whose keys differ is replaced whole, so that even their order is kept. */
function haveSameForm(before: unknown, after: unknown): boolean {
  if (!isContainer(before) || !isContainer(after)) return false;
  if (Array.isArray(before) || Array.isArray(after)) return Array.isArray(before) && Array.isArray(after);
  return Object.keys(before).join('\0') === Object.keys(after).join('\0');
}

/** Both must be lists, or objects with the same keys. */
export function findChanges(before: object, after: object): Changes {
  const changes: Record<string, Changes[string]> = {};
  for (const [key, next] of Object.entries(after)) {
    const last = (before as Container)[key];
    if (last === next) continue;
    const change = haveSameForm(last, next) ? findChanges(last as object, next) : ([next] as const);
    if (Object.keys(change).length > 0) changes[key] = change;
  }
  if (Array.isArray(before) && Array.isArray(after) && after.length < before.length) {
    changes.length = [after.length];
  }
  return changes;
}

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
