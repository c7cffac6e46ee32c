import { existsSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { prepareReplayPath, writeReplay } from '../../runtime/files/replay-file.js';
import type { Floor } from '../../env/boss/options.js';
import type { Replay } from '../../env/core/recording/replay.js';

const withLabel = (path: string, label: string | number): string =>
  path.replace(/(\.replay)?\.json$|$/i, (ending) => `.${label}${ending}`);

/** `game.json` if that is free, and otherwise `game.2.json` and on. */
export function freePath(path: string): string {
  let free = path;
  for (let number = 2; existsSync(free); number++) free = withLabel(path, number);
  return free;
}

/** It changes with every write. */
function stampOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return [ino, size, mtimeNs].join();
}

/** The file that follows a game as it is played. It never replaces or removes what another program wrote. */
export class SaveFile {
  /** Whether another program wrote to the first path, so that the game went on in a new file beside it. */
  hasMoved: boolean = false;
  /** How each file of this game was when it was last read or written. */
  private readonly stamps: Map<string, string | undefined> = new Map();

  constructor(
    public path: string,
    /** The user's own file outlasts the game. One in the save folder is removed once the game is over. */
    readonly isNamed: boolean,
  ) {
    this.claim(path);
  }

  write(replay: Replay): void {
    if (existsSync(this.path) && !this.isOurs(this.path)) {
      this.path = freePath(this.path);
      this.hasMoved = true;
    }
    this.writeCopy(replay, this.path);
  }

  writeCopy(replay: Replay, path: string): void {
    writeReplay(path, replay, { overwrite: this.isOurs(path) });
    this.claim(path);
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

  private claim(path: string): void {
    this.stamps.set(resolve(path), stampOf(path));
  }

  private isOurs(path: string): boolean {
    return existsSync(path) && stampOf(path) === this.stamps.get(resolve(path));
  }
}
