import { firstFew, includes, lowest, only, withoutLowest } from '../../../core/bits.js';
import type { Player } from '../../../core/header.js';
import { ALL_NATIONS, type Allegiance, PICKS, RARITIES, ZONES } from '../../cards/definition.js';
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

const inGroup = (group: Group): SelectorWord => flag((state, thing) => state.isIn(group, asUnit(thing)));

function keepUnits(found: Found, units: UnitSet, wanted: boolean): void {
  found.units &= wanted ? units : ~units;
  if (wanted) found.cardCount = 0;
}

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

function party(text: string, partyOf: (context: Context) => Thing): SelectorWord {
  const test: ThingTest<boolean> = (context, card, wanted) =>
    isSame(context.state, card, partyOf(context)) === wanted;
  return field<boolean>({
    parameter: about(text, YES_OR_NO),
    narrow(found, context, wanted) {
      found.units &= wanted ? only(asUnit(partyOf(context))) : ~only(asUnit(partyOf(context)));
      found.keepCards(context, test, wanted);
    },
  });
}

/** Keeps the things that are, or are not, so related to any that a reference names. */
function related(
  isRelated: (state: KardsState, thing: Thing, named: Thing) => boolean,
  wanted: boolean = true,
): SelectorWord<Selection> {
  const test: ThingTest<Found> = ({ state }, thing, named) => {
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

const isOnLine: ThingTest<boolean> = ({ state }, card, atFront) =>
  lineAt(state, card) >= 0 && (lineAt(state, card) === FRONT) === atFront;
const isOnSide: ThingTest<Player> = ({ state }, card, player) => sideOf(state, card) === player;
const isOfType: ThingTest<number> = ({ state }, card, types) => (cardAt(state, card).types & types) !== 0;
const isOfKind: ThingTest<string> = ({ state }, card, kind) =>
  kind === 'hq' ? isAnHq(state, card) : !isAnHq(state, card) && cardAt(state, card).type <= CardType.Hq;

const wanted = { stat: 'cost' as StatName, least: 0, most: 0 };

const isWithin: ThingTest<typeof wanted> = ({ state }, thing, { stat, least, most }) => {
  const value = STAT_READERS[stat](state, thing);
  return value >= least && value <= most;
};

function keepWithin(found: Found, context: Context, stat: StatName, least: number, most: number): void {
  wanted.stat = stat;
  wanted.least = least;
  wanted.most = most;
  found.keep(context, isWithin, wanted);
}

const ranged = (stat: StatName): SelectorWord =>
  field<CompiledBounds>({
    parameter: { type: 'bounds' },
    narrow(found, context, bounds) {
      found.units &= ~context.state.faceDown;
      keepWithin(found, context, stat, leastOf(context, bounds), mostOf(context, bounds));
    },
  });

const extreme = (take: 'highest' | 'lowest'): SelectorWord =>
  field<StatName>({
    parameter: about('Of those that match, all that tie for it.', option(STAT_WORDS)),
    isLast: true,
    narrow(found, context, stat) {
      if (stat !== 'position') found.units &= ~context.state.faceDown;
      const value = combineStats(context.state, found, stat, take);
      keepWithin(found, context, stat, value, value);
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
  side: field<Allegiance>({
    parameter: about('Whose: any unless given.', option(SIDES_NAMED)),
    narrow(found, context, side) {
      if (side === 'any') return;
      const player = playerOn(context, side);
      found.units &= context.state.forcesOf(player);
      found.keepCards(context, isOnSide, player);
    },
  }),
  kind: field<string>({
    parameter: about(
      'Units, HQs or both. On the battlefield, unit unless given.',
      option(['unit', 'hq', 'any']),
    ),
    narrow(found, context, kind) {
      if (kind === 'any') return;
      found.units &= kind === 'hq' ? BOTH_HQS : ALL_UNITS;
      found.keepCards(context, isOfKind, kind);
    },
  }),
  types: field<number>({
    parameter: { type: 'options', options: TYPE_WORDS },
    narrow(found, context, words) {
      let units = 0;
      for (let rest = words & firstFew(CardType.Hq); rest !== 0; rest = withoutLowest(rest))
        units |= context.state.ofType(lowest(rest));
      found.units &= units;
      found.keepCards(context, isOfType, typesIn(words));
    },
  }),
  line: field<string>({
    parameter: option(['support', 'front']),
    narrow(found, context, line) {
      const front = context.state.group(Group.AtFront);
      found.units &= line === 'front' ? front : ~front;
      found.keepCards(context, isOnLine, line === 'front');
    },
  }),
  self: party('True for this unit, false for all but it.', ({ source }) => source),
  subject: party('The other party to the trigger, such as the attacker.', ({ subject }) => subject),
  adjacent: field<boolean>({
    parameter: about('Next to this unit.', YES_OR_NO),
    narrow: (found, { state, source }, isWanted) =>
      keepUnits(found, besides(state, asUnit(source)), isWanted),
  }),
  // A level of Heavy Armor means that much or more.
  keyword: each<Keywords>(
    { type: 'keyword' },
    ({ state }, thing, { keywords, pluginKeywords }) =>
      (keywordsAt(state, thing) & keywords) === keywords &&
      (pluginKeywordsAt(state, thing) & pluginKeywords) === pluginKeywords,
  ),
  cost: ranged('cost'),
  attack: ranged('attack'),
  defense: ranged('defense'),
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
  activationCost: ranged('activationCost'),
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
