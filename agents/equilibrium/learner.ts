// Self-play that settles near an equilibrium of the boss fight: a policy gradient with an entropy bonus, over all
// legal actions at once. Their Q-values come from a critic that sees both hands. After the deal nothing is random,
// so that critic's targets have almost no noise. The parts follow in order: the loop, the critic, the policy.

import * as tf from '@tensorflow/tfjs';
import type { VectorEnv } from '../../env/core/vector-env.js';
import type { Settings } from '../checkpoints/settings.js';
import type { InputBatch } from '../networks/inputs.js';
import type { Model } from '../networks/model.js';
import type { Outputs } from '../networks/network.js';
import { Optimizer } from '../ppo/optimizer.js';
import type { Iteration, IterationLog, PpoParts } from '../ppo/ppo.js';
import { addLosses, type Losses, NO_LOSSES } from '../ppo/progress.js';
import { WorkerGroup } from '../ppo/worker-group.js';
import { SelfPlay, type Trajectories, withExploration } from './self-play.js';

/** The shares of the learning rate and of the two bonuses that are left at the end of the budget. */
const FINAL_LEARNING_RATE = 0.02;
const FINAL_BONUS = 0.33;
/** Past these steps, the learning rate also falls as the square root of the steps. */
const DECAY_STEPS = 4_000_000;
/** Training does not use the policy's own value, but hints and searches do. */
const VALUE_COEFFICIENT = 0.05;

export interface EquilibriumParts extends Pick<
  PpoParts,
  'game' | 'envCount' | 'model' | 'policy' | 'workers'
> {
  readonly critic: Model;
}

/** What the critic says of some trajectories: an advantage for each legal action, and a return for each row. */
export interface Estimates {
  readonly advantages: Float32Array;
  readonly returns: Float32Array;
}

/** Writes a loss's slope for each of a network's outputs, and returns what to log. */
type Slopes = (outputs: Outputs<Float32Array>, slopes: Outputs<Float32Array>) => Losses;

export class EquilibriumLearner {
  readonly envs: VectorEnv;
  private readonly play: SelfPlay;
  private readonly estimates: Estimates;
  private readonly stepsPerBatch: number;
  private readonly criticWorkers: WorkerGroup;

  constructor(
    private readonly settings: Settings,
    private readonly parts: EquilibriumParts,
  ) {
    this.stepsPerBatch = Math.ceil(settings.batchSize / settings.envs);
    this.play = new SelfPlay(parts.game, parts.envCount, this.stepsPerBatch);
    this.envs = this.play.envs;
    this.estimates = { advantages: this.play.probabilities.slice(), returns: this.play.rewards.slice() };
    this.criticWorkers = new WorkerGroup(parts.workers.memory.critic!, parts.workers);
  }

  /** Every batch is played with the latest weights and used once: old games would make the policy circle. */
  async iterate({ stepsPerEnv, fraction, stepsSoFar, updatesSoFar }: Iteration): Promise<IterationLog> {
    const { settings, play, estimates } = this;
    const { model, critic, policy, workers } = this.parts;
    const rateLeft = (1 - fraction * (1 - FINAL_LEARNING_RATE)) / Math.sqrt(1 + stepsSoFar / DECAY_STEPS);
    const bonusLeft = FINAL_BONUS ** fraction;
    const bonus = { entropy: settings.entropy * bonusLeft, barrier: settings.barrier * bonusLeft };
    const log = { steps: 0, updates: 0, losses: NO_LOSSES, samples: 0 };

    const open = (group: WorkerGroup, { hiddenLayers }: Model, share: number): Promise<Optimizer> =>
      Optimizer.open(group, hiddenLayers, settings.learningRate * share, updatesSoFar);
    const ofPolicy = await open(workers, model, rateLeft);
    // The critic has to keep up with the policy, so its rate falls more slowly.
    const ofCritic = await open(this.criticWorkers, critic, rateLeft ** 0.75);
    try {
      play.beginIteration();
      for (let left = stepsPerEnv; left > 0 && (await workers.mayUpdate()); left -= this.stepsPerBatch) {
        const steps = Math.min(left, this.stepsPerBatch);
        play.collect(policy, steps);
        workers.countSteps(play.size);
        const criticLosses = differentiate(critic, ofCritic, play.criticInputs, (outputs, slopes) =>
          criticSlopes(play, settings.lambda, outputs, slopes, estimates),
        );
        const policyLosses = differentiate(model, ofPolicy, play.inputs, (outputs, slopes) =>
          policySlopes(play, estimates, bonus, outputs, slopes),
        );
        await ofCritic.step(steps * settings.envs);
        await ofPolicy.step(steps * settings.envs);
        policy.load(ofPolicy.weights);
        log.losses = addLosses(addLosses(log.losses, criticLosses), policyLosses);
        log.steps += steps * settings.envs;
        log.samples += play.size;
        log.updates++;
      }
      await ofPolicy.storeMoments();
      await ofCritic.storeMoments();
    } finally {
      ofPolicy.dispose();
      ofCritic.dispose();
    }
    return log;
  }
}

