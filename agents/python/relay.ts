import { spawn } from 'node:child_process';
import { type MessagePort, workerData } from 'node:worker_threads';
import { HEADER_SIZE } from './messages.js';

// The main file of a thread that runs one Python process. An agent's `act` must block until Python answers, and
// Node can only wait for a pipe in an event loop. So this thread's loop waits, and then wakes the agent's thread.

export interface RelaySetup {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Closing the other end ends the process. */
  readonly port: MessagePort;
  /** Set to 1 once a reply is in the port. */
  readonly hasReplied: Int32Array;
}

export interface RelayRequest {
  readonly message: Uint8Array;
  readonly seconds: number;
}

/** Python's message, or why there will be none. */
export type RelayReply =
  | { readonly message: Uint8Array }
  | { readonly failure: 'late' | 'missing' | 'ended'; readonly detail: string };

const TICK_SECONDS = 0.1;

const { command, args, env, port, hasReplied } = workerData as RelaySetup;
const python = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true });
let chunks: Buffer[] = [];
let secondsLeft: number | undefined;
let failure: RelayReply | undefined;

function reply(answer: RelayReply): void {
  if (secondsLeft === undefined) return;
  secondsLeft = undefined;
  port.postMessage(answer);
  Atomics.store(hasReplied, 0, 1);
  Atomics.notify(hasReplied, 0);
}

// Ticks are counted, and the clock is not read, so that time spent suspended by Ctrl-Z does not count.
setInterval(() => {
  if (secondsLeft === undefined || (secondsLeft -= TICK_SECONDS) > 0) return;
  failure ??= { failure: 'late', detail: '' };
  python.kill('SIGKILL');
}, 1000 * TICK_SECONDS).unref();

port.on('message', ({ message, seconds }: RelayRequest) => {
  secondsLeft = seconds;
  if (failure === undefined) python.stdin.write(message);
  else reply(failure);
});
port.on('close', () => python.stdin.end());

python.stdout.on('data', (chunk: Buffer) => {
  chunks.push(chunk);
  const size = chunks.reduce((total, { length }) => total + length, 0);
  if (size < HEADER_SIZE || size < HEADER_SIZE + Buffer.concat(chunks, HEADER_SIZE).readUInt32LE(4)) return;
  reply({ message: new Uint8Array(Buffer.concat(chunks)) });
  chunks = [];
});
// A write fails only when the process has ended, which `exit` reports.
python.stdin.on('error', () => {});
python.on('error', ({ message }) => reply((failure ??= { failure: 'missing', detail: message })));
python.on('exit', (code, signal) =>
  reply((failure ??= { failure: 'ended', detail: signal ?? `exit code ${code}` })),
);
