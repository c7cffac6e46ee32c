/** `cells` with room for `length`: itself, or a longer copy. */
export function withRoom(cells: Int32Array, length: number): Int32Array {
  if (length <= cells.length) return cells;
  const longer = new Int32Array(2 * length);
  longer.set(cells);
  return longer;
}

/** A reusable list of integers. */
export class IntegerList {
  cells: Int32Array = new Int32Array(0);
  length = 0;

  /** Empties the list, and makes room for `capacity` pushes. */
  reset(capacity: number): void {
    this.length = 0;
    this.reserve(capacity);
  }

  reserve(count: number): void {
    this.cells = withRoom(this.cells, this.length + count);
  }

  push(value: number): void {
    this.cells[this.length++] = value;
  }

  get used(): Int32Array {
    return this.cells.subarray(0, this.length);
  }
}

/** A reusable sparse matrix, built row by row, in the layout that the kernels read. */
export class SparseRows {
  /** The entry at which each row starts, and then where the last one ends. */
  readonly starts: IntegerList = new IntegerList();
  /** Entries so far. */
  size = 0;
  /** Two views of the entries, in which columns and values alternate. */
  columns: Int32Array = new Int32Array(0);
  values: Float32Array = new Float32Array(0);

  get rows(): number {
    return this.starts.length - 1;
  }

  get entries(): Int32Array {
    return this.columns.subarray(0, 2 * this.size);
  }

  reset(mostRows: number): void {
    this.starts.reset(mostRows + 1);
    this.starts.push((this.size = 0));
  }

  /** Makes room for `count` more entries. */
  reserve(count: number): void {
    if (2 * (this.size + count) <= this.columns.length) return;
    this.columns = withRoom(this.columns, 2 * (this.size + count));
    this.values = new Float32Array(this.columns.buffer);
  }

  add(column: number, value: number): void {
    const at = 2 * this.size++;
    this.columns[at] = column;
    this.values[at + 1] = value;
  }

  /** Adds a copy of one of `source`'s rows, as a row. */
  copyRow(source: SparseRows, row: number): void {
    const first = source.starts.cells[row];
    const end = source.starts.cells[row + 1];
    this.reserve(end - first);
    this.columns.set(source.columns.subarray(2 * first, 2 * end), 2 * this.size);
    this.size += end - first;
    this.endRow();
  }

  /** Adds the entries of one of `source`'s rows, moved `shift` columns to the right. */
  addShifted(source: SparseRows, row: number, shift: number): void {
    const { columns } = this;
    const from = source.columns;
    const end = 2 * source.starts.cells[row + 1];
    let to = 2 * this.size;
    for (let at = 2 * source.starts.cells[row]; at < end; at += 2, to += 2) {
      columns[to] = from[at] + shift;
      columns[to + 1] = from[at + 1];
    }
    this.size = to >> 1;
  }

  endRow(): void {
    this.starts.push(this.size);
  }
}
