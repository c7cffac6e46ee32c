import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Floor } from '../../env/boss/options.js';
import { isUserError } from '../../env/core/checks.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { Localized } from '../../env/core/text/language.js';
import { prepareReplayPath, REPLAY_EXTENSION, writeReplay } from '../../runtime/files/replay-file.js';
import { isFolder, showPath } from '../../runtime/files/text-file.js';

import envPaths from 'env-paths';

const AUTOMATIC_NAME = /-[\da-f]{8}(\.\d+)*\.replay\.json$/;

/** Where unfinished games are kept when the user names no file. Each has a file of its own. */
const saveFolder = (): string =>
  resolve(process.env.KARDS_GYM_SAVES || join(envPaths('kards-gym', { suffix: '' }).data, 'saves'));

export const newSavePath = (kind: string): string =>
  join(saveFolder(), `${kind}-${randomUUID().slice(0, 8)}${REPLAY_EXTENSION}`);

/** Whether `play` chose this path. A file that the user named is theirs, even in the save folder. */
export const isAutomatic = (path: string): boolean =>
  dirname(resolve(path)) === saveFolder() && AUTOMATIC_NAME.test(basename(path));

export const newestFirst = (paths: readonly string[]): string[] =>
  paths
    .map((path) => ({ path, time: statSync(path).mtimeMs }))
    .sort((one, other) => other.time - one.time)
    .map(({ path }) => path);

/** The games in the save folder whose names start with `prefix`. */
export function savePaths(prefix: string = ''): string[] {
  const folder = saveFolder();
  return (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => name.startsWith(prefix) && name.endsWith(REPLAY_EXTENSION))
    .map((name) => join(folder, name));
}

/** The automatic save of this kind that was played last. The kind "boss" includes "boss-tower". */
export const latestSavePath = (kind: string): string | undefined => newestFirst(savePaths(`${kind}-`)).at(0);

const withLabel = (path: string, label: string | number): string =>
  path.replace(/(\.replay)?\.json$|$/i, (ending) => `.${label}${ending}`);

/** `game.json` if that is free, and otherwise `game.2.json` and on. */
export function freePath(path: string): string {
  let free = path;
  for (let number = 2; existsSync(free); number++) free = withLabel(path, number);
  return free;
}

/** A value that changes with every write to the file. */
function stampOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return [ino, size, mtimeNs].join();
}

/** A game's save file. It never replaces or removes what another program wrote. */
export class SaveFile {
  /** Whether another program wrote to the first path, so that the game went on in a new file beside it. */
  hasMoved: boolean = false;
  /** Each file's stamp when this game last read or wrote it. */
  private readonly stamps: Map<string, string | undefined> = new Map();

  constructor(
    public path: string,
    /** The user's own file outlasts the game. One in the save folder is removed once the game is over. */
    readonly isNamed: boolean,
  ) {
    this.remember(path);
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  write(replay: Replay): void {
    if (this.exists && !this.isOurs(this.path)) {
      this.path = freePath(this.path);
      this.hasMoved = true;
    }
    this.writeCopy(replay, this.path);
  }

  writeCopy(replay: Replay, path: string): void {
    writeReplay(path, replay, { overwrite: this.isOurs(path) });
    this.remember(path);
  }

  /** A replay is one fight, so a climb leaves each floor that it clears beside the file. */
  writeFloor(replay: Replay, floor: Floor): void {
    writeReplay(freePath(this.floorPath(floor)), replay);
  }

  requireFreeFloor(floor: Floor): void {
    if (this.isNamed) prepareReplayPath(this.floorPath(floor));
  }

  remove(): void {
    if (this.isOurs(this.path)) rmSync(this.path);
  }

  private floorPath(floor: Floor): string {
    return withLabel(this.path, `floor${floor}`);
  }

  private remember(path: string): void {
    this.stamps.set(resolve(path), stampOf(path));
  }

  private isOurs(path: string): boolean {
    return existsSync(path) && stampOf(path) === this.stamps.get(resolve(path));
  }
}

/** By the system's code. A rarer cause keeps its English message, which says more than a code would. */
const CHINESE_CAUSES: Readonly<Record<string, string>> = {
  EEXIST: '已有同名的文件或文件夹',
  ENOTDIR: '路径中有一段不是文件夹',
  ENOENT: '路径不存在',
  ENAMETOOLONG: '文件名太长',
  EACCES: '没有写入权限',
  EPERM: '没有写入权限',
  EROFS: '磁盘是只读的',
  ENOSPC: '磁盘已满',
  EDQUOT: '磁盘配额已用完',
  EFBIG: '文件超过了系统允许的大小',
};

/** Returns the cause if writing to `path` fails. */
export function catchSaveError(path: string, write: () => void): Localized | undefined {
  try {
    return void write();
  } catch (error) {
    if (!isUserError(error)) throw error;
    const { code = '' } = (error.cause ?? error) as NodeJS.ErrnoException;
    const en = error.message.replace(/\.$/, '');
    return { en, zh: code in CHINESE_CAUSES ? `无法写入 ${showPath(path)}，${CHINESE_CAUSES[code]}` : en };
  }
}
