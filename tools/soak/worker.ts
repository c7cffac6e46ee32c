import { serve } from '../../runtime/workers/task.js';
import { soakTask } from './soaker.js';

// The soak has threads of its own, since the package does not ship it.
serve([soakTask]);
