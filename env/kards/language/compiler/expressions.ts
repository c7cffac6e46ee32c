import { only } from '../../../core/bits.js';
import { enemyOf, type Player } from '../../../core/header.js';
import {
  type Allegiance,
  type AmountDefinition,
  boundsOf,
  type ConditionDefinition,
  type Reference,
  type SelectorDefinition,
  type Zone,
} from '../../cards/definition.js';
import type { Moment } from '../../state/card.js';
import { ALL_UNITS, BOTH_HQS, hqOf, Pile, Side, type UnitSet } from '../../state/cells.js';
import {
  type Amount,
  type Context,
  type Filter,
  Found,
  type Predicate,
  type Selection,
  type ThingTest,
} from '../../state/context.js';
import { Extra, HISTORY_PLACES, LIBRARY_PLACES, type Thing } from '../../state/extension.js';
import { DISCARDS_LISTED, MAX_AMOUNT, MAX_DECK_CARDS, MAX_GROWTH } from '../../state/limits.js';
import { Register } from '../../state/registers.js';
import type { KardsState } from '../../state/state.js';
import {
  clamp,
  deckPlace,
  handPlace,
  isInDeck,
  isInHand,
  isOnBattlefield,
  pilePlace,
} from '../../state/things.js';
import { ageOf, HAPPENINGS, momentAt } from '../../rules/history.js';
import { orderDeck } from '../../rules/piles.js';
import { BOUND_PARAMETERS } from '../vocabulary/amounts.js';
import { IS, SELECTORS, UnitFields } from '../vocabulary/selectors.js';
import type { ReadSelector, Vocabulary } from '../vocabulary/vocabulary.js';
import type { SelectorWord, WordParameter, WordParameters } from '../vocabulary/word.js';

/** Compiles the parts of an ability that only read the game: selectors, amounts and conditions. */

type Gather = (context: Context, found: Found) => void;
type Narrow = (found: Found, context: Context) => void;

/** What the expressions compiled so far have turned out to read. */
export interface Reads {
  /** Counts, so that a caller can tell whether one expression read any. */
  hidden: number;
  each: number;
  previous: boolean;
  links: boolean;
  hand: boolean;
}

const AGES: Record<string, (context: Context) => number> = {
  turn: () => 0,
  lastTurn: () => 1,
  yourLastTurn: ({ state, owner }) => (state.active === owner ? 2 : 1),
};

function gatherHistory(moment: Moment, during: string): Gather {
  const age = AGES[during];
  return (context, found) => {
    const { state } = context;
    const end = HISTORY_PLACES + state.extra(Extra.HistorySize);
    for (let entry = HISTORY_PLACES; entry < end; entry++) {
      if (momentAt(state, entry) === moment && (age === undefined || ageOf(state, entry) === age(context)))
        found.add(entry);
    }
  };
}

function gatherPile(state: KardsState, found: Found, player: Player, zone: Zone, top: number): void {
  if (zone === 'hand') {
    for (let index = 0; index < state.side(player, Side.HandSize); index++)
      found.add(handPlace(player, index));
  } else if (zone === 'deck') {
    const size = state.side(player, Side.DeckSize);
    if (top > 0) orderDeck(state, player);
    for (let index = size - 1; index >= 0 && (top === 0 || index >= size - top); index--)
      found.add(deckPlace(player, index));
  } else {
    const size = state.side(player, Side.Discards);
    for (let index = Math.max(0, size - DISCARDS_LISTED); index < size; index++) {
      found.add(pilePlace(player, Pile.Discards, index % DISCARDS_LISTED));
    }
  }
}

/** `top` is how much of a deck to look at, in its order, or 0 for all of it in none. */
function gatherZone(zone: Zone, side: Allegiance, top: number): Gather {
  if (zone === 'library') {
    return ({ state: { table } }, found) => {
      for (let index = 0; index < table.library.length; index++)
        found.add(LIBRARY_PLACES + table.library[index]);
    };
  }
  return ({ state, owner }, found) => {
    if (side !== 'enemy') gatherPile(state, found, owner, zone, top);
    if (side !== 'friendly') gatherPile(state, found, enemyOf(owner), zone, top);
  };
}

