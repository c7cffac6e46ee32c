import type { Player } from '../../env/core/header.js';
import { type CapturedEvents, type Replay, viewsAt } from '../../env/core/recording/replay.js';

/** The events of the deal or of one move. */
export interface PlayedStep extends CapturedEvents {
  /** The events may not say what the move was, as when a countermeasure stops it. */
  readonly move?: {
    readonly player: Player;
    readonly action: number | null;
    viewBefore(seat: Player): unknown;
  };
}

/** A replay's steps from index `first` up to `end`. */
export function playedSteps(
  replay: Replay,
  first: number = 0,
  end: number = replay.steps.length,
): PlayedStep[] {
  return replay.steps.slice(0, end).flatMap(({ player, action, events, seen }, index) => {
    const viewBefore = (seat: Player): unknown => viewsAt(replay, index)[seat];
    return index < first ? [] : { events, seen, move: { player, action, viewBefore } };
  });
}
