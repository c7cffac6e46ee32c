import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { Learner, LearnerSetup } from './learner.js';

export const learnerTask: Task<LearnerSetup, Learner> = defineTask('learn', () => import('./learner.js'));
