import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { prepareReplayPath, writeReplay } from '../../../agents/files/replay-file.js';
import type { Floor } from '../../../env/boss/options.js';
import type { Replay } from '../../../env/core/replay.js';

/** The file that follows a game as it is played. Nothing is replaced but that, and copies made through it. */
export class SaveFile {
  private readonly ours: Set<string>;

  constructor(
    readonly path: string,
    /** The user's own file outlasts the game. One in the save folder is removed once the game is over. */
    readonly isNamed: boolean,
  ) {
    this.ours = new Set([resolve(path)]);
  }

  write(replay: Replay, path: string = this.path): void {
    writeReplay(path, replay, { overwrite: this.ours.has(resolve(path)) });
    this.ours.add(resolve(path));
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }

  /** A replay is one fight, so a climb leaves each floor that it clears beside the file. */
  floorPath(floor: Floor): string {
    return this.path.replace(/(\.replay)?\.json$|$/i, (ending) => `.floor${floor}${ending}`);
  }

  requireFreeFloors(floors: readonly Floor[]): void {
    if (this.isNamed) for (const floor of floors) prepareReplayPath(this.floorPath(floor));
  }
}
