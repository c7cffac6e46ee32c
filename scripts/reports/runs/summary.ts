import { isDeepStrictEqual } from 'node:util';
import { isFinished, readHeader } from '../../../agents/checkpoints/checkpoint.js';
import { isRunFolder } from '../../../agents/checkpoints/folder.js';
import { hashText } from '../../../env/core/random.js';
import { oneLine } from '../../../env/core/text/paint.js';
import { whole } from '../numbers.js';
import { MEASURES, type Point, type RunSummary } from './data.js';
import { type MetricsLine, opponentsIn, readMetrics } from './metrics-file.js';
import { withIntervals } from './win-rates.js';

/** A win rate rests on few games, so its curve pools more lines into a point than the others do. */
const WIN_RATE_THINNING = 2;
const LONGEST_SETTING = 200;

export const round = (value: number): number => Number(value.toPrecision(6));

/** At most `most` groups of neighbours, of nearly equal sizes. */
function group<Item>(items: readonly Item[], most: number): Item[][] {
  const count = Math.min(Math.floor(most), items.length);
  const edge = (index: number): number => Math.floor((index * items.length) / count);
  return Array.from({ length: count }, (_, index) => items.slice(edge(index), edge(index + 1)));
}

const pointAt = ({ steps, seconds }: MetricsLine, value: number): Point => [
  steps,
  round(seconds),
  round(value),
];

function meanCurve(
  lines: readonly MetricsLine[],
  most: number,
  read: (line: MetricsLine) => number | null,
): Point[] {
  const measured = lines.filter((line) => typeof read(line) === 'number');
  return group(measured, most).map((part) =>
    pointAt(
      part[part.length - 1],
      part.reduce((mean, line) => mean + (read(line) as number) / part.length, 0),
    ),
  );
}

/** The logged rate is a mean since the start, which would hide a slowdown. */
function speedCurve(lines: readonly MetricsLine[], most: number): Point[] {
  const ends = group(lines, most).map((part) => part[part.length - 1]);
  return ends
    .map((end, index) => {
      const { steps, seconds } = ends[index - 1] ?? { steps: 0, seconds: 0 };
      return pointAt(end, (end.steps - steps) / (end.seconds - seconds));
    })
    .filter(([, , speed]) => Number.isFinite(speed));
}

/** Each line repeats the latest win rates, until they are measured again. */
const freshRatings = (lines: readonly MetricsLine[]): MetricsLine[] =>
  lines.filter(
    (line, index) =>
      index === lines.length - 1 || !isDeepStrictEqual(line.winRates, lines[index - 1]?.winRates),
  );

export function summarizeMetrics(
  lines: readonly MetricsLine[],
  mostPoints: number,
): Omit<RunSummary, 'name' | 'settings'> {
  const last = lines.at(-1);
  const ratings = freshRatings(lines);
  const curves = MEASURES.map((measure) => [measure, meanCurve(lines, mostPoints, (line) => line[measure])]);
  const winRates = opponentsIn(ratings).map((bot) => [
    bot,
    meanCurve(ratings, mostPoints / WIN_RATE_THINNING, (line) => line.winRates[bot]),
  ]);
  return {
    steps: last?.steps ?? 0,
    seconds: last?.seconds ?? 0,
    curves: { ...Object.fromEntries(curves), stepsPerSecond: speedCurve(lines, mostPoints) },
    winRates: Object.fromEntries(winRates),
    finalWinRates: last === undefined ? {} : withIntervals(last),
  };
}

/** Cards and decks go by their names. */
function settingText(value: unknown): string {
  if (Array.isArray(value)) return value.map(settingText).join(', ');
  const { name = 'custom' } = Object(value);
  return oneLine(String(typeof value === 'object' ? name : value));
}

const shorten = (text: string): string =>
  text.length > LONGEST_SETTING ? `${text.slice(0, LONGEST_SETTING)}…` : text;

function readSettings(folder: string): Pick<RunSummary, 'game' | 'settings' | 'isUnfinished'> {
  if (!isRunFolder(folder)) return { settings: {} };
  const header = readHeader(folder);
  const { env, options, opponents, settings, design, parameters } = header;
  const all = {
    env,
    ...options,
    opponents,
    ...settings,
    network: design.network,
    weights: whole(parameters),
  };
  const texts = Object.entries(all).map(([key, value]) => [key, shorten(settingText(value))]);
  return {
    game: hashText(JSON.stringify([env, options])),
    isUnfinished: !isFinished(header),
    settings: Object.fromEntries(texts.filter(([, text]) => text !== '')),
  };
}

export async function summarizeRun(folder: string, name: string, mostPoints: number): Promise<RunSummary> {
  const metrics = summarizeMetrics(await readMetrics(folder), mostPoints);
  return { name, ...readSettings(folder), ...metrics };
}
