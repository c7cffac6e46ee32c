import { setImmediate } from 'node:timers/promises';

const PAUSE_EVERY_MS = 50;

/** Lets signals, timers and other threads' messages into a long loop, without a pause in every round. */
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
