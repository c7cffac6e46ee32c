import type { Backend } from '../networks/backend.js';
import type { LossTotals } from './loss.js';

/** The latest measured share of games won against each of the fixed bots, and of how many games. */
export interface Standing {
  readonly winRates: Readonly<Record<string, number>>;
  readonly winRateGames: number;
}

/** One line of the metrics file. Losses are means over the last iteration. */
export interface Metrics extends Standing, Omit<LossTotals, 'rows'> {
  /** Decisions trained on, and wall-clock time, since the run first started. */
  readonly steps: number;
  readonly seconds: number;
  /** Since this call of `train`, start-up included. */
  readonly stepsPerSecond: number;
}

/** What stays the same while `train` runs. */
export interface RunFacts {
  readonly game: string;
  /** The run's folder, which is also the agent's path. */
  readonly out: string;
  readonly backend: Backend;
  readonly workers: number;
  readonly parameters: number;
}

export interface Progress extends Metrics, RunFacts {
  /** How much of the budget is spent, from 0 to 1. */
  readonly fraction: number;
}

export function meanLosses(parts: readonly LossTotals[]): Omit<LossTotals, 'rows'> {
  const sum = (name: keyof LossTotals): number => parts.reduce((total, part) => total + part[name], 0);
  const mean = (name: keyof LossTotals): number => sum(name) / sum('rows');
  return {
    policyLoss: mean('policyLoss'),
    valueLoss: mean('valueLoss'),
    entropy: mean('entropy'),
    kl: mean('kl'),
    clipFraction: mean('clipFraction'),
  };
}