const isInZones: ThingTest<readonly Zone[]> = (_, thing, zones) =>
  zones.includes(
    isOnBattlefield(thing) ? 'battlefield' : isInHand(thing) ? 'hand' : isInDeck(thing) ? 'deck' : 'discards',
  );

const PARTIES: Partial<Record<Reference, (context: Context) => Thing>> = {
  self: ({ source }) => source,
  subject: ({ subject }) => subject,
  other: ({ other }) => other,
  each: ({ each }) => each,
  friendlyHq: ({ owner }) => hqOf(owner),
  enemyHq: ({ owner }) => hqOf(enemyOf(owner)),
};

function applyAll(narrows: readonly Narrow[], found: Found, context: Context): Found {
  for (let index = 0; index < narrows.length; index++) narrows[index](found, context);
  return found;
}

function filterOf(narrows: readonly Narrow[]): Filter {
  const found = new Found();
  return (context, things) => applyAll(narrows, found.copy(things), context);
}

export class ExpressionCompiler {
  readonly reads: Reads = { hidden: 0, each: 0, previous: false, links: false, hand: false };
  /** The register that the reference `target` names here, if any. */
  targets: Register | null = null;

  /** `keepHistory` hears of each moment whose whole history is asked for. */
  constructor(
    readonly vocabulary: Vocabulary,
    private readonly keepHistory: (moment: Moment) => void,
  ) {}

  reference(name: Reference): Selection {
    const found = new Found();
    const party = PARTIES[name];
    this.reads.each += +(name === 'each');
    this.reads.previous ||= name === 'previous';
    this.reads.links ||= name === 'linked';
    this.reads.hand ||= name === 'self' || name === 'linked';
    if (party !== undefined) return (context) => found.reset(0).add(party(context));
    if (name === 'linked') return ({ state, grant }) => found.readRegister(state, Register.Links + grant);
    const register = name === 'previous' ? Register.Previous : this.targets!;
    return ({ state }) => found.readRegister(state, register);
  }

  /** It leaves out the units that `leaveOut` gives, before the fields that compare what is left. */
  selection(
    selector: SelectorDefinition,
    leaveOut: ((context: Context) => UnitSet) | null = null,
  ): Selection {
    const read = this.vocabulary.readSelector(selector);
    const { is, happened } = read.fields;
    const unitFields = new UnitFields(read.fields, is === undefined ? 'unit' : 'any');
    const gathers = this.gathers(read);
    const narrows = this.narrows(read, happened !== undefined, gathers.length > 0);
    const takesAll = is === undefined && read.zones.includes('battlefield');
    const found = new Found();
    const unitsOf = (context: Context): UnitSet => {
      const units = unitFields.units(context);
      return context.state.isExtended && leaveOut !== null ? units & ~leaveOut(context) : units;
    };
    if (takesAll && gathers.length + narrows.length === 0) return (context) => found.reset(unitsOf(context));
    if (takesAll && gathers.length === 0)
      return (context) => applyAll(narrows, found.reset(unitsOf(context)), context);
    return (context) => {
      found.reset(takesAll ? ALL_UNITS | BOTH_HQS : 0);
      for (let index = 0; index < gathers.length; index++) gathers[index](context, found);
      found.units &= unitsOf(context);
      return applyAll(narrows, found, context);
    };
  }

  filter(selector: SelectorDefinition): Filter {
    const read = this.vocabulary.readSelector(selector);
    const unitFields = new UnitFields(read.fields, 'any');
    return filterOf([
      (found, context) => void (found.units &= unitFields.units(context)),
      ...this.narrows(read, true, true),
    ]);
  }

