import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import * as tf from '@tensorflow/tfjs';
import { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { UsageError } from '../../env/core/checks.js';
import { ADDRESS_LIMIT, wasmMemoryError, WORKER_ADDRESSES } from '../../runtime/address-limit.js';
import { PAGE_BYTES } from './heap.js';

/** `tensorflow` is the name that @tensorflow/tfjs-node goes by. */
export type Backend = 'tensorflow' | 'wasm';

/** Below about this size, the cost of each native call outweighs the faster arithmetic. */
const MIN_NATIVE_PARAMETERS = 50_000;
/** Other layers may need a gradient that wasm lacks, such as a convolution's. */
const WASM_LAYERS = ['InputLayer', 'Dense', 'Activation'];

const require = createRequire(import.meta.url);

/** A second start would cancel one that is under way. */
let wasmStarted: Promise<void> | undefined;
let nativeLoads = false;

/** The default for training a network. The built-in ones run our own kernels, so the native backend only adds its cost. */
export function fasterBackend(
  design: { network: string; topology?: unknown },
  parameters: number,
): 'wasm' | 'auto' {
  if (design.network !== 'layers') return 'wasm';
  const isLarge = parameters >= MIN_NATIVE_PARAMETERS;
  return isLarge || layerTypes(design.topology).some((type) => !WASM_LAYERS.includes(type)) ? 'auto' : 'wasm';
}

function layerTypes(topology: unknown): string[] {
  const { class_name: type, config } = Object(topology) as {
    class_name: string;
    config?: { layers?: unknown };
  };
  return Array.isArray(config?.layers) ? config.layers.flatMap(layerTypes) : [type];
}

async function startWasm(): Promise<void> {
  // TensorFlow.js would reserve 4 GB of addresses in each worker, and has no setting for that.
  if (WORKER_ADDRESSES < 2 ** 33)
    setFlagsFromString(`--wasm-max-mem-pages=${Math.floor(WORKER_ADDRESSES / 2 / PAGE_BYTES)}`);
  if (await tf.setBackend('wasm')) return;
  throw ADDRESS_LIMIT < Infinity
    ? wasmMemoryError()
    : new Error('The wasm backend of TensorFlow.js failed to start.');
}

/** On a processor without AVX, the library kills the process that loads it. So another process loads it first. */
function probeNative(): void {
  const program = `try { require(process.argv[1]) } catch (error) { console.log(error.message); process.exitCode = 1 }`;
  const args = ['-e', program, require.resolve('@tensorflow/tfjs-node')];
  const { status, signal, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0)
    throw new Error(stdout || `it crashes with ${signal ?? `exit code ${status}`}, as it does without AVX`);
  nativeLoads = true;
}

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
  if (!nativeLoads) probeNative();
  require('@tensorflow/tfjs-node');
  await tf.setBackend('tensorflow');
  tf.tidy(() => tf.matMul([[1]], [[1]]).dataSync());
}

/** Switches to a backend. `auto` is the native one if it works, and else wasm. */
export async function selectBackend(
  wanted: Backend | 'auto' = 'auto',
  sharesCores: boolean = false,
): Promise<Backend> {
  await (wasmStarted ??= startWasm());
  if (wanted !== 'wasm') {
    try {
      await startNative(sharesCores);
      return 'tensorflow';
    } catch (cause) {
      const [reason] = (cause as Error).message.split('\n');
      const advice = 'Use the wasm backend, or see docs/installing.md.';
      if (wanted === 'tensorflow')
        throw new UsageError(`@tensorflow/tfjs-node does not load (${reason}). ${advice}`, { cause });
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
  if (current !== 'wasm' && current !== 'tensorflow') await selectBackend('wasm');
}

/** A tensor's values, to be read before the next op. Unlike `dataSync`, it copies nothing on wasm. */
export function peek(tensor: tf.Tensor): Float32Array {
  const backend = tf.backend();
  return (
    backend instanceof BackendWasm ? backend.typedArrayFromHeap(tensor) : tensor.dataSync()
  ) as Float32Array;
}
