import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { Plan, Referee } from './referee.js';

export const arenaTask: Task<Plan, Referee> = defineTask('arena', () => import('./referee.js'));
