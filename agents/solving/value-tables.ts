import type { Agent } from '../../env/core/agent.js';
import type { Encoding } from '../../env/core/layout.js';
import { scramble } from '../../env/core/random.js';
import { requireSeat, type Seat } from '../../env/core/seat.js';
import { Sheet } from '../../env/core/sheet.js';

const HAND = /^(hand\.|claim\.|other\.handSize|isLastRound|isBoss)/;
const PILE = /^(stake\.size|other\.stakeSize|other\.proven|other\.disproven)/;
const COUNTING = /^(stake\.|other\.atLeast|other\.atMost)/;

/** The observation's values by which each table is looked up. Coarse tables learn fast, and fine ones refine. */
const TABLE_FIELDS: readonly (readonly RegExp[])[] = [
  [HAND],
  [HAND, PILE, /^other\.atLeast/],
  [HAND, PILE, COUNTING],
  [HAND, PILE, COUNTING, /^(exposed\.|roundsLeft|lastRound\.|follow[01]\.)/],
];

export const TABLE_COUNT = TABLE_FIELDS.length;

/** All tables hash into the same rows. Two situations that collide share one of their four terms. */
const ROWS = 2 ** 22;

/** The worth of each action of the boss fight, as the sum of one row from each table. It plays the best. */
export class ValueTables implements Agent {
  /** Where the rows start for the situation last looked up. */
  readonly rows: Int32Array = new Int32Array(TABLE_COUNT);
  private readonly legal: Int32Array;
  private readonly values: Float32Array;
  private readonly observation: Sheet;
  private readonly masks: readonly Int32Array[];

  constructor({ observation, actions }: Encoding) {
    this.legal = new Int32Array(actions.length);
    this.values = new Float32Array(ROWS * actions.length);
    this.observation = new Sheet(observation.length);
    this.masks = TABLE_FIELDS.map((patterns) => {
      const bytes = new Uint8Array(this.observation.words.byteLength);
      observation.forEach(({ name }, at) => (bytes[at] = patterns.some((one) => one.test(name)) ? 255 : 0));
      return new Int32Array(bytes.buffer);
    });
  }

  /** Looks up the seat's situation, and gives its best action. */
  act(seat: Seat): number {
    const { rows, legal } = this;
    const { words } = this.observation;
    words.fill(0);
    requireSeat(seat).writeObservation(this.observation, 0);
    for (let table = 0; table < TABLE_COUNT; table++) {
      const mask = this.masks[table];
      let hash = table;
      for (let at = 0; at < words.length; at++)
        if (mask[at] !== 0) hash = scramble(hash, words[at] & mask[at]);
      rows[table] = (hash & (ROWS - 1)) * legal.length;
    }
    const count = seat.writeLegalActions(legal, 0);
    let best = legal[0];
    let bestValue = -Infinity;
    for (let index = 0; index < count; index++) {
      const value = this.worth(rows, 0, legal[index]);
      if (value <= bestValue) continue;
      best = legal[index];
      bestValue = value;
    }
    return best;
  }

  /** An action's worth in the situation whose rows are listed from `at`. */
  worth(rows: Int32Array, at: number, action: number): number {
    let sum = 0;
    for (let table = 0; table < TABLE_COUNT; table++) sum += this.values[rows[at + table] + action];
    return sum;
  }

  /** Moves that worth a share of the way to `target`. */
  nudge(rows: Int32Array, at: number, action: number, target: number, share: number): void {
    const step = (share * (target - this.worth(rows, at, action))) / TABLE_COUNT;
    for (let table = 0; table < TABLE_COUNT; table++) this.values[rows[at + table] + action] += step;
  }
}
