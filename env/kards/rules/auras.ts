import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { type Ability, type Aura, Moment } from '../state/card.js';
import {
  ALL_UNITS,
  Change,
  Global,
  Group,
  RECORDS,
  Side,
  Stat,
  type UnitRef,
  type UnitSet,
} from '../state/cells.js';
import { Context } from '../state/context.js';
import {
  Ban,
  BAN_GROUPS,
  ExtraSide,
  ExtraStat,
  Note,
  PERMIT_GROUPS,
  SET_GROUPS,
  type Thing,
} from '../state/extension.js';
import { setCostInHand } from '../state/hand.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { cardAt, CardStat, cardStat, handPlace, indexIn, isInHand, sideOf } from '../state/things.js';
import { handChangers, visitEach } from './abilities.js';
import { refreshKeywords } from './keywords.js';
import { changeDefense, damageOn, shiftDefense, takeBackDefense } from './stats.js';

/**
 * Every refresh removes all auras and applies them again. So none can outlive its source or count twice,
 * and each selects its units by their stats without any aura.
 */

const emptyAura = (): Aura => ({
  attack: 0,
  defenseBonus: 0,
  defensePenalty: 0,
  activationCost: 0,
  keywords: 0,
  pluginKeywords: 0,
  cost: 0,
  minCost: 0,
  bans: 0,
  permits: 0,
  cannotAttack: 0,
  cannotBeAttackedBy: 0,
});

function clear(total: Aura): void {
  total.attack = total.defenseBonus = total.defensePenalty = total.activationCost = 0;
  total.keywords = total.pluginKeywords = total.cost = total.minCost = 0;
  total.bans = total.permits = total.cannotAttack = total.cannotBeAttackedBy = 0;
}

/** By record, or by index in a hand. Only those in `reached` count. */
const totals: readonly Aura[] = Array.from({ length: RECORDS }, emptyAura);
let reached = 0;
const NO_AURA = emptyAura();
const giver = new Context();

export const mayAurasHaveChanged = (state: KardsState): boolean =>
  (state.global(Global.AurasStale) | state.global(Global.AurasReadStats)) !== 0;

export function refreshAuras(state: KardsState): void {
  const before = state.group(Group.UnderAura);
  state.setGroup(Group.UnderAura, 0);
  for (let rest = before; rest !== 0; rest = withoutLowest(rest)) removeAura(state, lowest(rest));

  const after = sumAuras(state);
  state.setGroup(Group.UnderAura, after);
  let isSettled = true;
  for (let rest = before | after; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const hadAura = includes(before, unit);
    const damage = damageOn(state, unit);
    const keywords = state.stat(unit, Stat.OwnKeywords);
    applyAura(state, unit, state.isIn(Group.UnderAura, unit) ? totals[unit] : NO_AURA, hadAura);
    // Rule 7.8 can remove damage, and Guard ends Smokescreen. Either may change which units an aura selects.
    if (damageOn(state, unit) < damage || state.stat(unit, Stat.OwnKeywords) !== keywords) isSettled = false;
  }
  state.setGlobal(Global.AurasStale, +!isSettled);
}

function removeAura(state: KardsState, unit: UnitRef): void {
  state.addToStat(unit, Stat.Attack, -state.change(unit, Change.AuraAttack));
  state.addToStat(unit, Stat.ActivationCost, -state.change(unit, Change.AuraActivationCost));
  shiftDefense(
    state,
    unit,
    state.change(unit, Change.AuraDefensePenalty) - state.change(unit, Change.AuraDefenseBonus),
  );
  state.setStat(unit, Stat.Defense, state.stat(unit, Stat.MaxDefense) - damageOn(state, unit));
  if ((state.change(unit, Change.AuraKeywords) | state.change(unit, Change.AuraPluginKeywords)) !== 0)
    refreshKeywords(state, unit);
}

function addToTotal(context: Context, { auraEffects }: Ability, thing: Thing, index: number): void {
  if (!includes(reached, index)) clear(totals[index]);
  reached |= only(index);
  context.each = thing;
  for (let at = 0; at < auraEffects.length; at++) auraEffects[at](context, totals[index]);
}

const isActive = (context: Context, { auraEffects, condition }: Ability): boolean =>
  auraEffects.length > 0 && (condition === null || condition(context));

function addToUnits(state: KardsState, context: Context, ability: Ability): void {
  if (!isActive(context, ability)) return;
  for (let rest = ability.select!(context).units; rest !== 0; rest = withoutLowest(rest)) {
    state.spend(2 * ability.auraEffects.length);
    addToTotal(context, ability, lowest(rest), lowest(rest));
  }
}

