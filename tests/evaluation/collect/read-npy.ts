import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

const ARRAYS = { '|b1': Uint8Array, '|u1': Uint8Array, '<i4': Int32Array, '<f4': Float32Array };

/** A .npy file as a list of values, or of rows. */
function readNpy(path) {
  const bytes = readFileSync(path);
  const start = 10 + bytes.readUInt16LE(8);
  const [, dtype, rows, width] = /'descr': '(.*?)'.*\((\d+), ?(\d*)\)/.exec(
    bytes.toString('latin1', 10, start),
  );
  const values = new ARRAYS[dtype](new Uint8Array(bytes.subarray(start)).buffer);
  expect(values).toHaveLength(rows * (width || 1));
  if (!width) return [...values];
  return Array.from({ length: rows }, (_, row) => values.slice(row * width, (row + 1) * width));
}

export const readDataset = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith('.npy'))
      .map((name) => [name.replace('.npy', ''), readNpy(join(folder, name))]),
  );

export const readBytes = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.npy'))
    .map((name) => [name, readFileSync(join(folder, name), 'latin1')]);
