import { readFileSync } from 'node:fs';
import { ADDRESS_LIMIT, wasmMemoryError, WORKER_ADDRESSES } from '../../runtime/address-limit.js';
import { builtFile } from '../../runtime/built-file.js';

type Kernel = (...addressesAndSizes: number[]) => void;

/** The exports of assembly/kernels.ts. */
export type Kernels = Record<
  'product' | 'productGradient' | 'transpose' | 'scores' | 'scoresGradient' | 'sparsify' | 'join',
  Kernel
> & { hash(address: number, count: number): number };

/** Rows of 32-bit cells in a heap's memory. */
export interface Matrix {
  readonly address: number;
  readonly rows: number;
  readonly width: number;
}

export const CELL_BYTES = 4;
export const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
export const CACHE_LINE_BYTES = 64;

let compiled: WebAssembly.Module | undefined;

function loadKernels(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(readFileSync(builtFile('kernels.wasm')));
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels;
}

function namingLimit<Result>(allocate: () => Result): Result {
  try {
    return allocate();
  } catch (error) {
    throw ADDRESS_LIMIT === Infinity ? error : wasmMemoryError();
  }
}

/** A WebAssembly memory, and the kernels that work in it. */
export abstract class Heap<Block extends Matrix = Matrix> {
  readonly kernels: Kernels;
  private wholeMemory: Int32Array = new Int32Array(0);

  constructor(readonly memory: WebAssembly.Memory) {
    this.kernels = loadKernels(memory);
  }

  /**
   * The cells are not cleared. They start at a cache line, where the kernels are fastest.
   * The kernels read one entry past the end, so that must be valid memory too.
   */
  abstract allocate(rows: number, width: number): Block;

  /** A view that lasts until the next allocation. */
  floats({ address, rows, width }: Matrix): Float32Array {
    return new Float32Array(this.memory.buffer, address, rows * width);
  }

  integers({ address, rows, width }: Matrix): Int32Array {
    return new Int32Array(this.memory.buffer, address, rows * width);
  }

  bytes({ address, rows, width }: Matrix): Uint8Array {
    return new Uint8Array(this.memory.buffer, address, rows * width * CELL_BYTES);
  }

  zeros({ rows, width }: Matrix): Block {
    const block = this.allocate(rows, width);
    const first = block.address / CELL_BYTES;
    this.cells.fill(0, first, first + rows * width);
    return block;
  }

  copy(cells: Int32Array | Float32Array, width: number = 1): Block {
    const block = this.allocate(cells.length / width, width);
    if (cells instanceof Int32Array) this.cells.set(cells, block.address / CELL_BYTES);
    else this.floats(block).set(cells);
    return block;
  }

  /** Growing a memory empties its views, and making one is slow. */
  private get cells(): Int32Array {
    if (this.wholeMemory.length === 0) this.wholeMemory = new Int32Array(this.memory.buffer);
    return this.wholeMemory;
  }
}

/** A bump allocator: it hands out memory in order, and frees it all at once. */
export class Stack extends Heap {
  /** The next free address, and never 0, which means "none" to the kernels. Setting it back frees all that came since. */
  top: number = CACHE_LINE_BYTES;
  private capacity = 0;

  /** Addresses for `maxBytes` are reserved at once, and a worker has several stacks. */
  constructor(maxBytes: number = WORKER_ADDRESSES / 16) {
    const maximum = Math.min(MAX_PAGES, Math.floor(maxBytes / PAGE_BYTES));
    super(namingLimit(() => new WebAssembly.Memory({ initial: 0, maximum })));
  }

  allocate(rows: number, width: number): Matrix {
    const address = this.top;
    this.top += Math.ceil((rows * width * CELL_BYTES) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    this.reserve(this.top + CACHE_LINE_BYTES);
    return { address, rows, width };
  }

  /** Growing detaches every view of the memory. */
  reserve(bytes: number): void {
    if (bytes <= this.capacity) return;
    namingLimit(() => this.memory.grow(Math.ceil((bytes - this.capacity) / PAGE_BYTES)));
    this.capacity = this.memory.buffer.byteLength;
  }
}
