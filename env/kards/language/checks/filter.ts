import { boundsOf, type ConditionDefinition, type FilterDefinition } from '../../cards/definition.js';
import { isHqSort, type Situation, type Sort, sortsMatching } from '../compiler/context.js';
import { LINE_SIZE } from '../../state/limits.js';
import { type Path, refuse } from './field-error.js';

/** Refuses targets and conditions whose answer could never change. */

const UNIT_ONLY_FIELDS = ['types', 'keyword', 'cost', 'attack'];
const NARROWING_FIELDS = ['side', 'kind', 'types', 'line', 'keyword', 'adjacent', 'subject', 'self'];

/** Gives the sorts of thing that the filter could match. */
export function checkFilter(filter: FilterDefinition, situation: Situation, at: Path): Sort[] {
  for (const field of ['self', 'adjacent']) {
    if (filter[field] === undefined || situation.source.length > 0) continue;
    const reason =
      situation.bearer === 'unit' ? 'A destroyed unit has left the battlefield' : 'This card is no unit';
    refuse([...at, field], `${reason}, so ${field} would mean nothing. Remove it.`);
  }
  if (filter.subject !== undefined && situation.subject === null) {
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
  const sorts = sortsMatching(filter, situation);
  if (sorts.length === 0) refuse(at, explainNoMatch(filter, situation));
  return sorts;
}

function explainNoMatch(filter: FilterDefinition, situation: Situation): string {
  if (sortsMatching({ ...filter, kind: 'any' }, situation).length > 0 && filter.kind === undefined) {
    return 'Only an HQ could match here, and kind is unit unless given. Add kind: hq.';
  }
  const given = NARROWING_FIELDS.filter((field) => filter[field] !== undefined);
  return `Nothing can ever meet all of ${given.join(', ')} here. Remove or change one of them.`;
}

/** How many things could match at once. */
function mostMatches(filter: FilterDefinition, sorts: readonly Sort[]): number {
  if (filter.self || filter.subject) return 1;
  const units = sorts.filter((sort) => !isHqSort(sort));
  const supportLines = new Set(units.filter(({ line }) => line === 'support').map(({ side }) => side)).size;
  const atFront = units.some(({ line }) => line === 'front') ? LINE_SIZE : 0;
  const most = sorts.length - units.length + supportLines * (LINE_SIZE - 1) + atFront;
  return filter.adjacent ? Math.min(most, 2) : most;
}

export function checkCondition(condition: ConditionDefinition, situation: Situation, at: Path): void {
  const most = mostMatches(condition, checkFilter(condition, situation, at));
  const { atLeast, atMost = most } = boundsOf(condition);
  if (atLeast > most) refuse([...at, 'atLeast'], `No more than ${most} can match at once. Lower atLeast.`);
  if (atLeast > atMost) refuse([...at, 'atLeast'], 'atLeast is above atMost. Swap them.');
  if (atLeast === 0 && atMost >= most) {
    refuse(at, `This always holds, since 0 to ${most} can match. Narrow atLeast or atMost, or remove it.`);
  }
}
