import type { Thought } from '../../env/core/recording/replay.js';

/** Converts an expected reward to a probability. A network's estimate may lie outside -1 to 1. */
export const winChance = (reward: number): number => Math.min(1, Math.max(0, (reward + 1) / 2));

/** The `count` likeliest moves of a thought, and the one that was made. */
export const movesToList = ({ policy }: Thought, made: number | null, count: number): Thought['policy'] =>
  policy.filter(({ action }, rank) => rank < count || action === made);
