import { includes, lowest, only, sizeOf } from '../../core/bits.js';
import { mayAurasHaveChanged, refreshAuras } from './auras.js';
import { announce, awaitedFrom, firstInTurnOrder } from './triggers.js';
import { Moment } from '../state/card.js';
import { Global, Group, NO_UNIT, type UnitRef } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { removeFromBattle } from './battlefield.js';
import { discard } from './hand.js';

/**
 * Rule 7.6: after a combat or an effect, the fallen leave together and auras are brought up to date.
 * `cause` is the attacker or the effect's unit, and `foe` is the unit that it attacked.
 */
export function settle(state: KardsState, cause: UnitRef, foe: UnitRef): void {
  if ((state.group(Group.Hurt) | state.group(Group.Fallen)) !== 0) clearCasualties(state, cause, foe);
  while (mayAurasHaveChanged(state)) {
    refreshAuras(state);
    if ((state.group(Group.Fallen) | state.global(Global.AurasStale)) === 0) return;
    clearCasualties(state, NO_UNIT, NO_UNIT);
  }
}

function clearCasualties(state: KardsState, cause: UnitRef, foe: UnitRef): void {
  if (isFateAwaited(state, cause, foe)) announceCasualties(state, cause, foe);
  state.setGroup(Group.Hurt, 0);
  while (state.group(Group.Fallen) !== 0) {
    const unit = lowest(state.group(Group.Fallen));
    state.report?.unit('destroyed', unit);
    discard(state, state.ownerOf(unit), state.cardOf(unit));
    removeFromBattle(state, unit);
  }
}

/** In combat, which is most of the time, it is quick to see that nobody cares. */
function isFateAwaited(state: KardsState, cause: UnitRef, foe: UnitRef): boolean {
  const fates = only(Moment.Damage) | only(Moment.Kill) | only(Moment.Destroy);
  return foe === NO_UNIT || ((awaitedFrom(state, cause) | awaitedFrom(state, foe)) & fates) !== 0;
}

/** Rule 7.5: the triggers of the card that caused it come first. */
function announceCasualties(state: KardsState, cause: UnitRef, foe: UnitRef): void {
  const fallen = state.group(Group.Fallen);
  if (cause !== NO_UNIT) announceFate(state, cause, foe, sizeOf(fallen & ~only(cause)));
  let others = (fallen | state.group(Group.Hurt) | only(foe)) & ~only(cause) & ~only(NO_UNIT);
  while (others !== 0) {
    const unit = firstInTurnOrder(state, others);
    others &= ~only(unit);
    announceFate(state, unit, cause, +(unit === foe && includes(fallen, cause)));
  }
}

function announceFate(state: KardsState, unit: UnitRef, other: UnitRef, kills: number): void {
  if (state.isIn(Group.Fallen, unit)) return announce(state, Moment.Destroy, unit, other);
  if (state.isIn(Group.Hurt, unit)) announce(state, Moment.Damage, unit, other);
  for (let kill = 0; kill < kills; kill++) announce(state, Moment.Kill, unit, NO_UNIT);
}
