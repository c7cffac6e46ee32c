import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { ModelCheck, ModelCheckSetup } from './model-check.js';
import type { TrainingWorker, WorkerSetup } from './worker.js';

export const trainingTask: Task<WorkerSetup, TrainingWorker> = defineTask(
  'learn',
  () => import('./worker.js'),
);

export const modelCheckTask: Task<ModelCheckSetup, ModelCheck> = defineTask(
  'check-model',
  () => import('./model-check.js'),
);
