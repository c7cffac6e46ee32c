import { constants, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import manifest from '../../package.json' with { type: 'json' };
import type { Streams } from './channel.js';

const STDIN = 0;
const STDOUT = 1;
// Waking a sleeping core can take longer than five steps, so each end polls briefly before it blocks.
const BUSY_WAIT_MS = 0.5;
const MAX_SKIPS = 256;

// This runs in its own thread, since a search or a training run may block the main one. On Windows an orphan
// keeps its ppid, and elsewhere a dead parent still takes signals until it is reaped, so it checks both.
const EXIT_WITH_PARENT = `
  const { workerData: parent } = require('node:worker_threads');
  function isRunning() {
    try { return process.kill(parent, 0); } catch (error) { return error.code !== 'ESRCH'; }
  }
  setInterval(() => (process.ppid === parent && isRunning()) || process.kill(process.pid, 'SIGKILL'), 500);`;

interface PipedStream {
  readonly _handle?: { setBlocking(blocking: boolean): void };
}

/** Sends our version to the client, and makes this process exit when the client does. */
export function connectToClient(): Streams {
  new Worker(EXIT_WITH_PARENT, { eval: true, workerData: process.ppid, execArgv: [] }).unref();
  // Node makes a piped stdout non-blocking, and has no public way to undo that.
  (process.stdout as PipedStream)._handle?.setBlocking(true);
  writeSync(STDOUT, `${manifest.name} ${manifest.version}\n`);
  // Blocking calls save a turn of the event loop on each step.
  return { ...openInput(), write: (bytes, at, length) => writeSync(STDOUT, bytes, at, length) };
}

function openInput(): Omit<Streams, 'write'> {
  const wait: Streams['read'] = (bytes, at) => readSync(STDIN, bytes, at, bytes.length - at, null);
  // Only Linux can open a pipe a second time, in another mode.
  if (process.platform !== 'linux' || !fstatSync(STDIN).isFIFO()) return { read: wait };
  const nonBlocking = openSync('/proc/self/fd/0', constants.O_RDONLY | constants.O_NONBLOCK);

  // Polling that finds nothing takes CPU time from the client, so each miss doubles the reads that skip it.
  let skips = 0;
  let nextSkips = 1;
  const read: Streams['read'] = (bytes, at) => {
    if (skips-- > 0) return wait(bytes, at);
    const count = poll(nonBlocking, bytes, at);
    skips = count === undefined ? nextSkips : 0;
    nextSkips = count === undefined ? Math.min(2 * nextSkips, MAX_SKIPS) : 1;
    return count ?? wait(bytes, at);
  };
  return { read, stopPolling: () => void (skips = Infinity) };
}

function poll(descriptor: number, bytes: Uint8Array, at: number): number | undefined {
  // An empty pipe throws, and most of the cost of that is the stack trace.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  let count: number | undefined;
  for (const end = performance.now() + BUSY_WAIT_MS; count === undefined && performance.now() < end;) {
    try {
      count = readSync(descriptor, bytes, at, bytes.length - at, null);
    } catch {
      // The blocking read throws any error that persists.
    }
  }
  Error.stackTraceLimit = stackTraceLimit;
  return count;
}
