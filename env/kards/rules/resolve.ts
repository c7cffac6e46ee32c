import { lowest, nthLowest, only, sizeOf } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { type Ability, type Card, type Effect, PickMode } from '../state/card.js';
import { resolveDeaths } from './deaths.js';
import { Group, NO_UNIT, type UnitRef, type UnitSet } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { mayAurasHaveChanged } from './auras.js';
import { abilitiesOf, firstInTurnOrder } from './triggers.js';
import {
  abilityOf,
  dequeue,
  hasWaitingTrigger,
  nextTrigger,
  ownerOf,
  sourceOf,
  subjectOf,
  type Trigger,
} from '../state/queue.js';

export const isChoicePending = (state: KardsState): boolean => state.group(Group.Choices) !== 0;

/** The ability that waits for a choice. It stays at the head of the queue until then. */
export const choosingAbility = (state: KardsState): Ability => abilityOf(state, nextTrigger(state));

/** Resolves waiting abilities until none is left or one needs a choice. */
export function resolveQueue(state: KardsState): void {
  if ((+hasWaitingTrigger(state) | +mayAurasHaveChanged(state) | state.group(Group.Destroyed)) !== 0)
    drainQueue(state);
}

function drainQueue(state: KardsState): void {
  resolveDeaths(state, NO_UNIT, NO_UNIT);
  while (hasWaitingTrigger(state) && !isChoicePending(state)) beginNext(state, nextTrigger(state));
}

function beginNext(state: KardsState, trigger: Trigger): void {
  const ability = abilityOf(state, trigger);
  const owner = ownerOf(trigger);
  const source = sourceOf(trigger);
  const subject = subjectOf(trigger);
  if (
    hasLostAbility(state, ability, source) ||
    ability.condition?.(state, owner, source, subject) === false
  ) {
    return dequeue(state);
  }
  const candidates = ability.select?.(state, owner, source, subject) ?? 0;
  if (ability.pick === PickMode.All) resolveNext(state, candidates);
  else if (ability.pick === PickMode.Random)
    resolveNext(state, pickAtRandom(state, candidates, ability.count));
  else if (candidates === 0) dequeue(state);
  else state.setGroup(Group.Choices, candidates);
}

/** A waiting ability is dropped if its unit has left or has lost it. */
function hasLostAbility(state: KardsState, ability: Ability, source: UnitRef): boolean {
  return ability.needsSource && (source === NO_UNIT || !abilitiesOf(state, source).includes(ability));
}

function pickAtRandom(state: KardsState, candidates: UnitSet, count: number): UnitSet {
  let rest = candidates;
  for (let picked = 0; picked < count && rest !== 0; picked++) {
    rest &= ~only(nthLowest(rest, state.chance(sizeOf(rest))));
  }
  return candidates & ~rest;
}

/** Rule 7.4. */
export function choose(state: KardsState, target: UnitRef): void {
  state.setGroup(Group.Choices, 0);
  state.report?.chose(target);
  resolveNext(state, only(target));
}

/** Rule 7.4: whether each choice that an order would ask for has an answer. */
export function hasValidChoices(state: KardsState, order: Card, player: Player): boolean {
  for (let index = 0; index < order.abilities.length; index++) {
    const { pick, condition, select } = order.abilities[index];
    if (pick !== PickMode.Choice || condition?.(state, player, NO_UNIT, NO_UNIT) === false) continue;
    if (select?.(state, player, NO_UNIT, NO_UNIT) === 0) return false;
  }
  return true;
}

// Source, subject and targets are stored as groups, so that a unit which leaves is removed from them.
const asGroup = (unit: UnitRef): UnitSet => only(unit) & ~only(NO_UNIT);
const memberOf = (state: KardsState, group: Group): UnitRef =>
  state.group(group) === 0 ? NO_UNIT : lowest(state.group(group));

function resolveNext(state: KardsState, targets: UnitSet): void {
  const trigger = nextTrigger(state);
  const ability = abilityOf(state, trigger);
  dequeue(state);
  state.setGroup(Group.Source, asGroup(sourceOf(trigger)));
  state.setGroup(Group.Subject, asGroup(subjectOf(trigger)));
  state.setGroup(Group.Targets, targets);
  state.report?.triggered(ability, ownerOf(trigger), sourceOf(trigger));
  for (let index = 0; index < ability.effects.length; index++) {
    applyEffect(state, ability.effects[index], ownerOf(trigger));
    resolveDeaths(state, memberOf(state, Group.Source), NO_UNIT);
  }
}

function applyEffect(state: KardsState, effect: Effect, owner: Player): void {
  if (effect.reach === 0) return applyTo(state, effect, owner, NO_UNIT);
  for (let rest = effect.reach; (rest &= state.group(Group.Targets)) !== 0;) {
    const target = firstInTurnOrder(state, rest);
    rest &= ~only(target);
    applyTo(state, effect, owner, target);
  }
}

function applyTo(state: KardsState, effect: Effect, owner: Player, target: UnitRef): void {
  effect.apply(state, owner, memberOf(state, Group.Source), memberOf(state, Group.Subject), target);
}
