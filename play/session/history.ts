import type { Player } from '../../env/core/header.js';
import { type CapturedEvents, type Replay, walkViews } from '../../env/core/recording/replay.js';

/** The events of the deal or of one move. */
export interface PlayedStep extends CapturedEvents {
  /** The events may not say what the move was, as when a countermeasure stops it. `views` are those before it. */
  readonly move?: {
    readonly player: Player;
    readonly action: number | null;
    readonly views: readonly [unknown, unknown];
  };
}

/** A replay's steps from index `first` up to `end`. */
export function playedSteps(
  replay: Replay,
  first: number = 0,
  end: number = replay.steps.length,
): PlayedStep[] {
  const walk = walkViews(replay);
  return replay.steps.slice(0, end).flatMap(({ player, action, events, seen }, index) => {
    const views = walk.next().value;
    return index < first ? [] : { events, seen, move: { player, action, views: structuredClone(views) } };
  });
}
