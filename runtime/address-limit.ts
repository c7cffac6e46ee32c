import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { UsageError } from '../env/core/checks.js';

/** Working under `ulimit -v`, which many clusters set. It limits reserved addresses, not memory in use. */

const LIMITS_FILE = '/proc/self/limits';
/** Without it, Node reserves 10 GB of addresses for each WebAssembly memory, however small. */
const SMALL_RESERVATIONS = '--disable-wasm-trap-handler';

const limits = existsSync(LIMITS_FILE) ? readFileSync(LIMITS_FILE, 'utf8') : '';

/** In bytes, or Infinity. Only Linux enforces it. */
export const ADDRESS_LIMIT = Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);

/** The bytes that each worker may reserve. */
export const WORKER_ADDRESSES = Math.max(2 ** 31, ADDRESS_LIMIT / Math.max(8, availableParallelism() + 1));

const hasFlag = (): boolean =>
  [...process.execArgv, process.env.NODE_OPTIONS].join().includes(SMALL_RESERVATIONS);

export const addressLimitError = (problem: string, advice: string): UsageError =>
  new UsageError(`${problem} under ulimit -v ${ADDRESS_LIMIT / 1024}. Raise that limit, or ${advice}.`);

export const wasmMemoryError = (): UsageError =>
  addressLimitError(
    'There is no room for WebAssembly memory',
    hasFlag()
      ? 'use fewer workers, or a smaller batchSize or width'
      : `set NODE_OPTIONS=${SMALL_RESERVATIONS}`,
  );

/** Under a limit, runs this command again with the flag, which Node takes only as it starts, and exits as that does. */
export async function restartIfLimited(): Promise<void> {
  if (ADDRESS_LIMIT === Infinity || hasFlag()) return;
  const args = [SMALL_RESERVATIONS, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  await new Promise(() =>
    child.on('exit', (code, signal) =>
      signal === null ? process.exit(code) : process.removeAllListeners(signal).kill(process.pid, signal),
    ),
  );
}
