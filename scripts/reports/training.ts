import { logToTensorBoard } from '../../agents/export/tensorboard.js';
import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Progress } from '../../agents/ppo/progress.js';
import { train } from '../../agents/ppo/train.js';
import type { TrainResult } from '../../agents/ppo/trainer.js';
import { plural } from '../../env/core/text/numbers.js';
import { oneLine } from '../../env/core/text/paint.js';
import { commandLine } from '../../runtime/command-line.js';
import { withProgress } from '../cli/progress.js';
import { abortOnSignal } from '../../runtime/signals.js';
import { compact, whole } from './numbers.js';
import { writeReport } from './runs/write.js';

const formatWinRates = (winRates: Progress['winRates']): string =>
  Object.entries(winRates)
    .map(([bot, rate]) => `${Math.round(100 * rate)}% vs ${bot}`)
    .join(', ');

function announce({ game, parameters, backend, workers, out }: Progress): void {
  console.error(
    oneLine(
      `Training ${compact(parameters)} weights for ${game} in ${out} (${backend} backend, ${plural(workers, 'thread')}).`,
    ),
  );
}

/** The run is saved by now, so a page that cannot be written must not hide its result. */
async function leaveReport(folder: string): Promise<void> {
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
    const result = await withProgress('Training', (report) =>
      train({
        ...options,
        signal: stopping.signal,
        onProgress(progress) {
          if (isFirst) announce(progress);
          isFirst = false;
          logToTensorBoard(progress);
          report(
            progress.fraction,
            `${compact(progress.stepsPerSecond)} steps/s, ${formatWinRates(progress.winRates)}`,
          );
        },
      }),
    );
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
  const { game, out, steps, newSteps, seconds, stepsPerSecond, backend, winRates, interrupted } = result;
  const spent = `${whole(steps)} steps in ${seconds.toFixed(1)} s`;
  const lines =
    newSteps === 0 && !interrupted
      ? [`This run has spent its budget: ${spent}. To train on, give --minutes, or more --steps.`]
      : [
          `${interrupted ? 'Stopped after' : 'Trained'} ${spent} (${compact(stepsPerSecond)} steps/s, ${backend} backend).`,
        ];
  if (newSteps > 0)
    lines.push(`Latest win rates, over ${result.winRateGames} games each: ${formatWinRates(winRates)}.`);
  lines.push(`Saved in ${out}`, `Play it:  ${commandLine('play', game, '--agent', out, ...playFlags)}`);
  if (interrupted)
    lines.push(`Continue: ${commandLine('train', game, '--out', out, '--resume', ...resumeFlags)}`);
  return lines.map(oneLine).join('\n');
}
