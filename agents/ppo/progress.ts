import type { ResultSetup } from '../game-for-agents.js';
import type { Backend } from '../networks/backend.js';

/** What PPO logs. */
export interface Losses {
  readonly policyLoss: number;
  readonly valueLoss: number;
  readonly entropy: number;
  /** An estimate of how far the policy has moved since the rollout. */
  readonly kl: number;
  readonly clipFraction: number;
}

export const NO_LOSSES: Losses = { policyLoss: 0, valueLoss: 0, entropy: 0, kl: 0, clipFraction: 0 };

export function addLosses(sum: Losses, added: Losses, weight: number = 1): Losses {
  const result = { ...sum };
  for (const name of Object.keys(sum) as (keyof Losses)[]) result[name] += weight * added[name];
  return result;
}

/** The share of games won against each of the fixed bots, and the number of games against each. */
export interface WinRates {
  readonly winRates: Readonly<Record<string, number>>;
  readonly winRateGames: number;
}

/** One line of the metrics file. Losses are means over the last iteration. */
export interface Metrics extends WinRates, Losses {
  /** Decisions trained on, and wall-clock time, since the run first started. */
  readonly steps: number;
  readonly seconds: number;
  /** Since this call of `train`, start-up included. */
  readonly stepsPerSecond: number;
}

/** What stays the same while `train` runs. */
export interface RunInfo extends ResultSetup {
  /** The run's folder, which is also the agent's path. */
  readonly out: string;
  readonly backend: Backend;
  readonly workers: number;
  readonly parameters: number;
}

/** How far a run has come. During an iteration, it counts the steps collected so far. */
export interface Status extends RunInfo, Omit<Metrics, keyof Losses> {
  /** How much of the budget is spent, from 0 to 1. */
  readonly fraction: number;
}

export interface Progress extends Status, Losses {}
