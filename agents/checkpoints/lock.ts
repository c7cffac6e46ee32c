import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import { writingTo } from '../../runtime/files/write-file.js';

/** With the id of the process, and its birth. */
const LOCK_FILE = /^\.training-(\d+)-(\d*)\.lock$/;

/** Among the fields of /proc/<pid>/stat that follow the program's name. */
const STATE_FIELD = 0;
const BIRTH_FIELD = 19;
const DEAD_BUT_LISTED = 'Z';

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
function isRunning(pid: number, birth: string): boolean {
  const status = statusOf(pid);
  return exists(pid) && status[STATE_FIELD] !== DEAD_BUT_LISTED && (status[BIRTH_FIELD] ?? birth) === birth;
}

const heldHere = new Set<string>();

/**
 * This process's claim on a folder. Each claimant writes its own file before it looks for others', so two can
 * never both succeed, and the claim of a killed process lapses at once.
 */
export class FolderLock {
  private readonly file: string;

  constructor(private readonly folder: string) {
    const place = realpathSync(folder);
    const ownName = `.training-${process.pid}-${statusOf(process.pid)[BIRTH_FIELD] ?? ''}.lock`;
    this.file = join(place, ownName);
    if (heldHere.has(this.file)) throw this.inUse(process.pid);
    writingTo(folder, () => writeFileSync(this.file, ''));
    heldHere.add(this.file);
    for (const name of readdirSync(place)) {
      const [, pid, birth] = LOCK_FILE.exec(name) ?? [];
      if (pid === undefined || name === ownName) continue;
      if (isRunning(Number(pid), birth)) {
        this.release();
        throw this.inUse(Number(pid));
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

  private inUse(pid: number): UsageError {
    return new UsageError(
      `Process ${pid} is training in ${quote(this.folder)}. Wait for it to end, or give another --out.`,
    );
  }
}
