/** What the report's page is given. */

export const MEASURES = ['policyLoss', 'valueLoss', 'entropy', 'kl', 'clipFraction'] as const;

export type Measure = (typeof MEASURES)[number] | 'stepsPerSecond';

export type Clock = 'steps' | 'seconds';

export type Point = readonly [steps: number, seconds: number, value: number];

export interface RunSummary {
  readonly name: string;
  readonly steps: number;
  readonly seconds: number;
  /** What the run was started with, as text. Empty if its checkpoint is not at hand. */
  readonly settings: Readonly<Record<string, string>>;
  readonly curves: Readonly<Record<Measure, readonly Point[]>>;
  /** By opponent. */
  readonly winRates: Readonly<Record<string, readonly Point[]>>;
  readonly lastWinRates: Readonly<Record<string, number>>;
  readonly lastWinRateGames: number;
}
