import { ENTRY_BYTES, indexAt, plusScaled, TILE_BYTES, VECTOR_BYTES } from './cells';

/** Loops work this out a round early, so that their loads need not wait for it. The last is never used. */
function rowOf(entry: usize, matrix: usize, rowBytes: usize): usize {
  return matrix + load<usize>(entry) * rowBytes;
}

/** out = max(floor, base + entries × weights), for one row. A base of 0 stands for zeros. */
function multiplyRow(
  first: usize,
  end: usize,
  weights: usize,
  rowBytes: usize,
  base: usize,
  floor: f32,
  out: usize,
): void {
  for (let tile: usize = 0; tile < rowBytes; tile += TILE_BYTES) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    let g = a;
    let h = a;
    if (base !== 0) {
      const from = base + tile;
      a = v128.load(from, 0);
      b = v128.load(from, 16);
      c = v128.load(from, 32);
      d = v128.load(from, 48);
      e = v128.load(from, 64);
      f = v128.load(from, 80);
      g = v128.load(from, 96);
      h = v128.load(from, 112);
    }
    const columns = weights + tile;
    for (let entry = first, next = rowOf(first, columns, rowBytes); entry < end; entry += ENTRY_BYTES) {
      const row = next;
      next = rowOf(entry + ENTRY_BYTES, columns, rowBytes);
      const value = v128.load32_splat(entry, 4);
      a = plusScaled(a, value, v128.load(row, 0));
      b = plusScaled(b, value, v128.load(row, 16));
      c = plusScaled(c, value, v128.load(row, 32));
      d = plusScaled(d, value, v128.load(row, 48));
      // Never taken. It stops V8 from loading all eight vectors first, which spills a sum to memory.
      if (row === 0) break;
      e = plusScaled(e, value, v128.load(row, 64));
      f = plusScaled(f, value, v128.load(row, 80));
      g = plusScaled(g, value, v128.load(row, 96));
      h = plusScaled(h, value, v128.load(row, 112));
    }
    const floors = f32x4.splat(floor);
    const to = out + tile;
    v128.store(to, f32x4.pmax(a, floors), 0);
    v128.store(to, f32x4.pmax(b, floors), 16);
    v128.store(to, f32x4.pmax(c, floors), 32);
    v128.store(to, f32x4.pmax(d, floors), 48);
    v128.store(to, f32x4.pmax(e, floors), 64);
    v128.store(to, f32x4.pmax(f, floors), 80);
    v128.store(to, f32x4.pmax(g, floors), 96);
    v128.store(to, f32x4.pmax(h, floors), 112);
  }
}

/** sums += transpose(entries) × vector, for one row. */
function scatterRow(first: usize, end: usize, vector: usize, rowBytes: usize, sums: usize): void {
  for (let tile: usize = 0; tile < rowBytes; tile += TILE_BYTES) {
    const from = vector + tile;
    const a = v128.load(from, 0);
    const b = v128.load(from, 16);
    const c = v128.load(from, 32);
    const d = v128.load(from, 48);
    const e = v128.load(from, 64);
    const f = v128.load(from, 80);
    const g = v128.load(from, 96);
    const h = v128.load(from, 112);
    const columns = sums + tile;
    for (let entry = first, next = rowOf(first, columns, rowBytes); entry < end; entry += ENTRY_BYTES) {
      const row = next;
      next = rowOf(entry + ENTRY_BYTES, columns, rowBytes);
      const value = v128.load32_splat(entry, 4);
      v128.store(row, plusScaled(v128.load(row, 0), value, a), 0);
      v128.store(row, plusScaled(v128.load(row, 16), value, b), 16);
      v128.store(row, plusScaled(v128.load(row, 32), value, c), 32);
      v128.store(row, plusScaled(v128.load(row, 48), value, d), 48);
      v128.store(row, plusScaled(v128.load(row, 64), value, e), 64);
      v128.store(row, plusScaled(v128.load(row, 80), value, f), 80);
      v128.store(row, plusScaled(v128.load(row, 96), value, g), 96);
      v128.store(row, plusScaled(v128.load(row, 112), value, h), 112);
    }
  }
}

function zeroLanes(at: usize): v128 {
  return f32x4.eq(v128.load(at), f32x4.splat(0));
}

