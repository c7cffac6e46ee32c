import type { Game } from '../env/core/game.js';
import type { GameName } from '../env/game-names.js';

/** Does a little of the thing measured, some tens of microseconds or more, and says how many units. */
export type Work = () => number | Promise<number>;

/** What a run of the benchmarks is about. */
export interface Subject {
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
  readonly leastUnits?: number;
  /** The case that this one is meant to be some times faster than. */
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
