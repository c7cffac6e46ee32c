import type { Encoding } from '../../env/core/layout.js';
import { type InputBatch, inputScales, type LegalPairs } from './inputs.js';
import { CELL_BYTES, type Matrix, Stack } from './heap.js';
import { SparseRows } from './lists.js';

/** The input in the column of a value's level, which comes that many after the value's own. */
export const LEVEL_WEIGHT = 0.5;

/** Where a network reads one value of the observation, and how many of its exact values it tells apart. */
export interface Feature {
  readonly column: number;
  readonly levels: number;
}

/** Some values of the observation, read `shift` columns to the right of their features'. */
export interface Part {
  readonly positions: readonly number[];
  readonly shift: number;
}

/** One of a cut's parts, by its number, read at another shift. */
export interface Piece {
  readonly part: number;
  readonly shift: number;
}

/** What the rows of a sparse input are made of. A `flag` is a column that is always 1. */
export interface Plan {
  readonly features: readonly Feature[];
  readonly rows: readonly { readonly flag?: number; readonly parts: readonly Part[] }[];
  /** Set where it reads each action's features, and not the observation. */
  readonly isOfActions?: boolean;
}

/** A plan, with the addresses of its tables in a reader's memory, in the order in which its kernel takes them. */
export interface CompiledPlan extends Plan {
  readonly tables: readonly number[];
  readonly maxEntriesInRow: number;
}

/** Sparse rows in a reader's memory. The blocks have room to spare. */
interface HeapRows {
  readonly plan: Plan;
  readonly starts: Matrix;
  readonly entries: Matrix;
}

/** Sparse rows that can say what they are made of, which is how a network is exported. */
export class ObservedRows extends SparseRows {
  constructor(
    starts: Int32Array,
    entries: Int32Array,
    readonly plan: Plan,
  ) {
    super(starts, entries);
  }
}

/** The kernel looks at this many neighbouring bytes at once. */
const WINDOW = 64;
/** A join copies this many entries at once, whatever a row holds. */
const SPARE_ENTRIES = 12;
const NO_PIECE = [-1, 0];

type Window = [position: number, shift: number, lowMask: number, highMask: number];

function windowsOf({ positions, shift }: Part): Window[] {
  const windows: Window[] = [];
  let window: Window | undefined;
  for (const position of positions.toSorted((one, other) => one - other)) {
    if (window === undefined || position >= window[0] + WINDOW)
      windows.push((window = [position, shift, 0, 0]));
    const bit = position - window[0];
    window[2 + (bit >> 5)] |= 1 << (bit & 31);
  }
  return windows;
}

/**
 * Turns observations into a network's sparse inputs: about a tenth of a KARDS observation is not zero.
 * Make every plan first. Then, for each batch, `load` it, `cut` and `join` it, and only then `view` the results.
 */
export class ObservationReader {
  private readonly heap = new Stack();
  private readonly featureTable: number;
  private endOfTables = 0;
  private loaded = { address: 0, count: 0 };

  /** `features` has one for each position of the observation. */
  constructor(
    encoding: Pick<Encoding, 'observation'>,
    private readonly features: readonly Feature[],
  ) {
    const scaleBits = new Int32Array(inputScales(encoding).buffer);
    this.featureTable = this.keep(
      features.flatMap(({ column, levels }, at) => [column, levels, scaleBits[at]]),
    );
  }

  /** A row for each part of each observation. */
  planCut(parts: readonly Part[]): CompiledPlan {
    const windows = parts.map(windowsOf);
    let end = 0;
    const windowStarts = [0, ...windows.map(({ length }) => (end += length))];
    return this.compile(
      parts.map((part) => ({ parts: [part] })),
      windowStarts,
      windows.flat(2),
    );
  }

  /** A row for each legal action: a flag in the column of its number, and up to two pieces of the cut. */
  planJoin(cut: Plan, piecesOfActions: readonly (readonly Piece[])[]): CompiledPlan {
    const partOf = ({ part }: Piece): Part => cut.rows[part].parts[0];
    const cellsOf = (piece?: Piece): number[] =>
      piece ? [piece.part, piece.shift - partOf(piece).shift] : NO_PIECE;
    const rows = piecesOfActions.map((pieces, flag) => ({
      flag,
      parts: pieces.map((piece) => ({ ...partOf(piece), shift: piece.shift })),
    }));
    return this.compile(
      rows,
      piecesOfActions.flatMap(([one, other], flag) => [flag, ...cellsOf(one), ...cellsOf(other)]),
    );
  }

  load({ observations }: Pick<InputBatch, 'observations'>, rows: Int32Array): void {
    const { heap } = this;
    const size = this.features.length;
    heap.top = this.endOfTables;
    const block = heap.allocate(Math.ceil((rows.length * size + WINDOW) / CELL_BYTES), 1);
    const bytes = heap.bytes(block);
    for (let first = 0, end = 1; first < rows.length; first = end++) {
      while (end < rows.length && rows[end] === rows[end - 1] + 1) end++;
      bytes.set(observations.subarray(rows[first] * size, (rows[end - 1] + 1) * size), first * size);
    }
    this.loaded = { address: block.address, count: rows.length };
  }

  cut(plan: CompiledPlan): HeapRows {
    const { address, count } = this.loaded;
    const out = this.makeRoom(plan, count * plan.rows.length);
    const source = [address, count, this.features.length, this.featureTable, LEVEL_WEIGHT];
    this.heap.kernels.sparsify(
      ...source,
      plan.rows.length,
      ...plan.tables,
      out.starts.address,
      out.entries.address,
    );
    return out;
  }

  join(plan: CompiledPlan, cut: HeapRows, { owners, actions }: LegalPairs): HeapRows {
    const { heap } = this;
    const source = [cut.starts.address, cut.entries.address, cut.plan.rows.length];
    const lists = [heap.copy(owners.used).address, heap.copy(actions.used).address];
    const out = this.makeRoom(plan, actions.length);
    heap.kernels.join(
      ...source,
      ...plan.tables,
      actions.length,
      ...lists,
      out.starts.address,
      out.entries.address,
    );
    return out;
  }

  /** It lasts until the reader's next `load`, `cut` or `join`. */
  view(rows: HeapRows): ObservedRows {
    const starts = this.heap.integers(rows.starts);
    const entries = this.heap.integers({ ...rows.entries, rows: starts[starts.length - 1] });
    return new ObservedRows(starts, entries, rows.plan);
  }

  private compile(rows: Plan['rows'], ...tables: readonly number[][]): CompiledPlan {
    const sizes = rows.map(({ parts }) => parts.reduce((sum, { positions }) => sum + positions.length, 0));
    const maxEntriesInRow = 1 + 2 * Math.max(0, ...sizes);
    return {
      features: this.features,
      rows,
      tables: tables.map((table) => this.keep(table)),
      maxEntriesInRow,
    };
  }

  private keep(table: readonly number[]): number {
    const { address } = this.heap.copy(Int32Array.from(table));
    this.endOfTables = this.heap.top;
    return address;
  }

  private makeRoom(plan: CompiledPlan, rows: number): HeapRows {
    const starts = this.heap.allocate(rows + 1, 1);
    return { plan, starts, entries: this.heap.allocate(rows * plan.maxEntriesInRow + SPARE_ENTRIES, 2) };
  }
}
