import type * as tf from '@tensorflow/tfjs';
import type { Heap, Matrix } from './heap.js';
import { type IntegerList, SparseRows } from './lists.js';

/** The kernels need the width of every hidden layer to be a multiple of this. */
export const WIDTH_UNIT = 32;

export interface ProductOptions<Value> {
  /** Added before the ReLU: a bias of one row, a row for each output row, or the rows that `at` picks. */
  readonly plus?: Value;
  readonly at?: IntegerList;
  readonly relu?: boolean;
}

/** For each score, the row of the input and of the weights. They default to each row, and to the only one. */
export interface Pairs {
  readonly inputRows?: IntegerList;
  readonly weightRows?: IntegerList;
}

/** All that a network is made of. `Value` is a matrix in a heap when playing, and a tensor when learning. */
export interface Ops<Value> {
  /** input × weights. A dense input is read as rows that are as wide as `weights` is tall. */
  product(input: SparseRows | Value, weights: Value, options?: ProductOptions<Value>): Value;
  /** One column of dot products plus biases: only the logits that somebody asked for. */
  scores(input: Value, weights: Value, bias: Value, pairs?: Pairs): Value;
  /** Any other layer. A network that has one sets `usesTensorOps`, and then needs TensorFlow.js to play. */
  tensorLayer(layer: TensorLayer, ...inputs: Value[]): Value;
}

/** A layer in ordinary tensor ops, which TensorFlow.js differentiates. */
export type TensorLayer = (tensorflow: typeof tf, ...inputs: tf.Tensor2D[]) => tf.Tensor2D;

/** A kernel's result, and the way from its gradient to those of its dense arguments, in their order. */
export interface Result<Block> {
  readonly out: Block;
  gradients(dOut: Matrix): Block[];
}

export function product<Block extends Matrix>(
  heap: Heap<Block>,
  input: SparseRows | Matrix,
  weights: Matrix,
  { plus, at, relu }: ProductOptions<Matrix> = {},
): Result<Block> {
  const { rows: depth, width } = weights;
  const isSparse = input instanceof SparseRows;
  const rows = isSparse ? input.rows : (input.rows * input.width) / depth;
  const source = [
    isSparse ? heap.copy(input.entries).address : input.address,
    isSparse ? heap.copy(input.starts).address : 0,
    rows,
    depth,
  ];
  const finish = [
    plus === undefined ? 0 : rowList(heap, at, rows, plus),
    relu ? 0 : -Infinity,
    isSparse ? 0 : heap.allocate(depth, 2).address,
  ];
  const out = heap.allocate(rows, width);
  heap.kernels.product(...source, weights.address, width, plus?.address ?? 0, ...finish, out.address);

  function gradients(dOut: Matrix): Block[] {
    const dWeights = heap.zeros(weights);
    const dPlus = plus === undefined ? [] : [heap.zeros(plus)];
    const slopes = heap.allocate(isSparse ? 1 : rows, width);
    const sums = [dWeights.address, width, dPlus[0]?.address ?? 0];
    heap.kernels.productGradient(...source, ...sums, ...finish, out.address, dOut.address, slopes.address);
    if (isSparse) return [dWeights, ...dPlus];

    const transposed = heap.allocate(width, depth);
    heap.kernels.transpose(weights.address, depth, width, transposed.address);
    const dInput = heap.allocate(input.rows, input.width);
    const plainly = [0, 0, -Infinity, heap.allocate(width, 2).address];
    heap.kernels.product(
      slopes.address,
      0,
      rows,
      width,
      transposed.address,
      depth,
      ...plainly,
      dInput.address,
    );
    return [dInput, dWeights, ...dPlus];
  }
  return { out, gradients };
}

export function scores<Block extends Matrix>(
  heap: Heap<Block>,
  input: Matrix,
  weights: Matrix,
  bias: Matrix,
  { inputRows, weightRows }: Pairs = {},
): Result<Block> {
  const count = inputRows?.length ?? input.rows;
  const left = [input.address, rowList(heap, inputRows, count, input)];
  const right = [weights.address, rowList(heap, weightRows, count, weights)];
  const out = heap.allocate(count, 1);
  heap.kernels.scores(count, input.width, ...left, ...right, bias.address, out.address);

  function gradients(dOut: Matrix): Block[] {
    const sums = [heap.zeros(input), heap.zeros(weights), heap.zeros(bias)];
    const addresses = sums.map((sum) => sum.address);
    heap.kernels.scoresGradient(count, input.width, ...left, ...right, dOut.address, ...addresses);
    return sums;
  }
  return { out, gradients };
}

/** The address of `count` row numbers of `matrix`. */
function rowList(heap: Heap, picked: IntegerList | undefined, count: number, matrix: Matrix): number {
  if (picked !== undefined) return heap.copy(picked.used).address;
  const list = heap.allocate(count, 1);
  const rows = heap.integers(list);
  for (let row = 0; row < count; row++) rows[row] = matrix.rows === 1 ? 0 : row;
  return list.address;
}

/** Runs a network straight on the kernels, with no TensorFlow.js. */
export function directOps(heap: Heap): Ops<Matrix> {
  return {
    product: (...args) => product(heap, ...args).out,
    scores: (...args) => scores(heap, ...args).out,
    tensorLayer() {
      throw new Error('A network with a tensor layer must set usesTensorOps.');
    },
  };
}
