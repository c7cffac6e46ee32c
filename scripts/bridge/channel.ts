import { UsageError } from '../../env/core/checks.js';

/** A message is its kind and its body's length, as little-endian 32-bit words, and then the body. */
export const HEADER_SIZE = 8;
export const MAX_REQUEST_SIZE = 8 * 2 ** 20;

/** The client's `_bridge.py` has the same numbers. */
export const enum Kind {
  /** A call, or its result. */
  Json,
  /** From the client: a 32-bit action for each row. */
  Actions,
  /** The result of a step or a reset. */
  Step,
  /** Observations in which the client's policy must act. */
  Decisions,
  /** The client's mistake, as text. */
  UsageError,
  /** Any other failure, as text. */
  Failure,
}

/** Blocking calls that say how many bytes they moved. `read` gives 0 at the end of input. */
export interface Streams {
  read(bytes: Uint8Array, at: number): number;
  write(bytes: Uint8Array, at: number, length: number): number;
}

export class Channel {
  private readonly input: Buffer = Buffer.alloc(MAX_REQUEST_SIZE + HEADER_SIZE);
  /** Where the message last received ends, and where all that has been read ends. */
  private end = 0;
  private filled = 0;

  constructor(private readonly streams: Streams) {}

  /** Waits for a message and gives its kind, or undefined if the input ends first. */
  receive(): Kind | undefined {
    if (this.filled > this.end) this.input.copyWithin(0, this.end, this.filled);
    this.filled -= this.end;
    this.end = 0;
    if (!this.fill(HEADER_SIZE)) return undefined;
    const length = this.input.readUInt32LE(4);
    if (length > MAX_REQUEST_SIZE) {
      throw new UsageError(
        `A message may have ${MAX_REQUEST_SIZE} bytes, not ${length}. This command is only for the Python client.`,
      );
    }
    if (!this.fill(HEADER_SIZE + length)) return undefined;
    this.end = HEADER_SIZE + length;
    return this.input.readUInt32LE(0);
  }

  text(): string {
    return this.input.toString('utf8', HEADER_SIZE, this.end);
  }

  /** Fills `actions` from the message last received. */
  readActions(actions: Int32Array): Int32Array {
    const count = (this.end - HEADER_SIZE) / Int32Array.BYTES_PER_ELEMENT;
    if (count !== actions.length) throw new UsageError(`Expected ${actions.length} actions, not ${count}.`);
    for (let row = 0; row < count; row++) actions[row] = this.input.readInt32LE(HEADER_SIZE + 4 * row);
    return actions;
  }

  /** Writes the header into the first bytes of `message`, and sends it up to `end`. */
  send(kind: Kind, message: Buffer, end: number = message.length): void {
    message.writeUInt32LE(kind, 0);
    message.writeUInt32LE(end - HEADER_SIZE, 4);
    for (let at = 0; at < end;) at += this.streams.write(message, at, end - at);
  }

  sendText(kind: Kind, text: string): void {
    this.send(kind, Buffer.concat([Buffer.alloc(HEADER_SIZE), Buffer.from(text)]));
  }

  private fill(size: number): boolean {
    while (this.filled < size) {
      const count = this.streams.read(this.input, this.filled);
      if (count === 0) return false;
      this.filled += count;
    }
    return true;
  }
}
