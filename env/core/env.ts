import { Autoreset, Batch } from './batch.js';
import { requireOneOf, UsageError } from './checks.js';
import {
  ENV_OPTION_NAMES,
  type EnvOptions,
  type OpponentOption,
  type ResetArguments,
} from './env-options.js';
import type { ObservationBatch } from './observation-batch.js';
import type { Game } from './game.js';
import type { Player } from './header.js';
import type { ObservationField, ObservationKind } from './layout.js';
import { Box, Discrete } from './spaces.js';

export interface SingleEnvOptions<View = unknown> extends EnvOptions<View> {
  /** With false, the observation and the mask are the env's own arrays, which the next call overwrites. */
  copy?: boolean;
}

export const SINGLE_OPTION_NAMES = [...ENV_OPTION_NAMES, 'copy'] as const;

export interface Info {
  /** 1 for each legal action. All zero once terminated. */
  actionMask: Uint8Array;
  /** The seat whose observation this is. */
  player: Player;
  /** With a list of opponents, the index of this game's. */
  opponent?: number;
  /** In self-play, this step's reward for each seat. */
  rewards?: [number, number];
  /** On the last step, the episode's return and length. */
  episode?: { r: number; l: number };
  /** Present when an illegal action has just lost the game. */
  illegalAction?: true;
}

export type StepResult = [
  observation: Uint8Array,
  reward: number,
  terminated: boolean,
  truncated: boolean,
  info: Info,
];

/** Any `Game` as a Gymnasium environment. By default, every call returns fresh arrays. */
export class Env<View = unknown, ResetOptions extends object = object> {
  readonly observationSpace: Box;
  readonly actionSpace: Discrete;
  readonly observationKind: ObservationKind;
  readonly observationLayout: readonly ObservationField[];
  /** The game in play, hidden cards and all. It may be read, or restored to start an episode there. */
  readonly game: Game<View, ResetOptions>;
  private readonly batch: Batch<View, ResetOptions>;
  private readonly actions: number[] = [0];
  private readonly copies: boolean;

  constructor(game: Game<View, ResetOptions>, options: SingleEnvOptions<View> = {}) {
    this.copies = requireOneOf('copy', options.copy ?? true, [true, false]);
    this.batch = new Batch(game, options, 1, Autoreset.Never);
    this.game = this.batch.envs[0].game;
    this.observationKind = this.batch.observationKind;
    this.observationLayout = this.batch.observationLayout;
    this.observationSpace = new Box(this.observationLayout);
    this.actionSpace = new Discrete(game.actionCount);
  }

  reset(resetArguments: ResetArguments<ResetOptions> = {}): [observation: Uint8Array, info: Info] {
    this.batch.reset(resetArguments);
    const { latest } = this;
    return [this.handOver(latest.observations), this.infoOf(latest)];
  }

  step(action: number): StepResult {
    const { batch, game } = this;
    if (batch.hasEnded(0)) throw new UsageError('The episode has ended. Call reset() to start the next.');
    this.actions[0] = action;
    batch.step(this.actions);

    const { latest } = this;
    const reward = batch.rewards[0];
    const info = this.infoOf(latest);
    if (batch.envs[0].opponent.agent === null) info.rewards = [game.reward(0), game.reward(1)];
    if (batch.hasEnded(0)) info.episode = { r: reward, l: batch.envs[0].steps };
    if (batch.forfeited[0]) info.illegalAction = true;
    return [
      this.handOver(latest.observations),
      reward,
      batch.terminated[0] === 1,
      batch.truncated[0] === 1,
      info,
    ];
  }

  /** It applies from the next reset on. */
  setOpponent(opponent: OpponentOption<View>): void {
    this.batch.setOpponent(opponent);
  }

  actionMasks(): Uint8Array {
    return this.handOver(this.latest.masks);
  }

  view(): View {
    return this.game.view(this.observer);
  }

  render(): string {
    return this.game.render(this.observer);
  }

  /** There is nothing to release. It is here because Gymnasium programs call it. */
  close(): void {}

  private get latest(): ObservationBatch {
    this.batch.requireReady();
    return this.batch.current;
  }

  private get observer(): Player {
    return this.latest.players[0] as Player;
  }

  /** Views of a shared buffer would be cheaper, but a caller who used or transferred `buffer` would get others' bytes. */
  private handOver(array: Uint8Array): Uint8Array {
    return this.copies ? array.slice() : array;
  }

  private infoOf({ masks, players }: ObservationBatch): Info {
    const info: Info = { actionMask: this.handOver(masks), player: players[0] as Player };
    const { opponent, opponentIndex } = this.batch.envs[0];
    if (opponent.share < 1) info.opponent = opponentIndex;
    return info;
  }
}
