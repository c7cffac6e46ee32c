import { quote, suggest } from '../../../core/checks.js';
import {
  type AmountDefinition,
  boundsOf,
  type CardDefinition,
  type ConditionDefinition,
  type FilterDefinition,
  isUnitDefinition,
  type Reference,
  type SelectorDefinition,
  type Zone,
} from '../../cards/definition.js';
import { MAX_WORK_ON_CARD } from '../../cards/limits.js';
import { LINE_SIZE } from '../../state/limits.js';
import { BOUND_PARAMETERS, PLAYER_VALUES } from '../vocabulary/amounts.js';
import type { ReadSelector, Vocabulary } from '../vocabulary/vocabulary.js';
import { THING_KINDS, type ThingKind, type WordParameter, type WordParameters } from '../vocabulary/word.js';
import {
  type AbilityContext,
  ALL_CANDIDATES,
  type Candidate,
  candidatesMatching,
  hasOtherParty,
  isHqCandidate,
} from '../compiler/context.js';
import { type Path, refuse } from './field-error.js';

/** Refuses selectors, amounts and conditions that name what is not there, or whose answer could never change. */

/** The words and the cards that an ability may name. */
export interface Known {
  readonly vocabulary: Vocabulary;
  readonly cards: ReadonlyMap<string, CardDefinition>;
}

/** What a selector could match. */
export interface Match {
  units: readonly Candidate[];
  cards: readonly ThingKind[];
  /** The kinds among them that something has been found to use. */
  readonly uses: Set<ThingKind>;
}

/** What is known at one point of an ability. A reference that is null there names nothing. */
export interface Scope extends Known {
  readonly context: AbilityContext;
  readonly target: Match | null;
  previous: Match | null;
  readonly each: Match | null;
  readonly linked: Match | null;
  readonly canChoose: boolean;
  /** Whether it is worked out again and again, so that chance has no place in it. */
  readonly isAura: boolean;
  readonly depth: number;
  /** How many things the enclosing selector starts from. */
  readonly things?: number;
  /** For the whole card: the effects left, the work so far, the part of it in given abilities, and how often `each` was read. */
  readonly budget: { effects: number; work: number; givenWork: number; eachReads: number };
}

/** Round sizes, so that whether a card is valid does not depend on the other cards. */
export const FEW_THINGS = 20;
export const MANY_THINGS = 200;
const LIBRARY_THINGS = 1000;

function thingsIn({ fields, zones }: ReadSelector): number {
  if (zones.includes('library')) return LIBRARY_THINGS;
  const isLong = fields.happened !== undefined || zones.includes('deck') || zones.includes('discards');
  return isLong ? MANY_THINGS : FEW_THINGS;
}

export function addWork({ budget }: Scope, work: number, at: Path): void {
  budget.work += work;
  if (budget.work > MAX_WORK_ON_CARD)
    refuse(
      at,
      'This card looks at too many things, and would slow the game. Use fewer selectors, or smaller zones.',
    );
}

const CARD_KINDS: readonly ThingKind[] = ['hand', 'deck', 'aside'];
const UNIT_STATS = ['damage', 'counters', 'turns'];
const UNIT_ONLY_FIELDS = ['types', 'keyword', 'cost', 'attack'];
const BATTLEFIELD_FIELDS = [
  'line',
  'adjacent',
  'adjacentTo',
  'sameLineAs',
  'pinned',
  'suppressed',
  'arrived',
  'attacked',
  'wasAttacked',
  'guarded',
  'faceDown',
  'damaged',
];
const NARROWING_FIELDS = ['side', 'kind', 'types', 'line', 'keyword', 'adjacent', 'subject', 'self', 'is'];

const matchOf = (units: readonly Candidate[], cards: readonly ThingKind[]): Match => ({
  units,
  cards,
  uses: new Set(),
});

export const anything = (): Match => matchOf(ALL_CANDIDATES, CARD_KINDS);

export function kindsIn({ units, cards }: Match): ThingKind[] {
  return [...new Set(units.map((unit): ThingKind => (isHqCandidate(unit) ? 'hq' : 'unit'))), ...cards];
}

/** After an effect, its targets may have left, or with `anywhere` be in any zone. */
export function widen(match: Match, anywhere: boolean): void {
  match.cards = anywhere ? CARD_KINDS : [...match.cards, 'aside'];
  if (anywhere)
    match.units = ALL_CANDIDATES.filter((unit) => !isHqCandidate(unit) || match.units.includes(unit));
}

