import { firstFew, includes, keepIf, lowest, only, withoutLowest } from '../../../core/bits.js';
import {
  ALL_NATIONS,
  type Allegiance,
  type FilterDefinition,
  PICKS,
  RARITIES,
  UNIT_TYPES,
  ZONES,
} from '../../cards/definition.js';
import { CARD_TYPES, CardType, FEATURES, isUnit } from '../../state/card.js';
import {
  ALL_UNITS,
  BOTH_HQS,
  FRONT,
  Group,
  HandBit,
  NO_UNIT,
  Side,
  type UnitRef,
  type UnitSet,
} from '../../state/cells.js';
import type { Context, Filter, Found, Selection, ThingTest } from '../../state/context.js';
import { Flag, type Thing } from '../../state/extension.js';
import { hasMark } from '../../state/hand.js';
import type { Keywords } from '../../state/keywords.js';
import { MAX_DECK_CARDS, MAX_OFFERS } from '../../state/limits.js';
import { neighboursOf, positionOf } from '../../state/line.js';
import type { KardsState } from '../../state/state.js';
import {
  asUnit,
  cardAt,
  cellAt,
  hasFlag,
  idOf,
  isAnHq,
  isAside,
  isInHand,
  isInHistory,
  isOnBattlefield,
  keywordsAt,
  nationOf,
  NOTHING,
  pluginKeywordsAt,
  sideOf,
} from '../../state/things.js';
import { HAPPENINGS } from '../../rules/history.js';
import { isPublic } from '../../rules/knowledge.js';
import { guardedIn } from '../../rules/targeting.js';
import {
  combineStats,
  type CompiledBounds,
  leastOf,
  mostOf,
  playerOn,
  STAT_READERS,
  STAT_WORDS,
  type StatName,
  type StatReader,
} from './amounts.js';
import {
  integer,
  option,
  optional,
  type SelectorWord,
  type WordParameter,
  type WordParameters,
} from './word.js';

/** The fields of a selector. Each narrows what was found: units as a set where it can, and cards one at a time. */

export const SIDES_NAMED = ['friendly', 'enemy', 'any'] as const;
export const PERIODS = ['turn', 'lastTurn', 'yourLastTurn', 'game'] as const;

const field = <Value>(word: SelectorWord<Value>): SelectorWord => word;
const about = (text: string, parameter: WordParameter): WordParameter => ({ ...parameter, about: text });
const YES_OR_NO: WordParameter = { type: 'boolean' };

const each = <Value>(parameter: WordParameter, test: ThingTest<Value>): SelectorWord =>
  field<Value>({ parameter, narrow: (found, context, value) => found.keep(context, test, value) });

function flag(has: (state: KardsState, thing: Thing) => boolean): SelectorWord {
  return each<boolean>(YES_OR_NO, ({ state }, thing, wanted) => has(state, thing) === wanted);
}

const inGroup = (group: Group): SelectorWord =>
  field<boolean>({
    parameter: YES_OR_NO,
    narrow(found, { state }, wanted) {
      found.units &= wanted ? state.group(group) : ~state.group(group);
      if (wanted) found.cardCount = 0;
    },
  });

/** A field that `UnitFields` applies to units, and that tests only cards itself. */
const forCards = <Value>(parameter: WordParameter, test: ThingTest<Value>): SelectorWord =>
  field<Value>({
    parameter,
    isForCards: true,
    narrow: (found, context, value) => found.keepCards(context, test, value),
  });

/** An entry of the history counts as the unit or card that it is about. */
function isSame(state: KardsState, thing: Thing, named: Thing): boolean {
  return (
    thing === named ||
    (isInHistory(thing) &&
      named !== NOTHING &&
      idOf(state, thing) !== 0 &&
      idOf(state, thing) === idOf(state, named))
  );
}

const party = (text: string, partyOf: (context: Context) => Thing): SelectorWord =>
  forCards<boolean>(
    about(text, YES_OR_NO),
    (context, card, wanted) => isSame(context.state, card, partyOf(context)) === wanted,
  );

