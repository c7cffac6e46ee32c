import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Replay } from '../../env/core/recording/replay.js';
import { formatReplay, MAX_REPLAY_MEGABYTES, parseReplay } from '../../env/core/recording/format.js';
import { makeFolder, writeAtomic } from './write-file.js';
import { isFolder, readTextFile, showPath } from './text-file.js';

export const REPLAY_EXTENSION = '.replay.json';

export async function readReplay(path: string): Promise<Replay> {
  return parseReplay(await readTextFile('replay', path, MAX_REPLAY_MEGABYTES), showPath(path));
}

function requirePath(path: string): void {
  if (typeof path !== 'string' || path === '') throw new UsageError(`Give a path, not ${quote(path)}.`);
}

/** Refuses a path that is taken, and makes its folder. Call it before a game, so that none is played in vain. */
export function prepareReplayPath(path: string): void {
  requirePath(path);
  if (existsSync(path)) {
    const cause = { code: 'EEXIST' };
    throw new UsageError(`${showPath(path)} already exists. Move it, or give another path.`, { cause });
  }
  makeFolder(dirname(path));
  accessSync(dirname(path), constants.W_OK);
}

/** Writes the whole file or none of it. */
export function writeReplay(path: string, replay: Replay, { overwrite = false } = {}): void {
  if (!overwrite || !existsSync(path)) prepareReplayPath(path);
  writeAtomic(path, formatReplay(replay));
}

/** Makes a folder that is missing. Unless other writers share it, refuses one that already holds replays. */
export function prepareReplayFolder(folder: string, { isShared = false } = {}): void {
  requirePath(folder);
  if (existsSync(folder) && !isFolder(folder)) {
    throw new UsageError(`${showPath(folder)} is a file. Give a folder for the replays.`);
  }
  makeFolder(folder);
  if (!isShared && readdirSync(folder).some((name) => name.endsWith(REPLAY_EXTENSION))) {
    throw new UsageError(`${showPath(folder)} already holds replays. Move them, or give another folder.`);
  }
}

export const numberedReplay = (folder: string, number: number): string =>
  join(folder, String(number).padStart(6, '0') + REPLAY_EXTENSION);

/** An env's `record` option that writes each episode to the folder, numbered from 1. */
export function recordTo(folder: string): (replay: Replay) => void {
  prepareReplayFolder(folder);
  let count = 0;
  return (replay) => writeReplay(numberedReplay(folder, ++count), replay);
}
