import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UsageError } from '../../env/core/checks.js';
import { isFolder, showPath } from './text-file.js';

/** What a process that is killed in mid-write leaves beside the file. */
export const TEMP_EXTENSION = /\.\d+\.partial$/;

const MAX_RETRY_WAIT_MS = 3000;

/** Runs `write`, and adds the file's name to any error from the system. */
export function writingTo(path: string, write: () => void): void {
  try {
    write();
  } catch (cause) {
    const [, reason] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
    if (reason === undefined) throw cause;
    throw new UsageError(`Cannot write ${showPath(path)}: ${reason}.`, { cause });
  }
}

/** On Windows, a virus scanner or any other reader blocks a rename for as long as it has the file open. */
function renameWithRetries(from: string, to: string, waitMs: number = 10): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!['EPERM', 'EACCES', 'EBUSY'].includes(code) || waitMs > MAX_RETRY_WAIT_MS) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    renameWithRetries(from, to, 2 * waitMs);
  }
}

/**
 * Writes the whole file, or else leaves what was there. The libraries for this miss a partial write,
 * so on a full disk they put half a file in the place of a good one.
 */
export function writeAtomic(path: string, data: string | Uint8Array): void {
  writingTo(path, () => {
    const [target, mode] = existsSync(path) ? [realpathSync(path), statSync(path).mode] : [path];
    const draft = `${target}.${process.pid}.partial`;
    try {
      rmSync(draft, { force: true });
      writeFileSync(draft, data, { mode, flag: 'wx', flush: true });
      renameWithRetries(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/**
 * Makes a folder and those above it, and says whether it is new. Node's `recursive` option never returns
 * where a folder that exists takes no children, as /proc does.
 */
export function makeFolder(path: string): boolean {
  const parent = dirname(path);
  if (parent !== path && !existsSync(parent)) makeFolder(parent);
  try {
    mkdirSync(path);
    return true;
  } catch (cause) {
    if (isFolder(path)) return false;
    const { code } = cause as NodeJS.ErrnoException;
    const reason = code === 'EEXIST' ? 'a file has that name' : `the system answered ${code}`;
    throw new UsageError(`Cannot make the folder ${showPath(path)}: ${reason}. Give another path.`, {
      cause,
    });
  }
}
