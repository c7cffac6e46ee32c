import { readdirSync, rmdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isRunFolder, makeNumberedFolder } from '../../agents/checkpoints/folder.js';
import { isSeedFolder, seedFolder, seedRuns } from '../../agents/checkpoints/seeds.js';
import { findRun } from '../../agents/ppo/resume.js';
import { train } from '../../agents/ppo/train.js';
import type { TrainResult } from '../../agents/ppo/trainer.js';
import { quote, UsageError } from '../../env/core/checks.js';
import { createGame } from '../../env/games.js';
import { leaveReport, type SeedsResult, trainWithProgress } from '../reports/training.js';
import type { RunSummary } from '../reports/runs/data.js';
import { readMetrics } from '../reports/runs/metrics-file.js';
import { winRatesAcrossSeeds, withIntervals } from '../reports/runs/win-rates.js';
import type { Plan } from './plan.js';

/** Trains one run, or the runs of several seeds one after the other. */
export async function trainPlan(plan: Plan): Promise<TrainResult | SeedsResult> {
  const { options, seeds } = plan;
  const out = options.resume ? folderToResume(plan) : seeds.length > 1 ? await createRuns(plan) : undefined;
  if (out === undefined) return trainWithProgress(options);

  const folders = seeds.length > 0 ? seeds.map((seed) => seedFolder(out, seed)) : seedRuns(out);
  // A new run has its budget already, and `minutes` would add to that.
  const resumed = {
    ...options,
    resume: true,
    seed: undefined,
    minutes: options.resume ? options.minutes : undefined,
  };
  const runs: TrainResult[] = [];
  for (const folder of folders) {
    const run = await trainWithProgress({ ...resumed, out: folder });
    runs.push(run);
    if (run.interrupted) return { out, runs, interrupted: true, winRates: {} };
  }
  await leaveReport(out);
  const ratings = await Promise.all(folders.map(finalRating));
  return { out, runs, interrupted: false, winRates: winRatesAcrossSeeds(ratings) };
}

/** A run that was finished before this call has its rating only in its metrics. */
async function finalRating(folder: string): Promise<RunSummary['finalWinRates']> {
  const last = (await readMetrics(folder)).at(-1);
  return last === undefined ? {} : withIntervals(last);
}

/** The folder whose seeds are to resume, or undefined for a single run. */
function folderToResume({ name, options: { out }, seeds }: Plan): string | undefined {
  if (out !== undefined) return seedRuns(out).length > 0 || seeds.length > 1 ? out : undefined;
  const latest = findRun(undefined, createGame(name));
  if (isSeedFolder(basename(latest))) return dirname(latest);
  if (seeds.length < 2) return undefined;
  throw new UsageError(
    `The latest run, ${quote(latest)}, has one seed. Give the folder of the seeds as --out.`,
  );
}

/** Saves every seed's run before its first step, so that `--resume` knows them all, whenever the command is stopped. */
async function createRuns({ name, options, seeds }: Plan): Promise<string> {
  const out = options.out ?? makeNumberedFolder(name);
  const taken = [out, ...seeds.map((seed) => seedFolder(out, seed))].find(isRunFolder);
  if (taken !== undefined) {
    throw new UsageError(
      `${quote(taken)} already holds a run. Continue it with train --resume, or give another --out.`,
    );
  }
  try {
    for (const seed of seeds)
      await train({ ...options, seed, out: seedFolder(out, seed), signal: AbortSignal.abort() });
  } catch (error) {
    if (options.out === undefined && readdirSync(out).length === 0) rmdirSync(out);
    throw error;
  }
  return out;
}
