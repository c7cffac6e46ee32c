import { type MessagePort, workerData } from 'node:worker_threads';
import { Lockstep } from './lockstep.js';
import { startWorker } from './thread.js';

/**
 * The thread that starts a vector env's workers. Node reports a worker's death only to its parent's event loop, which
 * does not run while a step blocks. So their parent is this thread, which does nothing else.
 */

export interface SupervisorSetup {
  readonly cells: Int32Array;
  /** Takes the message of a crash. */
  readonly port: MessagePort;
  readonly workers: readonly { readonly index: number; readonly port: MessagePort }[];
}

const { cells, port, workers } = workerData as SupervisorSetup;

function reportCrash({ message }: Error): void {
  port.postMessage(message);
  new Lockstep(cells).crash();
}

try {
  for (const worker of workers)
    startWorker(worker.index, 'env-worker.js', reportCrash, {
      workerData: worker,
      transferList: [worker.port],
    });
} catch (error) {
  reportCrash(new Error(`A worker could not start: ${(error as Error).message}. Use fewer workers.`));
}
