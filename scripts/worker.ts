import { arenaTask } from '../agents/arena/task.js';
import { learnerTask } from '../agents/learning/task.js';
import { serve } from '../agents/workers/serve.js';
import { steppingTask } from '../benchmarks/cases/stepping-task.js';
import { soakTask } from './soak/task.js';

// The entry of every worker thread. A task's code loads only in the threads that run it.
serve([arenaTask, learnerTask, steppingTask, soakTask]);
