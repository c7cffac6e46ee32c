// Proximal policy optimization (Schulman and others, 2017), with masked actions and two players.
// The parts follow in order: collect, advantages, loss, update, log.

import * as tf from '@tensorflow/tfjs';
import type { WeightedOpponent } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import { PLAYERS } from '../../env/core/header.js';
import { createStream, nextBelow, Purpose } from '../../env/core/random.js';
import { VectorEnv } from '../../env/core/vector-env.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import type { Settings } from '../checkpoints/settings.js';
import { InputBatch } from '../networks/inputs.js';
import type { Model } from '../networks/model.js';
import type { Evaluator } from '../networks/network.js';
import { sample, softmax } from '../networks/softmax.js';
import { fusedPpoLoss } from './fused-loss.js';
import type { LeagueResponse } from './league-response.js';
import { type Coefficients, type Loss, type LossResult, Minibatch } from './minibatch.js';
import { Optimizer } from './optimizer.js';
import { addLosses, type Losses, NO_LOSSES } from './progress.js';
import { NO_ROW, type RewardShaper, Rollout } from './rollout.js';
import { shareOf, type WorkerGroup } from './worker-group.js';

const VALUE_COEFFICIENT = 2;
/** The shares of the learning rate and of the entropy bonus that are left at the end of the budget. */
const FINAL_LEARNING_RATE = 0.05;
const FINAL_ENTROPY = 0.2;
/** A high rate suits the first steps only. Past these it also falls as the square root of the steps. */
const DECAY_STEPS = 1_000_000;
/** The weight of imitation falls from 1 to 0 over these steps. */
const IMITATION_STEPS = 80_000;

export interface PpoParts {
  readonly game: Game;
  readonly envCount: number;
  readonly opponents: readonly WeightedOpponent[];
  /** Set if one of the opponents learns too. */
  readonly response?: LeagueResponse;
  /** The network as it learns, and the same network as it plays. */
  readonly model: Model;
  readonly policy: Evaluator;
  /** By default `ppoLoss`, in its fused form. */
  readonly loss?: Loss;
  readonly reward?: RewardShaper;
  /** Each thread has a `Ppo` with envs of its own. The group adds up their gradients. */
  readonly workers: WorkerGroup;
}

export interface Iteration {
  readonly stepsPerEnv: number;
  /** How much of the budget is spent, from 0 to 1. */
  readonly fraction: number;
  /** The steps that the weights have learned from, and this run's optimizer steps. */
  readonly stepsSoFar: number;
  readonly updatesSoFar: number;
}

export interface IterationLog {
  /** Steps collected by all the workers, and optimizer steps taken. */
  readonly steps: number;
  readonly updates: number;
  /** Sums over the samples that this worker's loss saw. */
  readonly losses: Losses;
  readonly samples: number;
}

export class Ppo {
  readonly envs: VectorEnv;
  /** `collect` refills it, so whoever keeps a rollout puts a new one here. */
  rollout: Rollout;
  private readonly actions: Int32Array;
  private readonly probabilities: Float64Array;
  private readonly lastStates: InputBatch;

  constructor(
    private readonly settings: Settings,
    private readonly parts: PpoParts,
  ) {
    const { game, envCount, opponents, reward } = parts;
    const { encoding = game.ruleset.encoding } = parts.policy;
    this.envs = new VectorEnv(
      game,
      { count: envCount, seat: 'random', maxSteps: settings.maxSteps },
      { opponents, skipForcedMoves: true, onEpisodeEnd: (env) => this.endTrajectories([env]) },
    );
    this.rollout = new Rollout(
      this.envs.games,
      Math.ceil(settings.rollout / settings.envs),
      reward,
      encoding,
    );
    this.actions = new Int32Array(envCount);
    this.probabilities = new Float64Array(game.actionCount);
    this.lastStates = new InputBatch(encoding);
  }

  async iterate(iteration: Iteration): Promise<IterationLog> {
    await this.collect(iteration.stepsPerEnv);
    estimateAdvantages(this.rollout, this.settings);
    normalizeAdvantages(this.rollout);
    return update(this.rollout, this.settings, this.parts, iteration);
  }

  // 1. Collect: play the current policy in every env.

