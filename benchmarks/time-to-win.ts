import { parseArgs } from 'node:util';
import type { SymbolicTensor } from '@tensorflow/tfjs';
import type { ModelBuilder } from '../agents/networks/layers-model.js';
import { train } from '../agents/ppo/train.js';
import { arena } from '../evaluation/arena/arena.js';
import { scratchFolder } from './case.js';

// node dist/time-to-win.js [--dense] [--seed S] [--minutes M]
// Prints how long KARDS training takes to win 60% of its games against `greedy`, not counting the time spent
// on checking. `--dense` is the learner without the kernels: a plain tf.LayersModel, on one thread.

const TARGET = 0.6;
const GAMES = 1000;
const CHECK_EVERY_STEPS = 250_000;

const denseModel: ModelBuilder = (tf, { observationSize, actionCount }) => {
  const input = tf.input({ shape: [observationSize] });
  const tower = (units: number): SymbolicTensor => {
    const first = tf.layers.dense({ units: 128, activation: 'relu' }).apply(input);
    const second = tf.layers.dense({ units: 128, activation: 'relu' }).apply(first);
    return tf.layers.dense({ units, kernelInitializer: 'zeros' }).apply(second) as SymbolicTensor;
  };
  return tf.model({ inputs: input, outputs: [tower(actionCount), tower(1)] });
};

const { values: flags } = parseArgs({
  options: {
    dense: { type: 'boolean', default: false },
    seed: { type: 'string', default: '0' },
    minutes: { type: 'string', default: '5' },
  },
});

const reached = new AbortController();
const checks: { steps: number; seconds: number; winRate: number }[] = [];
let secondsChecking = 0;
const { backend, workers, parameters } = await train({
  game: 'kards',
  out: scratchFolder(),
  seed: Number(flags.seed),
  minutes: Number(flags.minutes),
  backend: 'wasm',
  signal: reached.signal,
  model: flags.dense ? denseModel : undefined,
  async onProgress({ steps, seconds, fraction }, agent) {
    if (fraction < 1 && steps < (checks.at(-1)?.steps ?? 0) + CHECK_EVERY_STEPS) return;
    const began = performance.now();
    const { pairs } = await arena({ game: 'kards', agents: [agent, 'greedy'], games: GAMES, seed: steps });
    const winRate = pairs[0].wins / GAMES;
    checks.push({ steps, seconds: seconds - secondsChecking, winRate });
    secondsChecking += (performance.now() - began) / 1000;
    if (winRate >= TARGET) reached.abort();
  },
});
const seconds = reached.signal.aborted ? checks.at(-1)?.seconds : null;
console.log(JSON.stringify({ seconds, backend, workers, parameters, checks }, null, 2));
