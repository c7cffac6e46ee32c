import { lowest, only, sizeOf, withoutLowest } from '../../../core/bits.js';
import { enemyOf } from '../../../core/header.js';
import {
  ALL_UNITS,
  BOTH_HQS,
  Group,
  NO_UNIT,
  RECORDS,
  type UnitRef,
  type UnitSet,
} from '../../state/cells.js';
import { neighboursOf } from '../../state/line.js';
import type { KardsState } from '../../state/state.js';
import { BattleReader } from '../vocabulary/battle-reader.js';
import type { Argument, SelectorSpec } from '../vocabulary/plugin.js';
import { FILTER_FIELDS, lookUp, type Vocabulary } from '../vocabulary/vocabulary.js';
import type { Selection, Predicate } from '../../state/card.js';
import {
  boundsOf,
  type ConditionDefinition,
  type FilterDefinition,
  UNIT_TYPES,
} from '../../cards/definition.js';

const KINDS = { unit: ALL_UNITS, hq: BOTH_HQS, any: ALL_UNITS | BOTH_HQS } as const;
const reader = new BattleReader();

/** The names of the selectors that look at each unit in turn. */
export const selectorsIn = (filter: FilterDefinition | undefined): string[] =>
  Object.keys(filter ?? {}).filter((name) => !FILTER_FIELDS.includes(name) && filter?.[name] !== undefined);

const narrow = (units: UnitSet, wanted: boolean | undefined, members: UnitSet): UnitSet =>
  wanted === undefined ? units : units & (wanted ? members : ~members);

const besides = (state: KardsState, unit: UnitRef): UnitSet =>
  unit === NO_UNIT ? 0 : neighboursOf(state.line(state.lineOf(unit)), unit);

export function compileFilter(filter: FilterDefinition, vocabulary: Vocabulary): Selection {
  const { self, subject, adjacent } = filter;
  const kinds = KINDS[filter.kind ?? 'unit'];
  const takesFriends = filter.side !== 'enemy';
  const takesEnemies = filter.side !== 'friendly';
  const atFront = filter.line === undefined ? undefined : filter.line === 'front';
  const types = filter.types?.map((type) => UNIT_TYPES.indexOf(type));
  const tests = selectorsIn(filter).map((name): { spec: SelectorSpec; value: Argument } => ({
    spec: lookUp('selector', vocabulary.selectors, name),
    value: filter[name] as Argument,
  }));

  return (state, owner, source, subjectUnit) => {
    let units =
      (takesFriends ? state.forcesOf(owner) : 0) | (takesEnemies ? state.forcesOf(enemyOf(owner)) : 0);
    units = narrow(units & kinds, atFront, state.group(Group.AtFront));
    units = narrow(narrow(units, self, only(source)), subject, only(subjectUnit));
    if (adjacent !== undefined) units = narrow(units, adjacent, besides(state, source));
    if (types !== undefined) {
      let ofTypes = 0;
      for (let index = 0; index < types.length; index++) ofTypes |= state.ofType(types[index]);
      units &= ofTypes;
    }
    for (let index = 0; index < tests.length && units !== 0; index++) {
      const { spec, value } = tests[index];
      reader.bind(state, owner, source, subjectUnit);
      for (let rest = units; rest !== 0; rest = withoutLowest(rest)) {
        if (!spec.matches(reader, lowest(rest), value)) units &= ~only(lowest(rest));
      }
    }
    return units;
  };
}

export function compileCondition(condition: ConditionDefinition, vocabulary: Vocabulary): Predicate {
  const select = compileFilter(condition, vocabulary);
  const { atLeast, atMost = RECORDS } = boundsOf(condition);
  return (state, owner, source, subject) => {
    const matches = sizeOf(select(state, owner, source, subject));
    return matches >= atLeast && matches <= atMost;
  };
}
