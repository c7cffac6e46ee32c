import { serve } from '../agents/workers/serve.js';

// The entry of every worker thread. A task's code loads only in the threads that run it.
serve([]);
