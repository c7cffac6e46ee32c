// Most of a Q-table's values stay 0, and in a short run nearly all do. So only the others are stored.

const bitsOf = (values: Float32Array): Int32Array =>
  new Int32Array(values.buffer, values.byteOffset, values.length);

/** The index and the bits of each value that is not 0. */
export function packValues(values: Float32Array): Int32Array {
  const bits = bitsOf(values);
  const pairs = new Int32Array(2 * bits.length);
  let end = 0;
  for (let index = 0; index < bits.length; index++) {
    if (bits[index] === 0) continue;
    pairs[end++] = index;
    pairs[end++] = bits[index];
  }
  return pairs.subarray(0, end);
}

export function unpackValues(pairs: Int32Array, values: Float32Array): void {
  const bits = bitsOf(values);
  for (let at = 0; at < pairs.length; at += 2) bits[pairs[at]] = pairs[at + 1];
}
