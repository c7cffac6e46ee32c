import { SparseRows } from './lists.js';

/** Puts a sparse row's entries in another order. */
export class Regrouper {
  private readonly regrouped = new SparseRows();
  private readonly dense: Float32Array;

  /** `order` lists every column once. */
  constructor(private readonly order: Int32Array) {
    this.dense = new Float32Array(order.length);
  }

  /** A matrix of that one row, until the next call. */
  regroup({ columns, values, starts }: SparseRows, row: number): SparseRows {
    const { regrouped, dense, order } = this;
    for (let at = 2 * starts.cells[row], end = 2 * starts.cells[row + 1]; at < end; at += 2) {
      dense[columns[at]] = values[at + 1];
    }
    regrouped.reset(1);
    regrouped.reserve(order.length);
    for (let index = 0; index < order.length; index++) {
      const column = order[index];
      // A zero is written and taken back, which is cheaper than a branch that mispredicts.
      regrouped.add(column, dense[column]);
      regrouped.size -= +(dense[column] === 0);
      dense[column] = 0;
    }
    regrouped.endRow();
    return regrouped;
  }
}
