import { lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import type { Ability } from '../state/card.js';
import { NO_UNIT, type UnitRef, type UnitSet } from '../state/cells.js';
import { type Context, NO_GRANT } from '../state/context.js';
import { ASIDE_PLACES, Extra, ExtraStat, Grant, HAND_PLACES, Note } from '../state/extension.js';
import { MAX_LINKED_ASIDE } from '../state/limits.js';
import { copyRegister, Register, setRegister } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import { asUnit, phaseNumber } from '../state/things.js';
import { grantsOf, refreshAbilities } from './abilities.js';

/** Abilities that units and HQs are given: for good, for a while, or to happen later. */

export const DURATIONS = [
  'permanent',
  'turn',
  'untilYourTurn',
  'yourNextTurn',
  'enemyNextTurn',
  'whileHere',
] as const;
export type Duration = (typeof DURATIONS)[number];

/** The player's next phase after this one. */
export const nextPhaseOf = (state: KardsState, player: Player): number =>
  phaseNumber(state) + (state.active === player ? 2 : 1);

function expiryOf({ state, owner }: Context, duration: Duration): number {
  if (duration === 'turn') return phaseNumber(state);
  if (duration === 'untilYourTurn') return nextPhaseOf(state, owner) - 1;
  if (duration === 'yourNextTurn') return nextPhaseOf(state, owner);
  return duration === 'enemyNextTurn' ? nextPhaseOf(state, enemyOf(owner)) : 0;
}

function findGrant(
  state: KardsState,
  among: number,
  ability: Ability,
  expiry: number,
  anchors: UnitSet,
  values: number,
): number {
  for (let rest = among; rest !== 0; rest = withoutLowest(rest)) {
    const grant = lowest(rest);
    const isSame =
      state.grant(grant, Grant.Ability) === ability.index &&
      state.grant(grant, Grant.Expiry) === expiry &&
      state.grant(grant, Grant.Anchors) === anchors &&
      state.grant(grant, Grant.Values) === values;
    if (isSame) return grant;
  }
  return NO_GRANT;
}

/** Returns the grant, which other holders of the same ability may share, or `NO_GRANT` if all are in use. */
export function give(
  state: KardsState,
  holder: UnitRef,
  ability: Ability,
  expiry: number,
  anchors: UnitSet,
  values: number,
): number {
  const inUse = state.extra(Extra.Grants);
  const held = grantsOf(state, holder);
  let grant = ability.readsLinks
    ? NO_GRANT
    : findGrant(state, inUse & ~held, ability, expiry, anchors, values);
  if (grant === NO_GRANT) {
    if (~inUse === 0) return NO_GRANT;
    grant = lowest(~inUse);
    state.setExtra(Extra.Grants, inUse | only(grant));
    state.setGrant(grant, Grant.Ability, ability.index);
    state.setGrant(grant, Grant.Expiry, expiry);
    state.setGrant(grant, Grant.Anchors, anchors);
    state.setGrant(grant, Grant.Values, values);
  }
  state.setExtraStat(holder, ExtraStat.Grants, held | only(grant));
  state.setExtraStat(
    holder,
    ExtraStat.UsedGrants,
    state.extraStat(holder, ExtraStat.UsedGrants) & ~only(grant),
  );
  refreshAbilities(state, holder);
  return grant;
}

/** The resolving ability gives one for a while. */
export function giveFor(
  context: Context,
  holder: UnitRef,
  ability: Ability,
  duration: Duration,
  values: number,
): number {
  const anchors = duration === 'whileHere' ? only(asUnit(context.source)) : 0;
  if (anchors === only(NO_UNIT)) return NO_GRANT;
  return give(context.state, holder, ability, expiryOf(context, duration), anchors, values);
}

/** Links a grant to the things in a register. */
export function link(state: KardsState, grant: number, register: Register): void {
  if (grant === NO_GRANT) return;
  let room = MAX_LINKED_ASIDE;
  for (let card = ASIDE_PLACES; card < HAND_PLACES; card++) room -= +(state.note(card, Note.Links) !== 0);
  copyRegister(state, register, Register.Links + grant);
  for (let card = ASIDE_PLACES; card < HAND_PLACES; card++) {
    if (state.note(card, Note.Links) === only(grant) && --room < 0) state.setNote(card, Note.Links, 0);
  }
}

export function takeGrants(state: KardsState, unit: UnitRef, grants: number): void {
  if ((grantsOf(state, unit) & grants) === 0) return;
  state.setExtraStat(unit, ExtraStat.Grants, grantsOf(state, unit) & ~grants);
  refreshAbilities(state, unit);
}

/** Ends the grants that are anchored to one of these units, or that expire with the phase `expiry`. */
export function endGrants(state: KardsState, anchors: UnitSet, expiry: number): void {
  let ending = 0;
  for (let rest = state.extra(Extra.Grants); rest !== 0; rest = withoutLowest(rest)) {
    const grant = lowest(rest);
    const ends =
      (state.grant(grant, Grant.Anchors) & anchors) !== 0 || state.grant(grant, Grant.Expiry) === expiry;
    ending |= +ends << grant;
  }
  if (ending === 0) return;
  for (let rest = state.everything; rest !== 0; rest = withoutLowest(rest))
    takeGrants(state, lowest(rest), ending);
}

export const NO_PHASE = -1;

/** Frees the records that nobody holds. It waits for the end of the action, since a waiting trigger may read one. */
export function sweepGrants(state: KardsState): void {
  let unheld = state.extra(Extra.Grants);
  for (let rest = state.everything; rest !== 0 && unheld !== 0; rest = withoutLowest(rest)) {
    unheld &= ~grantsOf(state, lowest(rest));
  }
  state.setExtra(Extra.Grants, state.extra(Extra.Grants) & ~unheld);
  for (; unheld !== 0; unheld = withoutLowest(unheld)) {
    setRegister(state, Register.Links + lowest(unheld), 0);
    for (let field = 0; field < Grant.Count; field++) state.setGrant(lowest(unheld), field, 0);
  }
}
