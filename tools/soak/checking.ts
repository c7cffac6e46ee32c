/** What all the checks use. */

export function ensure(holds: boolean, invariant: string): void {
  if (!holds) throw new Error(`Broken invariant: ${invariant}.`);
}

/** The error says where the two differ. */
export function ensureEqual(first: Int32Array | Uint8Array, second: typeof first, invariant: string): void {
  if (Buffer.from(first.buffer).equals(Buffer.from(second.buffer))) return;
  ensure(
    false,
    `${invariant}, but not in cells ${[...first.keys()].filter((at) => first[at] !== second[at])}`,
  );
}
