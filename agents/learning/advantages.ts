import type { Rollout } from './rollout.js';
import { NO_ROW } from './table.js';

/** Generalized advantage estimation along each player's own decisions. It also fills in the returns. */
export function estimateAdvantages(rollout: Rollout, discount: number, lambda: number): void {
  const { rewards, values, nextRows, nextValues, advantages, returns } = rollout;
  for (let row = rollout.size - 1; row >= 0; row--) {
    const surprise = rewards[row] + discount * nextValues[row] - values[row];
    const later = nextRows[row] === NO_ROW ? 0 : advantages[nextRows[row]];
    advantages[row] = surprise + discount * lambda * later;
    returns[row] = advantages[row] + values[row];
  }
}

/** Shifts and scales the advantages to a mean of 0 and a deviation of 1. */
export function normalizeAdvantages(rollout: Rollout): void {
  const advantages = rollout.advantages.subarray(0, rollout.size);
  const mean = advantages.reduce((sum, value) => sum + value, 0) / advantages.length;
  const variance = advantages.reduce((sum, value) => sum + (value - mean) ** 2, 0) / advantages.length;
  const scale = 1 / (Math.sqrt(variance) + 1e-8);
  advantages.forEach((value, row) => (advantages[row] = (value - mean) * scale));
}
