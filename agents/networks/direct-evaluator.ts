import type { Encoding } from '../../env/core/layout.js';
import type { InputBatch } from './inputs.js';
import { type Matrix, Stack } from './heap.js';
import type { Evaluator, Network, Outputs } from './network.js';
import { directOps, type Ops } from './ops.js';

/** Runs a built-in network on the kernels alone. */
export class DirectEvaluator implements Evaluator {
  readonly encoding?: Encoding;
  private readonly heap = new Stack();
  private readonly ops: Ops<Matrix> = directOps(this.heap);
  private readonly weights: Record<string, Matrix> = {};
  private readonly endOfWeights: number;

  constructor(private readonly network: Network) {
    this.encoding = network.encoding;
    for (const [name, { rows, width }] of Object.entries(network.shapes)) {
      this.weights[name] = this.heap.allocate(rows, width);
    }
    this.endOfWeights = this.heap.top;
  }

  load(weights: Float32Array): void {
    let at = 0;
    for (const matrix of Object.values(this.weights)) {
      this.heap.floats(matrix).set(weights.subarray(at, (at += matrix.rows * matrix.width)));
    }
  }

  evaluate(batch: InputBatch, rows: Int32Array): Outputs<Float32Array> {
    const { heap } = this;
    heap.top = this.endOfWeights;
    const { logits, values } = this.network.forward(this.ops, this.weights, batch, rows);
    return { logits: heap.floats(logits), values: heap.floats(values) };
  }
}
