import { VECTOR_BYTES } from './cells';

const GOLDEN_RATIO: i32 = 0x9e3779b9;

function mix(bits: v128, factor: i32): v128 {
  const product = i32x4.mul(bits, i32x4.splat(factor));
  return v128.xor(product, i32x4.shr_u(product, 15));
}

function sumOfLanes(lanes: v128): u32 {
  const first = i32x4.extract_lane(lanes, 0) + i32x4.extract_lane(lanes, 1);
  return first + i32x4.extract_lane(lanes, 2) + i32x4.extract_lane(lanes, 3);
}

/** A whole number of 52 bits: the sum of each cell's hash at its place. It reads on to the end of a vector. */
export function hash(cells: usize, count: usize): f64 {
  let places = i32x4.mul(i32x4(1, 2, 3, 4), i32x4.splat(GOLDEN_RATIO));
  let low = i32x4.splat(0);
  let high = low;
  for (let at = cells, end = cells + (count << 2); at < end; at += VECTOR_BYTES) {
    const bits = mix(mix(i32x4.add(v128.load(at), places), 0xed5ad4bb), 0xac4c1b51);
    low = i32x4.add(low, bits);
    high = i32x4.add(high, mix(bits, 0x31848bab));
    places = i32x4.add(places, i32x4.splat(4 * GOLDEN_RATIO));
  }
  return f64((u64(sumOfLanes(high) >>> 12) << 32) | sumOfLanes(low));
}
