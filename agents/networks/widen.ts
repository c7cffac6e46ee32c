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
  let [readAt, writeAt] = [0, 0];
  for (const [name, { rows, width, isHead, blocks = 1 }] of Object.entries(wide.shapes)) {
    const old = narrow.shapes[name];
    for (let row = 0; row < rows; row++, writeAt += width) {
      const staysRandomFrom = isHead ? width : old.width;
      widened.fill(0, writeAt, writeAt + staysRandomFrom);
      const isNewRow = row % (rows / blocks) >= old.rows / blocks;
      if (isNewRow) continue;
      widened.set(weights.subarray(readAt, readAt + old.width), writeAt);
      readAt += old.width;
    }
  }
  return widened;
}
