import type { Thought } from '../../env/core/recording/replay.js';

/** From the reward that a side can expect, which a network's estimate may overshoot. */
export const winChance = (reward: number): number => Math.min(1, Math.max(0, (reward + 1) / 2));

/** The `count` likeliest moves of a thought, and the one that was made. */
export const movesToList = ({ policy }: Thought, made: number | null, count: number): Thought['policy'] =>
  policy.filter(({ action }, rank) => rank < count || action === made);
