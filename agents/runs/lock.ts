import { readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';

const LOCK_FILE = /^\.training-(\d+)\.lock$/;

const lockedHere = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Claims a folder for this process, and returns the way to let go. Each claimant writes its own file before
 * it looks for others', so two can never both succeed, and the claim of a killed process lapses at once.
 */
export function lockFolder(folder: string): () => void {
  const place = realpathSync(folder);
  const ownFile = join(place, `.training-${process.pid}.lock`);
  const inUse = (pid: number): UsageError =>
    new UsageError(
      `Process ${pid} is training in ${quote(folder)}. Wait for it to end, or give another --out.`,
    );
  const unlock = (): void => {
    lockedHere.delete(place);
    rmSync(ownFile, { force: true });
  };

  if (lockedHere.has(place)) throw inUse(process.pid);
  writeFileSync(ownFile, '');
  lockedHere.add(place);
  for (const name of readdirSync(place)) {
    const pid = Number(LOCK_FILE.exec(name)?.[1] ?? process.pid);
    if (pid === process.pid) continue;
    if (isRunning(pid)) {
      unlock();
      throw inUse(pid);
    }
    rmSync(join(place, name), { force: true });
  }
  return unlock;
}