  amount(amount: AmountDefinition): Amount {
    if (typeof amount === 'number') return () => amount;
    const { name, word, args } = this.vocabulary.readAmount(amount);
    this.reads.hidden += +(name === 'random');
    this.reads.each += +(name === 'stat' && args.of === undefined);
    const compiled = this.arguments(word.parameters, args) as never;
    return (context) => clamp(word.evaluate(context, compiled), -MAX_AMOUNT, MAX_AMOUNT);
  }

  condition(condition: ConditionDefinition): Predicate {
    const expression = this.vocabulary.readCondition(condition);
    if (expression !== null) {
      const { word } = expression;
      const compiled = this.arguments(word.parameters, expression.args) as never;
      return (context) => word.evaluate(context, compiled);
    }
    const select = this.selection(condition);
    const { atLeast, atMost = MAX_GROWTH } = boundsOf(condition);
    return (context) => {
      const { size } = select(context);
      return size >= atLeast && size <= atMost;
    };
  }

  arguments(parameters: WordParameters, args: Readonly<Record<string, unknown>>): Record<string, unknown> {
    return Object.fromEntries(
      Object.entries(parameters).map(([name, parameter]) => [name, this.argument(parameter, args[name])]),
    );
  }

  /** What a word's functions are given for a value, as `WordParameter` lists. */
  argument(parameter: WordParameter, value: unknown): unknown {
    if (value === undefined) return undefined;
    const given = value as never;
    const list = value as never[];
    switch (parameter.type) {
      case 'keyword':
        return this.vocabulary.keyword(given);
      case 'options':
        return list.reduce((bits, word) => bits | only(parameter.options.indexOf(word)), 0);
      case 'amount':
        return this.amount(given);
      case 'pair':
        return list.map((amount) => this.amount(amount));
      case 'bounds':
        return this.arguments(BOUND_PARAMETERS, given);
      case 'reference':
        return this.reference(given);
      case 'selector':
        return this.selection(given);
      case 'filter':
        return this.filter(given);
      case 'filters':
        return filterOf(list.map((filter) => this.narrow(SELECTORS.except, filter)));
      case 'condition':
        return this.condition(given);
      case 'conditions':
        return list.map((condition) => this.condition(condition));
      default:
        return value;
    }
  }

  private gathers({ fields, zones }: ReadSelector): Gather[] {
    const { is, side = 'any', happened, during = 'turn', pick } = fields;
    if (happened !== undefined) {
      const moment = HAPPENINGS[happened as keyof typeof HAPPENINGS];
      if (during === 'game') this.keepHistory(moment);
      return [gatherHistory(moment, during as string)];
    }
    if (is !== undefined) {
      const named = this.reference(is);
      const gather: Gather = (context, found) => void found.copy(named(context));
      return zones.length === 0
        ? [gather]
        : [gather, (context, found) => found.keep(context, isInZones, zones)];
    }
    this.reads.hand ||= zones.includes('hand');
    this.reads.hidden += +(zones.includes('deck') || (zones.includes('hand') && side !== 'friendly'));
    const top = (fields.top as number | undefined) ?? (pick === 'top' ? MAX_DECK_CARDS : 0);
    return zones.filter((zone) => zone !== 'battlefield').map((zone) => gatherZone(zone, side, top));
  }

  private narrows({ fields, narrowing }: ReadSelector, testsIs: boolean, hasCards: boolean): Narrow[] {
    const narrows = narrowing
      .filter(([, word]) => hasCards || !word.isForCards)
      .map(([, word, value]) => this.narrow(word, value));
    return testsIs && fields.is !== undefined ? [this.narrow(IS, fields.is), ...narrows] : narrows;
  }

  private narrow(word: SelectorWord, value: unknown): Narrow {
    const argument = (word.plugin === undefined ? this.argument(word.parameter, value) : value) as never;
    const narrow = word.narrow!;
    return (found, context) => narrow(found, context, argument);
  }
}
