import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Progress } from '../ppo/progress.js';

/** The part of @tensorflow/tfjs-node that is used. Its own types are absent wherever it failed to install. */
interface NativePackage {
  readonly node: {
    summaryFileWriter(folder: string): {
      scalar(tag: string, value: number, step: number): void;
      flush(): void;
    };
  };
}

/** The writer throws on a later step. */
const LAST_STEP = 2 ** 31 - 2;

/** An `onProgress` that adds to the TensorBoard curves in the run's folder. Only the native backend can. */
export function logToTensorBoard(progress: Progress): void {
  if (progress?.backend === undefined)
    throw new UsageError(
      `Give logToTensorBoard to train as its onProgress. It takes a run's progress, not ${quote(progress)}.`,
    );
  if (progress.backend !== 'tensorflow' || progress.steps > LAST_STEP) return;
  const native: NativePackage = createRequire(import.meta.url)('@tensorflow/tfjs-node');
  const writer = native.node.summaryFileWriter(resolve(progress.out));
  const scalars = {
    ...Object.fromEntries(Object.entries(progress.winRates).map(([bot, rate]) => [`win_rate/${bot}`, rate])),
    'loss/policy': progress.policyLoss,
    'loss/value': progress.valueLoss,
    'policy/entropy': progress.entropy,
    'policy/kl': progress.kl,
    'policy/clip_fraction': progress.clipFraction,
    'speed/steps_per_second': progress.stepsPerSecond,
  };
  for (const [tag, value] of Object.entries(scalars)) writer.scalar(tag, value, progress.steps);
  writer.flush();
}
