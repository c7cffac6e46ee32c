import { defineTask, type Task } from '../workers/task.js';
import type { Plan, Referee } from './referee.js';

export const arenaTask: Task<Plan, Referee> = defineTask('arena', () => import('./referee.js'));
