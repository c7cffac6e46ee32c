import * as tf from '@tensorflow/tfjs';
import { softmax } from '../networks/softmax.js';
import type { Coefficients, LossResult, Minibatch } from './minibatch.js';
import { type Losses, NO_LOSSES } from './progress.js';
import type { Rollout } from './rollout.js';

type Totals = Record<keyof Losses, number>;

/** `ppoLoss` as one op with its gradient written out, which is faster since it needs no padding. */
export function fusedPpoLoss({ rollout, rows, outputs }: Minibatch, coefficients: Coefficients): LossResult {
  const totals = { ...NO_LOSSES };
  const op = tf.customGrad<tf.Scalar>(() => {
    const logits = outputs.logits.dataSync() as Float32Array;
    const values = outputs.values.dataSync() as Float32Array;
    const dLogits = new Float32Array(logits.length);
    const dValues = new Float32Array(values.length);
    const loss =
      policyLoss(logits, dLogits, rollout, rows, coefficients, totals) +
      valueLoss(values, dValues, rollout, rows, coefficients, totals);

    const gradFunc = (dLoss: tf.Scalar): tf.Tensor[] => {
      const [scale] = dLoss.dataSync();
      return [dLogits, dValues].map((slopes) => tf.tensor2d(scaled(slopes, scale), [slopes.length, 1]));
    };
    return { value: tf.scalar(loss), gradFunc };
  });
  return { loss: op(outputs.logits, outputs.values), losses: totals };
}

const scaled = (cells: Float32Array, scale: number): Float32Array =>
  scale === 1 ? cells : cells.map((cell) => cell * scale);

function policyLoss(
  logits: Float32Array,
  dLogits: Float32Array,
  { inputs, choices, logProbabilities, advantages }: Rollout,
  rows: Int32Array,
  { clip, entropy: entropyWeight, barrier, imitation }: Coefficients,
  totals: Totals,
): number {
  const { actionStarts } = inputs;
  const probabilities = new Float64Array(inputs.encoding.actions.length);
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
    if (imitation > 0) {
      let total = 0;
      for (let at = 0; at < count; at++) total += inputs.preference(row, at);
      for (let at = 0; at < count; at++) {
        const preferred = inputs.preference(row, at) / total;
        dLogits[first + at] -= imitation * (preferred - probabilities[at]);
        loss -= imitation * preferred * (logits[first + at] - logTotal);
      }
    }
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
  { value: valueWeight }: Coefficients,
  totals: Totals,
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
