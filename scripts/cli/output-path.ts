import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../../env/core/checks.js';
import { isFolder, showPath } from '../../runtime/files/text-file.js';
import { writingTo } from '../../runtime/files/write-file.js';

/** Refuses, before a long job starts, a file that it could not write or must not replace. It changes nothing. */
export function requireOutputPath(path: string, flag: string, force: boolean = false): void {
  if (path === '') throw new UsageError(`Give ${flag} a file name.`);
  if (isFolder(path) || /[/\\]$/.test(path))
    throw new UsageError(`${showPath(path)} is a folder. Give ${flag} a file name.`);
  if (existsSync(path) && !force)
    throw new UsageError(`${showPath(path)} already exists. Give another ${flag}, or --force.`);
  let folder = dirname(path);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  if (!isFolder(folder)) throw new UsageError(`${showPath(folder)} is not a folder. Give another ${flag}.`);
  writingTo(path, () => accessSync(folder, constants.W_OK));
}
