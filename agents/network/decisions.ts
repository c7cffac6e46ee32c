import type { Encoding } from '../../env/core/layout.js';
import type { Seat } from '../../env/core/seat.js';
import { Sheet } from '../../env/core/sheet.js';
import { IntegerList, SparseRows, withRoom } from './lists.js';

/** What a network is asked about: for each row, a seat's observation and legal actions. */
export class Decisions {
  /** Each value is divided by its field's scale. About a tenth of a KARDS observation is not zero. */
  readonly observations: SparseRows = new SparseRows();
  /** Row r's legal actions are from `actionStarts[r]` up to `actionStarts[r + 1]`. */
  actions: Int32Array = new Int32Array(0);
  actionStarts: Int32Array = new Int32Array(1);
  /** 0, 1, 2 and so on. */
  private readonly rowNumbers = new IntegerList();
  private readonly scales: Float32Array;
  /** One observation as the game writes it, and the places of its non-zeros. */
  private readonly sheet: Sheet;
  private readonly positions: Int32Array;

  constructor(readonly encoding: Encoding) {
    this.scales = Float32Array.from(encoding.observation, ({ scale }) => 1 / Math.max(scale, 1));
    this.sheet = new Sheet(encoding.observation.length);
    this.positions = new Int32Array(this.sheet.words.byteLength);
    this.clear();
  }

  get count(): number {
    return this.rowNumbers.length;
  }

  clear(): void {
    this.rowNumbers.reset(0);
    this.observations.reset(0);
  }

  /** The numbers of the rows from `first` on. */
  rowsFrom(first: number): Int32Array {
    return this.rowNumbers.used.subarray(first);
  }

  /** How many legal actions these rows have in all. */
  actionsIn(rows: Int32Array): number {
    let total = 0;
    for (const row of rows) total += this.actionStarts[row + 1] - this.actionStarts[row];
    return total;
  }

  /** Adds a row, and returns how many legal actions it has. */
  add(seat: Seat): number {
    const row = this.count;
    this.rowNumbers.reserve(1);
    this.rowNumbers.push(row);
    this.addObservation(seat);

    const first = this.actionStarts[row];
    this.actions = withRoom(this.actions, first + this.encoding.actions.length);
    const legal = seat.writeLegalActions(this.actions, first);
    this.actionStarts = withRoom(this.actionStarts, row + 2);
    this.actionStarts[row + 1] = first + legal;
    return legal;
  }

  private addObservation(seat: Seat): void {
    const { observations, positions, scales } = this;
    const { bytes } = this.sheet;
    bytes.fill(0);
    seat.writeObservation(this.sheet, 0);
    const count = this.findNonZeros();
    observations.starts.reserve(1);
    observations.reserve(count);
    const { columns, values } = observations;
    for (let index = 0, at = 2 * observations.size; index < count; index++, at += 2) {
      const position = positions[index];
      columns[at] = position;
      values[at + 1] = bytes[position] * scales[position];
    }
    observations.size += count;
    observations.endRow();
  }

  private findNonZeros(): number {
    const { positions } = this;
    const { words } = this.sheet;
    let count = 0;
    for (let index = 0; index < words.length; index++) {
      const word = words[index];
      if (word === 0) continue;
      for (let byte = 0; byte < 4; byte++) {
        // A zero's place is stored and then overwritten, which is cheaper than a branch that mispredicts.
        positions[count] = 4 * index + byte;
        count += -((word >>> (8 * byte)) & 255) >>> 31;
      }
    }
    return count;
  }
}
