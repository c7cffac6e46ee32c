import { Autoreset, Batch } from './batch.js';
import { UsageError } from './checks.js';
import type { EnvOptions, OpponentOption, ResetArguments } from './env-options.js';
import type { ObservationBatch } from './observation-batch.js';
import type { Game } from './game.js';
import type { Player } from './header.js';
import type { ObservationField, ObservationKind } from './layout.js';
import { Box, Discrete } from './spaces.js';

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

/** Any `Game` as a Gymnasium environment. Every call returns fresh arrays. */
export class Env<View = unknown, ResetOptions extends object = object> {
  readonly observationSpace: Box;
  readonly actionSpace: Discrete;
  readonly observationKind: ObservationKind;
  readonly observationLayout: readonly ObservationField[];
  /** The game in play, hidden cards and all. It may be read, or restored to start an episode there. */
  readonly game: Game<View, ResetOptions>;
  private readonly batch: Batch<View, ResetOptions>;
  private readonly actions: number[] = [0];

  constructor(game: Game<View, ResetOptions>, options: EnvOptions<View> = {}) {
    this.batch = new Batch(game, options, 1, Autoreset.Never);
    this.game = this.batch.envs[0].game;
    this.observationKind = this.batch.observationKind;
    this.observationLayout = this.batch.observationLayout;
    this.observationSpace = new Box(this.observationLayout);
    this.actionSpace = new Discrete(game.actionCount);
  }

  reset(resetArguments: ResetArguments<ResetOptions> = {}): [observation: Uint8Array, info: Info] {
    this.batch.reset(resetArguments);
    return [this.latest.observations.slice(), this.info()];
  }

  step(action: number): StepResult {
    const { batch, game } = this;
    if (batch.hasEnded(0)) throw new UsageError('The episode has ended. Call reset() to start the next.');
    this.actions[0] = action;
    batch.step(this.actions);

    const reward = batch.rewards[0];
    const info = this.info();
    if (batch.envs[0].opponent.agent === null) info.rewards = [game.reward(0), game.reward(1)];
    if (batch.hasEnded(0)) info.episode = { r: reward, l: batch.envs[0].steps };
    if (batch.forfeited[0]) info.illegalAction = true;
    return [
      this.latest.observations.slice(),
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
    return this.latest.masks.slice();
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
    return this.batch.hasEnded(0) ? this.batch.final : this.batch.current;
  }

  private get observer(): Player {
    return this.latest.players[0] as Player;
  }

  private info(): Info {
    const info: Info = { actionMask: this.actionMasks(), player: this.observer };
    const { opponent, opponentIndex } = this.batch.envs[0];
    if (opponent.share < 1) info.opponent = opponentIndex;
    return info;
  }
}
