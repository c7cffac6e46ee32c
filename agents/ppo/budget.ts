import { quote, requireInteger, UsageError } from '../../env/core/checks.js';

export const DEFAULT_MINUTES = 5;

/** Where a run ends, counted from its very start. */
export interface Budget {
  readonly unit: 'steps' | 'seconds';
  readonly total: number;
}

export interface Spent {
  readonly steps: number;
  readonly seconds: number;
}

/** `steps` is the run's total, and `minutes` are added to the time that it has had. */
export function parseBudget(
  { steps, minutes }: { steps?: number; minutes?: number },
  secondsSpent: number,
): Budget | undefined {
  if (steps !== undefined && minutes !== undefined) throw new UsageError('Give steps or minutes, not both.');
  if (steps !== undefined) return { unit: 'steps', total: requireInteger('steps', steps, 1) };
  if (minutes === undefined) return undefined;
  if (Number.isFinite(minutes) && minutes > 0) return { unit: 'seconds', total: secondsSpent + 60 * minutes };
  throw new UsageError(`minutes must be a number above 0, not ${quote(minutes)}.`);
}

/** Of the whole budget, or of the part that was left at `start`. */
export function fractionSpent({ unit, total }: Budget, spent: Spent, start?: Spent): number {
  const first = start?.[unit] ?? 0;
  return Math.min((spent[unit] - first) / (total - first), 1);
}
