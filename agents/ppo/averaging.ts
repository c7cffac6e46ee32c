// In a game of bluffs, self-play cycles around the equilibrium, and the average of its policies is harder to exploit
// than any one of them. So a run can end by teaching the network an average, much as Heinrich and Silver (2016) do.

import * as tf from '@tensorflow/tfjs';
import type { Settings } from '../checkpoints/settings.js';
import type { InputBatch } from '../networks/inputs.js';
import type { Evaluator, Outputs } from '../networks/network.js';
import type { Coefficients, LossResult, Minibatch } from './minibatch.js';
import {
  estimateAdvantages,
  type Iteration,
  type IterationLog,
  type Ppo,
  type PpoParts,
  update,
} from './ppo.js';
import { NO_LOSSES } from './progress.js';
import { ppoFraction } from './snapshot-schedule.js';
import { shareOf } from './worker-group.js';

/** PPO goes only this far through its schedule, since the average gains from policies that keep moving. */
const ANNEALING = 0.5;
/** Sharpens the targets, since the entropy bonus keeps bad moves too likely. */
const TEMPERATURE = 0.8;
/** The average is learned at the rate that PPO has after this many steps, however long the run is. */
const RATE_STEPS = 3_000_000;

/** Each snapshot plays both seats in its own share of the envs, so it counts in a position as often as it gets there. */
export class SnapshotMixture implements Pick<Evaluator, 'evaluate'> {
  constructor(
    private readonly evaluator: Evaluator,
    private readonly snapshots: readonly Float32Array[],
  ) {}

  evaluate(batch: InputBatch, rows: Int32Array): Outputs<Float32Array> {
    const { evaluator, snapshots } = this;
    const logits = new Float32Array(batch.actionsIn(rows));
    const values = new Float32Array(rows.length);
    let at = 0;
    snapshots.forEach((snapshot, index) => {
      const [first, end] = shareOf(rows.length, index, snapshots.length);
      if (first === end) return;
      evaluator.load(snapshot);
      const outputs = evaluator.evaluate(batch, rows.subarray(first, end));
      logits.set(outputs.logits, at);
      values.set(outputs.values, first);
      at += outputs.logits.length;
    });
    return { logits, values };
  }
}

/** The cross-entropy from the policies that played, and the value error, summed over the minibatch. */
export function averagingLoss(batch: Minibatch, { value }: Pick<Coefficients, 'value'>): LossResult {
  const { logPolicy } = batch;
  const policyLoss = tf.softmax(batch.oldLogPolicy.div(TEMPERATURE)).mul(logPolicy).sum().neg();
  const valueLoss = batch.values.sub(batch.returns).square().sum().mul(0.5);
  const entropy = logPolicy.exp().mul(logPolicy).sum().neg();
  const [policyTotal, valueTotal, entropyTotal] = [policyLoss, valueLoss, entropy].map(
    (sum) => sum.dataSync()[0],
  );
  return {
    loss: policyLoss.add(valueLoss.mul(value)),
    losses: { ...NO_LOSSES, policyLoss: policyTotal, valueLoss: valueTotal, entropy: entropyTotal },
  };
}

/** An iteration of a run that has `averaging`: of PPO at first, and then of learning the snapshots' average. */
export async function iterateAveraging(
  ppo: Ppo,
  settings: Settings,
  parts: PpoParts,
  iteration: Iteration,
): Promise<IterationLog> {
  const spent = ppoFraction(settings, iteration.fraction);
  if (spent < 1) return ppo.iterate({ ...iteration, fraction: spent * ANNEALING });

  const { policy, workers } = parts;
  const { snapshots } = workers.memory;
  // A worker with few envs plays only some of the snapshots, so each worker starts at another one.
  const rotated = snapshots.map((_, index) => snapshots[(index + workers.index) % snapshots.length]);
  await ppo.collect(iteration.stepsPerEnv, new SnapshotMixture(policy, rotated));
  estimateAdvantages(ppo.rollout, settings);
  const fraction = 1 - (1 - iteration.fraction) / settings.averaging;
  const schedule = { ...iteration, fraction, stepsSoFar: RATE_STEPS };
  return update(ppo.rollout, settings, { ...parts, loss: averagingLoss }, schedule);
}