/** Keeps the things that are, or are not, so related to any that a reference names. */
function related(
  isRelated: (state: KardsState, thing: Thing, named: Thing) => boolean,
  wanted: boolean = true,
): SelectorWord<Selection> {
  const test: ThingTest<Found> = ({ state }, thing, named) => {
    state.spend(named.size);
    for (let rank = named.size - 1; rank >= 0; rank--)
      if (isRelated(state, thing, named.at(rank))) return wanted;
    return !wanted;
  };
  return {
    parameter: { type: 'reference' },
    narrow: (found, context, reference) => found.keep(context, test, reference(context)),
  };
}

const sameOf = (read: (state: KardsState, thing: Thing) => number): SelectorWord =>
  related(
    (state, thing, named) => cardAt(state, thing).index !== 0 && read(state, thing) === read(state, named),
  );

const besides = (state: KardsState, unit: UnitRef): UnitSet =>
  unit === NO_UNIT ? 0 : neighboursOf(state.line(state.lineOf(unit)), unit);

/** A unit that has left is still on the line that it left. */
function lineAt(state: KardsState, thing: Thing): number {
  if (isOnBattlefield(thing)) return state.lineOf(thing);
  if (!isAside(thing) || !isUnit(cardAt(state, thing))) return -1;
  return hasFlag(state, thing, Flag.WasAtFront) ? FRONT : sideOf(state, thing);
}

/** Which units a field of yes or no keeps, one bit for each answer. */
const enum Wanted {
  Members = 1,
  Others,
  Both,
}

const wantedBy = (value: boolean | undefined): Wanted =>
  value === undefined ? Wanted.Both : value ? Wanted.Members : Wanted.Others;

/** It has no branch, since all selectors share this code and would mispredict one. */
const kept = (wanted: Wanted, members: UnitSet): UnitSet =>
  (members & (0 - (wanted & Wanted.Members))) | (~members & (0 - (wanted >> 1)));

/** The fields from `side` to `adjacent`, as they apply to units and HQs. Most selectors have no others. */
export interface UnitFields {
  readonly kinds: UnitSet;
  readonly friends: Wanted;
  readonly atFront: Wanted;
  readonly self: Wanted;
  readonly subject: Wanted;
  readonly adjacent: Wanted;
  /** One bit for each unit type, or -1 for any. */
  readonly types: number;
}

export const unitFieldsOf = (
  { side = 'any', kind, types, line, self, subject, adjacent }: FilterDefinition,
  usualKind: 'unit' | 'any',
): UnitFields => ({
  kinds: { unit: ALL_UNITS, hq: BOTH_HQS, any: ALL_UNITS | BOTH_HQS }[kind ?? usualKind],
  friends: wantedBy(side === 'any' ? undefined : side === 'friendly'),
  atFront: wantedBy(line === undefined ? undefined : line === 'front'),
  self: wantedBy(self),
  subject: wantedBy(subject),
  adjacent: wantedBy(adjacent),
  types:
    types === undefined
      ? -1
      : UNIT_TYPES.reduce((bits, type, bit) => bits | (+types.includes(type) << bit), 0),
});

export function unitsWith(state: KardsState, context: Context, fields: UnitFields): UnitSet {
  const source = asUnit(context.source);
  let units =
    state.everything &
    fields.kinds &
    kept(fields.friends, state.forcesOf(context.owner)) &
    kept(fields.atFront, state.group(Group.AtFront)) &
    kept(fields.self, only(source)) &
    kept(fields.subject, only(asUnit(context.subject)));
  if (fields.adjacent !== Wanted.Both) units &= kept(fields.adjacent, besides(state, source));
  if (fields.types < 0) return units;
  let ofTypes = 0;
  for (let type = 0; type < CardType.Hq; type++)
    ofTypes |= keepIf(includes(fields.types, type), state.ofType(type));
  return units & ofTypes;
}

const isWithin = (value: number, least: number, most: number): boolean =>
  ((value - least) | (most - value)) >= 0;

