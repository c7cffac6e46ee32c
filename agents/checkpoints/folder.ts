import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import { makeFolder, TEMP_EXTENSION, writingTo } from '../../runtime/files/write-file.js';
import { FolderLock } from './lock.js';

export const CHECKPOINT_FILE = 'checkpoint.bin';
export const METRICS_FILE = 'metrics.jsonl';
export const CONFIG_FILE = 'run-config.json';
export const RUNS_FOLDER = 'runs';

export const isRunFolder = (folder: string): boolean => existsSync(join(folder, CHECKPOINT_FILE));

const isPartialCheckpoint = (name: string): boolean =>
  name.startsWith(CHECKPOINT_FILE) && TEMP_EXTENSION.test(name);

/** The folder of a run, which this process alone may write to until `release`. */
export class RunFolder {
  readonly lock: FolderLock;

  private constructor(
    readonly path: string,
    private readonly isNew: boolean,
  ) {
    this.lock = new FolderLock(path);
    for (const name of readdirSync(path)) if (isPartialCheckpoint(name)) rmSync(join(path, name));
  }

  /** A folder for a new run: `out`, or else a numbered one. */
  static create(out: string | undefined, game: string): RunFolder {
    if (out === undefined) return new RunFolder(makeNumberedFolder(game), true);
    if (existsSync(out) && !statSync(out).isDirectory()) {
      throw new UsageError(`${quote(out)} is a file. A run needs a folder, so give another --out.`);
    }
    const folder = new RunFolder(out, makeFolder(out));
    if (!isRunFolder(out) && !existsSync(join(out, METRICS_FILE))) return folder;
    folder.release();
    const fix = isRunFolder(out)
      ? 'a run. Continue it with train --resume, or'
      : `a ${METRICS_FILE}. Move that, or`;
    throw new UsageError(`${quote(out)} already holds ${fix} give another --out.`);
  }

  static reopen(path: string): RunFolder {
    return new RunFolder(path, false);
  }

  log(metrics: object): void {
    const path = join(this.path, METRICS_FILE);
    this.lock.requireHeld();
    writingTo(path, () => appendFileSync(path, `${JSON.stringify(metrics)}\n`));
  }

  replaceLastMetrics(metrics: { readonly steps: number }): void {
    this.lock.requireHeld();
    this.dropMetricsAfter(metrics.steps - 1);
    this.log(metrics);
  }

  /** For a new run that turns out to be a mistake before it has learned anything. */
  dropCheckpoint(): void {
    rmSync(join(this.path, CHECKPOINT_FILE));
  }

  /** Makes the folder for a copy of the agent as it is after these steps. */
  makeKeptFolder(steps: number): string {
    const path = join(this.path, `step-${steps}`);
    this.lock.requireHeld();
    makeFolder(path);
    return path;
  }

  /** A run that was killed has logged iterations that its checkpoint lacks, and perhaps half a line. */
  dropMetricsAfter(steps: number): void {
    const path = join(this.path, METRICS_FILE);
    if (!existsSync(path)) return;
    const lines = readFileSync(path, 'latin1').split(/(?<=\n)/);
    const isLater = (line: string): boolean =>
      !line.endsWith('\n') || Number(/"steps":(\d+)/.exec(line)?.[1]) > steps;
    const first = lines.findIndex(isLater);
    if (first !== -1) truncateSync(path, lines.slice(0, first).join('').length);
  }

  /** A folder that was made for a run that never began goes too. */
  release(): void {
    this.lock.release();
    if (this.isNew && existsSync(this.path) && readdirSync(this.path).length === 0) rmdirSync(this.path);
  }
}

/** Makes the next of runs/<game>-1, runs/<game>-2 and so on. */
export function makeNumberedFolder(game: string): string {
  for (let number = lastRunNumber(game) + 1; ; number++) {
    const path = join(RUNS_FOLDER, `${game}-${number}`);
    if (makeFolder(path)) return path;
  }
}

function lastRunNumber(game: string): number {
  const names = existsSync(RUNS_FOLDER) ? readdirSync(RUNS_FOLDER) : [];
  return Math.max(0, ...names.map((name) => Number(new RegExp(`^${game}-(\\d{1,9})$`).exec(name)?.[1] ?? 0)));
}
