import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import { writingTo } from '../../runtime/files/write-file.js';

/** With the process's id and start time. */
const LOCK_FILE = /^\.training-(\d+)-(\d*)\.lock$/;

/** Among the fields of /proc/<pid>/stat that follow the program's name. */
const STATE_FIELD = 0;
const START_TIME_FIELD = 19;
const ZOMBIE = 'Z';

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Nothing, where the system does not tell. */
function statusOf(pid: number): string[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' ');
  } catch {
    return [];
  }
}

/** An id alone would mislead: a killed process keeps it until it is reaped, and after a restart another has it. */
function isRunning(pid: number, startTime: string): boolean {
  const status = statusOf(pid);
  return (
    exists(pid) && status[STATE_FIELD] !== ZOMBIE && (status[START_TIME_FIELD] ?? startTime) === startTime
  );
}

const heldHere = new Set<string>();

/**
 * This process's lock on a folder. Each process writes its own file before it looks for others, so two can
 * never both succeed. The file of a killed process is ignored.
 */
export class FolderLock {
  private readonly file: string;

  constructor(private readonly folder: string) {
    const place = realpathSync(folder);
    const ownName = `.training-${process.pid}-${statusOf(process.pid)[START_TIME_FIELD] ?? ''}.lock`;
    this.file = join(place, ownName);
    if (heldHere.has(this.file)) throw this.inUse(process.pid, ownName);
    writingTo(folder, () => writeFileSync(this.file, ''));
    heldHere.add(this.file);
    for (const name of readdirSync(place)) {
      const [, pid, startTime] = LOCK_FILE.exec(name) ?? [];
      if (pid === undefined || name === ownName) continue;
      if (isRunning(Number(pid), startTime)) {
        this.release();
        throw this.inUse(Number(pid), name);
      }
      rmSync(join(place, name), { force: true });
    }
  }

  /** A process on another machine, or in another container, cannot see this one and takes it for dead. */
  requireHeld(): void {
    if (existsSync(this.file)) return;
    throw new UsageError(
      `${quote(this.folder)} was moved, or another run took it over, so training stopped.`,
    );
  }

  release(): void {
    heldHere.delete(this.file);
    rmSync(this.file, { force: true });
  }

  private inUse(pid: number, lockName: string): UsageError {
    return new UsageError(
      `Process ${pid} is training in ${quote(this.folder)}. Wait for it to end, or give another --out. ` +
        `If that process is not a run, delete ${join(this.folder, lockName)}.`,
    );
  }
}