export function useFully(match: Match): Match {
  for (const kind of THING_KINDS) match.uses.add(kind);
  return matchOf(match.units, match.cards);
}

const MISSING = {
  target: 'There is no target here yet. Give the ability or the block one.',
  previous: 'No earlier effect here acts on anything or makes anything.',
  each: 'each is what an effect is acting on, and nothing is being acted on here. Name something with of.',
  linked: 'linked is the target of an ability that gave this one with grantAbility, and there is none.',
};

export function checkReference(name: Reference, scope: Scope, at: Path): Match {
  const { bearer, source, subject, trigger, isDelayed } = scope.context;
  if (name === 'friendlyHq' || name === 'enemyHq') {
    return matchOf(
      ALL_CANDIDATES.filter((unit) => isHqCandidate(unit) && name.startsWith(unit.side)),
      [],
    );
  }
  if (name === 'each') scope.budget.eachReads++;
  if (name !== 'self' && name !== 'subject' && name !== 'other')
    return useFully(scope[name] ?? refuse(at, MISSING[name]));
  if (isDelayed) refuse(at, `What happens later has no ${name}. Give later that as its target.`);
  if (name === 'self') {
    const staysPut = trigger.moment === 'always' || bearer === 'order' || bearer === 'countermeasure';
    return matchOf(
      source,
      bearer === 'hand' ? ['hand'] : source.length === 0 ? ['aside'] : staysPut ? [] : CARD_KINDS,
    );
  }
  if (name === 'subject' ? subject === null : subject?.role !== 'opponent' && !hasOtherParty(trigger)) {
    refuse(at, `This trigger has no ${name === 'subject' ? 'subject' : 'other party'}. Name something else.`);
  }
  return anything();
}

function checkCardId(id: string, mustBeUnit: boolean, { cards }: Known, at: Path): void {
  const card = cards.get(id);
  if (card === undefined) refuse(at, `No card has the id ${quote(id)}. ${suggest(id, [...cards.keys()])}`);
  if (mustBeUnit && !isUnitDefinition(card)) refuse(at, `${quote(id)} is not a unit. Give a unit's id.`);
}

export const checkUnitId = (id: string, known: Known, at: Path): void => checkCardId(id, true, known, at);

/** Blocks, given abilities and the cards that an effect copies are left to the caller. */
function checkArgument({ type }: WordParameter, value: unknown, scope: Scope, at: Path): unknown {
  const given = value as never;
  const eachOf = (check: (item: never, scope: Scope, at: Path) => unknown): void =>
    (value as never[]).forEach((item, index) => check(item, scope, [...at, index]));
  switch (type) {
    case 'card':
    case 'unitCard':
      return checkCardId(given, type === 'unitCard', scope, at);
    case 'cardIds':
      return eachOf((id, _, here) => checkCardId(id, false, scope, here));
    case 'integer':
    case 'amount':
      return checkAmount(given, scope, at);
    case 'pair':
      return eachOf(checkAmount);
    case 'bounds':
      return checkArguments(BOUND_PARAMETERS, given, scope, at);
    case 'reference':
      return checkReference(given, scope, at);
    case 'selector':
      return checkSelector(given, scope, at);
    case 'filter':
      return checkFilter(given, scope, at);
    case 'filters':
      return eachOf(checkFilter);
    case 'condition':
      return checkCondition(given, scope, at);
    case 'conditions':
      return eachOf(checkCondition);
  }
}

export function checkArguments(
  parameters: WordParameters = {},
  args: Readonly<Record<string, unknown>>,
  scope: Scope,
  at: Path,
): void {
  for (const [name, parameter] of Object.entries(parameters)) {
    if (args[name] !== undefined) checkArgument(parameter, args[name], scope, [...at, name]);
  }
}

