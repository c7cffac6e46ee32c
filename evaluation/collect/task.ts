import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { CollectJob, CollectWorker } from './worker.js';

export const collectTask: Task<CollectJob, CollectWorker> = defineTask(
  'collect',
  () => import('./worker.js'),
);
