import { lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Ability, Moment } from '../state/card.js';
import { Global, Group, Side, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { Context, NO_GRANT } from '../state/context.js';
import { Extra, ExtraStat, Grant } from '../state/extension.js';
import { firstHalf, pairOf, secondHalf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { isOnBattlefield, NOTHING } from '../state/things.js';

/** Which abilities each unit has: its card's, its keywords', and those that it was given. */

const NO_ABILITIES: readonly Ability[] = [];

/** All but those that it was given. */
export function abilitiesOf(state: KardsState, unit: UnitRef): readonly Ability[] {
  const own = state.isIn(Group.Suppressed, unit) ? NO_ABILITIES : state.cardOf(unit).abilities;
  const pluginKeywords = state.stat(unit, Stat.PluginKeywords);
  return pluginKeywords === 0 ? own : state.table.withKeywordAbilities(own, pluginKeywords);
}

/** One bit for each grant that a unit or HQ holds. */
export const grantsOf = (state: KardsState, unit: UnitRef): number =>
  state.isExtended ? state.extraStat(unit, ExtraStat.Grants) : 0;

export const grantedAbility = (state: KardsState, grant: number): Ability =>
  state.table.abilities[state.grant(grant, Grant.Ability)];

export type Visitor = (state: KardsState, context: Context, ability: Ability) => void;

const ANY_MOMENT = Moment.Count;

/** Calls `visit` for each ability that a unit or HQ has for a moment, with `context` bound to it. */
export function visitAbilities(
  state: KardsState,
  context: Context,
  unit: UnitRef,
  moment: Moment,
  visit: Visitor,
): void {
  const own = abilitiesOf(state, unit);
  context.bind(state, state.ownerOf(unit), unit);
  for (let index = 0; index < own.length; index++) {
    if (own[index].moment === moment || moment === ANY_MOMENT) visit(state, context, own[index]);
  }
  if (!state.isExtended) return;
  state.spend(own.length);
  for (let rest = grantsOf(state, unit); rest !== 0; rest = withoutLowest(rest)) {
    state.spend(1);
    context.grant = lowest(rest);
    const ability = grantedAbility(state, context.grant);
    if (ability.moment === moment || moment === ANY_MOMENT) visit(state, context, ability);
  }
}

/** The same for each of these units and HQs. */
export function visitEach(
  state: KardsState,
  context: Context,
  units: UnitSet,
  moment: Moment,
  visit: Visitor,
): void {
  for (let rest = units; rest !== 0; rest = withoutLowest(rest))
    visitAbilities(state, context, lowest(rest), moment, visit);
}

// These two are for an extended state.
export const damageChangers = (state: KardsState): UnitSet => firstHalf(state.extra(Extra.AuraSources));
export const handChangers = (state: KardsState): UnitSet => secondHalf(state.extra(Extra.AuraSources));

export const watchesOthers = (ability: Ability): boolean => ability.watchesFriends || ability.watchesEnemies;

export const ownMomentOf = (ability: Ability): number => +ability.watchesSelf << ability.moment;

const review = new Context();

function noteOwnAbility(state: KardsState, { source }: Context, ability: Ability): void {
  state.setStat(source, Stat.OwnMoments, state.stat(source, Stat.OwnMoments) | ownMomentOf(ability));
  if (watchesOthers(ability)) state.join(Group.Watchers, source);
}

/** Call it when a unit's abilities are no longer just its card's. */
export function refreshAbilities(state: KardsState, unit: UnitRef): void {
  state.setStat(unit, Stat.OwnMoments, 0);
  state.removeFrom(Group.Watchers, only(unit));
  visitAbilities(state, review, unit, ANY_MOMENT, noteOwnAbility);
  refreshWatchers(state);
}

function watch(state: KardsState, player: Player, moments: number): void {
  state.setSide(player, Side.Watched, state.side(player, Side.Watched) | moments);
}

function noteWatcher(state: KardsState, { owner, source }: Context, ability: Ability): void {
  watch(state, owner, +ability.watchesFriends << ability.moment);
  watch(state, enemyOf(owner), +ability.watchesEnemies << ability.moment);
  if (ability.moment !== Moment.Always) return;
  state.setGlobal(Global.AurasStale, 1);
  if (ability.readsStats) state.setGlobal(Global.AurasReadStats, 1);
  if (!state.isExtended) return;
  const kinds = pairOf(+(ability.damageEffects.length > 0), +ability.reachesHand);
  state.setExtra(Extra.AuraSources, state.extra(Extra.AuraSources) | (kinds << source));
}

/** Records the moments that watchers wait for, so that any other moment costs only one test. */
export function refreshWatchers(state: KardsState): void {
  state.setSide(0, Side.Watched, 0);
  state.setSide(1, Side.Watched, 0);
  state.setGlobal(Global.AurasReadStats, 0);
  state.setGlobal(Global.AurasStale, state.group(Group.UnderAura) | +state.isExtended);
  if (state.isExtended) state.setExtra(Extra.AuraSources, 0);
  visitEach(state, review, state.group(Group.Watchers), ANY_MOMENT, noteWatcher);
}

/** Call it when one of this player's units comes, goes or moves. */
export function noteMovement(state: KardsState, player: Player): void {
  const isSeen = state.side(player, Side.Watched) & only(Moment.Always);
  state.setGlobal(Global.AurasStale, state.global(Global.AurasStale) | isSeen);
}

/** The cell and the bit that say whether an ability with `once` has been used. */
const usesOf = ({ grant }: Context): ExtraStat =>
  grant === NO_GRANT ? ExtraStat.Used : ExtraStat.UsedGrants;
const useBit = ({ grant }: Context, ability: Ability): number =>
  grant === NO_GRANT ? ability.onceBit : only(grant);

/** Uses up an ability with `once`. Returns false if it was used up already. */
export function useOnce(context: Context, ability: Ability): boolean {
  const { state, source } = context;
  if (!isOnBattlefield(source) || source === NOTHING) return true;
  const used = state.extraStat(source, usesOf(context));
  state.setExtraStat(source, usesOf(context), used | useBit(context, ability));
  return (used & useBit(context, ability)) === 0;
}

function renewUse(state: KardsState, context: Context, ability: Ability): void {
  const { source } = context;
  if (ability.definition.once !== 'turn') return;
  state.setExtraStat(
    source,
    usesOf(context),
    state.extraStat(source, usesOf(context)) & ~useBit(context, ability),
  );
}

/** As a phase ends. */
export function renewUses(state: KardsState, unit: UnitRef): void {
  if ((state.extraStat(unit, ExtraStat.Used) | state.extraStat(unit, ExtraStat.UsedGrants)) !== 0) {
    visitAbilities(state, review, unit, ANY_MOMENT, renewUse);
  }
}
