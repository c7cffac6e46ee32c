// Unlike kards-gym/agents, this entry loads TensorFlow.js at once.
export * as tf from '@tensorflow/tfjs';
export { type Evaluation, Learner, type LearnerLoss, type LearnerOptions } from '../../agents/ppo/learner.js';
export type { Coefficients, LossResult, Minibatch } from '../../agents/ppo/minibatch.js';
export { estimateAdvantages, normalizeAdvantages, ppoLoss } from '../../agents/ppo/ppo.js';
export { NO_ROW, type Rollout } from '../../agents/ppo/rollout.js';
