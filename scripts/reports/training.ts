import { agentPath } from '../../agents/agent-name.js';
import { logToTensorBoard } from '../../agents/export/tensorboard.js';
import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Progress, Status } from '../../agents/ppo/progress.js';
import { train } from '../../agents/ppo/train.js';
import type { TrainResult } from '../../agents/ppo/trainer.js';
import { plural } from '../../env/core/text/numbers.js';
import { oneLine } from '../../env/core/text/paint.js';
import { commandLine } from '../../runtime/command-line.js';
import { withProgress } from '../cli/progress.js';
import { abortOnSignal } from '../../runtime/signals.js';
import { compact, whole } from './numbers.js';
import { formatWinRate, type WinRate } from './runs/data.js';
import { withIntervals } from './runs/win-rates.js';
import { writeReport } from './runs/write.js';
import { describeSetup } from './setup.js';

/** The result of training several seeds. */
export interface SeedsResult {
  /** The folder that holds the runs. */
  readonly out: string;
  readonly runs: readonly TrainResult[];
  /** The mean against each bot, with its interval across seeds. Empty if the command was interrupted. */
  readonly winRates: Readonly<Record<string, WinRate>>;
  readonly interrupted: boolean;
}

const listWinRates = (winRates: Readonly<Record<string, WinRate>>): string =>
  Object.entries(winRates)
    .map(([bot, winRate]) => `${formatWinRate(winRate)} vs ${bot}`)
    .join(', ');

function announce({ game, parameters, backend, workers, out }: Status): void {
  const hardware = `${backend} backend, ${plural(workers, 'thread')}`;
  console.error(oneLine(`Training ${compact(parameters)} weights for ${game} in ${out} (${hardware}).`));
}

/** The run is saved by now, so a page that cannot be written must not hide its result. */
export async function leaveReport(folder: string): Promise<void> {
  const note = await writeReport([folder]).then(
    (path) => `Its curves are in ${path}`,
    (error: Error) => `No report was written: ${error.message}`,
  );
  console.error(oneLine(note));
}

/** `train` with a progress bar, TensorBoard's curves and a report. Ctrl-C ends the run and saves it. */
export async function trainWithProgress(options: TrainOptions): Promise<TrainResult> {
  const stopping = new AbortController();
  const release = abortOnSignal(stopping);
  let isFirst = true;
  try {
    const result = await withProgress('Training', (report) => {
      function onStatus(status: Status): void {
        if (isFirst) announce(status);
        isFirst = false;
        const rates = Object.entries(status.winRates).map(
          ([bot, rate]) => `${Math.round(100 * rate)}% vs ${bot}`,
        );
        report(status.fraction, [`${compact(status.stepsPerSecond)} steps/s`, ...rates].join(', '));
      }
      function onProgress(progress: Progress): void {
        onStatus(progress);
        logToTensorBoard(progress);
      }
      return train({ ...options, signal: stopping.signal, onStatus, onProgress });
    });
    await leaveReport(result.out);
    return result;
  } finally {
    release();
  }
}

export function formatTraining(
  result: TrainResult,
  playFlags: readonly string[] = [],
  resumeFlags: readonly string[] = [],
): string {
  const { game, out, steps, newSteps, seconds, stepsPerSecond, backend, winRateGames, interrupted } = result;
  const spent = `${whole(steps)} steps in ${seconds.toFixed(1)} s`;
  const lines = [
    describeSetup(result),
    newSteps === 0 && !interrupted
      ? `This run has spent its budget: ${spent}. To train on, give more --minutes or --steps.`
      : `${interrupted ? 'Stopped after' : 'Trained'} ${spent} (${compact(stepsPerSecond)} steps/s, ${backend} backend).`,
  ];
  if (winRateGames > 0) {
    const rates = listWinRates(withIntervals(result));
    lines.push(`Win rates over ${whole(winRateGames)} games each, with 95% intervals: ${rates}.`);
  }
  lines.push(
    `Saved in ${out}`,
    `Play it:  ${commandLine('play', game, '--agent', agentPath(out), ...playFlags)}`,
  );
  if (interrupted)
    lines.push(`Continue: ${commandLine('train', game, '--out', out, '--resume', ...resumeFlags)}`);
  return lines.map(oneLine).join('\n');
}

export function formatSeeds(
  { out, runs, winRates, interrupted }: SeedsResult,
  playFlags: readonly string[],
  resumeFlags: readonly string[],
): string {
  const [{ game }] = runs;
  const describeRun = (run: TrainResult): string => {
    const rates = run.winRateGames > 0 ? `, ${listWinRates(withIntervals(run))}` : '';
    return `Seed ${run.seed}: ${run.interrupted ? 'stopped after ' : ''}${whole(run.steps)} steps${rates}.`;
  };
  const lines = [describeSetup(runs[0]), ...runs.map(describeRun)];
  if (!interrupted && runs.length > 1) {
    lines.push(`Across ${runs.length} seeds, with 95% intervals: ${listWinRates(winRates)}.`);
  }
  lines.push(
    `Saved in ${out}`,
    interrupted
      ? `Continue: ${commandLine('train', game, '--out', out, '--resume', ...resumeFlags)}`
      : `Rate them: ${commandLine('arena', game, agentPath(out), 'pretrained', ...playFlags)}`,
  );
  return lines.map(oneLine).join('\n');
}
