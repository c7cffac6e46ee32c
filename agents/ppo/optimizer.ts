import * as tf from '@tensorflow/tfjs';
import { peek } from '../networks/backend.js';
import type { WeightShape } from '../networks/network.js';
import { dropTiny, Muon } from './muon.js';
import { requireFinite, shareOf, type WorkerGroup } from './worker-group.js';

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-5;
const MAX_GRADIENT_NORM = 0.5;

/**
 * One worker's part of the optimizer, for one iteration: Muon for its share of the hidden layers, and Adam for
 * its slice of the other weights. Between iterations all its state is in shared memory, so an unbroken run and
 * a resumed one take the very same steps.
 */
export class Optimizer {
  /** All the weights, and where this worker writes its gradient before each step. */
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  private readonly from: number;
  private readonly to: number;
  private readonly variable: tf.Variable;
  private readonly adam: tf.AdamOptimizer;
  /** The whole minibatch's gradient for this worker's slice. */
  private readonly meanGradient: Float32Array;
  private readonly muon: Muon;

  private constructor(
    private readonly workers: WorkerGroup,
    hiddenLayers: readonly WeightShape[],
    private readonly learningRate: number,
  ) {
    const { memory, index, count } = workers;
    this.weights = memory.weights;
    this.gradient = memory.gradients[index];
    this.muon = new Muon(memory, hiddenLayers, workers);
    const first = hiddenLayers.reduce((total, { rows, width }) => total + rows * width, 0);
    [this.from, this.to] = shareOf(this.weights.length - first, index, count).map((at) => first + at);
    this.variable = tf.tidy(() => tf.variable(this.sliceOf(this.weights)));
    this.adam = tf.train.adam(learningRate, BETA_1, BETA_2, EPSILON);
    this.meanGradient = new Float32Array(this.to - this.from);
  }

  static async open(
    workers: WorkerGroup,
    hiddenLayers: readonly WeightShape[],
    learningRate: number,
    updatesSoFar: number,
  ): Promise<Optimizer> {
    const optimizer = new Optimizer(workers, hiddenLayers, learningRate);
    const { firstMoments, secondMoments } = workers.memory;
    const moments = [firstMoments, secondMoments].map((vector) => optimizer.sliceOf(vector));
    const state = [tf.scalar(updatesSoFar), ...moments];
    await optimizer.adam.setWeights(state.map((tensor) => ({ name: '', tensor })));
    tf.dispose(state);
    return optimizer;
  }

  /** Every worker calls this once it has written its gradient, a sum over its part of `batchSize` rows. */
  async step(batchSize: number): Promise<void> {
    const { workers } = this;
    await workers.barrier();
    const norm = Math.sqrt(await workers.sum(this.averageGradients(batchSize)));
    requireFinite(norm);
    tf.tidy(() => {
      const whole = tf.tensor1d(this.meanGradient);
      const clipped = norm > MAX_GRADIENT_NORM ? tf.mul(whole, MAX_GRADIENT_NORM / norm) : whole;
      this.adam.applyGradients([{ name: this.variable.name, tensor: clipped }]);
    });
    this.weights.set(peek(this.variable), this.from);
    this.muon.step(this.learningRate, 1 / batchSize);
    await workers.barrier();
  }

  /** Stores the moments for the next iteration. */
  async storeMoments(): Promise<void> {
    const [updates, ...moments] = await this.adam.getWeights();
    const { firstMoments, secondMoments } = this.workers.memory;
    [firstMoments, secondMoments].forEach((vector, index) => {
      vector.set(peek(moments[index].tensor), this.from);
      dropTiny(vector.subarray(this.from, this.to));
    });
    updates.tensor.dispose();
  }

  dispose(): void {
    this.adam.dispose();
    this.variable.dispose();
  }

  private sliceOf(vector: Float32Array): tf.Tensor1D {
    return tf.tensor1d(vector.subarray(this.from, this.to));
  }

  /** Adds up the workers' gradients in a fixed order, and returns the sum of the mean's squares. */
  private averageGradients(batchSize: number): number {
    const gradient = this.meanGradient;
    const [last, ...others] = this.workers.memory.gradients.map((whole) =>
      whole.subarray(this.from, this.to),
    );
    // The first of the others is read where it lies, which saves a pass when there are two workers.
    let sum = others[0] ?? gradient.fill(0);
    for (const other of others.slice(1)) {
      for (let at = 0; at < gradient.length; at++) gradient[at] = sum[at] + other[at];
      sum = gradient;
    }
    const share = 1 / batchSize;
    let squares = 0;
    for (let at = 0; at < gradient.length; at++) {
      const mean = (sum[at] + last[at]) * share;
      gradient[at] = mean;
      squares += mean * mean;
    }
    return squares;
  }
}
