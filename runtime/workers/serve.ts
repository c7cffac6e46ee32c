import { type MessagePort, parentPort } from 'node:worker_threads';
import { callMethod, type CallRequest, failureReply, type StartRequest, type Task } from './task.js';

/** A worker thread's whole life: it starts one of the tasks, then answers calls one at a time, in order. */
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
