import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { Heap, type Matrix, Stack } from './heap.js';

export interface TensorBlock extends Matrix {
  readonly tensor: tf.Tensor2D;
}

/** Memory that the kernels and the TensorFlow.js backend both see, so that no layer's output is copied. */
export abstract class TensorHeap extends Heap<TensorBlock> {
  private readonly tensors: tf.Tensor[] = [];

  abstract matrixOf(tensor: tf.Tensor2D): Matrix;

  protected abstract createBlock(rows: number, width: number): TensorBlock;

  /** Blocks outlive `tidy`, since the backward pass reads them and saving them on the tape would copy. */
  allocate(rows: number, width: number): TensorBlock {
    const block = this.createBlock(rows, width);
    this.tensors.push(tf.keep(block.tensor));
    return block;
  }

  /** Frees every block. */
  release(): void {
    tf.dispose(this.tensors.splice(0));
  }
}

/** On the wasm backend, the kernels work in the backend's memory. */
class WasmHeap extends TensorHeap {
  constructor(private readonly backend: BackendWasm) {
    const { asm } = backend.wasm as unknown as { asm: object };
    super(Object.values(asm).filter((exported) => exported instanceof WebAssembly.Memory)[0]);
  }

  matrixOf({ dataId, shape: [rows, width] }: tf.Tensor2D): Matrix {
    return { address: this.backend.getMemoryOffset(dataId), rows, width };
  }

  protected createBlock(rows: number, width: number): TensorBlock {
    const info = this.backend.makeOutput([rows, width], 'float32');
    const tensor = tf.engine().makeTensorFromTensorInfo(info) as tf.Tensor2D;
    return { address: this.backend.getMemoryOffset(info.dataId), rows, width, tensor };
  }
}

/** The native backend holds on to a tensor's typed array until an op needs it, so tensors view our memory. */
class NativeHeap extends TensorHeap {
  /** Reserved at once, because growing would detach those views. Untouched pages cost nothing. */
  private static readonly BYTES = 2 ** 31;

  constructor(private readonly stack: Stack = new Stack()) {
    super(stack.memory);
    stack.reserve(NativeHeap.BYTES);
  }

  matrixOf(tensor: tf.Tensor2D): Matrix {
    const [rows, width] = tensor.shape;
    const values = tensor.dataSync() as Float32Array;
    if (values.buffer === this.memory.buffer) return { address: values.byteOffset, rows, width };
    return this.copy(values, width);
  }

  override release(): void {
    super.release();
    this.stack.top = Stack.BOTTOM;
  }

  protected createBlock(rows: number, width: number): TensorBlock {
    const matrix = this.stack.allocate(rows, width);
    return { ...matrix, tensor: tf.tensor2d(this.floats(matrix), [rows, width]) };
  }
}

/** The heap that suits the current backend. */
export function createTensorHeap(): TensorHeap {
  return tf.getBackend() === 'wasm' ? new WasmHeap(tf.backend() as BackendWasm) : new NativeHeap();
}
