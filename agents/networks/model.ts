import * as tf from '@tensorflow/tfjs';
import type { Encoding } from '../../env/core/layout.js';
import { ensureBackend, peek } from './backend.js';
import type { InputBatch } from './inputs.js';
import type { Evaluator, Network, Outputs, WeightShape } from './network.js';
import type { Ops } from './ops.js';
import { createTensorHeap } from './tensor-heap.js';
import { tensorOps } from './tensor-ops.js';

/** A network as TensorFlow.js variables, to learn with. Weights come and go as one vector, end to end. */
export abstract class Model implements Evaluator {
  constructor(
    protected readonly variables: readonly tf.Variable[],
    /** The shapes of the first variables, as far as those are hidden layers for Muon to learn. */
    readonly hiddenLayers: readonly WeightShape[] = [],
  ) {}

  /** One column of logits, for the legal actions only, and one column of values. */
  abstract forward(batch: InputBatch, rows: Int32Array): Outputs<tf.Tensor2D>;

  evaluate(batch: InputBatch, rows: Int32Array): Outputs<Float32Array> {
    const [logits, values] = tf.tidy(() => {
      const outputs = this.forward(batch, rows);
      return [outputs.logits.dataSync(), outputs.values.dataSync()];
    });
    return { logits, values } as Outputs<Float32Array>;
  }

  load(weights: Float32Array): void {
    let at = 0;
    tf.tidy(() => {
      for (const variable of this.variables) {
        variable.assign(tf.tensor(weights.subarray(at, (at += variable.size)), variable.shape));
      }
    });
  }

  /** Writes the gradient of `loss` for each trainable weight, and leaves the rest of `out` alone. */
  differentiate(loss: () => tf.Scalar, out: Float32Array): void {
    tf.tidy(() => {
      const { grads } = tf.variableGrads(loss, this.variables.filter(isLearned));
      let at = 0;
      for (const { name, size } of this.variables) {
        if (name in grads) out.set(peek(grads[name]), at);
        at += size;
      }
    });
  }

  dispose(): void {
    for (const variable of this.variables) variable.dispose();
  }
}

const isLearned = (variable: tf.Variable): boolean => variable.trainable && variable.size > 0;

/** A built-in network, on the kernels. */
export class KernelModel extends Model {
  readonly encoding?: Encoding;
  private readonly heap = createTensorHeap();
  private readonly ops: Ops<tf.Tensor2D> = tensorOps(this.heap);
  private readonly weights: Record<string, tf.Tensor2D>;

  constructor(private readonly network: Network) {
    const named = Object.entries(network.shapes).map(
      ([name, { rows, width }]) =>
        [name, tf.tidy(() => tf.variable(tf.zeros<tf.Rank.R2>([rows, width])))] as const,
    );
    super(
      named.map(([, variable]) => variable),
      Object.values(network.shapes).slice(0, network.hiddenLayers),
    );
    this.encoding = network.encoding;
    this.weights = Object.fromEntries(named);
  }

  static async create(network: Network): Promise<KernelModel> {
    await ensureBackend();
    return new KernelModel(network);
  }

  /** Each variable takes a block of the heap, where the kernels read it fastest. */
  override load(weights: Float32Array): void {
    this.heap.release();
    let at = 0;
    for (const variable of this.variables) {
      const [rows, width] = variable.shape;
      const block = this.heap.allocate(rows, width);
      this.heap.floats(block).set(weights.subarray(at, (at += variable.size)));
      variable.assign(block.tensor);
    }
  }

  /** The outputs last until the next call. */
  forward(batch: InputBatch, rows: Int32Array): Outputs<tf.Tensor2D> {
    this.heap.release(this.variables.length);
    return this.network.forward(this.ops, this.weights, batch, rows);
  }

  override dispose(): void {
    this.heap.release();
    super.dispose();
  }
}
