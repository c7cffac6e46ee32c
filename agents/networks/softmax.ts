/**
 * Writes the probabilities of `count` logits, which start at `first`, and returns the logarithm of what
 * they were divided by: a logit less that is its log-probability. Illegal actions have no logit at all.
 */
export function softmax(logits: Float32Array, first: number, count: number, out: Float64Array): number {
  let highest = logits[first];
  for (let index = 1; index < count; index++) highest = Math.max(highest, logits[first + index]);
  let total = 0;
  for (let index = 0; index < count; index++) total += out[index] = Math.exp(logits[first + index] - highest);
  for (let index = 0; index < count; index++) out[index] /= total;
  return highest + Math.log(total);
}

/** The index that a uniform `draw` in [0, 1) falls on. */
export function sample(probabilities: Float64Array, count: number, draw: number): number {
  let index = 0;
  for (let rest = draw - probabilities[0]; rest >= 0 && index < count - 1;) rest -= probabilities[++index];
  return index;
}
