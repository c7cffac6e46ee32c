import { arenaTask } from '../../evaluation/arena/task.js';
import { learnerTask } from '../../agents/ppo/task.js';
import { serve } from '../../runtime/workers/serve.js';
import { steppingTask } from '../../benchmarks/cases/stepping-task.js';
import { soakTask } from '../../tools/soak/task.js';

// The entry of every worker thread. A task's code loads only in the threads that run it.
serve([arenaTask, learnerTask, steppingTask, soakTask]);
