import type { Player } from '../../core/header.js';
import { eventSeenBy, type KardsEvent } from '../state/events.js';
import { Reporter } from '../state/reporter.js';
import { REFUSALS } from '../rules/refusals.js';
import type { KardsState } from '../state/state.js';

/** The rules' refusals, and those for arguments that name no action at all. */
const REASONS = {
  ...REFUSALS,
  noSuchPlayer: 'a player is 0 or 1.',
  invalidCard: 'that card definition is not valid.',
  handFull: 'the hand has no room for that countermeasure.',
  badDestination: "a unit can move only to the front: ['front'] or ['front', position].",
} as const;

export type RefusalReason = keyof typeof REASONS;

export interface ActionResult {
  success: boolean;
  message: string;
  /** What happened, as far as the player who acted may know it. */
  events: KardsEvent[];
  /** After a deployment. */
  unitId?: number;
  /** After a refusal. */
  reason?: RefusalReason;
}

const asSentence = (clause: string): string => clause[0].toUpperCase() + clause.slice(1);

export function refused(reason: RefusalReason, message: string = asSentence(REASONS[reason])): ActionResult {
  return { success: false, message, events: [], reason };
}

/** Does `act`, and collects `player`'s events without taking any from the game's own listener. */
export function runAction(state: KardsState, player: Player, message: string, act: () => void): ActionResult {
  const events: KardsEvent[] = [];
  let listening = state.report;
  const collecting: Reporter = new Reporter(state, (event) => {
    const seen = eventSeenBy(event, player);
    if (seen !== null) events.push(seen);
    listening?.emit(event);
    // A listener may replace or stop itself while it is called.
    if (state.report !== collecting) listening = state.report;
    state.report = collecting;
  });
  state.report = collecting;
  try {
    act();
  } finally {
    state.report = listening;
  }
  return { success: true, message, events };
}
