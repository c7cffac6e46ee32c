import type { Agent } from '../../env/core/agent.js';
import { resolveEnvOptions } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { Match } from '../../env/core/match.js';
import { nextBelow } from '../../env/core/random.js';

/** Null stands for the policy being trained, which then learns from both seats. */
export type Opponent = Agent | null;

export const NO_ROW = -1;

/** Before the game's own snapshot come the seat, the opponent, the steps taken and the stream of deals. */
const SAVED_HEADER_BYTES = 5 * Int32Array.BYTES_PER_ELEMENT;

/** One training game after another, each from a random seat and against a random one of the opponents. */
export class Table extends Match<unknown, object> {
  /** Each player's latest decision in the rollout, until what came of it is known. */
  readonly openRows: [number, number] = [NO_ROW, NO_ROW];
  private opponentIndex = 0;

  constructor(
    game: Game,
    private readonly opponents: readonly Opponent[],
    seed: number,
  ) {
    super(game.clone(), resolveEnvOptions(game.ruleset, { seat: 'random' }));
    this.startSeeded(seed);
    this.drawOpponent();
  }

  get opponent(): Opponent {
    return this.opponents[this.opponentIndex];
  }

  override get awaitsOpponent(): boolean {
    return this.opponent !== null && super.awaitsOpponent;
  }

  override startNext(): void {
    super.startNext();
    this.drawOpponent();
  }

  save(): Uint8Array {
    const header = Int32Array.of(this.learner, this.opponentIndex, this.steps, ...this.stream);
    return Buffer.concat([new Uint8Array(header.buffer), this.game.save()]);
  }

  restore(bytes: Uint8Array): void {
    const header = new Int32Array(new Uint8Array(bytes.subarray(0, SAVED_HEADER_BYTES)).buffer);
    this.game.restore(bytes.subarray(SAVED_HEADER_BYTES));
    this.learner = header[0] as Player;
    this.opponentIndex = header[1];
    this.steps = header[2];
    this.stream.set(header.subarray(3));
  }

  private drawOpponent(): void {
    this.opponentIndex = nextBelow(this.stream, 0, this.opponents.length);
  }
}
