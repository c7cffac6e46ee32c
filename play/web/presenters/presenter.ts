import type { Seat } from '../../../env/core/seat.js';
import type { AnimationSpec, LogLine, Scene } from '../protocol/messages.js';

/** What a scene is drawn from. */
export interface SceneInput<View> {
  readonly view: View;
  /** In a live game, the viewer's seat. */
  readonly seat?: Seat<View>;
  /** In a replay with all cards shown, the other side's view. */
  readonly other?: View;
}

/** Turns a seat's view into what the page draws, in one language. It never gets the game, so it cannot leak cards. */
export interface Presenter<View = unknown, Event = unknown> {
  scene(input: SceneInput<View>): Scene;
  /** For the events that led to `view`. */
  log(events: readonly Event[], view: View): LogLine[];
  animations(events: readonly Event[], view: View): AnimationSpec[];
  /** A legal action in words, from the mover's view. */
  nameMove(view: View, action: number): string;
  /** Why the mover may not take this action. */
  refusal(seat: Seat<View>, action: number): string;
}