function checkAmount(amount: AmountDefinition, scope: Scope, at: Path): void {
  if (typeof amount === 'number') return;
  addWork(scope, 1, at);
  const { name, word, args } = scope.vocabulary.readAmount(amount);
  if (name === 'random' && scope.isAura)
    refuse(at, 'A lasting effect cannot depend on chance. Give another amount.');
  if (name === 'value' && scope.isAura && (args.value === 'dealt' || args.value === 'excess'))
    refuse(at, `A lasting effect deals no damage, so it has no ${args.value}. Give another amount.`);
  if (name === 'stat' && args.of === undefined) checkReference('each', scope, at);
  const { bearer } = scope.context;
  if (name === 'stat' && args.of === 'self' && bearer !== 'unit' && UNIT_STATS.includes(String(args.stat))) {
    refuse(
      [...at, 'stat'],
      `Only a unit has ${args.stat}, and this card is not on the battlefield. Give another stat.`,
    );
  }
  if (name === 'value' && amount.player !== undefined && !PLAYER_VALUES.includes(String(args.value))) {
    refuse([...at, 'player'], `${args.value} is no player's. Remove player.`);
  }
  checkArguments(word.parameters, args, scope, at);
}

export function checkFilter(filter: SelectorDefinition, scope: Scope, at: Path): void {
  const { fields, narrowing } = scope.vocabulary.readSelector(filter);
  addWork(
    scope,
    (scope.things ?? FEW_THINGS) *
      Math.max(1, Object.values(fields).filter((value) => value !== undefined).length),
    at,
  );
  if (fields.is !== undefined)
    checkReference(fields.is, scope, typeof filter === 'string' ? at : [...at, 'is']);
  for (const [name, { parameter }, value] of narrowing) checkArgument(parameter, value, scope, [...at, name]);
}

function checkSource({ fields, zones }: ReadSelector, at: Path): void {
  const { side, is, happened, during, top } = fields;
  const isOnly = (zone: Zone): boolean => zones.length === 1 && zones[0] === zone;
  if (happened !== undefined && zones.length > 0)
    refuse([...at, 'zone'], 'happened looks at the history. Remove zone.');
  if (happened === undefined && during !== undefined)
    refuse([...at, 'during'], 'during goes with happened. Add that, or remove during.');
  if (top !== undefined && (!isOnly('deck') || is !== undefined))
    refuse([...at, 'top'], 'top goes with zone: deck. Add that, or remove top.');
  for (const zone of ['discards', 'library'] as const) {
    if (!zones.includes(zone)) continue;
    if (zones.length > 1)
      refuse([...at, 'zone'], `${zone} cannot be listed with other zones. Give it alone.`);
    if (is !== undefined)
      refuse([...at, 'is'], `No reference names a card of the ${zone}. Remove is, or zone.`);
  }
  if (isOnly('library') && side !== undefined)
    refuse([...at, 'side'], "The library is nobody's. Remove side.");
  if (side === undefined && is === undefined && (zones.includes('hand') || zones.includes('deck'))) {
    refuse([...at, 'side'], 'Say whose cards these are: friendly, enemy or any.');
  }
  const misplaced = BATTLEFIELD_FIELDS.find((field) => fields[field]);
  if (misplaced !== undefined && is === undefined && !zones.includes('battlefield')) {
    refuse([...at, misplaced], `Only things on the battlefield can meet ${misplaced}. Remove it.`);
  }
  if (fields.kind === 'hq' && zones.length > 0 && !zones.includes('battlefield'))
    refuse([...at, 'kind'], 'No HQ is in this zone. Remove kind.');
}

