import {
  type Allegiance,
  boundsOf,
  type ConditionDefinition,
  type FilterDefinition,
} from '../../cards/definition.js';
import {
  type AbilityContext,
  type Candidate,
  candidatesMatching,
  isHqCandidate,
} from '../compiler/context.js';

/** What a text has to say of a selector's place in the game. Whatever goes without saying is left at `any`, or out. */
export interface Scope {
  /** The one thing that it speaks of, if there is one. A `subjectUnit` is known to be no HQ. */
  readonly named: 'self' | 'subject' | 'subjectUnit' | 'friendlyHq' | 'enemyHq' | null;
  readonly side: Allegiance;
  readonly kind: 'unit' | 'hq' | 'any';
  readonly line?: 'support' | 'front';
  /** Whether it leaves out the card with the ability, and the trigger's subject. */
  readonly isOther: boolean;
  readonly isNotSubject: boolean;
}

/** For a selector that may reach anything, so that nothing goes without saying. */
export function scopeAsWritten({
  side = 'any',
  kind = 'any',
  line,
  self,
  subject,
  is,
}: FilterDefinition): Scope {
  const rest = { side, kind, line, isOther: self === false, isNotSubject: subject === false };
  if (is !== undefined) return { ...rest, named: null };
  if (self || subject) return { ...rest, named: self ? 'self' : 'subject' };
  return kind === 'hq' && side !== 'any'
    ? { ...rest, named: `${side}Hq`, side: 'any', kind: 'any' }
    : { ...rest, named: null };
}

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
): [Scope['named'], readonly Candidate[]] {
  if (filter.self) return ['self', source];
  if (
    candidates.length === 1 &&
    isHqCandidate(candidates[0]) &&
    (!filter.subject || subject?.candidates.length === 1)
  ) {
    return [`${candidates[0].side}Hq`, candidates];
  }
  return filter.subject && subject !== null ? ['subject', subject.candidates] : [null, []];
}

export function scopeOnBattlefield(filter: FilterDefinition, context: AbilityContext): Scope {
  const { source, subject } = context;
  const candidates = candidatesMatching(filter, context);
  if (candidates.length === 0) return scopeAsWritten({ kind: 'unit', ...filter });
  const [named, possible] = identify(filter, candidates, context);
  const overlaps = (others: readonly Candidate[]): boolean =>
    candidates.some((candidate) => others.includes(candidate));
  const isSideObvious = named === null ? filter.adjacent : sideOf(possible) !== 'any';
  const isLineObvious = named !== null && possible.every(({ line }) => line === filter.line);
  return {
    named,
    side: isSideObvious ? 'any' : sideOf(candidates),
    kind: named !== null && kindOf(possible) !== 'any' ? 'any' : kindOf(candidates),
    line: isLineObvious || kindOf(candidates) === 'hq' ? undefined : filter.line,
    isOther: filter.self === false && !filter.adjacent && overlaps(source),
    isNotSubject: filter.subject === false && subject !== null && overlaps(subject.candidates),
  };
}

/** A subject that the condition has found to be a unit needs no "if it is a unit". */
export function withoutRepeats(
  scope: Scope,
  condition: ConditionDefinition | undefined,
  context: AbilityContext,
): Scope {
  if (!condition?.subject || boundsOf(condition).atLeast === 0 || scope.named === null) return scope;
  const known = scopeOnBattlefield(condition, context);
  if (known.named !== scope.named || known.kind !== scope.kind) return scope;
  return {
    ...scope,
    kind: 'any',
    named: scope.named === 'subject' && known.kind === 'unit' ? 'subjectUnit' : scope.named,
  };
}
