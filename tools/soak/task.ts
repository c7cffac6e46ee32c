import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { Soaker } from './soaker.js';

export const soakTask: Task<null, Soaker> = defineTask('soak', () => import('./soaker.js'));
