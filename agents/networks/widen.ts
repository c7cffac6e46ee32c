import { initialWeights, type Network } from './network.js';

/**
 * Weights with which `wide` computes just what `narrow` does. The added units get random inputs, and nothing that
 * was there reads them yet.
 */
export function widen(
  narrow: Network,
  weights: Float32Array,
  wide: Network,
  random: () => number,
): Float32Array {
  const widened = initialWeights(wide, random);
  let [from, to] = [0, 0];
  for (const [name, { rows, width, isHead, blocks = 1 }] of Object.entries(wide.shapes)) {
    const old = narrow.shapes[name];
    for (let row = 0; row < rows; row++, to += width) {
      widened.fill(0, to, to + (isHead ? width : old.width));
      if (row % (rows / blocks) < old.rows / blocks)
        widened.set(weights.subarray(from, (from += old.width)), to);
    }
  }
  return widened;
}
