import { z } from 'zod';
import { readTextFile } from '../runtime/files/text-file.js';
import { quote, UsageError } from '../env/core/checks.js';
import type { CaseResult } from './bench.js';

const SAVED_RESULT = z.object({
  settings: z.string(),
  cases: z.array(
    z.object({ name: z.string(), yardsticks: z.number().positive(), spread: z.number().min(0) }),
  ),
});

export type SavedResult = z.infer<typeof SAVED_RESULT>;

export interface Comparison {
  /** The new yardsticks divided by the saved ones: above 1 is faster. */
  readonly ratio: number;
  /** Whether the change is too small to tell from the two runs' noise. */
  readonly withinNoise: boolean;
}

/** Two processes running the same code differ by this much, however steady each is. */
const MIN_NOISE = 0.1;
/** A result lists any cards that its user added. */
const MAX_MEGABYTES = 64;

export async function readSavedResult(path: string): Promise<SavedResult> {
  const text = await readTextFile('saved benchmark', path, MAX_MEGABYTES);
  try {
    return SAVED_RESULT.parse(JSON.parse(text));
  } catch (cause) {
    throw new UsageError(`${quote(path)} is not a saved benchmark. Save one with: bench --json > FILE`, {
      cause,
    });
  }
}

export function compare(now: CaseResult, saved: SavedResult): Comparison | undefined {
  const before = saved.cases.find(({ name }) => name === now.name);
  if (before === undefined) return undefined;
  const ratio = now.yardsticks / before.yardsticks;
  const noise = Math.max(MIN_NOISE, 2 * (now.spread + before.spread));
  return { ratio, withinNoise: Math.abs(Math.log(ratio)) <= noise };
}
