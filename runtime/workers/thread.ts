import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import { builtFile } from '../built-file.js';
import { WorkerCrashError } from './task.js';
import type { CallRequest, Reply, StartRequest } from './task.js';

interface Waiter {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** One worker thread, seen from the pool. Every call settles, even if the thread dies. */
export class Thread {
  private readonly worker: Worker;
  private readonly waiters: Waiter[] = [];
  private crash: Error | undefined;

  constructor(
    private readonly index: number,
    file: string,
  ) {
    const entry = pathToFileURL(builtFile(file));
    // Given the file itself, a worker would inherit and refuse the flags of `node --input-type=module -e`.
    this.worker = new Worker(`import(${JSON.stringify(entry)})`, { eval: true })
      .on('message', (reply: Reply) => this.settle(reply))
      .on('error', (cause) => this.failAll(`crashed: ${describeThrown(cause)}`, cause))
      .on('exit', (code) => this.failAll(`stopped early, with exit code ${code}`));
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
    else waiter?.reject(reply.isUsage ? new UsageError(reply.error.message) : reply.error);
  }

  /** A task's own errors come as replies, so the cause is a lack of memory or a user's module. */
  private failAll(how: string, cause?: unknown): void {
    const advice = 'Check any agent or plug-in of your own, or use fewer workers.';
    this.crash ??= new WorkerCrashError(`Worker ${this.index} ${how}. ${advice}`, { cause });
    for (const waiter of this.waiters.splice(0)) waiter.reject(this.crash);
  }
}
