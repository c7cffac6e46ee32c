import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import manifest from '../../package.json' with { type: 'json' };
import type { Streams } from './channel.js';
import { openInput } from './input.js';

const STDOUT = 1;

// A thread of its own notices the client's death even while a search or a training run holds the main one.
const WATCH_PARENT = `
  const { workerData: parent } = require('node:worker_threads');
  setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGKILL'), 500);`;

interface PipedStream {
  readonly _handle?: { setBlocking(blocking: boolean): void };
}

/** Ties this process's life to its parent's, tells it our version, and gives the streams that lead to it. */
export function greetClient(): Streams {
  new Worker(WATCH_PARENT, { eval: true, workerData: process.ppid, execArgv: [] }).unref();
  // Node makes a piped stdout non-blocking, and has no public way to undo that.
  (process.stdout as PipedStream)._handle?.setBlocking(true);
  writeSync(STDOUT, `${manifest.name} ${manifest.version}\n`);
  // Blocking calls spare each step a turn of the event loop.
  return {
    read: openInput(),
    write: (bytes, at, length) => writeSync(STDOUT, bytes, at, length),
  };
}
