import { randomUUID } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { REPLAY_EXTENSION } from '../../../runtime/files/replay-file.js';
import { isFolder } from '../../../runtime/files/text-file.js';

const AUTOMATIC_NAME = /-[\da-f]{8}(\.\d+)*\.replay\.json$/;

/** Where unfinished games are kept when the user names no file. Each has a file of its own. */
const saveFolder = (): string =>
  resolve(process.env.KARDS_GYM_SAVES || join(envPaths('kards-gym', { suffix: '' }).data, 'saves'));

/** How the name of a game's file starts. */
export const saveKind = (game: string, isTower: boolean = false): string =>
  isTower ? `${game}-tower` : game;

export const newSavePath = (kind: string): string =>
  join(saveFolder(), `${kind}-${randomUUID().slice(0, 8)}${REPLAY_EXTENSION}`);

/** Whether `play` chose this path. A file that the user named is theirs, even in the save folder. */
export const isAutomatic = (path: string): boolean =>
  dirname(resolve(path)) === saveFolder() && AUTOMATIC_NAME.test(basename(path));

/** The one that was played last, of those whose kind starts with `kind`. */
export function latestSavePath(kind: string): string | undefined {
  const folder = saveFolder();
  const [latest] = (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => name.startsWith(`${kind}-`) && name.endsWith(REPLAY_EXTENSION))
    .map((name) => ({ path: join(folder, name), time: statSync(join(folder, name)).mtimeMs }))
    .sort((one, other) => other.time - one.time);
  return latest?.path;
}
