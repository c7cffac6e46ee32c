import { includes, only } from '../../core/bits.js';
import { reviewAbilities } from './triggers.js';
import { CardType } from '../state/card.js';
import {
  combineKeywords,
  Keyword,
  type KeywordSet,
  pluginKeywordsIn,
  widenForRemoval,
} from '../state/keywords.js';
import { Change, Group, Stat, type UnitRef } from '../state/cells.js';
import type { KardsState } from '../state/state.js';

/** Gaining and losing keywords. What each one does is with the rule that it bends. */

/** Works out a unit's keywords from its own and those that auras give it. */
export function refreshKeywords(state: KardsState, unit: UnitRef): void {
  let keywords = state.stat(unit, Stat.OwnKeywords);
  if (state.isIn(Group.UnderAura, unit)) {
    const given = state.change(unit, Change.AuraKeywords) & ~state.change(unit, Change.LostKeywords);
    keywords = combineKeywords(keywords, given);
  }
  if (keywords & only(Keyword.Smokescreen) && !canHaveSmokescreen(state, unit, keywords)) {
    keywords &= ~only(Keyword.Smokescreen);
    state.setStat(unit, Stat.OwnKeywords, state.stat(unit, Stat.OwnKeywords) & ~only(Keyword.Smokescreen));
  }

  const changed = keywords ^ state.stat(unit, Stat.Keywords);
  state.setStat(unit, Stat.Keywords, keywords);
  for (let keyword = Keyword.Blitz; keyword <= Keyword.Alpine; keyword++) {
    state.setGroup(
      Group.WithKeyword + keyword,
      state.withKeyword(keyword) ^ (+includes(changed, keyword) << unit),
    );
  }
  if (pluginKeywordsIn(changed) !== 0) reviewAbilities(state, unit);
}

function canHaveSmokescreen(state: KardsState, unit: UnitRef, keywords: KeywordSet): boolean {
  const isGuard = (keywords & only(Keyword.Guard)) !== 0;
  return !isGuard && state.typeOf(unit) !== CardType.Fighter && !state.isIn(Group.AtFront, unit);
}

export function grantKeywords(state: KardsState, unit: UnitRef, keywords: KeywordSet): void {
  const before = state.stat(unit, Stat.Keywords);
  state.setStat(unit, Stat.OwnKeywords, combineKeywords(state.stat(unit, Stat.OwnKeywords), keywords));
  refreshKeywords(state, unit);

  if (state.stat(unit, Stat.Keywords) & ~before) state.report?.keywords('keywordsGained', unit, keywords);
}

export function removeKeywords(state: KardsState, unit: UnitRef, keywords: KeywordSet): void {
  const lost = state.stat(unit, Stat.Keywords) & widenForRemoval(keywords);
  if (lost === 0) return;
  const gone = widenForRemoval(lost);
  state.setStat(unit, Stat.OwnKeywords, state.stat(unit, Stat.OwnKeywords) & ~gone);
  state.setChange(unit, Change.LostKeywords, state.change(unit, Change.LostKeywords) | gone);
  refreshKeywords(state, unit);

  state.report?.keywords('keywordsLost', unit, lost);
}

export function loseKeyword(state: KardsState, unit: UnitRef, keyword: Keyword): void {
  if (state.has(unit, keyword)) removeKeywords(state, unit, only(keyword));
}
