import { indexAt, plusScaled, VECTOR_BYTES } from './cells';

/** out[i] = input[inputRows[i]] · weights[weightRows[i]] + bias[weightRows[i]]. */
export function scores(
  count: usize,
  width: usize,
  input: usize,
  inputRows: usize,
  weights: usize,
  weightRows: usize,
  bias: usize,
  out: usize,
): void {
  const rowBytes = width << 2;
  for (let pair: usize = 0; pair < count; pair++) {
    const left = input + indexAt(inputRows, pair) * rowBytes;
    const right = weights + indexAt(weightRows, pair) * rowBytes;
    let even = f32x4.splat(0);
    let odd = even;
    for (let at: usize = 0; at < rowBytes; at += 2 * VECTOR_BYTES) {
      even = plusScaled(even, v128.load(left + at), v128.load(right + at));
      odd = plusScaled(odd, v128.load(left + at, 16), v128.load(right + at, 16));
    }
    const sum = f32x4.add(even, odd);
    const low = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
    const high = f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3);
    store<f32>(out + (pair << 2), low + high + load<f32>(bias + (indexAt(weightRows, pair) << 2)));
  }
}

/** Adds the gradients of `scores` to dInput, dWeights and dBias. */
export function scoresGradient(
  count: usize,
  width: usize,
  input: usize,
  inputRows: usize,
  weights: usize,
  weightRows: usize,
  dOut: usize,
  dInput: usize,
  dWeights: usize,
  dBias: usize,
): void {
  const rowBytes = width << 2;
  for (let pair: usize = 0; pair < count; pair++) {
    let left = indexAt(inputRows, pair) * rowBytes;
    let right = indexAt(weightRows, pair) * rowBytes;
    const slope = v128.load32_splat(dOut + (pair << 2));
    const bias = dBias + (indexAt(weightRows, pair) << 2);
    store<f32>(bias, load<f32>(bias) + f32x4.extract_lane(slope, 0));
    for (const end = left + rowBytes; left < end; left += VECTOR_BYTES, right += VECTOR_BYTES) {
      v128.store(dInput + left, plusScaled(v128.load(dInput + left), slope, v128.load(weights + right)));
      v128.store(dWeights + right, plusScaled(v128.load(dWeights + right), slope, v128.load(input + left)));
    }
  }
}
