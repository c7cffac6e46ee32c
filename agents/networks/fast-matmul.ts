import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';

let isInstalled = false;

/**
 * The wasm backend multiplies transposed matrices in a plain loop, many times slower than others, and every
 * dense layer's gradient needs two such products. This makes it transpose first, with the same results.
 */
export function installFastMatMul(): void {
  if (isInstalled) return;
  isInstalled = true;
  const matMul = tf.getKernel(tf.BatchMatMul, 'wasm');
  const transpose = tf.getKernel(tf.Transpose, 'wasm');

  const kernelFunc: tf.KernelFunc = ({ inputs, attrs, backend }) => {
    const flipped: tf.TensorInfo[] = [];
    const flip = (x: tf.TensorInfo): tf.TensorInfo => {
      const perm = [...x.shape.keys()];
      perm.push(...perm.splice(-2).reverse());
      flipped.push(transpose.kernelFunc({ inputs: { x }, attrs: { perm }, backend }) as tf.TensorInfo);
      return flipped[flipped.length - 1];
    };
    const { a, b } = inputs as Record<'a' | 'b', tf.TensorInfo>;
    const out = matMul.kernelFunc({
      inputs: { a: attrs?.transposeA ? flip(a) : a, b: attrs?.transposeB ? flip(b) : b },
      attrs: { transposeA: false, transposeB: false },
      backend,
    });
    for (const { dataId } of flipped) (backend as tf.KernelBackend).disposeData(dataId);
    return out;
  };
  tf.unregisterKernel(tf.BatchMatMul, 'wasm');
  tf.registerKernel({ ...matMul, kernelFunc });
}
