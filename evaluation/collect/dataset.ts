import {
  closeSync,
  existsSync,
  openSync,
  rmSync,
  statfsSync,
  truncateSync,
  writeFileSync,
  writevSync,
} from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../env/core/checks.js';
import type { Encoding } from '../../env/core/layout.js';
import { showPath } from '../../runtime/files/text-file.js';
import { makeFolder, writeAtomic, writingTo } from '../../runtime/files/write-file.js';
import { type Column, HEADER_BYTES, npyHeader, rowBytes } from './npy.js';

const INFO_FILE = 'dataset.json';
const FORMAT = 'kards-gym dataset';
const FORMAT_VERSION = 1;

export type ColumnName =
  'observations' | 'masks' | 'policies' | 'actions' | 'rewards' | 'ends' | 'agents' | 'seats' | 'games';

/** The arrays of a data set. docs/collect.md explains each. */
export function columnsFor({ observation, actions }: Encoding, hasPolicies: boolean): Column<ColumnName>[] {
  const columns: Column<ColumnName>[] = [
    { name: 'observations', dtype: '|u1', width: observation.length },
    { name: 'masks', dtype: '|b1', width: actions.length },
    { name: 'policies', dtype: '<f4', width: actions.length },
    { name: 'actions', dtype: '<i4' },
    { name: 'rewards', dtype: '<f4' },
    { name: 'ends', dtype: '|b1' },
    { name: 'agents', dtype: '|u1' },
    { name: 'seats', dtype: '|u1' },
    { name: 'games', dtype: '<i4' },
  ];
  return columns.filter(({ name }) => hasPolicies || name !== 'policies');
}

export const bytesOfStep = (columns: readonly Column[]): number =>
  columns.reduce((sum, column) => sum + rowBytes(column), 0);

const pathOf = (folder: string, { name }: Column): string => join(folder, `${name}.npy`);

function writeAt(path: string, parts: readonly Uint8Array[], position: number): void {
  writingTo(path, () => {
    const file = openSync(path, 'r+');
    try {
      // A write that fills the disk is only cut short. The next one says why.
      const size = parts.reduce((sum, part) => sum + part.length, 0);
      for (let done = writevSync(file, parts, position); done < size;) {
        done += writevSync(file, [Buffer.concat(parts).subarray(done)], position + done);
      }
    } finally {
      closeSync(file);
    }
  });
}

/** Any thread may write rows, at a place that no other has. They count once `Dataset.commit` includes them. */
export function writeRows(
  folder: string,
  column: Column,
  firstRow: number,
  parts: readonly Uint8Array[],
): void {
  writeAt(pathOf(folder, column), parts, HEADER_BYTES + firstRow * rowBytes(column));
}

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toPrecision(3)} GB`;

/** A folder of arrays that grow together. */
export class Dataset {
  private rows = 0;

  constructor(
    readonly folder: string,
    readonly columns: readonly Column[],
    leastRows: number,
  ) {
    const taken = [join(folder, INFO_FILE), ...columns.map((column) => pathOf(folder, column))].find(
      existsSync,
    );
    if (taken !== undefined) throw new UsageError(`${showPath(taken)} already exists. Give another --out.`);
    makeFolder(folder);
    const { bavail, bsize } = statfsSync(folder);
    const needed = leastRows * bytesOfStep(columns);
    if (needed > bavail * bsize) {
      throw new UsageError(
        `The arrays need ${gigabytes(needed)}, and the disk has ${gigabytes(bavail * bsize)} free. Collect less.`,
      );
    }
    for (const column of columns) {
      const path = pathOf(folder, column);
      writingTo(path, () => writeFileSync(path, npyHeader(column, 0), { flag: 'wx' }));
    }
  }

  /** Even if the process is killed, NumPy then loads this many rows. */
  commit(rows: number): void {
    for (const column of this.columns) writeAt(pathOf(this.folder, column), [npyHeader(column, rows)], 0);
    this.rows = rows;
  }

  /** Drops what was not committed. If nothing was, no file is left in the way of another try. */
  close(about: object): void {
    for (const column of this.columns) {
      const path = pathOf(this.folder, column);
      if (this.rows === 0) rmSync(path);
      else truncateSync(path, HEADER_BYTES + this.rows * rowBytes(column));
    }
    const info = { format: FORMAT, formatVersion: FORMAT_VERSION, ...about };
    if (this.rows > 0) writeAtomic(join(this.folder, INFO_FILE), `${JSON.stringify(info, null, 2)}\n`);
  }
}
