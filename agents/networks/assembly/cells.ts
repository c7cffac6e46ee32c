// Matrices are rows of 32-bit floats. A sparse row is a run of entries, each a column and a value, and
// `starts` says where each run begins. Widths are multiples of 32: eight vectors, which stay in registers.

export const ENTRY_BYTES: usize = 8;
export const VECTOR_BYTES: usize = 16;
export const TILE_BYTES: usize = 128;

export function indexAt(list: usize, row: usize): usize {
  return load<u32>(list + (row << 2));
}

export function plusScaled(sum: v128, scale: v128, vector: v128): v128 {
  return f32x4.add(sum, f32x4.mul(scale, vector));
}
