import { type MessagePort, parentPort } from 'node:worker_threads';
import { UsageError } from '../../env/core/checks.js';

/** Which of a pool's workers this is. Worker 0 is the calling thread. */
export interface WorkerPlace {
  readonly index: number;
  readonly count: number;
}

/**
 * Work that a pool can spread over threads. Each worker calls `start` once and keeps the object that
 * it gives, whose methods the pool then calls.
 */
export interface Task<Setup, State extends object> {
  readonly name: string;
  /** The file in dist/ that the threads start from. It must `serve` this task. */
  readonly entry: string;
  load(): Promise<{ start(setup: Setup, place: WorkerPlace): State | Promise<State> }>;
}

/** `defineTask('sum', () => import('./sum.js'))`, for a module that exports `start`. */
export function defineTask<Setup, State extends object>(
  name: string,
  load: Task<Setup, State>['load'],
  entry: string = 'worker.js',
): Task<Setup, State> {
  return { name, entry, load };
}

export interface StartRequest {
  readonly task: string;
  readonly setup: unknown;
  readonly place: WorkerPlace;
}

export interface CallRequest {
  readonly method: string;
  readonly args: readonly unknown[];
}

/** An error loses its class on the way between threads, so a failure says whether it was a UsageError. */
export interface Failure {
  readonly error: Error;
  readonly isUsage: boolean;
}

export type Reply = { readonly value: unknown } | Failure;

export const errorOf = ({ error, isUsage }: Failure): Error =>
  isUsage ? new UsageError(error.message) : error;

export function failureReply(thrown: unknown): Failure {
  const error = new Error(thrown instanceof Error ? thrown.message : String(thrown));
  if (thrown instanceof Error) error.stack = thrown.stack;
  return { error, isUsage: thrown instanceof UsageError };
}

export async function callMethod(state: object, method: string, args: readonly unknown[]): Promise<unknown> {
  return (state as Record<string, (...args: readonly unknown[]) => unknown>)[method](...args);
}

/** A worker thread ended in the middle of its work. The caller may have done nothing wrong, so it is worth a retry. */
export class WorkerCrashError extends Error {
  override name = 'WorkerCrashError';
}

/** The main function of a worker thread. It starts one of the tasks, then answers calls one at a time, in order. */
export function serve(tasks: readonly Task<unknown, object>[]): void {
  const port = parentPort as MessagePort;

  port.once('message', (request: StartRequest) => {
    const state = startTask(tasks, request);
    let queue: Promise<unknown> = state.catch(() => {});
    port.on('message', ({ method, args }: CallRequest) => {
      queue = queue
        .then(async () => port.postMessage({ value: await callMethod(await state, method, args) }))
        .catch((error) => port.postMessage(failureReply(error)));
    });
  });
}

async function startTask(tasks: readonly Task<unknown, object>[], request: StartRequest): Promise<object> {
  const task = tasks.find(({ name }) => name === request.task);
  if (task === undefined) throw new Error(`scripts/entries/worker.ts lists no task named ${request.task}.`);
  const { start } = await task.load();
  return start(request.setup, request.place);
}
