import * as tf from '@tensorflow/tfjs';
import { peek } from '../networks/backend.js';
import type { WeightShape } from '../networks/network.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import { Muon } from './muon.js';
import { divergence, dropTiny, meet, type Shared, shareOf } from './shared.js';

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-5;
const MAX_GRADIENT_NORM = 0.5;

/**
 * One worker's part of the optimizer, for one iteration: Muon for its share of the hidden layers, and Adam for
 * its slice of the other weights. Between iterations all its state is in shared memory, so an unbroken run and
 * a resumed one take the very same steps.
 */
export class SliceOptimizer {
  private readonly from: number;
  private readonly to: number;
  private readonly variable: tf.Variable;
  private readonly adam: tf.AdamOptimizer;
  private readonly gradient: Float32Array;
  private readonly muon: Muon;

  private constructor(
    private readonly shared: Shared,
    private readonly place: WorkerPlace,
    hiddenLayers: readonly WeightShape[],
    private readonly learningRate: number,
  ) {
    this.muon = new Muon(shared, hiddenLayers, place);
    const first = hiddenLayers.reduce((total, { rows, width }) => total + rows * width, 0);
    [this.from, this.to] = shareOf(shared.weights.length - first, place.index, place.count).map(
      (at) => first + at,
    );
    this.variable = tf.tidy(() => tf.variable(this.sliceOf(shared.weights)));
    this.adam = tf.train.adam(learningRate, BETA_1, BETA_2, EPSILON);
    this.gradient = new Float32Array(this.to - this.from);
  }

  static async open(
    shared: Shared,
    place: WorkerPlace,
    hiddenLayers: readonly WeightShape[],
    learningRate: number,
    updatesSoFar: number,
  ): Promise<SliceOptimizer> {
    const optimizer = new SliceOptimizer(shared, place, hiddenLayers, learningRate);
    const moments = [shared.firstMoments, shared.secondMoments].map((vector) => optimizer.sliceOf(vector));
    const state = [tf.scalar(updatesSoFar), ...moments];
    await optimizer.adam.setWeights(state.map((tensor) => ({ name: '', tensor })));
    tf.dispose(state);
    return optimizer;
  }

  /** Every worker calls this once it has written its gradient, a sum over its part of `batchSize` rows. */
  async step(batchSize: number): Promise<void> {
    const { shared, gradient } = this;
    await meet(shared);
    shared.squares[this.place.index] = this.averageGradients(batchSize);
    await meet(shared);
    const norm = Math.sqrt(shared.squares.reduce((sum, square) => sum + square));
    if (!Number.isFinite(norm)) throw divergence();
    tf.tidy(() => {
      const whole = tf.tensor1d(gradient);
      const clipped = norm > MAX_GRADIENT_NORM ? tf.mul(whole, MAX_GRADIENT_NORM / norm) : whole;
      this.adam.applyGradients([{ name: this.variable.name, tensor: clipped }]);
    });
    shared.weights.set(peek(this.variable), this.from);
    this.muon.step(this.learningRate, 1 / batchSize);
    await meet(shared);
  }

  /** Stores the moments for the next iteration. */
  async store(): Promise<void> {
    const [updates, ...moments] = await this.adam.getWeights();
    [this.shared.firstMoments, this.shared.secondMoments].forEach((vector, index) => {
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
    const { gradient } = this;
    const [last, ...others] = this.shared.gradients.map((whole) => whole.subarray(this.from, this.to));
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
