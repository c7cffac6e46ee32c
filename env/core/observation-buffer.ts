/**
 * Bytes that observations are written on, seen one, four or eight at a time, lowest byte first.
 * A store into a typed array takes V8 a third of the instructions that a DataView's does.
 */
export class ObservationBuffer {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  /** Only for copying: JavaScript has no other way to move eight bytes without allocating. */
  readonly longs: Float64Array;

  /** The bytes are new, or those of `memory` from `offset`, which is a multiple of eight. */
  constructor(size: number, memory: ArrayBufferLike = new ArrayBuffer(bytesFor(size)), offset: number = 0) {
    this.longs = new Float64Array(memory, offset, longAt(bytesFor(size)));
    this.words = new Int32Array(memory, offset, wordAt(bytesFor(size)));
    this.bytes = new Uint8Array(memory, offset, size);
  }
}

/** A size, rounded up to whole longs. */
export const bytesFor = (size: number): number => Math.ceil(size / 8) * 8;

/** The word, and the long, that a byte is in. */
export const wordAt = (byte: number): number => byte >> 2;
export const longAt = (byte: number): number => byte >> 3;
