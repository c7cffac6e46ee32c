import { Autoreset, Batch, MAX_ENVS } from './batch.js';
import { quote, requireInteger, UsageError } from './checks.js';
import type { EnvOptions, OpponentOption, ResetArguments, TrainingEnvOptions } from './env-options.js';
import type { Game } from './game.js';
import type { ObservationField, ObservationKind } from './layout.js';
import { createStream, freshSeed, nextBelow, Purpose } from './random.js';
import { Box, Discrete } from './spaces.js';

export interface VectorEnvOptions<View = unknown> extends EnvOptions<View> {
  count: number;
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
  /** The games in play, hidden cards and all. */
  readonly games: readonly Game<View, ResetOptions>[];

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

  /** The trainer uses it to save the envs, and to pause a step while a slow opponent moves. */
  readonly batch: Batch<View, ResetOptions>;
  private sampling: Int32Array = createStream(freshSeed(), Purpose.Sampling);

  constructor(
    game: Game<View, ResetOptions>,
    options: VectorEnvOptions<View>,
    training?: TrainingEnvOptions<View>,
  ) {
    this.count = requireInteger('count', options.count, 1, MAX_ENVS);
    const batch = (this.batch = new Batch(game, options, this.count, Autoreset.SameStep, training));
    this.observationSize = batch.observationLayout.length;
    this.actionCount = game.actionCount;
    this.observationKind = batch.observationKind;
    this.observationLayout = batch.observationLayout;
    this.observationSpace = new Box(batch.observationLayout);
    this.actionSpace = new Discrete(game.actionCount);
    this.games = batch.envs.map((env) => env.game);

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

  /** Environment i plays what a single one seeded with `seed + i` plays. */
  reset(resetArguments: ResetArguments<ResetOptions> = {}): void {
    const seed = this.batch.reset(resetArguments);
    if (seed !== undefined) this.sampling = createStream(seed, Purpose.Sampling);
  }

  /** One illegal action refuses the whole batch, and nothing changes. */
  step(actions: ArrayLike<number>): void {
    this.batch.step(actions);
  }

  /** Games in progress keep their opponents, and each env's next game draws from these. */
  setOpponent(opponent: OpponentOption<View>): void {
    this.batch.setOpponent(opponent);
  }

  /** The index of this env's opponent, in the list that it was drawn from. */
  opponentIndex(index: number): number {
    this.batch.requireReady();
    return this.batch.envs[requireInteger('index', index, 0, this.count - 1)].opponentIndex;
  }

  /** Fills `actions` with uniformly random legal actions. */
  sampleActions(actions: Int32Array = new Int32Array(this.count)): Int32Array {
    const { sampling } = this;
    const { legal } = this.batch;
    this.batch.requireReady();
    if (actions.length !== legal.length) {
      throw new UsageError(
        `sampleActions needs room for ${legal.length} actions, not ${quote(actions.length)}.`,
      );
    }
    for (let index = 0; index < legal.length; index++) {
      const choices = legal[index];
      actions[index] = choices.nth(nextBelow(sampling, 0, choices.size));
    }
    return actions;
  }

  view(index: number): View {
    this.batch.requireReady();
    const game = this.games[requireInteger('index', index, 0, this.count - 1)];
    return game.view(game.player);
  }

  /** There is nothing to release. It is here because Gymnasium programs call it. */
  close(): void {}
}