function checkOnBattlefield(filter: FilterDefinition, context: AbilityContext, at: Path): void {
  for (const field of ['self', 'adjacent']) {
    if (filter[field] === undefined || context.source.length > 0) continue;
    const reason =
      context.bearer === 'unit' ? 'A destroyed unit has left the battlefield' : 'This card is not a unit';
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
}

function checkSelector(selector: SelectorDefinition, scope: Scope, at: Path): Match {
  const read = scope.vocabulary.readSelector(selector);
  const { fields, zones } = read;
  const { context } = scope;
  checkSource(read, at);
  checkFilter(selector, { ...scope, things: thingsIn(read) }, at);
  if (fields.happened !== undefined) return matchOf([], ['aside']);
  if (zones.length === 1 && zones[0] === 'battlefield' && fields.is === undefined)
    checkOnBattlefield(fields, context, at);

  const inZones = zones.flatMap((zone): ThingKind[] =>
    zone === 'battlefield' ? [] : [zone === 'hand' || zone === 'deck' ? zone : 'aside'],
  );
  const named = fields.is === undefined ? null : checkReference(fields.is, scope, at);
  const units =
    zones.length > 0 && !zones.includes('battlefield')
      ? []
      : candidatesMatching(named ? { kind: 'any', ...fields } : fields, context);
  const match = matchOf(
    named === null ? units : units.filter((unit) => named.units.includes(unit)),
    named === null ? inZones : named.cards.filter((kind) => zones.length === 0 || inZones.includes(kind)),
  );
  if (kindsIn(match).length === 0) refuse(at, explainNoMatch(fields, context));
  return match;
}

function explainNoMatch(filter: FilterDefinition, context: AbilityContext): string {
  if (
    candidatesMatching({ ...filter, kind: 'any' }, context).length > 0 &&
    (filter.kind ?? filter.is) === undefined
  ) {
    return 'Only an HQ could match here, and kind is unit unless given. Add kind: hq.';
  }
  const given = [...NARROWING_FIELDS, 'zone'].filter((field) => filter[field] !== undefined);
  return `Nothing can ever meet all of ${given.join(', ')} here. Remove or change one of them.`;
}

export function checkTarget(target: SelectorDefinition, scope: Scope, at: Path): Match {
  const match = checkSelector(target, { ...scope, each: null }, at);
  const { fields, zones } = scope.vocabulary.readSelector(target);
  const { pick = 'all', count, among, happened } = fields;
  const here = [...at, 'pick'];
  const isIn = (...allowed: Zone[]): boolean =>
    zones.length === 1 && allowed.includes(zones[0]) && fields.is === undefined;
  if (scope.isAura && pick !== 'all') refuse(here, 'An aura reaches all that match. Remove pick.');
  if (pick === 'choice' && !scope.canChoose)
    refuse(here, 'Only orders and deployed abilities ask for a choice. Use all or random.');
  if (pick === 'choice' && zones.length > 1)
    refuse(here, 'A choice is made in one zone. Give one, or use chooseOne.');
  if (pick === 'top' && !isIn('deck'))
    refuse(here, 'pick: top goes with zone: deck. Add that, or pick another way.');
  if (pick === 'latest' && happened === undefined && !isIn('discards', 'hand')) {
    refuse(here, 'pick: latest goes with the discards, a hand or happened. Pick another way.');
  }
  if (count !== undefined && (pick === 'all' || pick === 'choice')) {
    refuse([...at, 'count'], 'count goes with pick: random, top or latest. Add one, or remove count.');
  }
  if (among !== undefined && pick !== 'choice')
    refuse([...at, 'among'], 'among goes with pick: choice. Add that, or remove among.');
  if (count !== undefined) checkAmount(count, { ...scope, each: null }, [...at, 'count']);
  return match;
}

/** How many things could match at once. */
function mostMatches(filter: FilterDefinition, { units: candidates, cards }: Match): number {
  if (cards.length > 0) return Infinity;
  if (filter.self || filter.subject) return 1;
  const units = candidates.filter((candidate) => !isHqCandidate(candidate));
  const supportLines = new Set(units.filter(({ line }) => line === 'support').map(({ side }) => side)).size;
  const atFront = units.some(({ line }) => line === 'front') ? LINE_SIZE : 0;
  const most = candidates.length - units.length + supportLines * (LINE_SIZE - 1) + atFront;
  return filter.adjacent ? Math.min(most, 2) : most;
}

export function checkCondition(condition: ConditionDefinition, scope: Scope, at: Path): void {
  addWork(scope, 1, at);
  const expression = scope.vocabulary.readCondition(condition);
  if (expression !== null) {
    if (expression.name === 'amount' && Object.keys(condition).length === 1)
      refuse(at, 'Give min, max, above or below.');
    return checkArguments(expression.word.parameters, expression.args, scope, at);
  }
  const most = mostMatches(condition, checkSelector(condition, scope, at));
  const { atLeast, atMost = most } = boundsOf(condition);
  if (atLeast > most) refuse([...at, 'atLeast'], `No more than ${most} can match at once. Lower atLeast.`);
  if (atLeast > atMost) refuse([...at, 'atLeast'], 'atLeast is above atMost. Swap them.');
  if (atLeast === 0 && atMost >= most) {
    refuse(
      at,
      `This always holds, since ${most === Infinity ? 'any number' : `0 to ${most}`} can match. Narrow atLeast or atMost, or remove it.`,
    );
  }
}
