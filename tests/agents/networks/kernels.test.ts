import { readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { selectBackend } from '../../../agents/networks/backend.js';
import { installFastMatMul } from '../../../agents/networks/fast-matmul.js';
import { IntegerList, SparseRows } from '../../../agents/networks/lists.js';
import type { Ops } from '../../../agents/networks/ops.js';
import { createTensorHeap } from '../../../agents/networks/tensor-heap.js';
import { tensorOps } from '../../../agents/networks/tensor-ops.js';
import { denseOps, expectClose, randomFloats } from './fixtures.js';

const ROWS = 9;

const matrix = (rows, width) => tf.tensor2d(randomFloats(rows * width, `${rows} by ${width}`), [rows, width]);

function list(...values: number[]) {
  const result = new IntegerList();
  result.resize(values.length).set(values);
  return result;
}

/** Row r has r entries, so the first is empty. */
function sparse(depth: number) {
  const starts = Int32Array.from({ length: ROWS + 1 }, (_, row) => (row * (row - 1)) / 2);
  const entries = new Int32Array(randomFloats(2 * starts[ROWS], 'entries').buffer);
  for (let row = 0; row < ROWS; row++) {
    for (let entry = 0; entry < row; entry++)
      entries[2 * (starts[row] + entry)] = (3 * row + 5 * entry) % depth;
  }
  return new SparseRows(starts, entries);
}

type Case = [string, () => tf.Tensor2D[], (ops: Ops<tf.Tensor2D>, ...inputs: tf.Tensor2D[]) => tf.Tensor2D];

const PICKS = list(2, 0, 0, 1, 2, 2, 1, 0, 2);
const CASES: Case[] = [
  ['sparse product', () => [matrix(21, 32)], (ops, weights) => ops.product(sparse(21), weights)],
  [
    'sparse product with a bias and a ReLU',
    () => [matrix(21, 96), matrix(1, 96)],
    (ops, weights, plus) => ops.product(sparse(21), weights, { plus, relu: true }),
  ],
  [
    'sparse product plus picked rows',
    () => [matrix(21, 64), matrix(3, 64)],
    (ops, weights, plus) => ops.product(sparse(21), weights, { plus, at: PICKS, relu: true }),
  ],
  [
    'dense product of an input with zeros, plus a row for each row',
    () => [matrix(ROWS, 64).relu(), matrix(64, 32), matrix(ROWS, 32)],
    (ops, input, weights, plus) => ops.product(input, weights, { plus, relu: true }),
  ],
  [
    'dense product that reads three rows as one',
    () => [matrix(ROWS, 32), matrix(96, 64)],
    (ops, input, weights) => ops.product(input, weights),
  ],
  [
    'dense product of an odd number of tiles',
    () => [matrix(ROWS, 160).relu(), matrix(160, 96)],
    (ops, input, weights) => ops.product(input, weights),
  ],
  [
    'one score for each row',
    () => [matrix(ROWS, 64), matrix(1, 64), matrix(1, 1)],
    (ops, input, weights, bias) => ops.scores(input, weights, bias),
  ],
  [
    'scores of chosen pairs',
    () => [matrix(4, 32), matrix(3, 32), matrix(3, 1)],
    (ops, input, weights, bias) =>
      ops.scores(input, weights, bias, { inputRows: list(0, 0, 0, 1, 3, 3, 3, 3, 3), weightRows: PICKS }),
  ],
];

// The default is the native backend wherever that is built.
describe.each([undefined, 'wasm'] as const)('on the backend %s', (backend) => {
  beforeAll(() => selectBackend(backend));

  test.each(CASES)('%s agrees with the dense ops, gradients included', (_, makeInputs, run) => {
    const inputs = makeInputs();
    const [actual, expected] = [tensorOps(createTensorHeap()), denseOps].map((ops) => {
      const out = run(ops, ...inputs);
      const { grads } = tf.valueAndGrads((...all) => run(ops, ...(all as tf.Tensor2D[])))(
        inputs,
        matrix(...out.shape),
      );
      return [out, ...grads];
    });
    expected.forEach((tensor, index) => {
      expect(actual[index].shape).toEqual(tensor.shape);
      expectClose(actual[index].dataSync(), tensor.dataSync());
    });
  });
});

test('the kernels write nothing into a memory that they are given', () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const module = new WebAssembly.Module(readFileSync('dist/kernels.wasm'));
  void new WebAssembly.Instance(module, { env: { memory } });
  expect(new Uint8Array(memory.buffer).some(Boolean)).toBe(false);
});

test('transposing before a product changes no result, and leaks nothing', async () => {
  await selectBackend('wasm');
  const stack = (rows, width) => matrix(2 * rows, width).reshape([2, rows, width]);
  const products = () =>
    tf.tidy(() =>
      [
        tf.matMul(matrix(5, 3), matrix(5, 4), true, false),
        tf.matMul(matrix(3, 5), matrix(4, 5), false, true),
        tf.matMul(matrix(5, 1), matrix(1, 5), true, true),
        tf.matMul(stack(5, 3), stack(4, 5), true, true),
      ].flatMap((product) => [...product.dataSync()]),
    );
  const expected = products();
  const buffers = tf.backend().numDataIds();
  installFastMatMul();
  expectClose(products(), expected);
  expect(tf.backend().numDataIds()).toBe(buffers);
});
