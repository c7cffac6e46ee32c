import { includes, lowest, only, sizeOf } from '../../core/bits.js';
import { mayAurasHaveChanged, refreshAuras } from './auras.js';
import { raiseMoment, watchedMoments, firstInTurnOrder } from './triggers.js';
import { Moment } from '../state/card.js';
import { Global, Group, NO_UNIT, type UnitRef } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { removeFromBattle } from './battlefield.js';
import { discard } from './hand.js';

/**
 * Rule 7.6: after a combat or an effect, destroyed units leave together and auras are brought up to date.
 * `cause` is the attacker or the effect's unit, and `opponent` is the unit that it attacked.
 */
export function resolveDeaths(state: KardsState, cause: UnitRef, opponent: UnitRef): void {
  if ((state.group(Group.Damaged) | state.group(Group.Destroyed)) !== 0)
    removeDestroyed(state, cause, opponent);
  while (mayAurasHaveChanged(state)) {
    refreshAuras(state);
    if ((state.group(Group.Destroyed) | state.global(Global.AurasStale)) === 0) return;
    removeDestroyed(state, NO_UNIT, NO_UNIT);
  }
}

function removeDestroyed(state: KardsState, cause: UnitRef, opponent: UnitRef): void {
  if (isDamageWatched(state, cause, opponent)) queueDamageTriggers(state, cause, opponent);
  state.setGroup(Group.Damaged, 0);
  while (state.group(Group.Destroyed) !== 0) {
    const unit = lowest(state.group(Group.Destroyed));
    state.report?.unit('destroyed', unit);
    discard(state, state.ownerOf(unit), state.cardOf(unit));
    removeFromBattle(state, unit);
  }
}

/** After a combat, the usual case, one test shows that no ability waits for its result. */
function isDamageWatched(state: KardsState, cause: UnitRef, opponent: UnitRef): boolean {
  const moments = only(Moment.Damage) | only(Moment.Kill) | only(Moment.Destroy);
  return (
    opponent === NO_UNIT || ((watchedMoments(state, cause) | watchedMoments(state, opponent)) & moments) !== 0
  );
}

/** Rule 7.5: the triggers of the card that caused it come first. */
function queueDamageTriggers(state: KardsState, cause: UnitRef, opponent: UnitRef): void {
  const destroyed = state.group(Group.Destroyed);
  if (cause !== NO_UNIT) queueUnitTriggers(state, cause, opponent, sizeOf(destroyed & ~only(cause)));
  let others = (destroyed | state.group(Group.Damaged) | only(opponent)) & ~only(cause) & ~only(NO_UNIT);
  while (others !== 0) {
    const unit = firstInTurnOrder(state, others);
    others &= ~only(unit);
    queueUnitTriggers(state, unit, cause, +(unit === opponent && includes(destroyed, cause)));
  }
}

function queueUnitTriggers(state: KardsState, unit: UnitRef, other: UnitRef, kills: number): void {
  if (state.isIn(Group.Destroyed, unit)) return raiseMoment(state, Moment.Destroy, unit, other);
  if (state.isIn(Group.Damaged, unit)) raiseMoment(state, Moment.Damage, unit, other);
  for (let kill = 0; kill < kills; kill++) raiseMoment(state, Moment.Kill, unit, NO_UNIT);
}
