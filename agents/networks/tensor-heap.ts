import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { UsageError } from '../../env/core/checks.js';
import { WORKER_ADDRESSES } from '../../runtime/address-limit.js';
import { CACHE_LINE_BYTES, CELL_BYTES, Heap, type Matrix, Stack } from './heap.js';

export interface TensorBlock extends Matrix {
  readonly tensor: tf.Tensor2D;
  /** Blocks are freed newest first. */
  free(): void;
}

/** Memory that the kernels and the TensorFlow.js backend both see, so that no layer's output is copied. */
export abstract class TensorHeap extends Heap<TensorBlock> {
  private readonly blocks: TensorBlock[] = [];

  abstract matrixOf(tensor: tf.Tensor2D): Matrix;

  protected abstract createBlock(rows: number, width: number): TensorBlock;

  /** Blocks outlive `tidy`, since the backward pass reads them and saving them on the tape would copy. */
  allocate(rows: number, width: number): TensorBlock {
    const block = this.createBlock(rows, width);
    tf.keep(block.tensor);
    this.blocks.push(block);
    return block;
  }

  /** Frees every block but the first few. */
  release(kept: number = 0): void {
    for (const block of this.blocks.splice(kept).reverse()) block.free();
  }
}

/** On the wasm backend, the kernels work in the backend's memory. */
class WasmHeap extends TensorHeap {
  private readonly malloc: (bytes: number) => number;

  constructor(private readonly backend: BackendWasm) {
    const { asm, _malloc: malloc } = backend.wasm as unknown as {
      asm: object;
      _malloc(bytes: number): number;
    };
    super(Object.values(asm).filter((exported) => exported instanceof WebAssembly.Memory)[0]);
    this.malloc = malloc;
  }

  matrixOf({ dataId, shape: [rows, width] }: tf.Tensor2D): Matrix {
    return { address: this.backend.getMemoryOffset(dataId), rows, width };
  }

  protected createBlock(rows: number, width: number): TensorBlock {
    const { backend } = this;
    const allocation = this.malloc(rows * width * CELL_BYTES + CACHE_LINE_BYTES) >>> 0;
    if (allocation === 0)
      throw new UsageError('The wasm backend is out of memory. Use a smaller batchSize or width.');
    const address = allocation + (-allocation & (CACHE_LINE_BYTES - 1));
    const info = backend.makeOutput([rows, width], 'float32', address);
    const tensor = tf.engine().makeTensorFromTensorInfo(info) as tf.Tensor2D;
    // The backend would free the aligned address, not the allocated one, so we keep the last reference.
    backend.incRef(info.dataId);
    function free(): void {
      backend.dataIdMap.get(info.dataId).memoryOffset = allocation;
      backend.disposeData(info.dataId);
      tensor.dispose();
    }
    return { address, rows, width, tensor, free };
  }
}

/** The native backend holds on to a tensor's typed array until an op needs it, so tensors view our memory. */
class NativeHeap extends TensorHeap {
  /** Reserved at once, because growing would detach those views. Untouched pages cost nothing. */
  private static readonly BYTES = Math.min(2 ** 31, 2 ** Math.floor(Math.log2(WORKER_ADDRESSES / 2)));

  constructor(private readonly stack: Stack = new Stack(NativeHeap.BYTES)) {
    super(stack.memory);
    stack.reserve(NativeHeap.BYTES);
  }

  matrixOf(tensor: tf.Tensor2D): Matrix {
    const [rows, width] = tensor.shape;
    const values = tensor.dataSync() as Float32Array;
    if (values.buffer === this.memory.buffer) return { address: values.byteOffset, rows, width };
    return this.copy(values, width);
  }

  protected createBlock(rows: number, width: number): TensorBlock {
    const matrix = this.stack.allocate(rows, width);
    const tensor = tf.tensor2d(this.floats(matrix), [rows, width]);
    const free = (): void => {
      tensor.dispose();
      this.stack.top = matrix.address;
    };
    return { ...matrix, tensor, free };
  }
}

/** The heap that suits the current backend. */
export function createTensorHeap(): TensorHeap {
  return tf.getBackend() === 'wasm' ? new WasmHeap(tf.backend() as BackendWasm) : new NativeHeap();
}
