import { includes, keepIf, lowest, only, withoutLowest } from '../../core/bits.js';
import { Moment } from '../state/card.js';
import { Global, Group, NO_UNIT, type UnitRef, type UnitSet } from '../state/cells.js';
import type { Thing } from '../state/extension.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { asUnit, keywordsAt, nationOf, NOTHING, sideOf } from '../state/things.js';
import { mayAurasHaveChanged, refreshAuras } from './auras.js';
import { homeOf, removeFromBattle, turnFaceUp } from './battlefield.js';
import { salvage } from './hand.js';
import { discard } from './piles.js';
import { firstInTurnOrder, raiseMoment, watchedMoments } from './triggers.js';

/**
 * Rule 7.6: after a combat or an effect, destroyed units leave together and auras are brought up to date.
 * `cause` is the attacker or the effect's card, and `opponent` is the unit that it attacked.
 */
export function resolveDeaths(state: KardsState, cause: Thing, opponent: UnitRef): void {
  if ((state.group(Group.Damaged) | state.group(Group.Destroyed)) !== 0)
    removeDestroyed(state, cause, opponent);
  while (mayAurasHaveChanged(state)) {
    refreshAuras(state);
    if (state.group(Group.Destroyed) === 0 && (state.global(Global.AurasStale) === 0 || state.isOutOfWork))
      return;
    removeDestroyed(state, NO_UNIT, NO_UNIT);
  }
}

function removeDestroyed(state: KardsState, cause: Thing, opponent: UnitRef): void {
  if (state.isExtended || isDamageWatched(state, cause, opponent))
    queueDamageTriggers(state, cause, opponent);
  state.setGroup(Group.Damaged, 0);
  const salvager = state.isExtended && hasSalvage(state, cause) ? nationOf(state, cause) : -1;
  while (state.group(Group.Destroyed) !== 0) {
    const unit = lowest(state.group(Group.Destroyed));
    turnFaceUp(state, unit);
    const card = state.cardOf(unit);
    const isSalvaged = salvager >= 0 && state.ownerOf(unit) !== state.active;
    state.report?.unit('destroyed', unit);
    discard(state, homeOf(state, unit), card);
    removeFromBattle(state, unit);
    if (isSalvaged) salvage(state, state.active, card, salvager);
  }
}

const hasSalvage = (state: KardsState, cause: Thing): boolean =>
  cause !== NOTHING &&
  sideOf(state, cause) === state.active &&
  includes(keywordsAt(state, cause), Keyword.Salvage);

/** After a combat, the usual case, one test shows that no ability waits for its result. */
function isDamageWatched(state: KardsState, cause: UnitRef, opponent: UnitRef): boolean {
  const moments = only(Moment.Damage) | only(Moment.Kill) | only(Moment.Destroy);
  return (
    opponent === NO_UNIT || ((watchedMoments(state, cause) | watchedMoments(state, opponent)) & moments) !== 0
  );
}

/** Rule 7.5: the triggers of the card that caused it come first. */
function queueDamageTriggers(state: KardsState, cause: Thing, opponent: UnitRef): void {
  const destroyed = state.group(Group.Destroyed);
  const causer = asUnit(cause);
  if (causer !== NO_UNIT) queueUnitTriggers(state, causer, opponent, destroyed & ~only(causer));
  let others = (destroyed | state.group(Group.Damaged) | only(opponent)) & ~only(causer) & ~only(NO_UNIT);
  while (others !== 0) {
    const unit = firstInTurnOrder(state, others);
    others &= ~only(unit);
    queueUnitTriggers(state, unit, cause, keepIf(unit === opponent, destroyed & only(causer)));
  }
}

function queueUnitTriggers(state: KardsState, unit: UnitRef, other: Thing, victims: UnitSet): void {
  if (state.isIn(Group.Destroyed, unit)) return raiseMoment(state, Moment.Destroy, unit, other);
  if (state.isIn(Group.Damaged, unit)) raiseMoment(state, Moment.Damage, unit, other);
  for (let rest = victims; rest !== 0; rest = withoutLowest(rest))
    raiseMoment(state, Moment.Kill, unit, lowest(rest));
}
