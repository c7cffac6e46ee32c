import { ENTRY_BYTES, indexAt } from './cells';

// The tables are those of ../observed-rows.ts. A feature is a column, levels and a scale. A window is a position, a
// shift of columns, and a mask of the 64 bytes from there. A join is a flag's column, then twice a row and a shift.
const FEATURE_BYTES: usize = 12;
const WINDOW_BYTES: usize = 16;
const JOIN_BYTES: usize = 20;
/** Twelve entries, which is nearly always a whole card. */
const STROKE_BYTES: usize = 96;

function zeroBytes(at: usize): u64 {
  return u64(i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(0))));
}

function zerosInWindow(at: usize): u64 {
  return zeroBytes(at) | (zeroBytes(at + 16) << 16) | (zeroBytes(at + 32) << 32) | (zeroBytes(at + 48) << 48);
}

/** Writes an entry for each non-zero byte of a window, and one for its level. Returns their end. */
function readWindow(
  window: usize,
  observation: usize,
  features: usize,
  levelWeight: f32,
  entries: usize,
): usize {
  const bytes = observation + load<usize>(window);
  const ownFeatures = features + load<usize>(window) * FEATURE_BYTES;
  const shift = load<u32>(window, 4);
  let end = entries;
  for (let rest = load<u64>(window, 8) & ~zerosInWindow(bytes); rest !== 0; rest &= rest - 1) {
    const at = usize(ctz(rest));
    const value = u32(load<u8>(bytes + at));
    const feature = ownFeatures + at * FEATURE_BYTES;
    const column = load<u32>(feature) + shift;
    const levels = load<u32>(feature, 4);
    store<u32>(end, column);
    store<f32>(end, f32(i32(value)) * load<f32>(feature, 8), 4);
    store<u32>(end, column + min(value, levels), 8);
    store<f32>(end, levelWeight, 12);
    // Without levels the second entry is overwritten, which is cheaper than a branch that mispredicts.
    end += ENTRY_BYTES << u32(levels !== 0);
  }
  return end;
}

/** Makes `parts` sparse rows of each observation. Part p has the windows from windowStarts[p] up to the next's. */
export function sparsify(
  observations: usize,
  count: usize,
  observationSize: usize,
  features: usize,
  levelWeight: f32,
  parts: usize,
  windowStarts: usize,
  windows: usize,
  starts: usize,
  entries: usize,
): void {
  let end = entries;
  let start = starts;
  store<u32>(start, 0);
  for (let index: usize = 0; index < count; index++) {
    const observation = observations + index * observationSize;
    for (let part: usize = 0, window = windows; part < parts; part++) {
      for (
        const last = windows + indexAt(windowStarts, part + 1) * WINDOW_BYTES;
        window < last;
        window += WINDOW_BYTES
      ) {
        end = readWindow(window, observation, features, levelWeight, end);
      }
      store<u32>((start += 4), (end - entries) / ENTRY_BYTES);
    }
  }
}

/** Copies the row that a piece of a join names, if any, with its columns shifted. It may write a stroke too far. */
function appendPiece(piece: usize, sourceStarts: usize, source: usize, entries: usize): usize {
  if (load<i32>(piece) < 0) return entries;
  const first = indexAt(sourceStarts, load<usize>(piece));
  const bytes = (indexAt(sourceStarts, load<usize>(piece) + 1) - first) * ENTRY_BYTES;
  const shift = i64x2.splat(load<u32>(piece, 4));
  let from = source + first * ENTRY_BYTES;
  let to = entries;
  do {
    v128.store(to, i32x4.add(v128.load(from, 0), shift), 0);
    v128.store(to, i32x4.add(v128.load(from, 16), shift), 16);
    v128.store(to, i32x4.add(v128.load(from, 32), shift), 32);
    v128.store(to, i32x4.add(v128.load(from, 48), shift), 48);
    v128.store(to, i32x4.add(v128.load(from, 64), shift), 64);
    v128.store(to, i32x4.add(v128.load(from, 80), shift), 80);
    from += STROKE_BYTES;
  } while ((to += STROKE_BYTES) < entries + bytes);
  return entries + bytes;
}

/** Makes sparse row i by join picks[i], out of the `parts` rows that the source has for owners[i]. */
export function join(
  sourceStarts: usize,
  source: usize,
  parts: usize,
  joins: usize,
  rows: usize,
  owners: usize,
  picks: usize,
  starts: usize,
  entries: usize,
): void {
  let end = entries;
  store<u32>(starts, 0);
  for (let row: usize = 0; row < rows; row++) {
    const picked = joins + indexAt(picks, row) * JOIN_BYTES;
    const ownStarts = sourceStarts + ((indexAt(owners, row) * parts) << 2);
    store<u32>(end, load<u32>(picked));
    store<f32>(end, 1, 4);
    end = appendPiece(picked + 4, ownStarts, source, end + ENTRY_BYTES);
    end = appendPiece(picked + 12, ownStarts, source, end);
    store<u32>(starts + (row << 2), (end - entries) / ENTRY_BYTES, 4);
  }
}
