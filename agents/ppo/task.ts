import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { TrainingWorker, WorkerSetup } from './worker.js';

export const trainingTask: Task<WorkerSetup, TrainingWorker> = defineTask(
  'learn',
  () => import('./worker.js'),
);
