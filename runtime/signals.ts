import { setImmediate } from 'node:timers/promises';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Makes Ctrl-C abort `stopping` instead of ending the process, until the returned function is called. One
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
    [...STOP_SIGNALS, 'SIGHUP'].forEach((signal) => process.on(signal, () => resolve())),
  );

const PAUSE_EVERY_MS = 50;

/** Yields to the event loop now and then, so that a long loop still sees signals, timers and messages. */
export class Pacer {
  private nextPause = 0;

  get isDue(): boolean {
    return performance.now() >= this.nextPause;
  }

  async pause(): Promise<void> {
    await setImmediate();
    this.nextPause = performance.now() + PAUSE_EVERY_MS;
  }
}
