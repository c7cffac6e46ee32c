import type { Encoding } from '../../env/core/layout.js';
import type { Seat } from '../../env/core/seat.js';
import { withRoom } from './lists.js';

/** A feature is a non-zero value of an observation, packed with its position. */
export const positionOf = (feature: number): number => feature >> 8;
export const valueOf = (feature: number): number => feature & 255;

/**
 * What a network is asked about: for each row, a seat's observation and legal actions.
 * Only the non-zero values are kept, which are about a tenth of a KARDS observation.
 */
export class Decisions {
  count = 0;
  /** Row r's features are from `featureStarts[r]` up to `featureStarts[r + 1]`, and its actions likewise. */
  features: Int32Array = new Int32Array(0);
  featureStarts: Int32Array = new Int32Array(1);
  actions: Int32Array = new Int32Array(0);
  actionStarts: Int32Array = new Int32Array(1);
  /** 0, 1, 2 and so on. */
  private rowNumbers: Int32Array = new Int32Array(0);
  private readonly observation: DataView;
  private readonly observationWords: Int32Array;

  constructor(readonly encoding: Encoding) {
    this.observationWords = new Int32Array(Math.ceil(encoding.observation.length / 4));
    this.observation = new DataView(this.observationWords.buffer);
  }

  clear(): void {
    this.count = 0;
  }

  /** The numbers of the rows from `first` on. */
  rowsFrom(first: number): Int32Array {
    return this.rowNumbers.subarray(first, this.count);
  }

  /** How many legal actions these rows have in all. */
  actionsIn(rows: Int32Array): number {
    let total = 0;
    for (const row of rows) total += this.actionStarts[row + 1] - this.actionStarts[row];
    return total;
  }

  /** Adds a row, and returns how many legal actions it has. */
  add(seat: Seat): number {
    const row = this.count++;
    const firstAction = this.actionStarts[row];
    const firstFeature = this.featureStarts[row];
    this.rowNumbers = withRoom(this.rowNumbers, row + 1);
    this.actionStarts = withRoom(this.actionStarts, row + 2);
    this.featureStarts = withRoom(this.featureStarts, row + 2);
    this.actions = withRoom(this.actions, firstAction + this.encoding.actions.length);
    this.features = withRoom(this.features, firstFeature + this.observation.byteLength);

    this.rowNumbers[row] = row;
    this.actionStarts[row + 1] = firstAction + seat.writeLegalActions(this.actions, firstAction);
    seat.writeObservation(this.observation, 0);
    this.featureStarts[row + 1] = this.takeFeatures(firstFeature);
    return this.actionStarts[row + 1] - firstAction;
  }

  /** Moves the observation's non-zeros into `features`, which leaves it zeroed for the next. */
  private takeFeatures(first: number): number {
    const { features, observationWords } = this;
    let next = first;
    for (let index = 0; index < observationWords.length; index++) {
      const word = observationWords[index];
      if (word === 0) continue;
      observationWords[index] = 0;
      for (let byte = 0; byte < 4; byte++) {
        const value = (word >>> (8 * byte)) & 255;
        // A zero is stored and then overwritten, which is cheaper than a branch that mispredicts.
        features[next] = ((4 * index + byte) << 8) | value;
        next += -value >>> 31;
      }
    }
    return next;
  }
}
