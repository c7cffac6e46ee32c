import type { Rollout } from './rollout.js';
import type { Settings } from '../checkpoints/settings.js';
import { NO_ROW } from './table.js';

export type Horizons = Pick<Settings, 'discount' | 'lambda' | 'valueLambda'>;

/**
 * Generalized advantage estimation along each player's own decisions. The returns, which the value learns
 * from, have a lambda of their own: they can bear the luck of a long trace, and the advantages cannot.
 */
export function estimateAdvantages(rollout: Rollout, { discount, lambda, valueLambda }: Horizons): void {
  const { rewards, values, nextRows, nextValues, advantages, returns } = rollout;
  for (let row = rollout.size - 1; row >= 0; row--) {
    const surprise = rewards[row] + discount * nextValues[row] - values[row];
    const next = nextRows[row];
    const laterAdvantage = next === NO_ROW ? 0 : advantages[next];
    const laterError = next === NO_ROW ? 0 : returns[next] - values[next];
    advantages[row] = surprise + discount * lambda * laterAdvantage;
    returns[row] = values[row] + surprise + discount * valueLambda * laterError;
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
