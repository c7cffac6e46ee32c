// NumPy's .npy format is a short text header and then the array's bytes. The libraries for it take a whole array at
// once, and these files are written in pieces by several threads.

/** Each of NumPy's names for a type, with the array that holds it. */
export const DTYPES = {
  '|b1': Uint8Array,
  '|u1': Uint8Array,
  '<i4': Int32Array,
  '<f4': Float32Array,
} as const;

export interface Column<Name extends string = string> {
  readonly name: Name;
  readonly dtype: keyof typeof DTYPES;
  /** The length of a row, if it is more than one value. */
  readonly width?: number;
}

/** The header has this size for any number of rows, so it can be replaced as the file grows. */
export const HEADER_BYTES = 128;
/** The magic string, and version 1.0. */
const MAGIC = '\x93NUMPY\x01\x00';
const LENGTH_BYTES = 2;

export const rowBytes = ({ dtype, width = 1 }: Column): number => width * DTYPES[dtype].BYTES_PER_ELEMENT;

export function npyHeader({ dtype, width }: Column, rows: number): Buffer {
  const length = HEADER_BYTES - MAGIC.length - LENGTH_BYTES;
  const text = `{'descr': '${dtype}', 'fortran_order': False, 'shape': (${rows},${width === undefined ? '' : ` ${width}`})}`;
  return Buffer.from(`${MAGIC}${String.fromCharCode(length, 0)}${text.padEnd(length - 1)}\n`, 'latin1');
}
