export const MEASURES = ['policyLoss', 'valueLoss', 'entropy', 'kl', 'clipFraction'] as const;

export type Measure = (typeof MEASURES)[number] | 'stepsPerSecond';

export type Clock = 'steps' | 'seconds';

/** A mean across seeds has the margin of its 95% interval too. */
export type Point = readonly [steps: number, seconds: number, value: number, margin?: number];

export interface WinRate {
  readonly rate: number;
  readonly games: number;
  /** At 95% confidence. */
  readonly interval: readonly [low: number, high: number];
}

const wholePercent = (share: number): string => `${Math.round(100 * share)}%`;

export const formatWinRate = ({ rate, interval }: WinRate): string =>
  `${wholePercent(rate)} (${interval.map(wholePercent).join(' to ')})`;

/** What the report's page is given. */
export interface Report {
  readonly runs: readonly RunSummary[];
  readonly verdicts: readonly string[];
}

export interface RunSummary {
  readonly name: string;
  /** A hash of the game and its options, if the checkpoint is at hand. */
  readonly game?: number;
  /** How many runs this is the mean of, if they are several. */
  readonly seeds?: number;
  /** True if the checkpoint shows that the budget is not spent. */
  readonly isUnfinished?: boolean;
  readonly steps: number;
  readonly seconds: number;
  /** What the run was started with, as text. Empty if its checkpoint is not at hand. */
  readonly settings: Readonly<Record<string, string>>;
  readonly curves: Readonly<Record<Measure, readonly Point[]>>;
  /** By opponent. */
  readonly winRates: Readonly<Record<string, readonly Point[]>>;
  readonly finalWinRates: Readonly<Record<string, WinRate>>;
}
