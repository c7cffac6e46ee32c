import { Autoreset, Batch, MAX_ENVS } from './batch.js';
import { quote, requireInteger, UsageError } from './checks.js';
import type { EnvOptions, OpponentOption, ResetArguments, TrainingEnvOptions } from './env-options.js';
import type { EnvBatch } from './env-batch.js';
import type { Game } from './game.js';
import type { ObservationField, ObservationKind } from './layout.js';
import { createStream, freshSeed, Purpose } from './random.js';
import { Box, Discrete } from './spaces.js';

export interface VectorEnvOptions<View = unknown> extends EnvOptions<View> {
  count: number;
  /** In Node, how many threads step the envs. The games are the same with any number. */
  workers?: number;
  /** Whether the calling thread is none of the `workers`, and so is free between `send` and `recv`. */
  background?: boolean;
}

export const VECTOR_OPTION_NAMES = ['count', 'workers', 'background'] as const;

/** Makes a batch on several threads. This folder cannot, since it uses no Node API. */
export type CreateBatch = (
  game: Game,
  options: EnvOptions,
  count: number,
  autoreset: Autoreset,
  workers?: number,
  background?: boolean,
) => EnvBatch;

function refuseThreads(): never {
  throw new UsageError(
    "workers and background need makeVec, imported from 'kards-gym' in Node. Leave them out here.",
  );
}

/**
 * Many environments stepped together. The buffers hold one row for each, are overwritten by every
 * call, and are only to be read. A finished environment resets in the same step.
 */
export class VectorEnv<View = unknown, ResetOptions extends object = object> {
  readonly count: number;
  readonly observationSize: number;
  readonly actionCount: number;
  readonly observationKind: ObservationKind;
  readonly observationLayout: readonly ObservationField[];
  /** The spaces of one environment. */
  readonly observationSpace: Box;
  readonly actionSpace: Discrete;

  readonly observations: Uint8Array;
  readonly actionMasks: Uint8Array;
  readonly players: Uint8Array;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** 1 where an illegal action has just lost the game. */
  readonly illegalActions: Uint8Array;

  /** The last observation of an episode, in the rows where `terminated` or `truncated` is 1. */
  readonly finalObservations: Uint8Array;
  readonly finalActionMasks: Uint8Array;
  readonly finalPlayers: Uint8Array;

  private readonly envs: EnvBatch<View, ResetOptions>;
  private isSent = false;
  private sampling: Int32Array = createStream(freshSeed(), Purpose.Sampling);

  constructor(
    game: Game<View, ResetOptions>,
    options: VectorEnvOptions<View>,
    training?: TrainingEnvOptions<View>,
    createThreaded: CreateBatch = refuseThreads,
  ) {
    const { workers = 1, background = false } = options;
    const count = (this.count = requireInteger('count', options.count, 1, MAX_ENVS));
    const batch =
      workers === 1 && background === false
        ? new Batch(game, options, count, Autoreset.SameStep, training)
        : createThreaded(game, options, count, Autoreset.SameStep, workers, background);
    this.envs = batch as EnvBatch<View, ResetOptions>;
    this.observationSize = batch.observationLayout.length;
    this.actionCount = game.actionCount;
    this.observationKind = batch.observationKind;
    this.observationLayout = batch.observationLayout;
    this.observationSpace = new Box(batch.observationLayout);
    this.actionSpace = new Discrete(game.actionCount);

    this.observations = batch.current.observations;
    this.actionMasks = batch.current.masks;
    this.players = batch.current.players;
    this.rewards = batch.rewards;
    this.terminated = batch.terminated;
    this.truncated = batch.truncated;
    this.illegalActions = batch.forfeited;
    this.finalObservations = batch.final.observations;
    this.finalActionMasks = batch.final.masks;
    this.finalPlayers = batch.final.players;
  }

  /** The games in play, hidden cards and all. With several threads, each read of one gives a copy. */
  get games(): readonly Game<View, ResetOptions>[] {
    return this.idle.games;
  }

  /** The trainer uses it to save the envs, and to pause a step while a slow opponent moves. */
  get batch(): Batch<View, ResetOptions> {
    if (this.envs instanceof Batch) return this.envs;
    throw new UsageError('This needs a vector env on one thread. Leave out workers and background.');
  }

  /** Environment i plays what a single one seeded with `seed + i` plays. */
  reset(resetArguments: ResetArguments<ResetOptions> = {}): void {
    const seed = this.idle.reset(resetArguments);
    if (seed !== undefined) this.sampling = createStream(seed, Purpose.Sampling);
  }

  /** One illegal action refuses the whole batch, and nothing changes. */
  step(actions: ArrayLike<number>): void {
    this.idle.step(actions);
  }

  /** Starts a step. With `background`, it returns at once. The buffers are not to be read until `recv`. */
  send(actions: ArrayLike<number>): void {
    this.idle.send(actions);
    this.isSent = true;
  }

  /** Waits for the step that `send` started. */
  recv(): void {
    if (!this.isSent) throw new UsageError('No step has been started. Call send(actions) first.');
    this.isSent = false;
    this.envs.receive();
  }

  /** Games in progress keep their opponents, and each env's next game draws from these. */
  setOpponent(opponent: OpponentOption<View>): void {
    this.idle.setOpponent(opponent);
  }

  /** The index of this env's opponent, in the list that it was drawn from. */
  opponentIndex(index: number): number {
    this.idle.requireReady();
    return this.envs.opponentAt(requireInteger('index', index, 0, this.count - 1)).index;
  }

  /** Fills `actions` with uniformly random legal actions. */
  sampleActions(actions: Int32Array = new Int32Array(this.count)): Int32Array {
    this.idle.requireReady();
    if (actions.length !== this.count)
      throw new UsageError(
        `sampleActions needs room for ${this.count} actions, not ${quote(actions.length)}.`,
      );
    this.envs.sampleActions(this.sampling, actions);
    return actions;
  }

  view(index: number): View {
    this.idle.requireReady();
    const game = this.envs.gameAt(requireInteger('index', index, 0, this.count - 1));
    return game.view(game.player);
  }

  /** Ends any threads. */
  close(): void {
    this.isSent = false;
    this.envs.close();
  }

  private get idle(): EnvBatch<View, ResetOptions> {
    if (this.isSent) throw new UsageError('A step is under way. Call recv() first.');
    return this.envs;
  }
}
