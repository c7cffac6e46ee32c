import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { ArenaJob, ArenaWorker } from './worker.js';

export const arenaTask: Task<ArenaJob, ArenaWorker> = defineTask('arena', () => import('./worker.js'));
