import { HEADER_SIZE, Kind, makeMessage } from '../../agents/python/messages.js';
import { UsageError } from '../../env/core/checks.js';

/** Four characters of text, read as a length, are more than this. */
export const MAX_REQUEST_SIZE = 2 ** 29;
const FIRST_CAPACITY = 2 ** 16;

/** Blocking calls that say how many bytes they moved. `read` gives 0 at the end of input. */
export interface Streams {
  read(bytes: Uint8Array, at: number): number;
  write(bytes: Uint8Array, at: number, length: number): number;
  /** Makes `read` sleep at once from now on, if it would poll first. */
  stopPolling?(): void;
}

export class Channel {
  private input: Buffer = Buffer.alloc(FIRST_CAPACITY);
  /** Where the message last received ends, and where all that has been read ends. */
  private end = 0;
  private filled = 0;

  constructor(readonly streams: Streams) {}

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

  /** The body of the message last received, which the next one overwrites. */
  body(): Buffer {
    return this.input.subarray(HEADER_SIZE, this.end);
  }

  /** Sends a message that has its header, up to `end`. */
  write(message: Buffer, end: number = message.length): void {
    for (let at = 0; at < end;) at += this.streams.write(message, at, end - at);
  }

  send(kind: Kind, parts: readonly ArrayBufferView[]): void {
    this.write(makeMessage(kind, parts));
  }

  sendText(kind: Kind, text: string): void {
    this.send(kind, [Buffer.from(text)]);
  }

  /** Lets one of the client's agents decide. The client knows why its agent failed, and tells its user. */
  ask(parts: readonly ArrayBufferView[]): Buffer {
    this.send(Kind.Decisions, parts);
    if (this.receive() !== Kind.Actions) throw new UsageError('The client sent no actions.');
    return this.body();
  }

  private fill(size: number): boolean {
    while (this.filled < size) {
      if (this.filled === this.input.length) this.input = Buffer.concat([this.input], 2 * this.filled);
      const count = this.streams.read(this.input, this.filled);
      if (count === 0) return false;
      this.filled += count;
    }
    return true;
  }
}
