import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder that goes when the case's process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kards-gym-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
