import { availableParallelism } from 'node:os';
import { requireInteger } from '../../env/core/checks.js';
import { ADDRESS_LIMIT, addressLimitError, WORKER_ADDRESSES } from '../address-limit.js';

export const MAX_WORKERS = 256;

/** The `workers` option, checked. It defaults to one for each core, as far as they fit. */
export function workerCount(workers?: number): number {
  // One share is left for the process itself.
  const room =
    ADDRESS_LIMIT === Infinity ? MAX_WORKERS : Math.max(1, Math.floor(ADDRESS_LIMIT / WORKER_ADDRESSES) - 1);
  if (workers === undefined) return Math.min(availableParallelism(), room, MAX_WORKERS);
  if (requireInteger('workers', workers, 1, MAX_WORKERS) <= room) return workers;
  throw addressLimitError(`There is no room for ${workers} workers`, `use at most ${room}`);
}
