import { availableParallelism } from 'node:os';
import { requireInteger } from '../../env/core/checks.js';

export const MAX_WORKERS = 256;

/** The `workers` option, checked. It defaults to one for each core. */
export const workerCount = (workers: number = Math.min(availableParallelism(), MAX_WORKERS)): number =>
  requireInteger('workers', workers, 1, MAX_WORKERS);
