import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Game } from '../env/core/game.js';
import type { GameName } from '../env/game-names.js';

/** Runs the measured code for at least some tens of microseconds, and returns how many units it did. */
export type Work = () => number | Promise<number>;

/** The games and threads that a run measures. */
export interface BenchSetup {
  readonly games: Readonly<Record<GameName, Game>>;
  /** Threads for the cases that compare several with one. */
  readonly workers: number;
}

export interface BenchCase {
  readonly name: string;
  /** What `Work` counts. */
  readonly unit: string;
  /** Whether a plain `bench` runs it. */
  readonly headline?: boolean;
  /** Work in other threads or processes is timed by the wall clock, and the rest in CPU time. */
  readonly wallClock?: boolean;
  /** Measuring goes on until this many units are done. */
  readonly minUnits?: number;
  /** The case that this one's speed-up is measured against. */
  readonly baseline?: string;
  /** Sets up, untimed. */
  prepare(): Work | Promise<Work>;
}

export const sink: { last: unknown } = { last: undefined };

/** Calls `once` many times with a rising number. Its results are stored, so the compiler cannot skip them. */
export function repeat(times: number, once: (count: number) => unknown, unitsEach: number = 1): Work {
  let count = 0;
  return () => {
    for (let done = 0; done < times; done++) sink.last = once(count++);
    return times * unitsEach;
  };
}

/** A temporary folder that is removed when the process ends, even by Ctrl-C. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kards-gym-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  return folder;
}
