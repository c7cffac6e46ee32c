import { includes, lowest, withoutLowest } from '../../core/bits.js';
import { type Aura } from '../state/card.js';
import { combineKeywords } from '../state/keywords.js';
import { refreshKeywords } from './keywords.js';
import { changeDefense, damageOn, shiftDefense, takeBackDefense } from './stats.js';
import {
  ALL_UNITS,
  Change,
  Global,
  Group,
  NO_UNIT,
  RECORDS,
  Stat,
  type UnitRef,
  type UnitSet,
} from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { abilitiesOf } from './triggers.js';

/**
 * Every refresh removes all auras and applies them again. So none can outlive its source or count twice,
 * and each selects its units by their stats without any aura.
 */

export const emptyAura = (): Aura => ({
  attack: 0,
  defenseBonus: 0,
  defensePenalty: 0,
  activationCost: 0,
  keywords: 0,
  pluginKeywords: 0,
});

const totals: readonly Aura[] = Array.from({ length: RECORDS }, emptyAura);
const NOTHING = emptyAura();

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
    applyAura(state, unit, state.isIn(Group.UnderAura, unit) ? totals[unit] : NOTHING, hadAura);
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

/** Fills in `totals` for the units that some aura affects, and returns those. */
function sumAuras(state: KardsState): UnitSet {
  let reached = 0;
  for (let sources = state.group(Group.Watchers); sources !== 0; sources = withoutLowest(sources)) {
    const source = lowest(sources);
    const owner = state.ownerOf(source);
    const abilities = abilitiesOf(state, source);
    for (let index = 0; index < abilities.length; index++) {
      const { aura, select, condition } = abilities[index];
      if (aura === null || select === null || condition?.(state, owner, source, NO_UNIT) === false) continue;
      const units = select(state, owner, source, NO_UNIT) & ALL_UNITS;
      for (let rest = units; rest !== 0; rest = withoutLowest(rest)) {
        const total = totals[lowest(rest)];
        addAuras(total, includes(reached, lowest(rest)) ? total : NOTHING, aura);
      }
      reached |= units;
    }
  }
  return reached;
}

export function addAuras(sum: Aura, some: Aura, more: Aura): void {
  sum.attack = some.attack + more.attack;
  sum.defenseBonus = some.defenseBonus + more.defenseBonus;
  sum.defensePenalty = some.defensePenalty + more.defensePenalty;
  sum.activationCost = some.activationCost + more.activationCost;
  sum.keywords = combineKeywords(some.keywords, more.keywords);
  sum.pluginKeywords = some.pluginKeywords | more.pluginKeywords;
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
