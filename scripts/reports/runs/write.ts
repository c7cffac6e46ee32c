import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { isFolder } from '../../../runtime/files/text-file.js';
import { UsageError } from '../../../env/core/checks.js';
import { fillTemplate, requirePagePath } from '../page/write.js';
import { isSeedFolder, seedRuns } from '../../../agents/checkpoints/seeds.js';
import { oneLine } from '../../../env/core/text/paint.js';
import { combineSeeds } from './across-seeds.js';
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
  for (let depth = paths.some((path) => isSeedFolder(basename(path))) ? 2 : 1; ; depth++) {
    const names = paths.map((path) => path.split(sep).slice(-depth).join('/'));
    if (new Set(names).size === new Set(paths).size) return names;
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
  const runFolders = givenFolders.flatMap((folder) => {
    const runs = seedRuns(folder);
    return runs.length > 0 ? runs : [folder];
  });
  const folders = new Map(runFolders.map((folder) => [resolve(folder), folder]));
  if (folders.size > MAX_RUNS) {
    throw new UsageError(`A report takes at most ${MAX_RUNS} runs, not ${folders.size}. Make several.`);
  }
  const isRunsOwn = out === undefined && new Set(givenFolders.map((folder) => resolve(folder))).size === 1;
  const path = out ?? (isRunsOwn ? join(givenFolders[0], REPORT_FILE) : REPORT_FILE);
  requirePagePath(path, '--out', force || (isRunsOwn && isReport(path)));
  const points = Math.min(POINTS_IN_A_CURVE, POINTS_IN_A_CHART / folders.size);
  const summaries: RunSummary[] = [];
  for (const [fullPath, folder] of folders) summaries.push(await summarizeRun(folder, fullPath, points));
  const combined = combineSeeds(summaries);
  const names = nameRuns(combined.map(({ name }) => name));
  const runs = combined.map((run, index) => ({ ...run, name: oneLine(names[index]) }));
  fillTemplate('training', path, { runs, verdicts: compareRuns(runs) } satisfies Report);
  return path;
}
