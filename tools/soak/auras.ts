import { includes, lowest, only, withoutLowest } from '../../env/core/bits.js';
import { type Aura, type Card, CardType } from '../../env/kards/state/card.js';
import {
  type ConditionDefinition,
  type FilterDefinition,
  type AmountRange,
  type EffectDefinition,
  type UnitDefinition,
} from '../../env/kards/cards/definition.js';
import { combineKeywords, Keyword } from '../../env/kards/state/keywords.js';
import { auraPart, damageOn } from '../../env/kards/rules/stats.js';
import {
  ALL_UNITS,
  Change,
  CHANGES,
  Global,
  Pile,
  PILES,
  QUEUE,
  STATE_SIZE,
  Group,
  isHq,
  Stat,
  type UnitRef,
  type UnitSet,
} from '../../env/kards/state/cells.js';
import { positionOf } from '../../env/kards/state/line.js';
import type { KardsState } from '../../env/kards/state/state.js';
import type { KardsGame } from '../../env/kards/game.js';
import { isBasicAbility } from '../../env/kards/language/compiler/basic.js';
import type { CardTable } from '../../env/kards/language/compiler/table.js';
import { refreshAuras, refreshHand } from '../../env/kards/rules/auras.js';
import { Extra, GRANTS } from '../../env/kards/state/extension.js';
import { baseStat, CardStat } from '../../env/kards/state/things.js';
import { ensure } from './checking.js';

/**
 * Two checks on auras. The first works out basic ones from scratch, one unit at a time, from the cards' definitions.
 * The second is for any aura: the rules themselves, asked again, must find nothing to change.
 */

const isWithin = (value: number, range: AmountRange | undefined): boolean =>
  range === undefined || (value >= Number(range.min ?? -Infinity) && value <= Number(range.max ?? Infinity));

const agrees = (wanted: boolean | undefined, actual: boolean): boolean =>
  wanted === undefined || wanted === actual;

function areNeighbours(state: KardsState, one: UnitRef, other: UnitRef): boolean {
  if (state.lineOf(one) !== state.lineOf(other)) return false;
  const line = state.line(state.lineOf(one));
  return Math.abs(positionOf(line, one) - positionOf(line, other)) === 1;
}

function defenseWithoutAuras(state: KardsState, unit: UnitRef): number {
  if (isHq(unit)) return state.defenseOf(unit);
  const fromAuras =
    auraPart(state, unit, Change.AuraDefenseBonus) - auraPart(state, unit, Change.AuraDefensePenalty);
  return state.stat(unit, Stat.MaxDefense) - fromAuras - damageOn(state, unit);
}

function matches(state: KardsState, filter: FilterDefinition, source: UnitRef, unit: UnitRef): boolean {
  const { side = 'any', kind = 'unit', types, line, keyword, adjacent } = filter;
  if (side !== 'any' && (side === 'friendly') !== (state.ownerOf(unit) === state.ownerOf(source)))
    return false;
  if (kind !== 'any' && (kind === 'hq') !== isHq(unit)) return false;
  const keywords = keyword === undefined ? 0 : state.table.keyword(keyword).keywords;
  const attack = state.stat(unit, Stat.Attack) - auraPart(state, unit, Change.AuraAttack);
  const { type, alsoType } = state.cardOf(unit).definition as UnitDefinition;
  return (
    (types === undefined || types.includes(type) || types.includes(alsoType!)) &&
    (line === undefined || (line === 'front') === state.isIn(Group.AtFront, unit)) &&
    (adjacent === undefined || adjacent === areNeighbours(state, source, unit)) &&
    agrees(filter.self, unit === source) &&
    agrees(filter.damaged, damageOn(state, unit) > 0) &&
    (state.stat(unit, Stat.OwnKeywords) & keywords) === keywords &&
    isWithin(baseStat(state, unit, CardStat.Cost), filter.cost) &&
    isWithin(Math.max(0, attack), filter.attack) &&
    isWithin(defenseWithoutAuras(state, unit), filter.defense)
  );
}

function holds(state: KardsState, condition: ConditionDefinition, source: UnitRef): boolean {
  let count = 0;
  for (let rest = state.everything; rest !== 0; rest = withoutLowest(rest)) {
    count += +matches(state, condition, source, lowest(rest));
  }
  const { atLeast, atMost } = condition;
  return count >= (atLeast ?? (atMost === undefined ? 1 : 0)) && count <= (atMost ?? Infinity);
}

function hasAura({ abilities }: Card): boolean {
  for (let index = 0; index < abilities.length; index++) if (abilities[index].select !== null) return true;
  return false;
}

function sourcesIn(state: KardsState): UnitSet {
  let sources = 0;
  const unsuppressed = state.everything & ALL_UNITS & ~state.group(Group.Suppressed);
  for (let rest = unsuppressed; rest !== 0; rest = withoutLowest(rest)) {
    if (hasAura(state.cardOf(lowest(rest)))) sources |= only(lowest(rest));
  }
  return sources;
}

type Total = Pick<Aura, 'attack' | 'defenseBonus' | 'defensePenalty' | 'activationCost' | 'keywords'>;

