import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { isFolder } from '../../../runtime/files/text-file.js';
import { UsageError } from '../../../env/core/checks.js';
import { fillTemplate, requirePagePath } from '../page/write.js';
import type { Report, RunSummary } from './data.js';
import { summarizeRun } from './summary.js';
import { compareRuns } from './win-rates.js';

const REPORT_FILE = 'report.html';
const MAX_RUNS = 256;
/** More points than a chart has pixels would only weigh the page down. */
const POINTS_IN_A_CURVE = 200;
const POINTS_IN_A_CHART = 12_800;
const MAX_REPORT_BYTES = 64 * 2 ** 20;
const MARK = '<meta name="generator" content="kards-gym report"';

/** The shortest ends of their paths that tell the runs apart. A page is for sharing, and whole paths are not. */
function nameRuns(paths: readonly string[]): string[] {
  for (let depth = 1; ; depth++) {
    const names = paths.map((path) => path.split(sep).slice(-depth).join('/'));
    if (new Set(names).size === names.length) return names;
  }
}

const isReport = (path: string): boolean =>
  existsSync(path) &&
  !isFolder(path) &&
  statSync(path).size < MAX_REPORT_BYTES &&
  readFileSync(path, 'utf8').includes(MARK);

/** Writes one page for these runs, and gives its path. Unless forced, it replaces only a run's own report. */
export async function writeReport(
  givenFolders: readonly string[],
  { out, force = false }: { out?: string; force?: boolean } = {},
): Promise<string> {
  const folders = new Map(givenFolders.map((folder) => [resolve(folder), folder]));
  if (folders.size > MAX_RUNS) {
    throw new UsageError(`A report takes at most ${MAX_RUNS} runs, not ${folders.size}. Make several.`);
  }
  const isRunsOwn = out === undefined && folders.size === 1;
  const path = out ?? (isRunsOwn ? join(givenFolders[0], REPORT_FILE) : REPORT_FILE);
  requirePagePath(path, '--out', force || (isRunsOwn && isReport(path)));
  const names = nameRuns([...folders.keys()]);
  const points = Math.min(POINTS_IN_A_CURVE, POINTS_IN_A_CHART / folders.size);
  const runs: RunSummary[] = [];
  for (const folder of folders.values()) runs.push(await summarizeRun(folder, names[runs.length], points));
  fillTemplate('training', path, { runs, verdicts: compareRuns(runs) } satisfies Report);
  return path;
}
