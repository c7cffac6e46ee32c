import { constants, fstatSync, openSync, readSync } from 'node:fs';
import type { Streams } from './channel.js';

// Waking a sleeping core can take longer than five whole steps, so both ends watch for a moment before they
// sleep. The client's `_spin.py` follows the same rule.
const STDIN = 0;
const SPIN_MS = 0.5;
const LONGEST_REST = 256;

/** A blocking read of standard input. */
export function openInput(): Streams['read'] {
  const wait: Streams['read'] = (bytes, at) => readSync(STDIN, bytes, at, bytes.length - at, null);
  // Only Linux can open a pipe a second time, in another mode.
  if (process.platform !== 'linux' || !fstatSync(STDIN).isFIFO()) return wait;
  const eager = openSync('/proc/self/fd/0', constants.O_RDONLY | constants.O_NONBLOCK);

  // Watching in vain only takes time from the client, so each miss doubles the reads that go without it.
  let rest = 0;
  let nextRest = 1;
  return (bytes, at) => {
    if (rest-- > 0) return wait(bytes, at);
    const count = spin(eager, bytes, at);
    rest = count === undefined ? nextRest : 0;
    nextRest = count === undefined ? Math.min(2 * nextRest, LONGEST_REST) : 1;
    return count ?? wait(bytes, at);
  };
}

function spin(descriptor: number, bytes: Uint8Array, at: number): number | undefined {
  // An empty pipe throws, and most of the cost of that is the stack trace.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  let count: number | undefined;
  for (const end = performance.now() + SPIN_MS; count === undefined && performance.now() < end;) {
    try {
      count = readSync(descriptor, bytes, at, bytes.length - at, null);
    } catch {
      // Any failure that lasts is thrown by the blocking read.
    }
  }
  Error.stackTraceLimit = stackTraceLimit;
  return count;
}
