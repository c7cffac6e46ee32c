import type { Agent } from './agent.js';
import { UsageError } from './checks.js';
import type { OpponentOption, ResetArguments } from './env-options.js';
import type { Game } from './game.js';
import type { Player } from './header.js';
import type { ObservationField, ObservationKind } from './layout.js';
import { type BatchMemory, ObservationBatch } from './observation-batch.js';

/** Offsets in a batch are 32-bit integers. */
const MAX_BATCH_BYTES = 2 ** 30;

/** The opponent of one env's current game. */
export interface DrawnOpponent<View = unknown> {
  /** In the list that it was drawn from. */
  readonly index: number;
  readonly share: number;
  readonly isSelf: boolean;
  /** Left out by a batch on several threads, each of which has its own. */
  readonly agent?: Agent<View> | null;
}

/** Environments that step together, on one thread or several, and the arrays in which they leave their results. */
export abstract class EnvBatch<View = unknown, ResetOptions extends object = object> {
  readonly observationLayout: readonly ObservationField[];
  readonly current: ObservationBatch;
  /** With `SameStep`, the last observation of each episode that has just ended. In other modes, `current` shows it. */
  readonly final: ObservationBatch;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** 1 where an illegal action has just lost the game. */
  readonly forfeited: Uint8Array;
  /** False before the first reset, and while a step is unfinished, such as after an opponent throws. */
  protected ready = false;

  constructor(
    game: Game<View, ResetOptions>,
    readonly count: number,
    readonly observationKind: ObservationKind,
    memory: BatchMemory,
  ) {
    this.observationLayout = Object.freeze(game.encodingOf(observationKind).observation);
    const mostEnvs = Math.floor(MAX_BATCH_BYTES / this.observationLayout.length);
    if (count > mostEnvs)
      throw new UsageError(`A batch holds at most ${mostEnvs} of these observations, not ${count}.`);
    this.current = new ObservationBatch(game, count, observationKind, memory);
    this.final = new ObservationBatch(game, count, observationKind, memory);
    const rewards = memory.allocate(Float32Array.BYTES_PER_ELEMENT);
    this.rewards = new Float32Array(rewards.buffer, rewards.byteOffset, count);
    this.terminated = memory.allocate(1);
    this.truncated = memory.allocate(1);
    this.forfeited = memory.allocate(1);
  }

  /** The games in play. On several threads, each read of one gives a copy. */
  abstract readonly games: readonly Game<View, ResetOptions>[];

  /** Env i gets `seed + i`. Returns the seed as an integer, if there was one. */
  abstract reset(resetArguments: ResetArguments<ResetOptions>): number | undefined;

  /** Resets each env with its own arguments, and leaves alone those that are given none. */
  abstract resetEach(starts: readonly (ResetArguments<ResetOptions> | undefined)[]): void;

  /** One illegal action refuses the whole batch, and nothing changes. */
  abstract step(actions: ArrayLike<number>): void;

  /** Draws a legal action for each env in turn from `stream`. */
  abstract sampleActions(stream: Int32Array, actions: Int32Array): void;

  /** Games in progress keep their opponents. */
  abstract setOpponent(opponent: OpponentOption<View>): void;

  abstract opponentAt(index: number): DrawnOpponent<View>;

  abstract saveEnvs(): Uint8Array[];

  /** An env that was saved at the end of an episode has an observer: the player of its last observation. */
  abstract restoreEnvs(saved: readonly Uint8Array[], observers?: readonly (Player | undefined)[]): void;

  /** Starts a step, and does the calling thread's part of it. */
  send(actions: ArrayLike<number>): void {
    this.step(actions);
  }

  /** Waits for the end of the step that `send` started. */
  receive(): void {}

  close(): void {}

  gameAt(index: number): Game<View, ResetOptions> {
    return this.games[index];
  }

  hasEnded(index: number): boolean {
    return (this.terminated[index] | this.truncated[index]) !== 0;
  }

  requireReady(): void {
    if (!this.ready) throw new UsageError('Call reset() first.');
  }
}
