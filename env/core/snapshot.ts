import { UsageError } from './checks.js';
import { scramble } from './random.js';

// A snapshot is the state's cells, then the fingerprint of the rules, then a checksum.
const TRAILER_SIZE = 2;

function checksum(cells: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < cells.length; at++) sum = (sum + scramble(cells[at], at)) | 0;
  return sum;
}

export function makeSnapshot(cells: Int32Array, fingerprint: number): Uint8Array {
  const words = new Int32Array(cells.length + TRAILER_SIZE);
  words.set(cells);
  words.set([fingerprint, checksum(cells)], cells.length);
  return new Uint8Array(words.buffer);
}

const fingerprintAt = (bytes: Uint8Array): number =>
  bytes.length - TRAILER_SIZE * Int32Array.BYTES_PER_ELEMENT;

/** Undefined for bytes that are too few to have one. */
export function fingerprintOf(bytes: Uint8Array): number | undefined {
  const at = fingerprintAt(bytes);
  return at < 0 ? undefined : new DataView(bytes.buffer, bytes.byteOffset).getInt32(at, true);
}

/** The same snapshot, for other rules that read its cells the same way. */
export function withFingerprint(bytes: Uint8Array, fingerprint: number): Uint8Array {
  const copy = bytes.slice();
  new DataView(copy.buffer).setInt32(fingerprintAt(copy), fingerprint, true);
  return copy;
}

export function parseSnapshot(
  bytes: Uint8Array,
  cellCount: number,
  ...fingerprints: readonly number[]
): Int32Array {
  if (bytes?.length !== (cellCount + TRAILER_SIZE) * Int32Array.BYTES_PER_ELEMENT) {
    throw new UsageError('These bytes are not a whole saved state of this game.');
  }
  const words = new Int32Array(new Uint8Array(bytes).buffer);
  const cells = words.subarray(0, cellCount);
  if (words[cellCount + 1] !== checksum(cells)) throw new UsageError('This saved state is damaged.');
  if (!fingerprints.includes(words[cellCount])) {
    throw new UsageError(
      'This state was saved with other game options. Restore it in a game made with those.',
    );
  }
  return cells;
}
