import type { Encoding } from '../../env/core/layout.js';
import { ActionRows } from '../../env/core/lookahead.js';
import type { Seat } from '../../env/core/seat.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';
import type { VectorEnv } from '../../env/core/vector-env.js';
import { IntegerList, withRoom } from './lists.js';

/** What each value of an observation is multiplied by, before any network sees it. */
export const inputScales = ({ observation }: Pick<Encoding, 'observation'>): Float32Array =>
  Float32Array.from(observation, ({ scale }) => 1 / Math.max(scale, 1));

/**
 * A batch of inputs for a network. Each row is a seat's observation and legal actions. With the encoding of a
 * lookahead, each action has features too, and of actions that do the same only one is listed.
 */
export class InputBatch {
  count = 0;
  /** Row r's legal actions are from `actionStarts[r]` up to `actionStarts[r + 1]`. */
  actionStarts: Int32Array = new Int32Array(1);
  private readonly actionRows: ActionRows;
  private buffer: ObservationBuffer;
  /** 0, 1, 2 and so on. */
  private readonly rowNumbers = new IntegerList();

  /** It grows past `expectedRows` if it has to. */
  constructor(
    readonly encoding: Encoding,
    expectedRows: number = 1,
  ) {
    this.buffer = new ObservationBuffer(expectedRows * encoding.observation.length);
    this.actionRows = new ActionRows(encoding.actionFeatures?.length ?? 0);
  }

  get actions(): Int32Array {
    return this.actionRows.actions;
  }

  /** Those of each action, end to end. */
  get actionFeatures(): Uint8Array {
    return this.actionRows.features.bytes;
  }

  /** The rows' observations, end to end. */
  get observations(): Uint8Array {
    return this.buffer.bytes;
  }

  clear(): void {
    this.count = 0;
  }

  /** The numbers of the rows from `first` on. */
  rowsFrom(first: number): Int32Array {
    const known = this.rowNumbers.length;
    const numbers = this.rowNumbers.resize(Math.max(known, this.count));
    for (let row = known; row < this.count; row++) numbers[row] = row;
    return numbers.subarray(first, this.count);
  }

  actionCountOf(row: number): number {
    return this.actionStarts[row + 1] - this.actionStarts[row];
  }

  /** With a lookahead: how good one of a row's actions looks, as a positive weight. */
  preference(row: number, index: number): number {
    return this.actionFeatures[(this.actionStarts[row] + index) * this.actionRows.featureCount];
  }

  /** How many legal actions these rows have in all. */
  actionsIn(rows: Int32Array): number {
    let total = 0;
    for (let index = 0; index < rows.length; index++) total += this.actionCountOf(rows[index]);
    return total;
  }

  /** Adds a row, and returns how many legal actions it has. */
  add(seat: Seat): number {
    const size = this.encoding.observation.length;
    const at = this.reserve(1);
    this.observations.fill(0, at, at + size);
    if (this.actionRows.featureCount > 0) {
      const first = this.reserveActions();
      return this.endRow(seat.writeLookahead(this.buffer, at, this.actionRows, first));
    }
    seat.writeObservation(this.buffer, at);
    return this.addActions(seat);
  }

  /** Leaves the last row only its first action, where no more than its value is wanted. */
  dropOtherActions(): void {
    this.actionStarts[this.count] = this.actionStarts[this.count - 1] + 1;
  }

  /** Adds a row for each env, and returns their numbers. */
  addAll({ observations, games }: VectorEnv): Int32Array {
    if (this.actionRows.featureCount > 0) {
      for (const game of games) this.add(game.seat());
    } else {
      const at = this.reserve(games.length);
      this.observations.set(observations, at);
      for (const game of games) this.addActions(game.seat());
    }
    return this.rowsFrom(this.count - games.length);
  }

  private addActions(seat: Seat): number {
    const first = this.reserveActions();
    return this.endRow(seat.writeLegalActions(this.actions, first));
  }

  private endRow(actions: number): number {
    const row = this.count++;
    this.actionStarts = withRoom(this.actionStarts, row + 2);
    this.actionStarts[row + 1] = this.actionStarts[row] + actions;
    return actions;
  }

  /** Makes room for a row's actions, and returns where they start. */
  private reserveActions(): number {
    const first = this.actionStarts[this.count];
    this.actionRows.reserve(first + this.encoding.actions.length);
    return first;
  }

  /** Makes room for more observations, and returns where they start. */
  private reserve(rows: number): number {
    const { observations, count } = this;
    const size = this.encoding.observation.length;
    if ((count + rows) * size > observations.length) {
      this.buffer = new ObservationBuffer(2 * (count + rows) * size);
      this.observations.set(observations);
    }
    return count * size;
  }
}

/** The legal actions of some rows, end to end. */
export class LegalPairs {
  /** For each, the place of its row among those. */
  readonly owners: IntegerList = new IntegerList();
  readonly actions: IntegerList = new IntegerList();
  /** For each, its place in the batch's `actions`. */
  readonly places: IntegerList = new IntegerList();

  list(batch: InputBatch, rows: Int32Array): this {
    const { actions: legal, actionStarts } = batch;
    const count = batch.actionsIn(rows);
    const [owners, actions] = [this.owners.resize(count), this.actions.resize(count)];
    const places = this.places.resize(count);
    for (let index = 0, pair = 0; index < rows.length; index++) {
      for (let at = actionStarts[rows[index]], end = actionStarts[rows[index] + 1]; at < end; at++, pair++) {
        owners[pair] = index;
        places[pair] = at;
        actions[pair] = legal[at];
      }
    }
    return this;
  }
}
