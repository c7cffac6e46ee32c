import { createRequire } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import * as tf from '@tensorflow/tfjs';
import { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { UsageError } from '../../env/core/checks.js';

/** `tensorflow` is the name that @tensorflow/tfjs-node goes by. */
export type Backend = 'tensorflow' | 'wasm';

const require = createRequire(import.meta.url);

/** A second start would cancel one that is under way. */
let wasmStarted: Promise<boolean> | undefined;

async function startNative(sharesCores: boolean): Promise<void> {
  if (!isMainThread) throw new Error('it is unreliable in a worker thread');
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // oneDNN's long products move the stack into the heap, which a signal such as Ctrl-C then corrupts.
  process.env.TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL ??= 'false';
  // Its own threads would take the other workers' cores, and small ops would mostly wait for them.
  if (sharesCores) process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  // tfjs-node still calls these two, which Node 23 removed.
  const util = require('node:util');
  util.isArray ??= Array.isArray;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  require('@tensorflow/tfjs-node');
  await tf.setBackend('tensorflow');
  tf.tidy(() => tf.matMul([[1]], [[1]]).dataSync());
}

/** Switches to the backend asked for. By default that is the native one if it works, and else wasm. */
export async function selectBackend(wanted?: Backend, sharesCores: boolean = false): Promise<Backend> {
  if (!(await (wasmStarted ??= tf.setBackend('wasm'))))
    throw new Error('The wasm backend of TensorFlow.js failed to start.');
  if (wanted !== 'wasm') {
    try {
      await startNative(sharesCores);
      return 'tensorflow';
    } catch (cause) {
      if (wanted === 'tensorflow') {
        const reason = (cause as Error).message.split('\n')[0];
        throw new UsageError(
          `@tensorflow/tfjs-node does not load (${reason}). Use the wasm backend, or see docs/installing.md.`,
          {
            cause,
          },
        );
      }
    }
  }
  await tf.setBackend('wasm');
  return 'wasm';
}

/** For many small ops, which cost far more to call natively. No tensor may go in or come out. */
export function runOnWasm(work: () => void): void {
  const current = tf.getBackend();
  if (current === 'wasm') return work();
  // `selectBackend` has started both, so each switch takes effect at once and no other code sees it.
  void tf.setBackend('wasm');
  try {
    work();
  } finally {
    void tf.setBackend(current);
  }
}

/** Keeps the backend in use, unless it is the slow `cpu` one. */
export async function ensureBackend(): Promise<void> {
  await wasmStarted;
  const current = tf.getBackend();
  if (current !== 'wasm' && current !== 'tensorflow') await selectBackend();
}

/** A tensor's values, to be read before the next op. Unlike `dataSync`, it copies nothing on wasm. */
export function peek(tensor: tf.Tensor): Float32Array {
  const backend = tf.backend();
  return (
    backend instanceof BackendWasm ? backend.typedArrayFromHeap(tensor) : tensor.dataSync()
  ) as Float32Array;
}
