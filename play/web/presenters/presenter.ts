import type { Player } from '../../../env/core/header.js';
import { eventsSeenBy, type Viewer } from '../../../env/core/recording/replay.js';
import type { Seat } from '../../../env/core/seat.js';
import type { PlayedStep } from '../../session/history.js';
import type { AnimationSpec, Frame, LogLine, Scene } from '../protocol/messages.js';
import type { Move } from '../protocol/requests.js';

/** What a scene is drawn from. */
export interface SceneInput<View> {
  readonly view: View;
  /** In a live game, the viewer's seat. */
  readonly seat?: Seat<View>;
  /** In a replay with all cards shown, the other side's view. */
  readonly other?: View;
}

/** A step as one seat saw it. */
export interface SeenStep<View, Event> {
  readonly events: readonly Event[];
  /** The deal and a hidden action have none. */
  readonly move?: { readonly player: Player; readonly action: number | null; viewBefore(): View };
}

/** Turns a seat's view into what the page draws, in one language. It never gets the game, so it cannot leak cards. */
export interface Presenter<View = unknown, Event = unknown> {
  scene(input: SceneInput<View>): Scene;
  /** For the steps that led to `view`. */
  log(steps: readonly SeenStep<View, Event>[], view: View): LogLine[];
  animations(events: readonly Event[], view: View): AnimationSpec[];
  /** A legal action in words, from the mover's view. */
  nameMove(view: View, action: number): string;
  /** The same for legal actions that differ only in a position, or in which copy of a card they use. */
  ideaOf?(view: View, action: number): string;
  /** The key of what a legal action chooses, if it is the choice of a target. */
  targetOf?(view: View, action: number): string | undefined;
  /** The number of the turn or round. It is 0 before the first. */
  turnOf(view: View): number;
  /** Why the mover may not make this move, or null if it may. */
  refusal(seat: Seat<View>, move: Move): string | null;
  /**
   * For a move with a target, called before the move is made. The function that it gives finds the action that
   * chooses that target afterwards, unless something such as a countermeasure has changed the question.
   */
  targetChooser?(seat: Seat<View>, move: Move): () => number | undefined;
}

export function seenSteps(
  steps: readonly PlayedStep[],
  seat: Player,
  viewer: Viewer = seat,
): SeenStep<unknown, unknown>[] {
  return steps.map((step) => {
    const events = eventsSeenBy(step, viewer);
    if (step.move === undefined || events.length === 0) return { events };
    const { player, action, viewBefore } = step.move;
    return { events, move: { player, action, viewBefore: () => viewBefore(seat) } };
  });
}

/** The last `animated` steps are animated, and all are logged. */
export function frameOf(
  presenter: Presenter,
  input: SceneInput<unknown>,
  steps: readonly SeenStep<unknown, unknown>[],
  animated: number,
): Frame {
  const events = steps.slice(steps.length - animated).flatMap((step) => step.events);
  return {
    scene: presenter.scene(input),
    animations: presenter.animations(events, input.view),
    log: presenter.log(steps, input.view),
  };
}
