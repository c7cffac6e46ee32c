import { resolveEnvOptions } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { SubEnv } from '../../env/core/sub-env.js';
import { nextFraction } from '../../env/core/random.js';
import type { Opponent, Rival } from './league.js';

export const NO_ROW = -1;

/** Before the game's own snapshot come the seat, the opponent, the steps taken and the stream of deals. */
const SAVED_HEADER_BYTES = 5 * Int32Array.BYTES_PER_ELEMENT;

/** One training game after another, each from a random seat and against a random one of the rivals. */
export class Table extends SubEnv<unknown, object> {
  /** Each player's latest decision in the rollout, until what came of it is known. */
  readonly openRows: [number, number] = [NO_ROW, NO_ROW];
  private opponentIndex = 0;

  constructor(
    game: Game,
    private readonly rivals: readonly Rival[],
    seed: number,
  ) {
    super(game.clone(), resolveEnvOptions(game.ruleset, { seat: 'random' }));
    this.startSeeded(seed);
    this.drawOpponent();
  }

  get opponent(): Opponent {
    return this.rivals[this.opponentIndex].opponent;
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
    const { rivals } = this;
    let index = 0;
    let rest = nextFraction(this.stream, 0) - rivals[0].share;
    while (rest >= 0 && index < rivals.length - 1) rest -= rivals[++index].share;
    this.opponentIndex = index;
  }
}
