import type { Localized } from '../../../core/text/language.js';
import type { Range } from '../../cards/definition.js';
import type { UnitRef } from '../../state/cells.js';
import type { BattleReader } from './battle-reader.js';
import type { Argument, SelectorSpec } from './plugin.js';

/** The selectors that look at one unit at a time. Side, kind, type, line and position are set arithmetic. */

const selector = <Value extends Argument>(spec: SelectorSpec<Value>): SelectorSpec => spec;

function describeRange({ min, max }: Range): Localized {
  if (min === undefined) return { en: `${max} or less`, zh: `不大于${max}` };
  if (max === undefined) return { en: `${min} or more`, zh: `不小于${min}` };
  return min === max ? { en: `${min}`, zh: `为${min}` } : { en: `${min} to ${max}`, zh: `为${min}至${max}` };
}

function ranged(name: Localized, read: (battle: BattleReader, unit: UnitRef) => number): SelectorSpec {
  return selector<Range>({
    parameter: { type: 'range' },
    matches(battle, unit, { min, max }) {
      const value = read(battle, unit);
      return (min === undefined || value >= min) && (max === undefined || value <= max);
    },
    text: {
      en: (range, { target }) => `${target} with ${name.en} ${describeRange(range).en}`,
      zh: (range, { target }) => `${name.zh}${describeRange(range).zh}的${target}`,
    },
  });
}

export const SELECTORS: Record<string, SelectorSpec> = {
  keyword: selector<string>({
    parameter: { type: 'keyword' },
    matches: (battle, unit, keyword) => battle.has(unit, keyword),
    text: {
      en: (keyword, { target, keywordName }) => `${target} with ${keywordName(keyword)}`,
      zh: (keyword, { target, keywordName }) => `具有${keywordName(keyword)}的${target}`,
    },
  }),
  cost: ranged({ en: 'cost', zh: '花费' }, (battle, unit) => battle.cost(unit)),
  attack: ranged({ en: 'attack', zh: '攻击力' }, (battle, unit) => battle.attack(unit)),
  defense: ranged({ en: 'defense', zh: '防御力' }, (battle, unit) => battle.defense(unit)),
  damaged: selector<boolean>({
    parameter: { type: 'boolean' },
    matches: (battle, unit, damaged) => battle.damageOn(unit) > 0 === damaged,
    text: {
      en: (damaged, { target }) => `${damaged ? 'damaged' : 'undamaged'} ${target}`,
      zh: (damaged, { target }) => `${damaged ? '已' : '未'}受伤的${target}`,
    },
  }),
};
