import type { TriggerSpec } from '../vocabulary/plugin.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import type { Bearer } from './ability.js';
import {
  type AbilityDefinition,
  type Allegiance,
  type CardDefinition,
  type FilterDefinition,
  UNIT_TYPES,
  type UnitType,
} from '../../cards/definition.js';

/** What is known of an ability before any game: who is involved, and what its filters could ever match. */

/** A kind of unit or HQ that a filter might match. */
export interface Candidate {
  readonly side: 'friendly' | 'enemy';
  readonly type: UnitType | 'hq';
  readonly line: 'support' | 'front';
}

export interface Subject {
  /** An `actor` is the unit whose moment it is, and a `player` is the HQ of the player whose moment it is. */
  readonly role: 'actor' | 'actorOrHq' | 'player' | 'target' | 'attacker' | 'damager' | 'destroyer';
  readonly candidates: readonly Candidate[];
}

/** The type of the card that has an ability. A keyword's abilities belong to any `unit`. */
export type BearerType = CardDefinition['type'] | 'unit';

export interface AbilityContext {
  readonly bearer: Bearer;
  readonly trigger: TriggerSpec;
  /** Whose moment sets it off. */
  readonly actor: 'self' | Allegiance;
  /** What the unit with the ability may be: nothing, if there is none on the battlefield. */
  readonly source: readonly Candidate[];
  readonly subject: Subject | null;
}

const ALL_CANDIDATES: readonly Candidate[] = (['friendly', 'enemy'] as const).flatMap((side): Candidate[] => [
  { side, type: 'hq', line: 'support' },
  ...UNIT_TYPES.flatMap((type) => (['support', 'front'] as const).map((line) => ({ side, type, line }))),
]);

export const isHqCandidate = (candidate: Candidate): boolean => candidate.type === 'hq';

/** The candidates that meet the fields which do not depend on the ability. */
function candidatesWith({ side = 'any', kind = 'unit', types, line }: FilterDefinition): Candidate[] {
  return ALL_CANDIDATES.filter(
    (candidate) =>
      (side === 'any' || candidate.side === side) &&
      (kind === 'any' || isHqCandidate(candidate) === (kind === 'hq')) &&
      (types === undefined || types.includes(candidate.type as UnitType)) &&
      (line === undefined || candidate.line === line),
  );
}

const OWN_SUBJECTS: Partial<Record<TriggerSpec['moment'], Subject>> = {
  attack: { role: 'target', candidates: candidatesWith({ side: 'enemy', kind: 'any' }) },
  attacked: { role: 'attacker', candidates: candidatesWith({ side: 'enemy' }) },
  damage: { role: 'damager', candidates: candidatesWith({}) },
  destroy: { role: 'destroyer', candidates: candidatesWith({}) },
};

export const isPlayersMoment = ({ moment }: TriggerSpec): boolean =>
  moment === 'order' || moment === 'turnStart' || moment === 'turnEnd';

function subjectOf(bearer: Bearer, trigger: TriggerSpec, side: AbilityContext['actor']): Subject | null {
  const { moment } = trigger;
  if (side === 'self') return OWN_SUBJECTS[moment] ?? null;
  if (isPlayersMoment(trigger)) return { role: 'player', candidates: candidatesWith({ side, kind: 'hq' }) };
  if (moment === 'destroy') return null;
  if (moment === 'attacked') return { role: 'actorOrHq', candidates: candidatesWith({ side, kind: 'any' }) };
  // A countermeasure answers a move before it is made.
  const isInSupport = moment === 'deploy' || (moment === 'move' && bearer === 'countermeasure');
  return { role: 'actor', candidates: candidatesWith({ side, line: isInSupport ? 'support' : undefined }) };
}

function actorOf(
  bearer: Bearer,
  { moment, of }: TriggerSpec,
  by: Allegiance = 'any',
): AbilityContext['actor'] {
  if (bearer === 'countermeasure') return moment === 'attacked' ? 'friendly' : 'enemy';
  return of === 'any' ? by : of;
}

export function contextOf(
  ability: AbilityDefinition,
  type: BearerType,
  vocabulary: Vocabulary,
): AbilityContext {
  const bearer = type === 'order' || type === 'countermeasure' ? type : 'unit';
  const trigger = vocabulary.triggerOf(ability);
  const actor = actorOf(bearer, trigger, ability.by);
  const hasSource = bearer === 'unit' && !(actor === 'self' && trigger.moment === 'destroy');
  const types = type === 'unit' ? undefined : [type as UnitType];
  const source = hasSource ? candidatesWith({ side: 'friendly', types }) : [];
  return { bearer, trigger, actor, source, subject: subjectOf(bearer, trigger, actor) };
}

/** Every candidate that a filter could match. */
export function candidatesMatching(
  filter: FilterDefinition,
  { source, subject }: AbilityContext,
): Candidate[] {
  if (filter.self && (filter.adjacent || filter.subject)) return [];
  return candidatesWith(filter).filter(
    (candidate) =>
      (!filter.self || source.includes(candidate)) &&
      (!filter.subject || subject?.candidates.includes(candidate)) &&
      // No line holds both players' things.
      (!filter.adjacent || candidate.side === 'friendly') &&
      (filter.keyword === undefined || canHaveKeyword(candidate, filter.keyword)),
  );
}

export function canHaveKeyword({ type, line }: Candidate, keyword: string): boolean {
  return type !== 'hq' && (keyword !== 'smokescreen' || (type !== 'fighter' && line !== 'front'));
}
