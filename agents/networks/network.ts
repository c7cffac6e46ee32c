import type { Encoding } from '../../env/core/layout.js';
import type { InputBatch } from './inputs.js';
import type { Ops } from './ops.js';
import type { SlotSorter } from './slot-sorter.js';

/** For some rows of a batch: the logits of their legal actions, end to end, and each row's value. */
export interface Outputs<Value> {
  readonly logits: Value;
  readonly values: Value;
}

export interface WeightShape {
  readonly rows: number;
  readonly width: number;
  /** The standard deviation of the first weights. */
  readonly deviation: number;
}

/** A policy and a value function, written once for playing and for learning. It holds no weights. */
export interface Network<Name extends string = string> {
  readonly shapes: Readonly<Record<Name, WeightShape>>;
  /** How many of the first shapes Muon learns. Adam learns the rest. */
  readonly hiddenLayers: number;
  readonly usesTensorOps?: boolean;
  /** Set if its batches are in another encoding than the game's default. */
  readonly encoding?: Encoding;
  /** Set if its ops see the observation and the actions with their slots sorted. */
  readonly sorter?: SlotSorter;
  forward<Value>(
    ops: Ops<Value>,
    weights: Readonly<Record<Name, Value>>,
    batch: InputBatch,
    rows: Int32Array,
  ): Outputs<Value>;
}

/** Runs a network for play. The outputs are overwritten by the next call. */
export interface Evaluator extends Pick<Network, 'encoding'> {
  /** Takes all the weights, end to end. */
  load(weights: Float32Array): void;
  evaluate(batch: InputBatch, rows: Int32Array): Outputs<Float32Array>;
}

/** Weights that keep the scale of a ReLU layer's signal, given how many inputs are in use at once. */
export function layer(rows: number, width: number, active: number = rows): WeightShape {
  return { rows, width, deviation: Math.sqrt(2 / active) };
}

export const bias = (rows: number, width: number): WeightShape => ({ rows, width, deviation: 0 });

/** Small weights, so that the first policy is close to uniform and the first values to zero. */
export const head = (rows: number, width: number): WeightShape => ({
  rows,
  width,
  deviation: 0.1 / width ** 0.5,
});

export function countWeights({ shapes }: Network): number {
  return Object.values(shapes).reduce((total, { rows, width }) => total + rows * width, 0);
}

export function initialWeights(network: Network, random: () => number): Float32Array {
  const weights = new Float32Array(countWeights(network));
  let at = 0;
  for (const { rows, width, deviation } of Object.values(network.shapes)) {
    const limit = deviation * Math.sqrt(3);
    for (const end = at + rows * width; at < end; at++) weights[at] = (2 * random() - 1) * limit;
  }
  return weights;
}
