import type { VectorEnv, VectorEnvOptions } from '../../env/core/vector-env.js';
import { type makeVec as makeVecAnywhere, makeVecWith } from '../../env/games.js';
import { createBatch } from './threaded-batch.js';

/** `makeVec` as Node programs get it, with the options `workers` and `background`. */
export const makeVec = ((id: string, options?: VectorEnvOptions): VectorEnv =>
  makeVecWith(createBatch, id, options)) as typeof makeVecAnywhere;