/** Writes the optimizer's gradient. TensorFlow.js takes the slopes back through the network. */
function differentiate(model: Model, optimizer: Optimizer, inputs: InputBatch, writeSlopes: Slopes): Losses {
  let losses = NO_LOSSES;
  model.load(optimizer.weights);
  model.differentiate(() => {
    const { logits, values } = model.forward(inputs, inputs.rowsFrom(0));
    const outputs = { logits: logits.dataSync(), values: values.dataSync() } as Outputs<Float32Array>;
    const slopes = { logits: new Float32Array(logits.size), values: new Float32Array(values.size) };
    losses = writeSlopes(outputs, slopes);
    const gradFunc = (): tf.Tensor[] =>
      [slopes.logits, slopes.values].map((cells) => tf.tensor2d(cells, [cells.length, 1]));
    return tf.customGrad(() => ({ value: tf.scalar(0), gradFunc }))(logits, values);
  }, optimizer.gradient);
  return losses;
}

/** Retrace(λ) (Munos and others, 2016) along both sides' moves: one side's value is the other's loss. */
export function criticSlopes(
  { envCount, size, inputs, probabilities, movers, choices, rewards }: Trajectories,
  lambda: number,
  { logits, values }: Outputs<Float32Array>,
  slopes: Outputs<Float32Array>,
  { advantages, returns }: Estimates,
): Losses {
  let valueLoss = 0;
  let policyLoss = 0;
  for (let row = size + envCount - 1; row >= 0; row--) {
    const first = inputs.actionStarts[row];
    const count = inputs.actionCountOf(row);
    let mean = 0;
    for (let at = first; at < first + count; at++) mean += probabilities[at] * (advantages[at] = logits[at]);
    returns[row] = values[row] + mean;
    if (row >= size) continue;

    const next = row + envCount;
    const target = rewards[row] || (movers[next] === movers[row] ? returns[next] : -returns[next]);
    const taken = first + choices[row];
    const error = target - values[row] - logits[taken];
    const chance = withExploration(probabilities[taken], count);
    returns[row] += lambda * Math.min(1, probabilities[taken] / chance) * error;
    // The policy would learn the critic's mistakes, but on average this cancels them.
    advantages[taken] += error / chance;
    slopes.logits[taken] = slopes.values[row] = -error;
    valueLoss += 0.5 * error * error;
    policyLoss += mean - logits[taken];
  }
  return { ...NO_LOSSES, valueLoss, policyLoss };
}

/** The gradient of the policy's expected advantage, its entropy bonus and its log barrier. */
export function policySlopes(
  { size, inputs, probabilities, weights }: Trajectories,
  { advantages, returns }: Estimates,
  { entropy, barrier }: Pick<Settings, 'entropy' | 'barrier'>,
  { logits, values }: Outputs<Float32Array>,
  slopes: Outputs<Float32Array>,
): Losses {
  let policyEntropy = 0;
  for (let row = 0; row < size; row++) {
    const first = inputs.actionStarts[row];
    const count = inputs.actionCountOf(row);
    let meanGain = 0;
    let likeliest = first;
    for (let at = first; at < first + count; at++) {
      meanGain += probabilities[at] * (advantages[at] - entropy * logits[at]);
      if (logits[at] > logits[likeliest]) likeliest = at;
    }
    const logTotal = logits[likeliest] - Math.log(probabilities[likeliest]);
    for (let at = first; at < first + count; at++) {
      const gain = probabilities[at] * (advantages[at] - entropy * logits[at] - meanGain);
      slopes.logits[at] = -weights[row] * (gain + barrier * (1 / count - probabilities[at]));
      policyEntropy -= probabilities[at] * (logits[at] - logTotal);
    }
    slopes.values[row] = VALUE_COEFFICIENT * weights[row] * (values[row] - returns[row]);
  }
  return { ...NO_LOSSES, entropy: policyEntropy };
}
