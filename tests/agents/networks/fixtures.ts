import * as tf from '@tensorflow/tfjs';
import seedrandom from 'seedrandom';
import { expect } from 'vitest';
import { InputBatch } from '../../../agents/networks/inputs.js';
import { SparseRows } from '../../../agents/networks/lists.js';
import type { Ops } from '../../../agents/networks/ops.js';
import type { Game } from '../../../env/core/game.js';

export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 1e-4) {
  expect(actual.length).toBe(expected.length);
  const scale = Array.from(expected).reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6);
  const error = Array.from(actual).reduce(
    (most, value, at) => Math.max(most, Math.abs(value - expected[at])),
    0,
  );
  expect(error / scale).toBeLessThan(tolerance);
}

export function randomFloats(length: number, seed: string, spread = 1) {
  const random = seedrandom(seed);
  return Float32Array.from({ length }, () => (2 * random.quick() - 1) * spread);
}

/** Positions from random play, some steps apart. */
export function samplePositions(game: Game, count: number) {
  game.reset(1);
  return Array.from({ length: count }, (_, index) => {
    for (let step = 0; step < 7; step++) {
      game.apply(game.seat().randomAction());
      if (game.over) game.reset(index + 2);
    }
    return game.clone();
  });
}

export function batchOf(games: readonly Game[], encoding = games[0].ruleset.encoding) {
  const batch = new InputBatch(encoding);
  for (const game of games) batch.add(game.seat());
  return batch;
}

function toDense(sparse: SparseRows, depth: number) {
  const dense = tf.buffer<tf.Rank.R2>([sparse.rows, depth]);
  const { values } = sparse;
  for (let row = 0; row < sparse.rows; row++) {
    for (let entry = sparse.starts[row]; entry < sparse.starts[row + 1]; entry++) {
      dense.values[row * depth + sparse.entries[2 * entry]] += values[2 * entry + 1];
    }
  }
  return dense.toTensor();
}

function pickRows(matrix: tf.Tensor2D, rows?: { used: Int32Array }) {
  if (rows === undefined) return matrix;
  const choice = tf.buffer<tf.Rank.R2>([rows.used.length, matrix.shape[0]]);
  rows.used.forEach((row, index) => choice.set(1, index, row));
  return tf.matMul<tf.Tensor2D>(choice.toTensor(), matrix);
}

/** What the kernels must equal: the same ops in plain TensorFlow.js. */
export const denseOps: Ops<tf.Tensor2D> = {
  product(input, weights, { plus, at, relu } = {}) {
    const [depth] = weights.shape;
    const left = input instanceof SparseRows ? toDense(input, depth) : input.reshape([-1, depth]);
    let out = tf.matMul<tf.Tensor2D>(left, weights);
    if (plus !== undefined) out = out.add(pickRows(plus, at));
    return relu ? out.relu() : out;
  },
  scores(input, weights, bias, { inputRows, weightRows } = {}) {
    const products = pickRows(input, inputRows).mul(pickRows(weights, weightRows));
    return products.sum(1, true).add(pickRows(bias, weightRows));
  },
};

/** A small model of a user's own. */
export function smallModel(tensorflow: typeof tf, { observationSize, actionCount }) {
  const input = tensorflow.input({ shape: [observationSize] });
  const dense = (units, activation?) =>
    tensorflow.layers.dense({
      units,
      activation,
      kernelInitializer: tf.initializers.glorotUniform({ seed: units }),
    });
  const hidden = dense(40, 'tanh').apply(input);
  const outputs = [dense(actionCount).apply(hidden), dense(1).apply(hidden)] as tf.SymbolicTensor[];
  return tensorflow.model({ inputs: input, outputs });
}
