import * as tf from '@tensorflow/tfjs';
import { peek, runOnWasm } from '../networks/backend.js';
import type { WeightShape } from '../networks/network.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import type { SharedMemory } from './worker-group.js';

const MOMENTUM = 0.9;
/** The root mean square of a step, in learning rates. Adam's is about this, so one rate serves both. */
const STEP_SIZE = 0.2;
/** Steps do not shrink as the weights grow, so the weights are pulled back by this many learning rates. */
const WEIGHT_DECAY = 0.02;
/** x ← ax + bx³ + cx⁵ brings any singular value near 1 in a few rounds. */
const QUINTIC = { a: 3.4445, b: -4.775, c: 2.0315, rounds: 5 };

const SMALLEST_MOMENT = 1e-18;

/** Rounds moments to zero before they turn subnormal, which many processors are slow at. */
export function dropTiny(moments: Float32Array): void {
  for (let at = 0; at < moments.length; at++) if (Math.abs(moments[at]) < SMALLEST_MOMENT) moments[at] = 0;
}

/** `matrix` with its singular values brought near 1, by Newton-Schulz iteration. */
export function orthogonalize(matrix: tf.Tensor2D): tf.Tensor2D {
  const [rows, width] = matrix.shape;
  if (rows < width) return tf.transpose(orthogonalize(tf.transpose(matrix)));
  const { a, b, c, rounds } = QUINTIC;
  const diagonal = (value: number): tf.Tensor2D => {
    const cells = new Float32Array(width * width);
    for (let at = 0; at < cells.length; at += width + 1) cells[at] = value;
    return tf.tensor2d(cells, [width, width]);
  };
  const [aOnDiagonal, bOnDiagonal] = [diagonal(a), diagonal(b)];
  // The rounds work on the small square xᵀx, and the tall matrix is multiplied only at the end.
  const square = tf.matMul<tf.Tensor2D>(tf.transpose(matrix), matrix);
  const size = tf.sum(tf.mul(square, diagonal(1))).dataSync()[0];
  if (size === 0) return matrix;
  let gram: tf.Tensor2D = tf.div(square, size);
  let product: tf.Tensor2D | undefined;
  for (let round = 1; round <= rounds; round++) {
    const factor = tf.add(aOnDiagonal, tf.matMul(gram, tf.add(bOnDiagonal, tf.mul(gram, c))));
    product = product === undefined ? tf.mul(factor, size ** -0.5) : tf.matMul(product, factor);
    if (round < rounds) gram = tf.matMul(factor, tf.matMul(gram, factor));
  }
  return tf.matMul(matrix, product!);
}

interface Layer extends WeightShape {
  readonly from: number;
}

/** In multiplications: the rounds, the two tall products, and what the many small ops are worth. */
function cost({ rows, width }: WeightShape): number {
  const side = Math.min(rows, width);
  return 4 * QUINTIC.rounds * side ** 3 + rows * width * (2 * side + 60) + 2e6;
}

/** Assigns the layers so that each worker has about as much to do. */
function layersOf(shapes: readonly WeightShape[], { index, count }: WorkerPlace): Layer[] {
  const loads = Array.from({ length: count }, () => 0);
  let end = 0;
  return shapes
    .map((shape) => ({ ...shape, from: (end += shape.rows * shape.width) - shape.rows * shape.width }))
    .filter((layer) => layer.rows > 0)
    .sort((one, other) => cost(other) - cost(one))
    .filter((layer) => {
      const idlest = loads.indexOf(Math.min(...loads));
      loads[idlest] += cost(layer);
      return idlest === index;
    });
}

/**
 * Muon (Jordan and others, 2024) for one worker's share of the hidden layers. A few directions make up most of
 * a layer's gradient, and it learns faster when the rest count as much. Its momentum is the first moment.
 */
export class Muon {
  private readonly layers: readonly Layer[];

  /** `shapes` are those of the first weights, in order. */
  constructor(
    private readonly memory: SharedMemory,
    shapes: readonly WeightShape[],
    place: WorkerPlace,
  ) {
    this.layers = layersOf(shapes, place);
  }

  step(learningRate: number, gradientScale: number): void {
    if (this.layers.length > 0) runOnWasm(() => this.stepLayers(learningRate, gradientScale));
  }

  private stepLayers(learningRate: number, gradientScale: number): void {
    const { weights, firstMoments, gradients } = this.memory;
    for (const { from, rows, width } of this.layers) {
      const to = from + rows * width;
      const read = (vector: Float32Array): tf.Tensor2D =>
        tf.tensor2d(vector.subarray(from, to), [rows, width]);
      tf.tidy(() => {
        const gradient = tf.mul(tf.addN(gradients.map(read)), gradientScale);
        const momentum = tf.add(gradient, tf.mul(read(firstMoments), MOMENTUM));
        firstMoments.set(peek(momentum), from);
        const direction = orthogonalize(tf.add(gradient, tf.mul(momentum, MOMENTUM)));
        const step = tf.mul(direction, learningRate * STEP_SIZE * Math.sqrt(Math.max(rows, width)));
        weights.set(peek(tf.sub(tf.mul(read(weights), 1 - learningRate * WEIGHT_DECAY), step)), from);
      });
      dropTiny(firstMoments.subarray(from, to));
    }
  }
}
