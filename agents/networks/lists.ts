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

  /** Keeps what the list holds, and returns the cells to be filled in. */
  resize(length: number): Int32Array {
    this.length = length;
    return (this.cells = withRoom(this.cells, length));
  }

  get used(): Int32Array {
    return this.cells.subarray(0, this.length);
  }
}

/** A sparse matrix, in the layout that the kernels read. */
export class SparseRows {
  constructor(
    /** The entry at which each row starts, and then where the last one ends. */
    readonly starts: Int32Array,
    /** Each is two cells: a column, and the bits of a float. */
    readonly entries: Int32Array,
  ) {}

  get rows(): number {
    return this.starts.length - 1;
  }

  /** The entries as floats, for reading their values. */
  get values(): Float32Array {
    return new Float32Array(this.entries.buffer, this.entries.byteOffset, this.entries.length);
  }
}
