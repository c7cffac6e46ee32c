// Which policies a run with `averaging` keeps. The trainer reads this before TensorFlow.js has loaded.

import type { RunRecord } from '../checkpoints/checkpoint.js';
import type { Settings } from '../checkpoints/settings.js';
import { fractionSpent } from './budget.js';

export const AVERAGED_POLICIES = 32;
/** The policies of this first share of PPO's budget are too weak to count. */
const LEFT_OUT = 0.3;

/** How far the run is through its schedule of rates and snapshots, from 0 to 1. */
export const scheduleFraction = (record: RunRecord): number =>
  fractionSpent(record.budget, record, record.extendedAt);

/** How much of PPO's part of the budget is spent. From 1 on, the run learns the average. */
export const ppoFraction = ({ averaging }: Settings, fraction: number): number => fraction / (1 - averaging);

/** The snapshots that take the weights of an iteration which began at `fraction`: its own, and all later ones. */
export function snapshotsToFill<Snapshot>(
  snapshots: readonly Snapshot[],
  settings: Settings,
  fraction: number,
): Snapshot[] {
  const passed = Math.max(0, ppoFraction(settings, fraction) - LEFT_OUT) / (1 - LEFT_OUT);
  return snapshots.slice(Math.floor(passed * snapshots.length));
}
