import { fstatSync, writeFileSync } from 'node:fs';

const escapeForJson = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Node takes a short write to a file for a whole one, so `> result.json` would be cut off in silence. */
export function noticeFullDisk(): void {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return;
  stdout._write = (chunk: Uint8Array, _encoding, done) => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

let writeReserved: ((text: string) => unknown) | undefined;

/** Keeps standard output for `printData`. What an agent or a plug-in prints then goes to standard error. */
export function reserveStdout(): void {
  writeReserved ??= process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Prints what another program is to read. */
export const printData = (text: string): void => void (writeReserved?.(text) ?? process.stdout.write(text));

/** `JSON.stringify` escapes only some of the characters that can steer a terminal. */
export function printJson(value: unknown): void {
  const text = JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, escapeForJson);
  printData(`${text}\n`);
}
