/** A message is its kind and its body's length, as little-endian 32-bit words, and then the body. */
export const HEADER_SIZE = 8;

/** Python's `_bridge.py` has the same numbers. */
export const enum Kind {
  /** A call, or its result. A zero byte and arrays may follow the JSON. */
  Json,
  /** From Python: a 32-bit number for each row, such as its action. */
  Actions,
  /** A result that is arrays, such as that of a step. */
  Arrays,
  /** Positions in which a Python agent must decide. Its body is like that of `Json`. */
  Decisions,
  /** The user's mistake, as text. */
  UsageError,
  /** Any other failure, as text. */
  Failure,
  /** `Actions`, and then as a 64-bit float, where in the shared file the step's arrays are to go. */
  ActionsForSlot,
}

export function writeHeader(message: Buffer, kind: Kind, end: number = message.length): Buffer {
  message.writeUInt32LE(kind, 0);
  message.writeUInt32LE(end - HEADER_SIZE, 4);
  return message;
}

export const bytesOf = (part: ArrayBufferView): Uint8Array =>
  new Uint8Array(part.buffer, part.byteOffset, part.byteLength);

export const makeMessage = (kind: Kind, parts: readonly ArrayBufferView[]): Buffer =>
  writeHeader(Buffer.concat([new Uint8Array(HEADER_SIZE), ...parts.map(bytesOf)]), kind);

/** The start of a body that goes on with arrays. */
export const jsonBeforeArrays = (value: object): Buffer => Buffer.from(`${JSON.stringify(value)}\0`);

/** A copy, since the bytes of a message need not start at a multiple of four. */
export const toWords = (bytes: Uint8Array): Int32Array =>
  new Int32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
