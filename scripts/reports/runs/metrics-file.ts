import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { isFolder, parseJson, readTextFile, showPath } from '../../../runtime/files/text-file.js';
import { isRunFolder, METRICS_FILE } from '../../../agents/checkpoints/folder.js';
import { UsageError } from '../../../env/core/checks.js';

const MAX_MEGABYTES = 256;
const MAX_OPPONENTS = 16;

const amount = z.number().check(z.minimum(0));
/** JSON writes a loss that is not finite as null. */
const measure = z.nullable(z.number());

const LINE = z.object({
  steps: amount,
  seconds: amount,
  policyLoss: measure,
  valueLoss: measure,
  entropy: measure,
  kl: measure,
  clipFraction: measure,
  winRates: z.record(z.string(), amount.check(z.maximum(1))),
  winRateGames: amount,
});

export type MetricsLine = z.output<typeof LINE>;

export const opponentsIn = (lines: readonly MetricsLine[]): string[] => [
  ...new Set(lines.flatMap(({ winRates }) => Object.keys(winRates))),
];

/** `path` is what to call the text in a refusal. */
export function parseMetrics(text: string, path: string): MetricsLine[] {
  const lines: MetricsLine[] = [];
  const texts = text.split('\n');
  for (const [index, lineText] of texts.entries()) {
    if (lineText.trim() === '') continue;
    const { data: line } = LINE.safeParse(parseJson(lineText));
    // A run that is still going, or was killed, may end in half a line.
    if (line === undefined && index === texts.length - 1) break;
    const previous = lines.at(-1) ?? { steps: 0, seconds: 0 };
    if (line === undefined || line.steps <= previous.steps || line.seconds < previous.seconds) {
      const fault = line === undefined ? 'is not what train writes' : 'is no later than the one before';
      throw new UsageError(`Line ${index + 1} of ${showPath(path)} ${fault}. Restore or delete that line.`);
    }
    lines.push(line);
  }
  if (opponentsIn(lines).length <= MAX_OPPONENTS) return lines;
  throw new UsageError(`${showPath(path)} names over ${MAX_OPPONENTS} opponents, the limit for a report.`);
}

export async function readMetrics(folder: string): Promise<MetricsLine[]> {
  const path = join(folder, METRICS_FILE);
  if (existsSync(path)) return parseMetrics(await readTextFile('metrics file', path, MAX_MEGABYTES), path);
  if (isRunFolder(folder)) return [];
  const fault = isFolder(folder) ? `holds no ${METRICS_FILE}` : 'is no folder';
  throw new UsageError(`${showPath(folder)} ${fault}. Give the --out folder of a run, such as runs/kards-1.`);
}