  async collect(stepsPerEnv: number, actor: Pick<Evaluator, 'evaluate'> = this.parts.policy): Promise<void> {
    const { envs, rollout } = this;
    const { workers } = this.parts;
    rollout.clear();
    // A step is begun and finished in two calls, so that the run can be stopped while a slow opponent moves.
    for (let step = 0; (await workers.finishStep(envs)) && step < stepsPerEnv; step++) {
      envs.batch.beginStep(this.sampleActions(actor));
      workers.countSteps(envs.count);
    }
    this.endTrajectories([...envs.games.keys()]);
    await this.parts.response?.learn(workers);
  }

  private sampleActions(actor: Pick<Evaluator, 'evaluate'>): Int32Array {
    const { envs, rollout, actions, probabilities } = this;
    const rows = rollout.inputs.addAll(envs);
    const { logits, values } = actor.evaluate(rollout.inputs, rows);
    rollout.storeLogits(rows[0], logits);
    for (let env = 0, first = 0; env < envs.count; env++) {
      const game = envs.games[env];
      const count = rollout.inputs.actionCountOf(rows[env]);
      const logTotal = softmax(logits, first, count, probabilities);
      const choice = sample(probabilities, count, game.seat().random());
      rollout.beginTransition(env, rows[env], choice, logits[first + choice] - logTotal, values[env]);
      actions[env] = rollout.actionAt(rows[env]);
      first += count;
    }
    return actions;
  }

  /** A finished game is worth 0 from here. An unfinished one is bootstrapped from the value of its state. */
  private endTrajectories(envs: readonly number[]): void {
    const { rollout, lastStates } = this;
    const { games } = this.envs;
    lastStates.clear();
    for (const env of envs) if (!games[env].over) lastStates.add(games[env].seat());
    const rows = lastStates.rowsFrom(0);
    const values = rows.length === 0 ? [] : this.parts.policy.evaluate(lastStates, rows).values;
    let row = 0;
    for (const env of envs) {
      this.parts.response?.endGame(games[env]);
      const value = games[env].over ? 0 : values[row++];
      // The game is zero-sum, so the mover's value is the other player's loss.
      for (const player of PLAYERS) {
        rollout.endTransition(env, player, NO_ROW, player === games[env].player ? value : 0 - value);
      }
    }
  }
}

// 2. Advantages.

/**
 * Generalized advantage estimation along each player's own decisions. The returns, which the value function
 * learns, have their own lambda: they tolerate more variance than the advantages do.
 */
export function estimateAdvantages(
  rollout: Rollout,
  { discount, lambda, valueLambda }: Pick<Settings, 'discount' | 'lambda' | 'valueLambda'>,
): void {
  const { rewards, values, nextRows, nextValues, advantages, returns } = rollout;
  for (let row = rollout.size - 1; row >= 0; row--) {
    const tdError = rewards[row] + discount * nextValues[row] - values[row];
    const next = nextRows[row];
    const nextAdvantage = next === NO_ROW ? 0 : advantages[next];
    const nextError = next === NO_ROW ? 0 : returns[next] - values[next];
    advantages[row] = tdError + discount * lambda * nextAdvantage;
    returns[row] = values[row] + tdError + discount * valueLambda * nextError;
  }
}

/** Shifts and scales the advantages to a mean of 0 and a standard deviation of 1. */
export function normalizeAdvantages(rollout: Rollout): void {
  const advantages = rollout.advantages.subarray(0, rollout.size);
  const mean = advantages.reduce((sum, value) => sum + value, 0) / advantages.length;
  const variance = advantages.reduce((sum, value) => sum + (value - mean) ** 2, 0) / advantages.length;
  const scale = 1 / (Math.sqrt(variance) + 1e-8);
  advantages.forEach((value, row) => (advantages[row] = (value - mean) * scale));
}

// 3. Loss.

/**
 * The clipped objective, the value error, the entropy bonus, a log barrier and imitation, summed over the minibatch.
 * Training runs `fusedPpoLoss`, a faster form that a test holds equal to this one. A `Learner` takes any other
 * loss, and TensorFlow.js derives the gradient.
 */
