import { selectorsIn } from '../compiler/filter.js';
import { type Allegiance, type FilterDefinition, UNIT_TYPES, type UnitType } from '../../cards/definition.js';
import { isHqSort, type Situation, type Sort, sortsMatching, type Subject } from '../compiler/context.js';
import type { Argument } from '../vocabulary/plugin.js';

/** One particular thing, which a sentence calls by name. */
export type Named = 'self' | 'friendlyHq' | 'enemyHq' | Subject['role'];

/** What a text has to say of a filter. Whatever goes without saying is left at `any`, or out. */
export interface Scope {
  readonly named: Named | null;
  readonly side: Allegiance;
  readonly kind: 'unit' | 'hq' | 'any';
  readonly types: readonly UnitType[];
  readonly line?: 'support' | 'front';
  readonly adjacent?: boolean;
  /** Whether it leaves out the unit with the ability. */
  readonly isOther: boolean;
  /** The trigger's other party, if it leaves that out. */
  readonly except: Named | null;
  readonly selectors: readonly (readonly [name: string, value: Argument])[];
}

function sideOf(sorts: readonly Sort[]): Allegiance {
  return sorts.every(({ side }) => side === sorts[0].side) ? sorts[0].side : 'any';
}

function kindOf(sorts: readonly Sort[]): Scope['kind'] {
  return sorts.every(isHqSort) ? 'hq' : sorts.some(isHqSort) ? 'any' : 'unit';
}

/** The one thing that a filter speaks of, if there is one, and all that this thing could be. */
function identify(
  filter: FilterDefinition,
  sorts: readonly Sort[],
  { source, subject }: Situation,
): [Named | null, readonly Sort[]] {
  if (filter.self) return ['self', source];
  if (sorts.length === 1 && isHqSort(sorts[0]) && (!filter.subject || subject?.sorts.length === 1)) {
    return [`${sorts[0].side}Hq`, sorts];
  }
  return filter.subject && subject !== null ? [subject.role, subject.sorts] : [null, []];
}

export function scopeOf(filter: FilterDefinition, situation: Situation): Scope {
  const { source, subject } = situation;
  const sorts = sortsMatching(filter, situation);
  const [named, possible] = identify(filter, sorts, situation);
  const overlaps = (others: readonly Sort[]): boolean => sorts.some((sort) => others.includes(sort));
  const isSideObvious = named === null ? filter.adjacent : sideOf(possible) !== 'any';
  const isLineObvious = named !== null && possible.every(({ line }) => line === filter.line);
  return {
    named,
    side: isSideObvious ? 'any' : sideOf(sorts),
    kind: named !== null && kindOf(possible) !== 'any' ? 'any' : kindOf(sorts),
    types: UNIT_TYPES.filter((type) => filter.types?.includes(type)),
    line: isLineObvious || kindOf(sorts) === 'hq' ? undefined : filter.line,
    adjacent: filter.adjacent,
    isOther: filter.self === false && !filter.adjacent && overlaps(source),
    except: filter.subject === false && subject !== null && overlaps(subject.sorts) ? subject.role : null,
    selectors: selectorsIn(filter).map((name) => [name, filter[name] as Argument]),
  };
}
