import * as tf from '@tensorflow/tfjs';
import type { Agent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { lifetimeSteps, type RunRecord, writeCheckpoint } from '../checkpoints/checkpoint.js';
import { RunFolder } from '../checkpoints/folder.js';
import { SETTING_NAMES, type Settings } from '../checkpoints/settings.js';
import { createEvaluator, createModel } from '../networks/architecture.js';
import { fasterBackend, selectBackend } from '../networks/backend.js';
import { Model } from '../networks/model.js';
import type { Evaluator } from '../networks/network.js';
import { NetworkAgent } from '../networks/network-agent.js';
import { fusedPpoLoss } from './fused-loss.js';
import { loadOpponents, snapshotAt, snapshotsFor } from './league.js';
import { loadFunction } from './load-function.js';
import type { Coefficients, Loss, LossResult, Minibatch } from './minibatch.js';
import { gameToTrain, newRun } from './new-run.js';
import { checkOptions, type TrainOptions } from './options.js';
import { Ppo, type PpoParts, update } from './ppo.js';
import { NO_LOSSES } from './progress.js';
import { Rollout } from './rollout.js';
import { createSharedMemory, WorkerGroup } from './worker-group.js';

const OPTION_NAMES = ['game', 'from', 'opponent', 'model', 'reward', 'backend'] as const;
/** These concern only the loop of `train`. */
const LOOP_SETTINGS = ['averaging', 'responseShare', 'keepEvery'] as const;

export type LearnerOptions<View = unknown> = Pick<TrainOptions<View>, (typeof OPTION_NAMES)[number]> &
  Partial<Omit<Settings, (typeof LOOP_SETTINGS)[number]>>;

/** The sum over a minibatch that is to be minimized. */
export type LearnerLoss = (batch: Minibatch, coefficients: Coefficients) => tf.Scalar | LossResult;

/** The network's outputs for each row of a rollout. A row has a logit for each of its legal actions. */
export interface Evaluation {
  readonly logits: readonly Float32Array[];
  readonly values: Float32Array;
}

/** Rows go through the network this many at a time, which keeps its layers in the cache. */
const GROUP_SIZE = 256;
const MAX_ROLLOUT = 2 ** 20;

/** The network, envs and optimizer of `train`, on the calling thread, for an algorithm whose loop is the user's. */
export class Learner {
  /** Samples the latest policy. */
  readonly agent: Agent;
  readonly settings: Settings;
  private readonly ppo: Ppo;
  private readonly startedAt = performance.now();

  private constructor(
    private record: RunRecord,
    private readonly parts: PpoParts,
    private readonly past: Evaluator,
  ) {
    this.settings = record.settings;
    this.agent = new NetworkAgent(parts.policy, parts.game.ruleset.encoding);
    this.ppo = new Ppo(this.settings, parts);
    this.ppo.envs.batch.beginReset({ seed: deriveSeed(this.settings.seed, 'train') });
  }

  static create<View>(options: LearnerOptions<View>): Promise<Learner>;
  static async create(options: LearnerOptions): Promise<Learner> {
    const settingNames = SETTING_NAMES.filter((name) => !LOOP_SETTINGS.some((other) => other === name));
    requireKnownKeys('Learner option', options, [...OPTION_NAMES, ...settingNames]);
    checkOptions(options);
    const { game, record, opponents, weights } = await newRun(
      { ...options, averaging: 0, responseShare: 0 },
      await gameToTrain(options),
    );
    const { design, settings } = record;
    const { encoding } = game.ruleset;
    await selectBackend(options.backend ?? fasterBackend(design, weights.length));

    const memory = createSharedMemory(weights.length, 1, snapshotsFor(opponents));
    for (const vector of [memory.weights, ...memory.snapshots]) vector.set(weights);
    const policy = await createEvaluator(design, encoding);
    const past = memory.snapshots.length > 0 ? await createEvaluator(design, encoding) : policy;
    policy.load(weights);
    const parts = {
      game,
      policy,
      model: policy instanceof Model ? policy : await createModel(design, encoding),
      envCount: settings.envs,
      opponents: await loadOpponents(opponents, game, { past: new NetworkAgent(past, encoding) }, settings),
      reward: await loadFunction('reward', options.reward),
      workers: new WorkerGroup(memory, { index: 0, count: 1 }),
    };
    return new Learner(record, parts, past);
  }

  get game(): Game {
    return this.parts.game;
  }

  /** How many steps have been collected. */
  get steps(): number {
    return this.record.steps;
  }

  /** Plays the policy for this many steps, rounded up to a multiple of `envs`, and gives them in a new rollout. */
  async collect(steps: number = this.settings.rollout): Promise<Rollout> {
    const { ppo, parts, settings } = this;
    const stepsPerEnv = Math.ceil(requireInteger('steps', steps, 1, MAX_ROLLOUT) / settings.envs);
    const { snapshots, weights } = parts.workers.memory;
    if (snapshots.length > 0)
      this.past.load(snapshots[deriveSeed(settings.seed, 'past', this.steps) % snapshots.length]);
    ppo.rollout = new Rollout(ppo.envs.games, stepsPerEnv, parts.reward, ppo.rollout.inputs.encoding);
    await ppo.collect(stepsPerEnv);
    const before = this.steps;
    this.record = { ...this.record, steps: before + ppo.rollout.size };
    if (snapshotAt(this.steps) > snapshotAt(before))
      snapshots[snapshotAt(this.steps) % snapshots.length]?.set(weights);
    return ppo.rollout;
  }

  /** Runs the network as it is now, without gradients. */
  evaluate(rollout: Rollout): Evaluation {
    const { inputs } = requireRollout(rollout);
    const rows = inputs.rowsFrom(0);
    const logits = new Float32Array(inputs.actionStarts[rows.length]);
    const values = new Float32Array(rows.length);
    for (let first = 0; first < rows.length; first += GROUP_SIZE) {
      const outputs = this.parts.policy.evaluate(inputs, rows.subarray(first, first + GROUP_SIZE));
      logits.set(outputs.logits, inputs.actionStarts[first]);
      values.set(outputs.values, first);
    }
    const logitsOf = (row: number): Float32Array =>
      logits.subarray(inputs.actionStarts[row], inputs.actionStarts[row + 1]);
    return { logits: Array.from(rows, logitsOf), values };
  }

  /**
   * Takes an optimizer step for each minibatch of the rollout, `epochs` times over, and gives the mean loss of a row.
   * The learning rate and the entropy bonus fall as `fraction` goes from 0 to 1.
   */
  async update(rollout: Rollout, loss: LearnerLoss = fusedPpoLoss, fraction: number = 0): Promise<number> {
    if (typeof loss !== 'function') throw new UsageError(`loss must be a function, not ${quote(loss)}.`);
    if (!(fraction >= 0 && fraction <= 1))
      throw new UsageError(`fraction must be from 0 to 1, not ${quote(fraction)}.`);
    let total = 0;
    const summed: Loss = (batch, coefficients) => {
      const result = loss(batch, coefficients);
      const scalar: unknown = result instanceof tf.Tensor ? result : result?.loss;
      if (!(scalar instanceof tf.Tensor && scalar.rank === 0))
        throw new UsageError('loss must return one scalar tensor: the sum over the minibatch.');
      total += scalar.dataSync()[0];
      return { loss: scalar as tf.Scalar, losses: NO_LOSSES };
    };
    const { record } = this;
    const iteration = { fraction, stepsSoFar: lifetimeSteps(record), updatesSoFar: record.updates };
    const log = await update(
      requireRollout(rollout),
      this.settings,
      { ...this.parts, loss: summed },
      iteration,
    );
    this.record = { ...this.record, updates: record.updates + log.updates };
    return total / log.samples;
  }

  /** Writes the agent to `out`, or to a new folder under runs/, and returns the path that every command takes. */
  save(out?: string): string {
    const budget = { unit: 'steps', total: Math.max(1, this.steps) } as const;
    const record = { ...this.record, budget, seconds: (performance.now() - this.startedAt) / 1000 };
    const folder = RunFolder.create(out, this.game.ruleset.name);
    try {
      writeCheckpoint(folder.path, { record, weights: this.parts.workers.memory.weights });
    } finally {
      folder.release();
    }
    return folder.path;
  }

  /** Frees the network's tensors. */
  dispose(): void {
    const { model, policy } = this.parts;
    for (const network of new Set([model, policy, this.past]))
      if (network instanceof Model) network.dispose();
  }
}

function requireRollout(rollout: Rollout): Rollout {
  if (rollout instanceof Rollout) return rollout;
  throw new UsageError(`Give a rollout, as "await learner.collect()" gives, not ${quote(rollout)}.`);
}
