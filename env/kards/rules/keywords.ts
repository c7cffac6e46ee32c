import { lowest, only, withoutLowest } from '../../core/bits.js';
import { CardType, Moment } from '../state/card.js';
import { Change, Group, KEYWORD_GROUPS, Stat, type UnitRef } from '../state/cells.js';
import {
  combineKeywords,
  Keyword,
  type KeywordSet,
  plainKeywordsIn,
  widenForRemoval,
} from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { NOTHING } from '../state/things.js';
import { refreshAbilities } from './abilities.js';
import { raiseExtra } from './triggers.js';

/** Gaining and losing keywords. Each keyword's effect is in the rule that it changes. */

/** Works out a unit's keywords from its own and those that auras give it. */
export function refreshKeywords(state: KardsState, unit: UnitRef): void {
  let keywords = state.stat(unit, Stat.OwnKeywords);
  let pluginKeywords = state.stat(unit, Stat.OwnPluginKeywords);
  if (state.isIn(Group.UnderAura, unit)) {
    const given = state.change(unit, Change.AuraKeywords) & ~state.change(unit, Change.LostKeywords);
    keywords = combineKeywords(keywords, given);
    pluginKeywords |=
      state.change(unit, Change.AuraPluginKeywords) & ~state.change(unit, Change.LostPluginKeywords);
  }
  if (keywords & only(Keyword.Smokescreen) && !canHaveSmokescreen(state, unit, keywords)) {
    keywords &= ~only(Keyword.Smokescreen);
    state.setStat(unit, Stat.OwnKeywords, state.stat(unit, Stat.OwnKeywords) & ~only(Keyword.Smokescreen));
  }

  const changed = plainKeywordsIn(keywords ^ state.stat(unit, Stat.Keywords));
  state.setStat(unit, Stat.Keywords, keywords);
  for (let rest = changed; rest !== 0; rest = withoutLowest(rest)) {
    const keyword = lowest(rest);
    state.setGroup(KEYWORD_GROUPS + keyword, state.withKeyword(keyword) ^ only(unit));
  }
  if (pluginKeywords === state.stat(unit, Stat.PluginKeywords)) return;
  state.setStat(unit, Stat.PluginKeywords, pluginKeywords);
  refreshAbilities(state, unit);
}

function canHaveSmokescreen(state: KardsState, unit: UnitRef, keywords: KeywordSet): boolean {
  const isGuard = (keywords & only(Keyword.Guard)) !== 0;
  return !isGuard && state.typeOf(unit) !== CardType.Fighter && !state.isIn(Group.AtFront, unit);
}

export function grantKeywords(
  state: KardsState,
  unit: UnitRef,
  keywords: KeywordSet,
  pluginKeywords: number,
): void {
  const before = state.stat(unit, Stat.Keywords);
  const newFromPlugins = pluginKeywords & ~state.stat(unit, Stat.PluginKeywords);
  state.setStat(unit, Stat.OwnKeywords, combineKeywords(state.stat(unit, Stat.OwnKeywords), keywords));
  state.setStat(unit, Stat.OwnPluginKeywords, state.stat(unit, Stat.OwnPluginKeywords) | pluginKeywords);
  refreshKeywords(state, unit);

  const gained = (state.stat(unit, Stat.Keywords) & ~before) | newFromPlugins;
  if (gained !== 0) state.report?.keywords('keywordsGained', unit, keywords, pluginKeywords);
}

export function removeKeywords(
  state: KardsState,
  unit: UnitRef,
  keywords: KeywordSet,
  pluginKeywords: number,
): void {
  const lost = state.stat(unit, Stat.Keywords) & widenForRemoval(keywords);
  const lostPlugins = state.stat(unit, Stat.PluginKeywords) & pluginKeywords;
  if ((lost | lostPlugins) === 0) return;
  const gone = widenForRemoval(lost);
  state.setStat(unit, Stat.OwnKeywords, state.stat(unit, Stat.OwnKeywords) & ~gone);
  state.setChange(unit, Change.LostKeywords, state.change(unit, Change.LostKeywords) | gone);
  state.setStat(unit, Stat.OwnPluginKeywords, state.stat(unit, Stat.OwnPluginKeywords) & ~lostPlugins);
  state.setChange(
    unit,
    Change.LostPluginKeywords,
    state.change(unit, Change.LostPluginKeywords) | lostPlugins,
  );
  refreshKeywords(state, unit);

  state.report?.keywords('keywordsLost', unit, lost, lostPlugins);
  if (lost !== 0) raiseExtra(state, Moment.KeywordLoss, unit, NOTHING, lost);
}

export function loseKeyword(state: KardsState, unit: UnitRef, keyword: Keyword): void {
  if (state.has(unit, keyword)) removeKeywords(state, unit, only(keyword), 0);
}
