import { boundsOf, type ConditionDefinition, type FilterDefinition } from '../../cards/definition.js';
import {
  isHqCandidate,
  type AbilityContext,
  type Candidate,
  candidatesMatching,
} from '../compiler/context.js';
import { LINE_SIZE } from '../../state/limits.js';
import { type Path, refuse } from './field-error.js';

/** Refuses targets and conditions whose answer could never change. */

const UNIT_ONLY_FIELDS = ['types', 'keyword', 'cost', 'attack'];
const NARROWING_FIELDS = ['side', 'kind', 'types', 'line', 'keyword', 'adjacent', 'subject', 'self'];

/** Returns the candidates that the filter could match. */
export function checkFilter(filter: FilterDefinition, context: AbilityContext, at: Path): Candidate[] {
  for (const field of ['self', 'adjacent']) {
    if (filter[field] === undefined || context.source.length > 0) continue;
    const reason =
      context.bearer === 'unit' ? 'A destroyed unit has left the battlefield' : 'This card is no unit';
    refuse([...at, field], `${reason}, so ${field} would mean nothing. Remove it.`);
  }
  if (filter.subject !== undefined && context.subject === null) {
    refuse([...at, 'subject'], 'This trigger has no other party on the battlefield. Remove subject.');
  }
  const unitOnly = UNIT_ONLY_FIELDS.find((field) => filter[field] !== undefined);
  if (filter.kind === 'hq' && unitOnly !== undefined) {
    refuse([...at, unitOnly], `An HQ has no ${unitOnly}. Remove that, or kind.`);
  }
  if (filter.kind === 'any' && filter.types !== undefined) {
    refuse([...at, 'kind'], 'types leaves out every HQ. Remove kind, or types.');
  }
  if (filter.defense?.max === 0 && (filter.kind ?? 'unit') === 'unit') {
    refuse([...at, 'defense', 'max'], 'A unit with 0 defense is destroyed. Give 1 or more.');
  }
  const candidates = candidatesMatching(filter, context);
  if (candidates.length === 0) refuse(at, explainNoMatch(filter, context));
  return candidates;
}

function explainNoMatch(filter: FilterDefinition, context: AbilityContext): string {
  if (candidatesMatching({ ...filter, kind: 'any' }, context).length > 0 && filter.kind === undefined) {
    return 'Only an HQ could match here, and kind is unit unless given. Add kind: hq.';
  }
  const given = NARROWING_FIELDS.filter((field) => filter[field] !== undefined);
  return `Nothing can ever meet all of ${given.join(', ')} here. Remove or change one of them.`;
}

/** How many things could match at once. */
function mostMatches(filter: FilterDefinition, candidates: readonly Candidate[]): number {
  if (filter.self || filter.subject) return 1;
  const units = candidates.filter((candidate) => !isHqCandidate(candidate));
  const supportLines = new Set(units.filter(({ line }) => line === 'support').map(({ side }) => side)).size;
  const atFront = units.some(({ line }) => line === 'front') ? LINE_SIZE : 0;
  const most = candidates.length - units.length + supportLines * (LINE_SIZE - 1) + atFront;
  return filter.adjacent ? Math.min(most, 2) : most;
}

export function checkCondition(condition: ConditionDefinition, context: AbilityContext, at: Path): void {
  const most = mostMatches(condition, checkFilter(condition, context, at));
  const { atLeast, atMost = most } = boundsOf(condition);
  if (atLeast > most) refuse([...at, 'atLeast'], `No more than ${most} can match at once. Lower atLeast.`);
  if (atLeast > atMost) refuse([...at, 'atLeast'], 'atLeast is above atMost. Swap them.');
  if (atLeast === 0 && atMost >= most) {
    refuse(at, `This always holds, since 0 to ${most} can match. Narrow atLeast or atMost, or remove it.`);
  }
}
