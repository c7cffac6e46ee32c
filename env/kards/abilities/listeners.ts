import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { type Ability, Moment } from '../cards/card.js';
import { pluginKeywordsIn } from '../cards/keywords.js';
import { FRONT, Global, Group, NO_UNIT, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { positionsOf, unitAt } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { enqueue } from './queue.js';

/** Which units have abilities, and which of those a moment sets off. */

const NO_ABILITIES: readonly Ability[] = [];

export function abilitiesOf(state: KardsState, unit: UnitRef): readonly Ability[] {
  const own = state.isIn(Group.Suppressed, unit) ? NO_ABILITIES : state.cardOf(unit).abilities;
  const pluginKeywords = pluginKeywordsIn(state.stat(unit, Stat.Keywords));
  return pluginKeywords === 0 ? own : state.table.withKeywordAbilities(own, pluginKeywords);
}

/** Call it when a unit's abilities have changed. */
export function reviewAbilities(state: KardsState, unit: UnitRef): void {
  state.join(Group.WithAbilities, unit);
  if (abilitiesOf(state, unit).length === 0) state.removeFrom(Group.WithAbilities, only(unit));
  reviewAwaitedMoments(state);
}

export function reviewAwaitedMoments(state: KardsState): void {
  let moments = 0;
  for (let rest = state.group(Group.WithAbilities); rest !== 0; rest = withoutLowest(rest)) {
    const abilities = abilitiesOf(state, lowest(rest));
    for (let index = 0; index < abilities.length; index++) moments |= only(abilities[index].moment);
  }
  state.setGlobal(Global.Awaited, moments);
}

export const isAwaited = (state: KardsState, moment: Moment): boolean =>
  includes(state.global(Global.Awaited), moment);

/** Rule 7.5: the active player's, support then front and left to right, and then the other player's. */
export function firstInTurnOrder(state: KardsState, units: UnitSet): UnitRef {
  if (withoutLowest(units) === 0) return lowest(units);
  const player = (units & state.forcesOf(state.active)) !== 0 ? state.active : enemyOf(state.active);
  const theirs = units & state.forcesOf(player);
  const line = state.line((theirs & ~state.group(Group.AtFront)) !== 0 ? player : FRONT);
  return unitAt(line, lowest(positionsOf(line, theirs)));
}

/** Queues what a moment of `actor` sets off. A player's moments, such as a turn's start, are their HQ's. */
export function announce(state: KardsState, moment: Moment, actor: UnitRef, other: UnitRef): void {
  if (isAwaited(state, moment)) queueListeners(state, moment, actor, other);
}

function queueListeners(state: KardsState, moment: Moment, actor: UnitRef, other: UnitRef): void {
  if (state.isIn(Group.WithAbilities, actor)) queueAbilities(state, moment, actor, actor, other);
  let onlookers = state.group(Group.WithAbilities) & ~state.group(Group.Fallen) & ~only(actor);
  while (onlookers !== 0) {
    const unit = firstInTurnOrder(state, onlookers);
    onlookers &= ~only(unit);
    queueAbilities(state, moment, unit, actor, actor);
  }
}

function queueAbilities(
  state: KardsState,
  moment: Moment,
  unit: UnitRef,
  actor: UnitRef,
  subject: UnitRef,
): void {
  const owner = state.ownerOf(unit);
  const abilities = abilitiesOf(state, unit);
  for (let index = 0; index < abilities.length; index++) {
    const ability = abilities[index];
    if (ability.moment !== moment) continue;
    const isFriend = state.ownerOf(actor) === owner;
    const hears = unit === actor ? ability.hearsSelf : isFriend ? ability.hearsFriends : ability.hearsEnemies;
    if (!hears || ability.gate?.(state, owner, unit, subject) === false) continue;
    enqueue(state, ability, owner, state.isIn(Group.Fallen, unit) ? NO_UNIT : unit, subject);
  }
}