/** A bit for each of sixteen floats. */
function zerosAmong(at: usize): u32 {
  const low = i16x8.narrow_i32x4_s(zeroLanes(at), zeroLanes(at + 16));
  const high = i16x8.narrow_i32x4_s(zeroLanes(at + 32), zeroLanes(at + 48));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

function nonZerosInTile(tile: usize): u64 {
  return u64(~(zerosAmong(tile) | (zerosAmong(tile + TILE_BYTES / 2) << 16)));
}

/** Writes a dense row's non-zeros as entries, and returns their end. After a ReLU that halves the work. */
function compressRow(row: usize, rowBytes: usize, entries: usize): usize {
  let end = entries;
  // Two tiles at a time, since the end of each run of non-zeros is a mispredicted branch.
  for (let tile: usize = 0; tile < rowBytes; tile += 2 * TILE_BYTES) {
    let lanes = nonZerosInTile(row + tile);
    if (tile + TILE_BYTES < rowBytes) lanes |= nonZerosInTile(row + tile + TILE_BYTES) << 32;
    for (; lanes !== 0; lanes &= lanes - 1, end += ENTRY_BYTES) {
      const column = (tile >> 2) + usize(ctz(lanes));
      store<u32>(end, column);
      store<u32>(end, indexAt(row, column), 4);
    }
  }
  return end;
}

/** Takes one row's gradient back through the floor into `slope`, and adds it to the base's, if any. */
function passFloor(out: usize, dOut: usize, rowBytes: usize, floor: f32, slope: usize, dBase: usize): void {
  const floors = f32x4.splat(floor);
  for (let at: usize = 0; at < rowBytes; at += VECTOR_BYTES) {
    const passed = v128.and(v128.load(dOut + at), f32x4.gt(v128.load(out + at), floors));
    v128.store(slope + at, passed);
    if (dBase !== 0) v128.store(dBase + at, f32x4.add(v128.load(dBase + at), passed));
  }
}

function firstEntry(input: usize, starts: usize, row: usize, scratch: usize): usize {
  return starts === 0 ? scratch : input + indexAt(starts, row) * ENTRY_BYTES;
}

/** For a dense row, this also writes the entries. */
function endOfEntries(input: usize, starts: usize, row: usize, depth: usize, scratch: usize): usize {
  if (starts === 0) return compressRow(input + row * (depth << 2), depth << 2, scratch);
  return input + indexAt(starts, row + 1) * ENTRY_BYTES;
}

function baseRow(base: usize, baseRows: usize, row: usize, rowBytes: usize): usize {
  return base === 0 ? 0 : base + indexAt(baseRows, row) * rowBytes;
}

/**
 * out[i] = max(floor, base[baseRows[i]] + input[i] × weights). The input is sparse if it has `starts`.
 * Otherwise it is dense and `depth` wide, and `scratch` has room for one row of it as entries.
 */
export function product(
  input: usize,
  starts: usize,
  rows: usize,
  depth: usize,
  weights: usize,
  width: usize,
  base: usize,
  baseRows: usize,
  floor: f32,
  scratch: usize,
  out: usize,
): void {
  const rowBytes = width << 2;
  for (let row: usize = 0; row < rows; row++) {
    const first = firstEntry(input, starts, row, scratch);
    const end = endOfEntries(input, starts, row, depth, scratch);
    const start = baseRow(base, baseRows, row, rowBytes);
    multiplyRow(first, end, weights, rowBytes, start, floor, out + row * rowBytes);
  }
}

/** Adds `product`'s gradients to dWeights and dBase, and writes the gradient before the floor to `slopes`. */
export function productGradient(
  input: usize,
  starts: usize,
  rows: usize,
  depth: usize,
  dWeights: usize,
  width: usize,
  dBase: usize,
  baseRows: usize,
  floor: f32,
  scratch: usize,
  out: usize,
  dOut: usize,
  slopes: usize,
): void {
  const rowBytes = width << 2;
  for (let row: usize = 0; row < rows; row++) {
    const first = firstEntry(input, starts, row, scratch);
    const end = endOfEntries(input, starts, row, depth, scratch);
    const at = row * rowBytes;
    // A sparse input needs no gradient, so its rows share one slope that stays in the cache.
    const slope = starts === 0 ? slopes + at : slopes;
    passFloor(out + at, dOut + at, rowBytes, floor, slope, baseRow(dBase, baseRows, row, rowBytes));
    scatterRow(first, end, slope, rowBytes, dWeights);
  }
}

export function transpose(matrix: usize, rows: usize, width: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    for (let column: usize = 0; column < width; column++) {
      store<u32>(out + ((column * rows + row) << 2), indexAt(matrix, row * width + column));
    }
  }
}
