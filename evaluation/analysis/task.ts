import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { AnalysisSetup, AnalysisWorker } from './worker.js';

export const analysisTask: Task<AnalysisSetup, AnalysisWorker> = defineTask(
  'analysis',
  () => import('./worker.js'),
);