export function ppoLoss(
  batch: Minibatch,
  { clip, entropy, barrier, imitation, value }: Coefficients,
): LossResult {
  const { logPolicy, legal, advantages } = batch;
  const logRatio = logPolicy.mul(batch.taken).sum(1).sub(batch.oldLogProbabilities);
  const ratio = logRatio.exp();
  const clippedRatio = ratio.clipByValue(1 - clip, 1 + clip);
  const policyLoss = tf.minimum(ratio.mul(advantages), clippedRatio.mul(advantages)).sum().neg();
  const valueLoss = batch.values.sub(batch.returns).square().sum().mul(0.5);
  const policyEntropy = logPolicy.exp().mul(logPolicy).sum().neg();
  // Unlike entropy, the barrier still pulls on an action that has become very rare.
  const logBarrier = logPolicy.mul(legal).sum(1).div(legal.sum(1)).sum();
  const likeness = imitation === 0 ? 0 : logPolicy.mul(batch.preferences).sum().mul(imitation);

  const bonus = policyEntropy.mul(entropy).add(logBarrier.mul(barrier)).add(likeness);
  return {
    loss: policyLoss.add(valueLoss.mul(value)).sub(bonus),
    losses: {
      policyLoss: total(policyLoss),
      valueLoss: total(valueLoss),
      entropy: total(policyEntropy),
      kl: total(ratio.sub(1).sub(logRatio)),
      clipFraction: total(ratio.sub(1).abs().greater(clip).toFloat()),
    },
  };
}

const total = (tensor: tf.Tensor): number => tensor.sum().dataSync()[0];

// 4. Update: minibatch gradient descent on the loss.

export async function update(
  rollout: Rollout,
  settings: Settings,
  parts: PpoParts,
  iteration: Omit<Iteration, 'stepsPerEnv'>,
): Promise<IterationLog> {
  const { fraction, stepsSoFar, updatesSoFar } = iteration;
  const { model, policy, workers, loss = fusedPpoLoss } = parts;
  const anneal = (first: number, finalShare: number): number => first * (1 - fraction * (1 - finalShare));
  const learningRate =
    anneal(settings.learningRate, FINAL_LEARNING_RATE) / Math.sqrt(1 + stepsSoFar / DECAY_STEPS);
  const entropy = anneal(settings.entropy, FINAL_ENTROPY);
  // Kickstarting (Schmitt and others, 2018): a new network first learns the preferences of the game's lookahead.
  const imitation = policy.encoding?.actionFeatures ? Math.max(0, 1 - stepsSoFar / IMITATION_STEPS) : 0;
  const { clip, barrier } = settings;
  const coefficients = { clip, entropy, barrier, imitation, value: VALUE_COEFFICIENT };

  const steps = await workers.sum(rollout.size);
  const batches = Math.ceil(steps / settings.batchSize);
  const order = rollout.inputs.rowsFrom(0).slice();
  const seed = deriveSeed(settings.seed, 'batches', updatesSoFar, workers.index);
  const stream = createStream(seed, Purpose.Sampling);
  const log = { steps, updates: 0, losses: NO_LOSSES, samples: 0 };

  const optimizer = await Optimizer.open(workers, model.hiddenLayers, learningRate, updatesSoFar);
  try {
    for (; log.updates < settings.epochs * batches && (await workers.mayUpdate()); log.updates++) {
      const batch = log.updates % batches;
      if (batch === 0) shuffle(order, stream);
      // In order, the rows are read from memory faster.
      const rows = order.subarray(...shareOf(order.length, batch, batches)).sort();
      const lossOfBatch = (): tf.Scalar => {
        const result = loss(new Minibatch(rollout, rows, model.forward(rollout.inputs, rows)), coefficients);
        // 5. Log: the trainer turns these sums into the means of the metrics file.
        log.losses = addLosses(log.losses, result.losses);
        log.samples += rows.length;
        return result.loss;
      };
      model.load(optimizer.weights);
      if (rows.length === 0) optimizer.gradient.fill(0);
      else model.differentiate(lossOfBatch, optimizer.gradient);
      await optimizer.step(steps / batches);
    }
    await optimizer.storeMoments();
  } finally {
    optimizer.dispose();
  }
  policy.load(optimizer.weights);
  return log;
}

function shuffle(items: Int32Array, stream: Int32Array): void {
  for (let last = items.length - 1; last > 0; last--) {
    const other = nextBelow(stream, 0, last + 1);
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
}