/** Fills in `totals` for the units that some aura affects, and returns those. */
function sumAuras(state: KardsState): UnitSet {
  reached = 0;
  visitEach(state, giver, state.group(Group.Watchers), Moment.Always, addToUnits);
  if (state.isExtended) storeRules(state);
  // A face-down unit's defense is not its true one, so no penalty may destroy it.
  for (let rest = state.faceDown; rest !== 0; rest = withoutLowest(rest))
    totals[lowest(rest)].defensePenalty = 0;
  return reached & ALL_UNITS;
}

function joinEach(state: KardsState, firstGroup: number, groups: number, unit: UnitRef): void {
  for (let rest = groups; rest !== 0; rest = withoutLowest(rest)) state.join(firstGroup + lowest(rest), unit);
}

function putOffLimits(state: KardsState, attacker: UnitRef, targets: UnitSet): void {
  state.setExtraStat(attacker, ExtraStat.OffLimits, state.extraStat(attacker, ExtraStat.OffLimits) | targets);
}

/** Stores what the auras forbid and allow, so that the rules need never ask them. */
function storeRules(state: KardsState): void {
  for (let group = BAN_GROUPS; group < SET_GROUPS; group++) state.setGroup(group, 0);
  for (let unit = 0; unit < RECORDS; unit++) state.setExtraStat(unit, ExtraStat.OffLimits, 0);
  for (let rest = reached; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const { bans, permits, cannotAttack, cannotBeAttackedBy } = totals[unit];
    putOffLimits(state, unit, cannotAttack);
    joinEach(state, BAN_GROUPS, bans, unit);
    joinEach(state, PERMIT_GROUPS, permits, unit);
    for (let attackers = cannotBeAttackedBy; attackers !== 0; attackers = withoutLowest(attackers))
      putOffLimits(state, lowest(attackers), only(unit));
  }
}

let handOwner: Player = 0;

function addToCards(state: KardsState, context: Context, ability: Ability): void {
  if (!ability.reachesHand || !isActive(context, ability)) return;
  const { cards, cardCount } = ability.select!(context);
  for (let at = 0; at < cardCount; at++) {
    const card = cards[at];
    if (isInHand(card) && sideOf(state, card) === handOwner)
      addToTotal(context, ability, card, indexIn(card));
  }
}

function addOwnAuras(state: KardsState, card: Thing): void {
  const { handAbilities } = cardAt(state, card);
  for (let at = 0; at < handAbilities.length; at++)
    addToCards(state, giver.bind(state, handOwner, card), handAbilities[at]);
}

/** Stores what each card in a hand costs, and whether it may be played. For an extended state only. */
export function refreshHand(state: KardsState, player: Player): void {
  reached = 0;
  handOwner = player;
  visitEach(state, giver, handChangers(state), Moment.Always, addToCards);
  let unplayable = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const card = handPlace(player, index);
    const { handMoments, cost: printed } = state.handCard(player, index);
    if (includes(handMoments, Moment.Always)) addOwnAuras(state, card);
    const isChanged = (state.note(card, Note.Stats) | state.note(card, Note.Flags)) !== 0;
    const own = isChanged ? cardStat(state, card, CardStat.Cost) : printed;
    if (!includes(reached, index)) {
      setCostInHand(state, player, index, atLeastZero(own));
      continue;
    }
    const { cost, minCost, bans } = totals[index];
    setCostInHand(state, player, index, Math.max(0, own + cost, Math.min(own, minCost)));
    unplayable |= +includes(bans, Ban.Play) << index;
  }
  state.setExtraSide(player, ExtraSide.Unplayable, unplayable);
}

function applyAura(state: KardsState, unit: UnitRef, aura: Aura, hadAura: boolean): void {
  state.addToStat(unit, Stat.Attack, aura.attack);
  state.addToStat(unit, Stat.ActivationCost, aura.activationCost);

  // Rule 7.8: a bonus that shrinks never destroys the unit, but a penalty that grows can.
  const oldBonus = hadAura ? state.change(unit, Change.AuraDefenseBonus) : 0;
  const oldPenalty = hadAura ? state.change(unit, Change.AuraDefensePenalty) : 0;
  shiftDefense(
    state,
    unit,
    Math.max(oldBonus, aura.defenseBonus) - Math.min(oldPenalty, aura.defensePenalty),
  );
  takeBackDefense(state, unit, Math.max(0, oldBonus - aura.defenseBonus));
  if (aura.defensePenalty > oldPenalty) changeDefense(state, unit, oldPenalty - aura.defensePenalty);

  state.setChange(unit, Change.AuraAttack, aura.attack);
  state.setChange(unit, Change.AuraActivationCost, aura.activationCost);
  state.setChange(unit, Change.AuraDefenseBonus, aura.defenseBonus);
  state.setChange(unit, Change.AuraDefensePenalty, aura.defensePenalty);
  state.setChange(unit, Change.AuraKeywords, aura.keywords);
  state.setChange(unit, Change.AuraPluginKeywords, aura.pluginKeywords);
  if ((aura.keywords | aura.pluginKeywords) !== 0) refreshKeywords(state, unit);
}