function addEffect(
  state: KardsState,
  total: Total,
  { attack = 0, defense = 0, activationCost = 0, keyword }: EffectDefinition,
): void {
  total.attack += Number(attack);
  total.defenseBonus += Math.max(0, Number(defense));
  total.defensePenalty += Math.max(0, -Number(defense));
  total.activationCost += Number(activationCost);
  if (keyword !== undefined)
    total.keywords = combineKeywords(total.keywords, state.table.keyword(String(keyword)).keywords);
}

function auraOn(state: KardsState, unit: UnitRef, sources: UnitSet): Total {
  const total = { attack: 0, defenseBonus: 0, defensePenalty: 0, activationCost: 0, keywords: 0 };
  for (let rest = sources; rest !== 0; rest = withoutLowest(rest)) {
    const source = lowest(rest);
    for (const { select, definition } of state.cardOf(source).abilities) {
      const { target, condition, effects } = definition;
      if (select === null || typeof target !== 'object' || !matches(state, target, source, unit)) continue;
      if (condition !== undefined && !holds(state, condition, source)) continue;
      for (const effect of effects) addEffect(state, total, effect);
    }
  }
  return total;
}

function isUnder(state: KardsState, unit: UnitRef, aura: Total): boolean {
  const given = aura.keywords & ~state.change(unit, Change.LostKeywords);
  let keywords = combineKeywords(state.stat(unit, Stat.OwnKeywords), given);
  const isFighter = state.typeOf(unit) === CardType.Fighter;
  if (isFighter || state.isIn(Group.AtFront, unit) || includes(keywords, Keyword.Guard)) {
    keywords &= ~only(Keyword.Smokescreen);
  }
  return (
    state.stat(unit, Stat.Keywords) === keywords &&
    auraPart(state, unit, Change.AuraAttack) === aura.attack &&
    auraPart(state, unit, Change.AuraDefenseBonus) === aura.defenseBonus &&
    auraPart(state, unit, Change.AuraDefensePenalty) === aura.defensePenalty &&
    auraPart(state, unit, Change.AuraActivationCost) === aura.activationCost
  );
}

const basicAuras: WeakMap<Card, boolean> = new WeakMap();

function hasOnlyBasicAuras(card: Card, { vocabulary }: CardTable): boolean {
  if (!basicAuras.has(card)) {
    const auras = card.abilities.filter(({ select }) => select !== null);
    basicAuras.set(
      card,
      auras.every(({ definition }) => isBasicAbility(definition, 'unit', vocabulary)),
    );
  }
  return basicAuras.get(card)!;
}

/** Whether the definitions alone say what the auras in play come to. */
function canWorkOut(state: KardsState, sources: UnitSet): boolean {
  const table = state.table as CardTable;
  if (table.hasPlugins) return false;
  if (!state.isExtended) return true;
  let areBasic = state.extra(Extra.Grants) === 0 && (sources === 0 || state.faceDown === 0);
  for (let rest = sources; rest !== 0; rest = withoutLowest(rest))
    areBasic &&= hasOnlyBasicAuras(state.cardOf(lowest(rest)), table);
  return areBasic;
}

export function areAurasRight(state: KardsState): boolean {
  const sources = sourcesIn(state);
  if (!canWorkOut(state, sources)) return true;
  if (sources === 0) return state.group(Group.UnderAura) === 0;
  for (let rest = state.everything & ALL_UNITS; rest !== 0; rest = withoutLowest(rest)) {
    if (!isUnder(state, lowest(rest), auraOn(state, lowest(rest), sources))) return false;
  }
  return true;
}

/** The cells that a refresh writes: all before the decks, the changes to units, and the bans and permits. */
const REFRESHED = [
  [0, PILES + 2 * Pile.Deck],
  [CHANGES, QUEUE],
  [STATE_SIZE, GRANTS],
];
const before = REFRESHED.map(([first, end]) => new Uint8Array(Int32Array.BYTES_PER_ELEMENT * (end - first)));
const refreshedCells: WeakMap<KardsState, Uint8Array[]> = new WeakMap();

function refreshedCellsOf(state: KardsState): Uint8Array[] {
  if (!refreshedCells.has(state)) {
    const { buffer, byteOffset, BYTES_PER_ELEMENT } = state.cells;
    const views = REFRESHED.map(
      ([first], part) => new Uint8Array(buffer, byteOffset + BYTES_PER_ELEMENT * first, before[part].length),
    );
    refreshedCells.set(state, views);
  }
  return refreshedCells.get(state)!;
}

/** For an extended state. A resampled one keeps the auras that its player saw, so this may not hold for it. */
export function checkAurasAreCurrent({ state }: KardsGame): void {
  const cells = refreshedCellsOf(state);
  const isStale = state.global(Global.AurasStale);
  for (let part = 0; part < cells.length; part++) before[part].set(cells[part]);
  refreshAuras(state);
  refreshHand(state, 0);
  refreshHand(state, 1);
  // That flag only asks for a refresh.
  state.setGlobal(Global.AurasStale, isStale);
  for (let part = 0; part < cells.length; part++)
    ensure(Buffer.compare(before[part], cells[part]) === 0, 'auras and costs are up to date');
}
