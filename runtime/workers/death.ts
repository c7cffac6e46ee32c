/** A worker thread ended in the middle of its work. The caller may have done nothing wrong, so it is worth a retry. */
export class WorkerCrashError extends Error {
  override name = 'WorkerCrashError';
}
