/**
 * Bytes that observations are written on, seen one, four or eight at a time, lowest byte first.
 * A store into a typed array takes V8 a third of the instructions that a DataView's does.
 */
export class ObservationBuffer {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  /** Only for copying: JavaScript has no other way to move eight bytes without allocating. */
  readonly longs: Float64Array;

  constructor(size: number) {
    this.longs = new Float64Array(Math.ceil(size / Float64Array.BYTES_PER_ELEMENT));
    this.words = new Int32Array(this.longs.buffer);
    this.bytes = new Uint8Array(this.longs.buffer, 0, size);
  }
}

/** The word, and the long, that a byte is in. */
export const wordAt = (byte: number): number => byte >> 2;
export const longAt = (byte: number): number => byte >> 3;
