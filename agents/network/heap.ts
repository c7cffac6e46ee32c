import { readFileSync } from 'node:fs';
import { builtFile } from '../built-file.js';

type Kernel = (...addressesAndSizes: number[]) => void;

/** The exports of assembly/kernels.ts, which documents them. */
export type Kernels = Record<
  'product' | 'productGradient' | 'transpose' | 'scores' | 'scoresGradient',
  Kernel
>;

/** Rows of 32-bit cells in a heap's memory. */
export interface Matrix {
  readonly address: number;
  readonly rows: number;
  readonly width: number;
}

const CELL_BYTES = 4;
const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

let compiled: WebAssembly.Module | undefined;

function loadKernels(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(readFileSync(builtFile('kernels.wasm')));
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels;
}

/** A WebAssembly memory, and the kernels that work in it. */
export abstract class Heap<Block extends Matrix = Matrix> {
  readonly kernels: Kernels;

  constructor(readonly memory: WebAssembly.Memory) {
    this.kernels = loadKernels(memory);
  }

  /** The cells hold whatever was there before. */
  abstract allocate(rows: number, width: number): Block;

  /** A view that lasts until the next allocation. */
  floats({ address, rows, width }: Matrix): Float32Array {
    return new Float32Array(this.memory.buffer, address, rows * width);
  }

  integers({ address, rows, width }: Matrix): Int32Array {
    return new Int32Array(this.memory.buffer, address, rows * width);
  }

  zeros({ rows, width }: Matrix): Block {
    const block = this.allocate(rows, width);
    this.integers(block).fill(0);
    return block;
  }

  copy(cells: Int32Array | Float32Array, width: number = 1): Block {
    const block = this.allocate(cells.length / width, width);
    (cells instanceof Int32Array ? this.integers(block) : this.floats(block)).set(cells);
    return block;
  }
}

/** A heap of our own, which hands out memory in order and takes it back all at once. */
export class Stack extends Heap {
  /** Address 0 means "none" to the kernels. */
  static readonly BOTTOM = CACHE_LINE_BYTES;
  /** The next free address. Setting it to an earlier value frees all that came since. */
  top: number = Stack.BOTTOM;
  private capacity = 0;

  constructor() {
    super(new WebAssembly.Memory({ initial: 0 }));
  }

  allocate(rows: number, width: number): Matrix {
    const address = this.top;
    this.top += Math.ceil((rows * width * CELL_BYTES) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    this.reserve(this.top);
    return { address, rows, width };
  }

  /** Growing detaches every view of the memory. */
  reserve(bytes: number): void {
    if (bytes <= this.capacity) return;
    this.memory.grow(Math.ceil((bytes - this.capacity) / PAGE_BYTES));
    this.capacity = this.memory.buffer.byteLength;
  }
}
