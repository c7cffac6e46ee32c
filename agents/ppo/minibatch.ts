import * as tf from '@tensorflow/tfjs';
import type { Outputs } from '../networks/network.js';
import { gather } from '../networks/tensor-ops.js';
import type { Losses } from './progress.js';
import type { Rollout } from './rollout.js';

export interface Coefficients {
  readonly clip: number;
  readonly entropy: number;
  readonly barrier: number;
  /** Only a network that reads a lookahead has anything to imitate. */
  readonly imitation: number;
  readonly value: number;
}

/** Sums over a minibatch: the one to minimize, and those to log. */
export interface LossResult {
  readonly loss: tf.Scalar;
  readonly losses: Losses;
}

export type Loss = (batch: Minibatch, coefficients: Coefficients) => LossResult;

type Cell = (row: number, column: number) => number;

const MASKED_LOGIT = -1e9;

/**
 * Some rows of a rollout, and the network's outputs for them. Each getter makes a tensor with a row for each
 * decision. A matrix has a column for each legal action, and is padded to the longest row.
 */
export class Minibatch {
  constructor(
    readonly rollout: Rollout,
    readonly rows: Int32Array,
    readonly outputs: Outputs<tf.Tensor2D>,
  ) {}

  /** The log-probabilities of the policy being trained. The padding has probability 0. */
  get logPolicy(): tf.Tensor2D {
    let next = 0;
    const cells = this.padded(Int32Array, -1, () => next++);
    return tf.logSoftmax(gather(this.outputs.logits, cells, this.shape, MASKED_LOGIT));
  }

  /** The same for the policy that collected the rollout. */
  get oldLogPolicy(): tf.Tensor2D {
    const { logits, inputs } = this.rollout;
    return tf.logSoftmax(this.matrix(MASKED_LOGIT, (row, at) => logits[inputs.actionStarts[row] + at]));
  }

  /** 1 for each legal action, and 0 for the padding. */
  get legal(): tf.Tensor2D {
    return this.matrix(0, () => 1);
  }

  /** 1 for the action that was taken, and 0 elsewhere. */
  get taken(): tf.Tensor2D {
    return this.matrix(0, (row, at) => +(at === this.rollout.choices[row]));
  }

  /** The chances of a policy that follows the lookahead's preferences. */
  get preferences(): tf.Tensor2D {
    const weights = this.matrix(0, (row, at) => this.rollout.inputs.preference(row, at));
    return weights.div(weights.sum(1, true));
  }

  get values(): tf.Tensor1D {
    return this.outputs.values.flatten();
  }

  /** Of the actions that were taken. */
  get oldLogProbabilities(): tf.Tensor1D {
    return this.vector(this.rollout.logProbabilities);
  }

  get advantages(): tf.Tensor1D {
    return this.vector(this.rollout.advantages);
  }

  get returns(): tf.Tensor1D {
    return this.vector(this.rollout.returns);
  }

  private vector(cells: Float32Array): tf.Tensor1D {
    return tf.tensor1d(Float32Array.from(this.rows, (row) => cells[row]));
  }

  private get shape(): [number, number] {
    const { inputs } = this.rollout;
    return [this.rows.length, this.rows.reduce((most, row) => Math.max(most, inputs.actionCountOf(row)), 0)];
  }

  private matrix(padding: number, cell: Cell): tf.Tensor2D {
    return tf.tensor2d(this.padded(Float32Array, padding, cell), this.shape);
  }

  private padded<Cells extends Int32Array | Float32Array>(
    Kind: new (length: number) => Cells,
    padding: number,
    cell: Cell,
  ): Cells {
    const [height, width] = this.shape;
    const cells = new Kind(height * width);
    cells.fill(padding);
    this.rows.forEach((row, index) => {
      const count = this.rollout.inputs.actionCountOf(row);
      for (let column = 0; column < count; column++) cells[index * width + column] = cell(row, column);
    });
    return cells;
  }
}
