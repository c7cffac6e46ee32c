import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../../env/core/checks.js';
import { isFolder, showPath } from './text-file.js';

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
