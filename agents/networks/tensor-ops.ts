import * as tf from '@tensorflow/tfjs';
import type { Matrix } from './heap.js';
import { SparseRows } from './lists.js';
import { type Ops, product, type Result, scores } from './ops.js';
import type { TensorBlock, TensorHeap } from './tensor-heap.js';

/** The kernels as TensorFlow.js ops, which its tape differentiates like any other. */
export function tensorOps(heap: TensorHeap): Ops<tf.Tensor2D> {
  function record(inputs: tf.Tensor2D[], run: (...matrices: Matrix[]) => Result<TensorBlock>): tf.Tensor2D {
    const op = tf.customGrad(() => {
      const { out, gradients } = run(...inputs.map((input) => heap.matrixOf(input)));
      const gradFunc = (dOut: tf.Tensor2D): tf.Tensor[] =>
        gradients(heap.matrixOf(dOut)).map((block) => block.tensor);
      return { value: out.tensor, gradFunc };
    });
    return op(...inputs);
  }

  return {
    product(input, weights, options = {}) {
      const operands = options.plus === undefined ? [weights] : [weights, options.plus];
      return input instanceof SparseRows
        ? record(operands, (right, plus) => product(heap, input, right, { ...options, plus }))
        : record([input, ...operands], (left, right, plus) =>
            product(heap, left, right, { ...options, plus }),
          );
    },
    scores: (input, weights, bias, pairs) =>
      record([input, weights, bias], (left, right, plus) => scores(heap, left, right, plus, pairs)),
    tensorLayer: (layer, ...inputs) => layer(tf, ...inputs),
  };
}

/** Picks cells of a matrix, each at most once, with `padding` for -1. Wasm cannot differentiate `tf.gather`. */
export function gather(
  matrix: tf.Tensor2D,
  cells: ArrayLike<number>,
  shape: [number, number],
  padding: number = 0,
): tf.Tensor2D {
  const op = tf.customGrad(() => {
    const all = matrix.dataSync();
    const picked = new Float32Array(cells.length);
    for (let at = 0; at < cells.length; at++) picked[at] = cells[at] < 0 ? padding : all[cells[at]];
    const gradFunc = (dPicked: tf.Tensor2D): tf.Tensor => {
      const gradient = new Float32Array(matrix.size);
      dPicked.dataSync().forEach((slope, index) => {
        if (cells[index] >= 0) gradient[cells[index]] = slope;
      });
      return tf.tensor2d(gradient, matrix.shape);
    };
    return { value: tf.tensor2d(picked, shape), gradFunc };
  });
  return op(matrix);
}
