import * as tf from '@tensorflow/tfjs';
import type { Outputs } from '../networks/network.js';
import { softmax } from '../networks/softmax.js';
import type { Rollout } from './rollout.js';

export interface LossWeights {
  readonly clip: number;
  readonly entropy: number;
  readonly barrier: number;
  readonly value: number;
}

/** Sums over the rows that the loss has seen. */
export class LossTotals {
  rows = 0;
  policyLoss = 0;
  valueLoss = 0;
  entropy = 0;
  /** An estimate of how far the policy has moved since the rollout. */
  kl = 0;
  clipFraction = 0;
}

/**
 * PPO's loss, summed over the rows: the clipped policy objective, the value error, the entropy bonus and
 * a log barrier, which unlike entropy still pulls on an action that has become very rare.
 * It is one op with its gradient written out, because rows differ in how many legal actions they have.
 */
export function ppoLoss(
  { logits, values }: Outputs<tf.Tensor2D>,
  rollout: Rollout,
  rows: Int32Array,
  weights: LossWeights,
  totals: LossTotals,
): tf.Scalar {
  const op = tf.customGrad(() => {
    const logitCells = logits.dataSync() as Float32Array;
    const valueCells = values.dataSync() as Float32Array;
    const dLogits = new Float32Array(logitCells.length);
    const dValues = new Float32Array(valueCells.length);
    const loss =
      policyLoss(logitCells, dLogits, rollout, rows, weights, totals) +
      valueLoss(valueCells, dValues, rollout, rows, weights, totals);
    totals.rows += rows.length;

    const gradFunc = (dLoss: tf.Scalar): tf.Tensor[] => {
      const [scale] = dLoss.dataSync();
      return [dLogits, dValues].map((slopes) => tf.tensor2d(scaled(slopes, scale), [slopes.length, 1]));
    };
    return { value: tf.scalar(loss), gradFunc };
  });
  return op(logits, values);
}

const scaled = (cells: Float32Array, scale: number): Float32Array =>
  scale === 1 ? cells : cells.map((cell) => cell * scale);

function policyLoss(
  logits: Float32Array,
  dLogits: Float32Array,
  { decisions, choices, logProbabilities, advantages }: Rollout,
  rows: Int32Array,
  { clip, entropy: entropyWeight, barrier }: LossWeights,
  totals: LossTotals,
): number {
  const { actionStarts } = decisions;
  const probabilities = new Float64Array(decisions.encoding.actions.length);
  let loss = 0;
  for (let index = 0, first = 0; index < rows.length; index++) {
    const row = rows[index];
    const count = actionStarts[row + 1] - actionStarts[row];
    const logTotal = softmax(logits, first, count, probabilities);
    let entropy = 0;
    for (let at = 0; at < count; at++) entropy -= probabilities[at] * (logits[first + at] - logTotal);

    const logRatio = logits[first + choices[row]] - logTotal - logProbabilities[row];
    const ratio = Math.exp(logRatio);
    const gain = ratio * advantages[row];
    const clippedGain = Math.min(Math.max(ratio, 1 - clip), 1 + clip) * advantages[row];
    const objective = Math.min(gain, clippedGain);
    loss -= objective + entropyWeight * entropy;

    const dLogProbability = gain <= clippedGain ? -gain : 0;
    for (let at = 0; at < count; at++) {
      const dEntropy = -probabilities[at] * (logits[first + at] - logTotal + entropy);
      const dMeanLog = 1 / count - probabilities[at];
      dLogits[first + at] =
        -dLogProbability * probabilities[at] - entropyWeight * dEntropy - barrier * dMeanLog;
      loss -= (barrier * (logits[first + at] - logTotal)) / count;
    }
    dLogits[first + choices[row]] += dLogProbability;
    first += count;

    totals.policyLoss -= objective;
    totals.entropy += entropy;
    totals.kl += ratio - 1 - logRatio;
    totals.clipFraction += +(Math.abs(ratio - 1) > clip);
  }
  return loss;
}

function valueLoss(
  values: Float32Array,
  dValues: Float32Array,
  { returns }: Rollout,
  rows: Int32Array,
  { value: valueWeight }: LossWeights,
  totals: LossTotals,
): number {
  let loss = 0;
  for (let index = 0; index < rows.length; index++) {
    const error = values[index] - returns[rows[index]];
    loss += 0.5 * error * error;
    dValues[index] = valueWeight * error;
  }
  totals.valueLoss += loss;
  return valueWeight * loss;
}
