import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import { writingTo } from '../../runtime/files/write-file.js';
import type { Progress } from '../ppo/progress.js';

// TensorBoard's event files are TFRecords of `Event` protocol buffers. TensorFlow.js writes them only on its
// native backend, so they are encoded here.

/** TensorBoard reads a run's files in the order of their names, so a resumed run's file must sort later. */
const EVENT_FILE = `events.out.tfevents.${Math.floor(performance.timeOrigin)}.${process.pid}`;

/** The first byte of a field: its number times 8, plus its wire type. */
const FIELDS = { wallTime: 0x09, step: 0x10, summary: 0x2a, value: 0x0a, tag: 0x0a, simpleValue: 0x15 };

const bytesOf = (array: ArrayBufferView): number[] => [...new Uint8Array(array.buffer)];

const varint = (value: number): number[] =>
  value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];

const withLength = (bytes: readonly number[]): number[] => [...varint(bytes.length), ...bytes];

function encodeEvent(step: number, scalars: Readonly<Record<string, number>>): number[] {
  const summary = Object.entries(scalars).flatMap(([name, value]) => {
    const tag = [FIELDS.tag, ...withLength([...Buffer.from(name)])];
    return [FIELDS.value, ...withLength([...tag, FIELDS.simpleValue, ...bytesOf(Float32Array.of(value))])];
  });
  const wallTime = [FIELDS.wallTime, ...bytesOf(Float64Array.of(Date.now() / 1000))];
  return [...wallTime, FIELDS.step, ...varint(step), FIELDS.summary, ...withLength(summary)];
}

/** Appends TFRecord's checksum, which is a CRC-32C that is rotated and offset. */
function withChecksum(bytes: readonly number[]): number[] {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  }
  return [...bytes, ...bytesOf(Uint32Array.of(((~crc >>> 15) | (~crc << 17)) + 0xa282ead8))];
}

/** An `onProgress` that adds to the TensorBoard curves in the run's folder. */
export function logToTensorBoard(progress: Progress): void {
  if (progress?.backend === undefined)
    throw new UsageError(
      `Give logToTensorBoard to train as its onProgress. It takes a run's progress, not ${quote(progress)}.`,
    );
  const event = encodeEvent(progress.steps, {
    ...Object.fromEntries(Object.entries(progress.winRates).map(([bot, rate]) => [`win_rate/${bot}`, rate])),
    'loss/policy': progress.policyLoss,
    'loss/value': progress.valueLoss,
    'policy/entropy': progress.entropy,
    'policy/kl': progress.kl,
    'policy/clip_fraction': progress.clipFraction,
    'speed/steps_per_second': progress.stepsPerSecond,
  });
  const length = bytesOf(BigUint64Array.of(BigInt(event.length)));
  const path = join(progress.out, EVENT_FILE);
  writingTo(path, () => appendFileSync(path, Buffer.from([length, event].flatMap(withChecksum))));
}
