import { groupBySeed } from '../../../agents/checkpoints/seeds.js';
import { mean, seedMargin } from '../../../evaluation/arena/across-seeds.js';
import type { Point, RunSummary } from './data.js';
import { round } from './summary.js';
import { winRatesAcrossSeeds } from './win-rates.js';

/** The curve's time and value at these steps, on the line between its two nearest points. */
function interpolate(curve: readonly Point[], steps: number): { seconds: number; value: number } {
  const next = curve.findIndex((point) => point[0] >= steps);
  const [before, after] = [curve[Math.max(next - 1, 0)], curve[next]];
  const part = (steps - before[0]) / (after[0] - before[0] || Infinity);
  const between = (at: 1 | 2): number => before[at] + part * (after[at] - before[at]);
  return { seconds: between(1), value: between(2) };
}

/** The mean and its margin, over the steps that every curve covers. */
function meanCurve(curves: readonly (readonly Point[])[]): Point[] {
  const first = Math.max(...curves.map((curve) => curve[0]?.[0] ?? Infinity));
  const last = Math.min(...curves.map((curve) => curve.at(-1)?.[0] ?? 0));
  const places = new Set(
    [first, ...curves[0].map(([steps]) => steps), last].filter((at) => at >= first && at <= last),
  );
  return Array.from(places, (steps) => {
    const points = curves.map((curve) => interpolate(curve, steps));
    const values = points.map(({ value }) => value);
    return [
      steps,
      round(mean(points.map(({ seconds }) => seconds))),
      round(mean(values)),
      round(seedMargin(values)),
    ];
  });
}

function meanCurves<Key extends string>(
  runs: readonly Readonly<Record<Key, readonly Point[]>>[],
): Record<Key, Point[]> {
  const keys = (Object.keys(runs[0]) as Key[]).filter((key) =>
    runs.every((curves) => Object.hasOwn(curves, key)),
  );
  const entries = keys.map((key) => [key, meanCurve(runs.map((curves) => curves[key]))]);
  return Object.fromEntries(entries);
}

function combine(name: string, runs: readonly RunSummary[]): RunSummary {
  const [{ game, settings }] = runs;
  const seed = runs.map((run) => run.settings.seed).join(', ');
  return {
    name,
    game,
    seeds: runs.length,
    steps: mean(runs.map((run) => run.steps)),
    seconds: mean(runs.map((run) => run.seconds)),
    settings: 'seed' in settings ? { ...settings, seed } : settings,
    curves: meanCurves(runs.map((run) => run.curves)),
    winRates: meanCurves(runs.map((run) => run.winRates)),
    finalWinRates: winRatesAcrossSeeds(runs.map((run) => run.finalWinRates)),
  };
}

const setupOf = ({ game, settings }: RunSummary): string =>
  JSON.stringify([game, { ...settings, seed: undefined }]);

/** Makes one run of those that differ only in their seed. One that is unfinished, or has other settings, stays apart. */
export function combineSeeds(runs: readonly RunSummary[]): RunSummary[] {
  return groupBySeed(runs, (run) => run.name).flatMap(({ name, members }) => {
    const finished = members.filter((run) => !run.isUnfinished);
    const alike = finished.filter((run) => setupOf(run) === setupOf(finished[0]));
    return alike.length < 2
      ? members
      : [combine(name, alike), ...members.filter((run) => !alike.includes(run))];
  });
}
