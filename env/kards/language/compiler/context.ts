import {
  type AbilityDefinition,
  type Allegiance,
  type CardDefinition,
  type FilterDefinition,
  UNIT_TYPES,
  type UnitType,
} from '../../cards/definition.js';
import { Moment } from '../../state/card.js';
import { isCardsMoment, isPlayersMoment, momentOf } from '../vocabulary/triggers.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import type { TriggerWord } from '../vocabulary/word.js';

/** What is known of an ability before any game: who is involved, and what its filters could ever match. */

/** A kind of unit or HQ that a filter might match. */
export interface Candidate {
  readonly side: 'friendly' | 'enemy';
  readonly type: UnitType | 'hq';
  readonly line: 'support' | 'front';
}

export interface Subject {
  /**
   * An `actor` is the unit whose moment it is, a `card` is the card whose moment it is, and a `player` is the HQ
   * of the player whose moment it is. The rest are the other party to a unit's own moment.
   */
  readonly role:
    | 'actor'
    | 'actorOrHq'
    | 'card'
    | 'player'
    | 'target'
    | 'attacker'
    | 'damager'
    | 'destroyer'
    | 'receiver'
    | 'opponent'
    | 'partner'
    | 'order';
  /** What it may be on the battlefield as the ability resolves. */
  readonly candidates: readonly Candidate[];
}

/** The type of the card that has an ability. A keyword's belong to any `unit`, and a given one to any unit or HQ: a `holder`. */
export type BearerType = CardDefinition['type'] | 'unit' | 'holder';

/** How an ability comes to work. A given one is a `unit`'s. */
export type Bearer = 'unit' | 'order' | 'countermeasure' | 'hand';

export interface AbilityContext {
  readonly bearer: Bearer;
  readonly trigger: TriggerWord;
  /** Whose moment sets it off. */
  readonly actor: 'self' | Allegiance;
  /** What the unit with the ability may be: nothing, if there is none on the battlefield. */
  readonly source: readonly Candidate[];
  readonly subject: Subject | null;
  /** Inside the effect `later`. */
  readonly isDelayed?: boolean;
}

export const ALL_CANDIDATES: readonly Candidate[] = (['friendly', 'enemy'] as const).flatMap(
  (side): Candidate[] => [
    { side, type: 'hq', line: 'support' },
    ...UNIT_TYPES.flatMap((type) => (['support', 'front'] as const).map((line) => ({ side, type, line }))),
  ],
);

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

const ENEMY_TARGETS = candidatesWith({ side: 'enemy', kind: 'any' });
const RECEIVER: Subject = { role: 'receiver', candidates: ALL_CANDIDATES };

const OWN_SUBJECTS: Partial<Record<TriggerWord['moment'], Subject>> = {
  attack: { role: 'target', candidates: ENEMY_TARGETS },
  attacked: { role: 'attacker', candidates: candidatesWith({ side: 'enemy' }) },
  damage: { role: 'damager', candidates: candidatesWith({}) },
  destroy: { role: 'destroyer', candidates: candidatesWith({}) },
  hit: RECEIVER,
  combatHit: RECEIVER,
  hurt: { role: 'damager', candidates: candidatesWith({}) },
  afterAttack: { role: 'target', candidates: ENEMY_TARGETS },
  afterCombat: { role: 'opponent', candidates: candidatesWith({}) },
  pincer: { role: 'partner', candidates: candidatesWith({ side: 'friendly' }) },
  targeted: { role: 'order', candidates: [] },
  deploymentTargeted: { role: 'opponent', candidates: candidatesWith({}) },
};

/** Whether the reference `other` names anything. */
export const hasOtherParty = ({ moment }: TriggerWord): boolean =>
  moment in OWN_SUBJECTS || moment === 'kill' || moment === 'order' || moment === 'discard';

function subjectOf(
  bearer: Bearer,
  trigger: TriggerWord,
  side: AbilityContext['actor'],
  of: AbilityDefinition['of'],
): Subject | null {
  const { moment } = trigger;
  if (side === 'self') return OWN_SUBJECTS[moment] ?? null;
  if (isPlayersMoment(trigger)) return { role: 'player', candidates: candidatesWith({ side, kind: 'hq' }) };
  if (isCardsMoment(trigger))
    return { role: 'card', candidates: moment === 'play' ? candidatesWith({ side }) : [] };
  if (moment === 'destroy' || moment === 'leave' || moment === 'return')
    return { role: 'actor', candidates: [] };
  const mayBeHq =
    of === undefined
      ? ['attacked', 'hurt', 'targeted', 'deploymentTargeted'].includes(moment)
      : typeof of === 'string' || (of.kind ?? 'unit') !== 'unit';
  if (mayBeHq) return { role: 'actorOrHq', candidates: candidatesWith({ side, kind: 'any' }) };
  // A countermeasure answers a move before it is made.
  const isInSupport = moment === 'deploy' || (moment === 'move' && bearer === 'countermeasure');
  return { role: 'actor', candidates: candidatesWith({ side, line: isInSupport ? 'support' : undefined }) };
}

function actorOf(
  bearer: Bearer,
  trigger: TriggerWord,
  { by = 'any', of }: AbilityDefinition,
): AbilityContext['actor'] {
  if (bearer === 'countermeasure' && momentOf(trigger) <= Moment.Move)
    return trigger.moment === 'attacked' ? 'friendly' : 'enemy';
  if (of === 'self') return of;
  if (typeof of === 'string') return of === 'friendlyHq' ? 'friendly' : of === 'enemyHq' ? 'enemy' : by;
  if (of !== undefined) return of.side ?? (trigger.of === 'self' || trigger.of === 'any' ? by : trigger.of);
  return trigger.of === 'any' || (trigger.of === 'self' && bearer === 'countermeasure') ? by : trigger.of;
}

export function contextOf(
  ability: AbilityDefinition,
  type: BearerType,
  vocabulary: Vocabulary,
): AbilityContext {
  const bearer = ability.zone ?? (type === 'order' || type === 'countermeasure' ? type : 'unit');
  const trigger = vocabulary.triggerOf(ability);
  const actor = actorOf(bearer, trigger, ability);
  const hasSource = bearer === 'unit' && !(actor === 'self' && trigger.moment === 'destroy');
  const self: FilterDefinition =
    type === 'holder' ? { kind: 'any' } : type === 'unit' ? {} : { types: [type as UnitType] };
  const source = hasSource ? candidatesWith({ side: 'friendly', ...self }) : [];
  return { bearer, trigger, actor, source, subject: subjectOf(bearer, trigger, actor, ability.of) };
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
