import { availableParallelism } from 'node:os';
import { callMethod, type Task } from './task.js';
import { Thread } from './thread.js';
import { requireInteger } from '../../env/core/checks.js';
import { ADDRESS_LIMIT, addressLimitError, WORKER_ADDRESSES } from '../address-limit.js';

type MethodName<State> = {
  [Name in keyof State & string]: State[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof State & string];
type Arguments<Method> = Method extends (...args: infer List) => unknown ? List : never;
type Result<Method> = Method extends (...args: never[]) => infer Value ? Awaited<Value> : never;

/**
 * One task's state in each of several threads, the calling one included. What goes to another thread
 * is copied as by `structuredClone`, so typed arrays over a SharedArrayBuffer stay shared. A pool of one
 * starts no thread and copies nothing, so its setup may hold functions.
 */
export class WorkerPool<State extends object> {
  private constructor(
    /** Worker 0's state, which the caller may also use directly. */
    readonly local: State,
    private readonly threads: readonly Thread[],
  ) {}

  /** Resolves once worker 0 is ready. The others may still be loading: calls wait for them. */
  static async start<Setup, State extends object>(
    task: Task<Setup, State>,
    setup: Setup,
    count: number,
  ): Promise<WorkerPool<State>> {
    const threads = Array.from({ length: count - 1 }, (_, other) => new Thread(other + 1, task.entry));
    try {
      threads.forEach((thread, other) =>
        thread.start({ task: task.name, setup, place: { index: other + 1, count } }),
      );
      const { start } = await task.load();
      return new WorkerPool(await start(setup, { index: 0, count }), threads);
    } catch (error) {
      await stopAll(threads);
      throw error;
    }
  }

  /** Calls a method in every worker at once. Gives the results in the workers' order, or the first error. */
  call<Name extends MethodName<State>>(
    method: Name,
    ...args: Arguments<State[Name]>
  ): Promise<Result<State[Name]>[]> {
    const others = this.threads.map((thread) => thread.call(method, args));
    return Promise.all([callMethod(this.local, method, args), ...others]) as Promise<Result<State[Name]>[]>;
  }

  /** Ends the threads, even busy ones. Until then they keep the process alive, so call it in `finally`. */
  close(): Promise<void> {
    return stopAll(this.threads);
  }
}

async function stopAll(threads: readonly Thread[]): Promise<void> {
  await Promise.all(threads.map((thread) => thread.stop()));
}

export const MAX_WORKERS = 256;

/** The `workers` option, checked. It defaults to one for each core, as far as they fit. */
export function workerCount(workers?: number): number {
  // One share is left for the process itself.
  const room =
    ADDRESS_LIMIT === Infinity ? MAX_WORKERS : Math.max(1, Math.floor(ADDRESS_LIMIT / WORKER_ADDRESSES) - 1);
  if (workers === undefined) return Math.min(availableParallelism(), room, MAX_WORKERS);
  if (requireInteger('workers', workers, 1, MAX_WORKERS) <= room) return workers;
  throw addressLimitError(`There is no room for ${workers} workers`, `use at most ${room}`);
}
