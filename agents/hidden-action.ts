import { enemyOf } from '../env/core/header.js';
import { eventsSeenBy } from '../env/core/recording/replay.js';
import type { Seat } from '../env/core/seat.js';

/** Whether the enemy would see nothing of this action, as when a countermeasure is armed. */
export function isHidden(seat: Seat, action: number): boolean {
  const game = seat.resample(0);
  if (!game.legal.has(action)) return false;
  const step = game.captureEvents(() => game.apply(action));
  return eventsSeenBy(step, enemyOf(seat.player)).length === 0;
}
