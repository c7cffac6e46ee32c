import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { UsageError } from '../../env/core/checks.js';
import { showPath } from './text-file.js';

/** What a process that is killed in mid-write leaves beside the file. */
export const TEMP_EXTENSION = /\.\d+\.partial$/;

/** Has a failure of `write` name the file, which the system's own message does not. */
export function writingTo(path: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    const [, reason] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
    if (reason === undefined) throw cause;
    throw new UsageError(`Cannot write ${showPath(path)}: ${reason}.`, { cause });
  }
}

/**
 * Writes the whole file, or else leaves what was there. The libraries for this take a short write for a whole one,
 * and so on a full disk they put half a file in the place of a good one.
 */
export function writeAtomic(path: string, data: string | Uint8Array): void {
  writingTo(path, () => {
    const [target, mode] = existsSync(path) ? [realpathSync(path), statSync(path).mode] : [path];
    const draft = `${target}.${process.pid}.partial`;
    try {
      rmSync(draft, { force: true });
      writeFileSync(draft, data, { mode, flag: 'wx', flush: true });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
