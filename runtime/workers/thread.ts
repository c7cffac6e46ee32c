import { pathToFileURL } from 'node:url';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import { describeThrown } from '../../env/core/describe-thrown.js';
import { builtFile } from '../built-file.js';
import { errorOf, WorkerCrashError } from './task.js';
import type { CallRequest, Reply, StartRequest } from './task.js';

interface Waiter {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Starts a thread from a file in dist/. A task's own errors come as replies, so a crash is a lack of memory or a user's module. */
export function startWorker(
  index: number,
  file: string,
  onCrash: (crash: Error) => void,
  options?: WorkerOptions,
): Worker {
  const entry = pathToFileURL(builtFile(file));
  const advice = 'Check any agent or plug-in of your own, or use fewer workers.';
  const report = (how: string, cause?: unknown): void =>
    onCrash(new WorkerCrashError(`Worker ${index} ${how}. ${advice}`, { cause }));
  // Given the file itself, a worker would inherit and refuse the flags of `node --input-type=module -e`.
  return new Worker(`import(${JSON.stringify(entry)})`, { ...options, eval: true })
    .on('error', (cause) => report(`crashed: ${describeThrown(cause)}`, cause))
    .on('exit', (code) => report(`stopped early, with exit code ${code}`));
}

/** One worker thread, seen from the pool. Every call settles, even if the thread dies. */
export class Thread {
  private readonly worker: Worker;
  private readonly waiters: Waiter[] = [];
  private crash: Error | undefined;

  constructor(index: number, file: string) {
    this.worker = startWorker(index, file, (crash) => this.failAll(crash));
    this.worker.on('message', (reply: Reply) => this.settle(reply));
  }

  /** Has no reply: if the task fails to start, every call fails with the reason. */
  start(request: StartRequest): void {
    this.worker.postMessage(request);
  }

  call(method: string, args: readonly unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.crash !== undefined) throw this.crash;
      this.worker.postMessage({ method, args } satisfies CallRequest);
      this.waiters.push({ resolve, reject });
    });
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private settle(reply: Reply): void {
    const waiter = this.waiters.shift();
    if ('value' in reply) waiter?.resolve(reply.value);
    else waiter?.reject(errorOf(reply));
  }

  private failAll(crash: Error): void {
    this.crash ??= crash;
    for (const waiter of this.waiters.splice(0)) waiter.reject(this.crash);
  }
}