function keepWithin(found: Found, state: KardsState, read: StatReader, least: number, most: number): void {
  let units = 0;
  for (let rest = found.units; rest !== 0; rest = withoutLowest(rest))
    units |= +isWithin(read(state, lowest(rest)), least, most) << lowest(rest);
  found.units = units;
  const { cards, cardCount } = found;
  found.cardCount = 0;
  for (let at = 0; at < cardCount; at++)
    if (isWithin(read(state, cards[at]), least, most)) found.add(cards[at]);
}

const ranged = (read: StatReader): SelectorWord =>
  field<CompiledBounds>({
    parameter: { type: 'bounds' },
    narrow(found, context, bounds) {
      found.units &= ~context.state.faceDown;
      if (found.first !== NOTHING)
        keepWithin(found, context.state, read, leastOf(context, bounds), mostOf(context, bounds));
    },
  });

const extreme = (take: 'highest' | 'lowest'): SelectorWord =>
  field<StatName>({
    parameter: about('Of those that match, all that tie for it.', option(STAT_WORDS)),
    isLast: true,
    narrow(found, context, stat) {
      if (stat !== 'position') found.units &= ~context.state.faceDown;
      const value = combineStats(context.state, found, stat, take);
      keepWithin(found, context.state, STAT_READERS[stat], value, value);
    },
  });

function hasAny(own: readonly string[] | undefined, words: readonly string[]): boolean {
  for (let index = 0; own !== undefined && index < own.length; index++)
    if (words.includes(own[index])) return true;
  return false;
}

const subtracting = (type: 'filter' | 'filters'): SelectorWord =>
  field<Filter>({
    parameter: { type },
    narrow: (found, context, filter) => found.subtract(filter(context, found)),
  });

const TYPE_WORDS = CARD_TYPES.filter((type) => type !== 'hq');
/** From the bits of `TYPE_WORDS` to those of `CardType`. */
const typesIn = (words: number): number =>
  (words & firstFew(CardType.Hq)) | ((words >> CardType.Hq) << (CardType.Hq + 1));

export const IS = related(isSame);

