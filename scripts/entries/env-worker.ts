import { workerData } from 'node:worker_threads';
import { ShareServer } from '../../runtime/workers/serve-share.js';

// The entry of a vector env's worker threads. The agents' code loads only for an opponent that needs it.
await new ShareServer(workerData, async (name, game) =>
  (await import('../../agents/load-agent.js')).loadAgent(name, game),
).serve();
