const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Has Ctrl-C abort `stopping` instead of ending the process, until the function that it gives is called. One
 * Ctrl-C can arrive twice, from the terminal and from npm, so a second does not cut a save short.
 */
export function abortOnSignal(stopping: AbortController): () => void {
  const stop = (): void => stopping.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));
}

/** Resolves when a person leaves: by Ctrl-C, by `kill`, or by closing the terminal. */
export const leaveSignal = (): Promise<void> =>
  new Promise((resolve) =>
    [...STOP_SIGNALS, 'SIGHUP'].forEach((signal) => process.once(signal, () => resolve())),
  );