/** Stored games hash the cards, so the fields as far as `damaged` keep this order. */
export const SELECTORS = {
  side: forCards<Allegiance>(
    about('Whose: any unless given.', option(SIDES_NAMED)),
    (context, card, side) => side === 'any' || sideOf(context.state, card) === playerOn(context, side),
  ),
  kind: forCards<string>(
    about('Units, HQs or both. On the battlefield, unit unless given.', option(['unit', 'hq', 'any'])),
    ({ state }, card, kind) =>
      kind === 'any' ||
      (isAnHq(state, card) ? kind === 'hq' : kind === 'unit' && cardAt(state, card).type <= CardType.Hq),
  ),
  types: forCards<number>(
    { type: 'options', options: TYPE_WORDS },
    ({ state }, card, words) => (cardAt(state, card).types & typesIn(words)) !== 0,
  ),
  line: forCards<string>(
    option(['support', 'front']),
    ({ state }, card, line) =>
      lineAt(state, card) >= 0 && (lineAt(state, card) === FRONT) === (line === 'front'),
  ),
  self: party('True for this unit, false for all but it.', ({ source }) => source),
  subject: party('The other party to the trigger, such as the attacker.', ({ subject }) => subject),
  adjacent: forCards<boolean>(about('Next to this unit.', YES_OR_NO), (_, __, isWanted) => !isWanted),
  // A level of Heavy Armor means that much or more.
  keyword: each<Keywords>(
    { type: 'keyword' },
    ({ state }, thing, { keywords, pluginKeywords }) =>
      (keywordsAt(state, thing) & keywords) === keywords &&
      (pluginKeywordsAt(state, thing) & pluginKeywords) === pluginKeywords,
  ),
  cost: ranged(STAT_READERS.cost),
  attack: ranged(STAT_READERS.attack),
  defense: ranged(STAT_READERS.defense),
  damaged: flag((state, thing) => STAT_READERS.damage(state, thing) > 0),

  zone: {
    parameter: about('Where to look: the battlefield unless given.', { type: 'options', options: ZONES }),
  },
  is: { parameter: about('Look only at what this names.', { type: 'reference' }) },
  top: {
    parameter: about('Look only at this many cards from the top of a deck.', integer(1, MAX_DECK_CARDS)),
  },
  happened: {
    parameter: about('Look at the history: each time that this happened.', option(Object.keys(HAPPENINGS))),
  },
  during: { parameter: about('The part of the history: this turn unless given.', option(PERIODS)) },
  isNot: related(isSame, false),
  nations: each<number>({ type: 'options', options: ALL_NATIONS }, ({ state }, thing, nations) =>
    includes(nations, nationOf(state, thing)),
  ),
  tags: each<readonly string[]>({ type: 'tags' }, ({ state }, thing, tags) =>
    hasAny(cardAt(state, thing).definition.tags, tags),
  ),
  rarities: each<number>({ type: 'options', options: RARITIES }, ({ state }, thing, rarities) => {
    const { index, definition } = cardAt(state, thing);
    return index !== 0 && includes(rarities, RARITIES.indexOf(definition.rarity ?? 'standard'));
  }),
  cards: each<readonly string[]>({ type: 'cardIds' }, ({ state }, thing, ids) =>
    ids.includes(cardAt(state, thing).definition.id),
  ),
  has: each<string>(
    option(FEATURES),
    ({ state }, thing, feature) =>
      !state.isIn(Group.Suppressed, asUnit(thing)) &&
      includes(cardAt(state, thing).features, (FEATURES as string[]).indexOf(feature)),
  ),
  activationCost: ranged(STAT_READERS.activationCost),
  pinned: inGroup(Group.Pinned),
  suppressed: inGroup(Group.Suppressed),
  arrived: inGroup(Group.Arrived),
  attacked: inGroup(Group.Attacked),
  wasAttacked: inGroup(Group.WasAttacked),
  guarded: flag((state, thing) => {
    if (!isOnBattlefield(thing)) return false;
    const line = state.line(state.lineOf(thing));
    return includes(guardedIn(state, line), positionOf(line, thing));
  }),
  faceDown: flag((state, thing) => includes(state.faceDown, asUnit(thing))),
  destroyed: flag(
    (state, thing) => state.isIn(Group.Destroyed, asUnit(thing)) || hasFlag(state, thing, Flag.Destroyed),
  ),
  known: flag((state, thing) => isInHand(thing) && isPublic(state, thing)),
  armed: flag((state, thing) => isInHand(thing) && hasMark(cellAt(state, thing), HandBit.Armed)),
  salvaged: flag((state, thing) => hasFlag(state, thing, Flag.Salvaged)),
  created: flag((state, thing) => hasFlag(state, thing, Flag.Created)),
  adjacentTo: related((state, thing, named) => includes(besides(state, asUnit(named)), asUnit(thing))),
  sameLineAs: related(
    (state, thing, named) => lineAt(state, thing) >= 0 && lineAt(state, thing) === lineAt(state, named),
  ),
  sameSideAs: related((state, thing, named) => sideOf(state, thing) === sideOf(state, named)),
  sameNameAs: sameOf((state, thing) => cardAt(state, thing).index),
  sameNationAs: sameOf((state, thing) =>
    isAnHq(state, thing) ? state.side(sideOf(state, thing), Side.Nation) : nationOf(state, thing),
  ),
  sameTypeAs: sameOf((state, thing) => cardAt(state, thing).type),
  anyOf: subtracting('filters'),
  except: subtracting('filter'),
  highest: extreme('highest'),
  lowest: extreme('lowest'),
} satisfies Record<string, SelectorWord>;

export type SelectorName = keyof typeof SELECTORS;

/** The fields that say where to look. A filter, which tests what it is given, has none but `is`. */
export const SOURCE_FIELDS = ['zone', 'top', 'happened', 'during'];

export const PICK_PARAMETERS: WordParameters = {
  pick: about('Which of those that match: all unless given.', optional(option(PICKS))),
  count: about('How many are picked: 1 unless given.', optional(integer(1, MAX_OFFERS))),
  among: about('How many, at random, are offered as a choice.', optional(integer(2, MAX_OFFERS))),
};
