import type { Agent } from '../../env/core/agent.js';
import type { Encoding, Symmetry } from '../../env/core/layout.js';
import { scramble } from '../../env/core/random.js';
import { requireSeat, type Seat } from '../../env/core/seat.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';
import { SlotSorter } from '../networks/slot-sorter.js';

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

/** The Q-value of each action of the boss fight, as the sum of one row from each table. It plays the best. */
export class QTables implements Agent {
  /** Where the rows start for the state last looked up. */
  readonly rows: Int32Array = new Int32Array(TABLE_COUNT);
  /** For that state, each action's place in a row. */
  columns: Int32Array;
  private readonly legal: Int32Array;
  private readonly rowMask: number;
  private readonly observation: ObservationBuffer;
  private readonly masks: readonly Int32Array[];
  private readonly sorter: SlotSorter | undefined;
  /** What is looked up: the observation, or its sorted form. */
  private readonly key: ObservationBuffer;

  /**
   * `values` has a power of two of rows, each with a value for every action. All tables hash into those rows, so
   * two states that collide share one of their four terms. With a `symmetry`, states that differ only in the order
   * of the card types share all four.
   */
  constructor(
    encoding: Encoding,
    private readonly values: Float32Array,
    symmetry?: Symmetry,
  ) {
    const { observation, actions } = encoding;
    this.columns = Int32Array.from(actions.keys());
    this.legal = new Int32Array(actions.length);
    this.rowMask = values.length / actions.length - 1;
    this.observation = new ObservationBuffer(observation.length);
    this.sorter = symmetry && new SlotSorter(encoding, symmetry);
    this.key = this.sorter ? new ObservationBuffer(this.sorter.fields.length) : this.observation;
    this.masks = TABLE_FIELDS.map((patterns) => {
      const bytes = new Uint8Array(this.observation.words.byteLength);
      observation.forEach(({ name }, at) => (bytes[at] = patterns.some((one) => one.test(name)) ? 255 : 0));
      return new Int32Array(bytes.buffer);
    });
  }

  /** Looks up the seat's state, and gives its best action. */
  act(seat: Seat): number {
    const { rows, legal, observation, sorter, key } = this;
    const { words } = key;
    observation.words.fill(0);
    requireSeat(seat).writeObservation(observation, 0);
    if (sorter !== undefined) this.columns = sorter.sort(observation.bytes, 0, key.bytes, 0).actions;
    for (let table = 0; table < TABLE_COUNT; table++) {
      const mask = this.masks[table];
      let hash = table;
      for (let at = 0; at < mask.length; at++)
        if (mask[at] !== 0) hash = scramble(hash, words[at] & mask[at]);
      rows[table] = (hash & this.rowMask) * legal.length;
    }
    const count = seat.writeLegalActions(legal, 0);
    let best = legal[0];
    let bestValue = -Infinity;
    for (let index = 0; index < count; index++) {
      const value = this.actionValue(legal[index]);
      if (value <= bestValue) continue;
      best = legal[index];
      bestValue = value;
    }
    return best;
  }

  /** An action's Q-value in the state last looked up. */
  actionValue(action: number): number {
    return this.value(this.rows, 0, this.columns[action]);
  }

  /** The Q-value of the action in this column, in the state whose rows are listed from `at`. */
  value(rows: ArrayLike<number>, at: number, column: number): number {
    let sum = 0;
    for (let table = 0; table < TABLE_COUNT; table++) sum += this.values[rows[at + table] + column];
    return sum;
  }

  /** Moves that Q-value toward `target`. */
  update(rows: ArrayLike<number>, at: number, column: number, target: number, learningRate: number): void {
    const step = (learningRate * (target - this.value(rows, at, column))) / TABLE_COUNT;
    for (let table = 0; table < TABLE_COUNT; table++) this.values[rows[at + table] + column] += step;
  }
}
