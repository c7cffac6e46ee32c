import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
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
  requireWritable(dirname(path), path, flag);
}

/** The same for a folder, which must be new or empty. */
export function requireOutputFolder(path: string, flag: string, force: boolean = false): void {
  if (path === '') throw new UsageError(`Give ${flag} a folder's name.`);
  if (isFolder(path) && readdirSync(path).length > 0 && !force)
    throw new UsageError(`${showPath(path)} is not empty. Give another ${flag}, or --force.`);
  requireWritable(path, path, flag);
}

/** The nearest folder that exists, from `folder` upward, must take new files. */
function requireWritable(folder: string, path: string, flag: string): void {
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  if (!isFolder(folder)) throw new UsageError(`${showPath(folder)} is not a folder. Give another ${flag}.`);
  writingTo(path, () => accessSync(folder, constants.W_OK));
}
