import type { Encoding } from '../../env/core/layout.js';
import { Decisions } from '../networks/decisions.js';

/**
 * The learner's decisions since the last update, a row for each. A transition runs from a player's
 * decision to that same player's next, however many moves either side makes in between.
 */
export class Rollout {
  readonly decisions: Decisions;
  /** Which of the row's legal actions was taken. */
  readonly choices: Int32Array;
  readonly logProbabilities: Float32Array;
  readonly values: Float32Array;
  readonly rewards: Float32Array;
  /** The row of that player's next decision, or NO_ROW where the trace stops. */
  readonly nextRows: Int32Array;
  /** The value of where the transition led: 0 at the end of a game, and the network's estimate elsewhere. */
  readonly nextValues: Float32Array;
  readonly advantages: Float32Array;
  readonly returns: Float32Array;

  constructor(encoding: Encoding, capacity: number) {
    this.decisions = new Decisions(encoding, capacity);
    this.choices = new Int32Array(capacity);
    this.logProbabilities = new Float32Array(capacity);
    this.values = new Float32Array(capacity);
    this.rewards = new Float32Array(capacity);
    this.nextRows = new Int32Array(capacity);
    this.nextValues = new Float32Array(capacity);
    this.advantages = new Float32Array(capacity);
    this.returns = new Float32Array(capacity);
  }

  get size(): number {
    return this.decisions.count;
  }
}
