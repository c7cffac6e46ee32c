import { Z_95 } from '../arena/interval.js';
import type { Spent } from '../learning/budget.js';

/** A response's win rate part of the way through its training. */
export interface CurvePoint extends Spent {
  readonly games: number;
  readonly winRate: number;
}

export interface Trend {
  /** The mean win rate of the last three points, less that of the three before. */
  readonly gain: number;
  /** Half the width of the gain's 95% interval: a smaller gain cannot be seen. */
  readonly margin: number;
  readonly stoppedImproving: boolean;
}

export const CURVE_POINTS = 10;

const WINDOW = 3;

function pool(points: readonly CurvePoint[]): { rate: number; variance: number } {
  const games = points.reduce((sum, point) => sum + point.games, 0);
  const wins = points.reduce((sum, point) => sum + point.games * point.winRate, 0);
  // Two made-up games keep a clean sweep from having no variance.
  const padded = (wins + 1) / (games + 2);
  return { rate: wins / games, variance: (padded * (1 - padded)) / games };
}

/** Null if the training was too short to tell. */
export function trendOf(curve: readonly CurvePoint[]): Trend | null {
  if (curve.length < 2 * WINDOW) return null;
  const earlier = pool(curve.slice(-2 * WINDOW, -WINDOW));
  const later = pool(curve.slice(-WINDOW));
  const gain = later.rate - earlier.rate;
  const margin = Z_95 * Math.sqrt(earlier.variance + later.variance);
  return { gain, margin, stoppedImproving: gain <= margin };
}
