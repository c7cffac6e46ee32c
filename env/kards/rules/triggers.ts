import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Ability, Moment } from '../state/card.js';
import { FRONT, Global, Group, NO_UNIT, Side, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { positionsOf, unitAt } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { enqueue } from '../state/queue.js';

/** Which units have abilities, and which of those a moment triggers. */

const NO_ABILITIES: readonly Ability[] = [];

export function abilitiesOf(state: KardsState, unit: UnitRef): readonly Ability[] {
  const own = state.isIn(Group.Suppressed, unit) ? NO_ABILITIES : state.cardOf(unit).abilities;
  const pluginKeywords = state.stat(unit, Stat.PluginKeywords);
  return pluginKeywords === 0 ? own : state.table.withKeywordAbilities(own, pluginKeywords);
}

export const watchesOthers = (ability: Ability): boolean => ability.watchesFriends || ability.watchesEnemies;

export function ownMomentsOf(abilities: readonly Ability[]): number {
  let moments = 0;
  for (let index = 0; index < abilities.length; index++) {
    moments |= +abilities[index].watchesSelf << abilities[index].moment;
  }
  return moments;
}

/** Call it when a unit's abilities are no longer just its card's. */
export function refreshAbilities(state: KardsState, unit: UnitRef): void {
  const abilities = abilitiesOf(state, unit);
  state.setStat(unit, Stat.OwnMoments, ownMomentsOf(abilities));
  state.removeFrom(Group.Watchers, only(unit));
  if (abilities.some(watchesOthers)) state.join(Group.Watchers, unit);
  refreshWatchers(state);
}

/** Records the moments that watchers wait for, so that any other moment costs only one test. */
export function refreshWatchers(state: KardsState): void {
  state.setSide(0, Side.Watched, 0);
  state.setSide(1, Side.Watched, 0);
  let anyReadsStats = 0;
  let anyAura = state.group(Group.UnderAura);
  for (let rest = state.group(Group.Watchers); rest !== 0; rest = withoutLowest(rest)) {
    const owner = state.ownerOf(lowest(rest));
    const abilities = abilitiesOf(state, lowest(rest));
    for (let index = 0; index < abilities.length; index++) {
      const { moment, watchesFriends, watchesEnemies, readsStats } = abilities[index];
      watch(state, owner, +watchesFriends << moment);
      watch(state, enemyOf(owner), +watchesEnemies << moment);
      anyReadsStats |= +readsStats;
      anyAura |= +(moment === Moment.Always);
    }
  }
  state.setGlobal(Global.AurasReadStats, anyReadsStats);
  state.setGlobal(Global.AurasStale, anyAura);
}

function watch(state: KardsState, player: Player, moments: number): void {
  state.setSide(player, Side.Watched, state.side(player, Side.Watched) | moments);
}

/** Call it when one of this player's units comes, goes or moves. */
export function noteMovement(state: KardsState, player: Player): void {
  const isSeen = state.side(player, Side.Watched) & only(Moment.Always);
  state.setGlobal(Global.AurasStale, state.global(Global.AurasStale) | isSeen);
}

/** The moments of this unit or HQ that would trigger an ability. */
export const watchedMoments = (state: KardsState, actor: UnitRef): number =>
  state.stat(actor, Stat.OwnMoments) | state.side(state.ownerOf(actor), Side.Watched);

/** Rule 7.5: the active player's, support then front and left to right, and then the other player's. */
export function firstInTurnOrder(state: KardsState, units: UnitSet): UnitRef {
  if (withoutLowest(units) === 0) return lowest(units);
  const player = (units & state.forcesOf(state.active)) !== 0 ? state.active : enemyOf(state.active);
  const theirs = units & state.forcesOf(player);
  const line = state.line((theirs & ~state.group(Group.AtFront)) !== 0 ? player : FRONT);
  return unitAt(line, lowest(positionsOf(line, theirs)));
}

/** Queues the abilities that a moment of `actor` triggers. A player's moments, such as a turn's start, are their HQ's. */
export function raiseMoment(state: KardsState, moment: Moment, actor: UnitRef, other: UnitRef): void {
  if (includes(watchedMoments(state, actor), moment)) queueWatchers(state, moment, actor, other);
}

function queueWatchers(state: KardsState, moment: Moment, actor: UnitRef, other: UnitRef): void {
  if (includes(state.stat(actor, Stat.OwnMoments), moment))
    queueAbilities(state, moment, actor, actor, other);
  if (!includes(state.side(state.ownerOf(actor), Side.Watched), moment)) return;
  let watchers = state.group(Group.Watchers) & ~state.group(Group.Destroyed) & ~only(actor);
  while (watchers !== 0) {
    const unit = firstInTurnOrder(state, watchers);
    watchers &= ~only(unit);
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
    const watches =
      unit === actor ? ability.watchesSelf : isFriend ? ability.watchesFriends : ability.watchesEnemies;
    if (!watches || ability.gate?.(state, owner, unit, subject) === false) continue;
    enqueue(state, ability, owner, state.isIn(Group.Destroyed, unit) ? NO_UNIT : unit, subject);
  }
}
