import type { TriggerSpec } from '../vocabulary/plugin.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { type Bearer, triggerOf } from './ability.js';
import {
  type AbilityDefinition,
  type Allegiance,
  type CardDefinition,
  type FilterDefinition,
  UNIT_TYPES,
  type UnitType,
} from '../../cards/definition.js';

/** What is known of an ability before any game: who is involved, and what its filters could ever match. */

/** A sort of thing that can stand on the battlefield. */
export interface Sort {
  readonly side: 'friendly' | 'enemy';
  readonly type: UnitType | 'hq';
  readonly line: 'support' | 'front';
}

export interface Subject {
  /** An `actor` is the unit whose moment it is, and a `player` is the HQ of the player whose moment it is. */
  readonly role: 'actor' | 'actorOrHq' | 'player' | 'target' | 'attacker' | 'damager' | 'destroyer';
  readonly sorts: readonly Sort[];
}

/** The type of the card that has an ability. A keyword's abilities belong to any `unit`. */
export type BearerType = CardDefinition['type'] | 'unit';

export interface Situation {
  readonly bearer: Bearer;
  readonly trigger: TriggerSpec;
  /** Whose moment sets it off. */
  readonly actor: 'self' | Allegiance;
  /** What the unit with the ability may be: nothing, if there is none on the battlefield. */
  readonly source: readonly Sort[];
  readonly subject: Subject | null;
}

const EVERY_SORT: readonly Sort[] = (['friendly', 'enemy'] as const).flatMap((side): Sort[] => [
  { side, type: 'hq', line: 'support' },
  ...UNIT_TYPES.flatMap((type) => (['support', 'front'] as const).map((line) => ({ side, type, line }))),
]);

export const isHqSort = (sort: Sort): boolean => sort.type === 'hq';

/** The sorts that meet the fields which ask nothing of the ability's place. */
function sortsWith({ side = 'any', kind = 'unit', types, line }: FilterDefinition): Sort[] {
  return EVERY_SORT.filter(
    (sort) =>
      (side === 'any' || sort.side === side) &&
      (kind === 'any' || isHqSort(sort) === (kind === 'hq')) &&
      (types === undefined || types.includes(sort.type as UnitType)) &&
      (line === undefined || sort.line === line),
  );
}

const OWN_SUBJECTS: Partial<Record<TriggerSpec['moment'], Subject>> = {
  attack: { role: 'target', sorts: sortsWith({ side: 'enemy', kind: 'any' }) },
  attacked: { role: 'attacker', sorts: sortsWith({ side: 'enemy' }) },
  damage: { role: 'damager', sorts: sortsWith({}) },
  destroy: { role: 'destroyer', sorts: sortsWith({}) },
};

export const isPlayersMoment = ({ moment }: TriggerSpec): boolean =>
  moment === 'order' || moment === 'turnStart' || moment === 'turnEnd';

function subjectOf(bearer: Bearer, trigger: TriggerSpec, side: Situation['actor']): Subject | null {
  const { moment } = trigger;
  if (side === 'self') return OWN_SUBJECTS[moment] ?? null;
  if (isPlayersMoment(trigger)) return { role: 'player', sorts: sortsWith({ side, kind: 'hq' }) };
  if (moment === 'destroy') return null;
  if (moment === 'attacked') return { role: 'actorOrHq', sorts: sortsWith({ side, kind: 'any' }) };
  // A countermeasure answers a move before it is made.
  const isInSupport = moment === 'deploy' || (moment === 'move' && bearer === 'countermeasure');
  return { role: 'actor', sorts: sortsWith({ side, line: isInSupport ? 'support' : undefined }) };
}

function actorOf(bearer: Bearer, { moment, of }: TriggerSpec, by: Allegiance = 'any'): Situation['actor'] {
  if (bearer === 'countermeasure') return moment === 'attacked' ? 'friendly' : 'enemy';
  return of === 'any' ? by : of;
}

export function situationOf(ability: AbilityDefinition, type: BearerType, vocabulary: Vocabulary): Situation {
  const bearer = type === 'order' || type === 'countermeasure' ? type : 'unit';
  const trigger = triggerOf(ability, vocabulary);
  const actor = actorOf(bearer, trigger, ability.by);
  const hasSource = bearer === 'unit' && !(actor === 'self' && trigger.moment === 'destroy');
  const types = type === 'unit' ? undefined : [type as UnitType];
  const source = hasSource ? sortsWith({ side: 'friendly', types }) : [];
  return { bearer, trigger, actor, source, subject: subjectOf(bearer, trigger, actor) };
}

/** Every sort of thing that a filter could match. */
export function sortsMatching(filter: FilterDefinition, { source, subject }: Situation): Sort[] {
  if (filter.self && (filter.adjacent || filter.subject)) return [];
  return sortsWith(filter).filter(
    (sort) =>
      (!filter.self || source.includes(sort)) &&
      (!filter.subject || subject?.sorts.includes(sort)) &&
      // No line holds both players' things.
      (!filter.adjacent || sort.side === 'friendly') &&
      (filter.keyword === undefined || canHaveKeyword(sort, filter.keyword)),
  );
}

export function canHaveKeyword({ type, line }: Sort, keyword: string): boolean {
  return type !== 'hq' && (keyword !== 'smokescreen' || (type !== 'fighter' && line !== 'front'));
}
