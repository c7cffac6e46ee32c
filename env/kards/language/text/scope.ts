import { type Allegiance, type FilterDefinition, UNIT_TYPES, type UnitType } from '../../cards/definition.js';
import type { Argument } from '../vocabulary/plugin.js';
import {
  type AbilityContext,
  type Candidate,
  candidatesMatching,
  isHqCandidate,
  type Subject,
} from '../compiler/context.js';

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

/** The fields that a scope has a place for. */
const OWN_FIELDS = [
  'side',
  'kind',
  'types',
  'line',
  'self',
  'subject',
  'adjacent',
  'pick',
  'count',
  'atLeast',
  'atMost',
];

function sideOf(candidates: readonly Candidate[]): Allegiance {
  return candidates.every(({ side }) => side === candidates[0].side) ? candidates[0].side : 'any';
}

function kindOf(candidates: readonly Candidate[]): Scope['kind'] {
  return candidates.every(isHqCandidate) ? 'hq' : candidates.some(isHqCandidate) ? 'any' : 'unit';
}

/** The one thing that a filter speaks of, if there is one, and all that this thing could be. */
function identify(
  filter: FilterDefinition,
  candidates: readonly Candidate[],
  { source, subject }: AbilityContext,
): [Named | null, readonly Candidate[]] {
  if (filter.self) return ['self', source];
  if (
    candidates.length === 1 &&
    isHqCandidate(candidates[0]) &&
    (!filter.subject || subject?.candidates.length === 1)
  ) {
    return [`${candidates[0].side}Hq`, candidates];
  }
  return filter.subject && subject !== null ? [subject.role, subject.candidates] : [null, []];
}

export function scopeOf(filter: FilterDefinition, context: AbilityContext): Scope {
  const { source, subject } = context;
  const candidates = candidatesMatching(filter, context);
  const [named, possible] = identify(filter, candidates, context);
  const overlaps = (others: readonly Candidate[]): boolean =>
    candidates.some((candidate) => others.includes(candidate));
  const isSideObvious = named === null ? filter.adjacent : sideOf(possible) !== 'any';
  const isLineObvious = named !== null && possible.every(({ line }) => line === filter.line);
  return {
    named,
    side: isSideObvious ? 'any' : sideOf(candidates),
    kind: named !== null && kindOf(possible) !== 'any' ? 'any' : kindOf(candidates),
    types: UNIT_TYPES.filter((type) => filter.types?.includes(type)),
    line: isLineObvious || kindOf(candidates) === 'hq' ? undefined : filter.line,
    adjacent: filter.adjacent,
    isOther: filter.self === false && !filter.adjacent && overlaps(source),
    except:
      filter.subject === false && subject !== null && overlaps(subject.candidates) ? subject.role : null,
    selectors: Object.entries(filter).filter(
      ([name, value]) => value !== undefined && !OWN_FIELDS.includes(name),
    ) as [string, Argument][],
  };
}
