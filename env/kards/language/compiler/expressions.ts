import { only } from '../../../core/bits.js';
import {
  type AmountDefinition,
  boundsOf,
  type ConditionDefinition,
  type Reference,
  type SelectorDefinition,
  type Zone,
} from '../../cards/definition.js';
import type { Moment } from '../../state/card.js';
import { ALL_UNITS, BOTH_HQS } from '../../state/cells.js';
import {
  type Amount,
  type Filter,
  Found,
  type Predicate,
  type Selection,
  type ThingTest,
} from '../../state/context.js';
import { MAX_AMOUNT, MAX_DECK_CARDS, MAX_GROWTH } from '../../state/limits.js';
import { Register } from '../../state/registers.js';
import { clamp, isInDeck, isInHand, isOnBattlefield } from '../../state/things.js';
import { HAPPENINGS } from '../../rules/history.js';
import { BOUND_PARAMETERS } from '../vocabulary/amounts.js';
import { IS, SELECTORS, unitFieldsOf } from '../vocabulary/selectors.js';
import type { ReadSelector, Vocabulary } from '../vocabulary/vocabulary.js';
import type { SelectorWord, WordParameter, WordParameters } from '../vocabulary/word.js';
import {
  filterOf,
  type Gather,
  gatherHistory,
  gatherZone,
  type Narrowing,
  NO_PARTY,
  PARTIES,
  partyOf,
  type Protection,
  remembering,
  selectionOf,
} from './selection.js';

/** Compiles the parts of an ability that only read the game: selectors, amounts and conditions. */

/** What the expressions compiled so far have turned out to read. */
export interface Reads {
  /** Counts, so that a caller can tell whether one expression read any. */
  hidden: number;
  /** What only the ability's player knows, and the references to what earlier steps picked or made. */
  own: number;
  picks: number;
  each: number;
  previous: boolean;
  links: boolean;
  hand: boolean;
}

const EXPRESSION_WORK = 8;
const UNPROTECTED: Protection = { hidesFaceDown: false, ban: null };

const isInZones: ThingTest<readonly Zone[]> = (_, thing, zones) =>
  zones.includes(
    isOnBattlefield(thing) ? 'battlefield' : isInHand(thing) ? 'hand' : isInDeck(thing) ? 'deck' : 'discards',
  );

/** The fields of a selector that a card's print alone decides. */
export const PRINTED_FIELDS = [
  'zone',
  'kind',
  'types',
  'keyword',
  'nations',
  'tags',
  'rarities',
  'cards',
  'has',
];
const RANGED_FIELDS = ['cost', 'attack', 'defense', 'activationCost'];

function readsOnlyLibrary({ fields, zones, narrowing }: ReadSelector): boolean {
  const isPrinted = ([name, , value]: ReadSelector['narrowing'][number]): boolean =>
    RANGED_FIELDS.includes(name)
      ? Object.values(value as object).every((end) => typeof end !== 'object')
      : PRINTED_FIELDS.includes(name);
  const isOfLibrary = zones.join() === 'library' && (fields.is ?? fields.happened) === undefined;
  return isOfLibrary && narrowing.every(isPrinted);
}

export class ExpressionCompiler {
  readonly reads: Reads = {
    hidden: 0,
    own: 0,
    picks: 0,
    each: 0,
    previous: false,
    links: false,
    hand: false,
  };
  /** The register that the reference `target` names here, if any. */
  targets: Register | null = null;

  /** `keepHistory` hears of each moment whose whole history is asked for. */
  constructor(
    readonly vocabulary: Vocabulary,
    private readonly keepHistory: (moment: Moment) => void,
  ) {}

  reference(name: Reference): Selection {
    const found = new Found();
    const party = PARTIES.indexOf(name);
    this.reads.each += +(name === 'each');
    this.reads.picks += +(name === 'target' || name === 'previous');
    this.reads.previous ||= name === 'previous';
    this.reads.links ||= name === 'linked';
    this.reads.hand ||= name === 'linked';
    if (party !== NO_PARTY) return (context) => found.reset(0).add(partyOf(context, party));
    if (name === 'linked') return ({ state, grant }) => found.readRegister(state, Register.Links + grant);
    const register = name === 'previous' ? Register.Previous : this.targets!;
    return ({ state }) => found.readRegister(state, register);
  }

  /** It leaves out the protected units before the fields that compare what is left. */
  selection(selector: SelectorDefinition, { hidesFaceDown, ban }: Protection = UNPROTECTED): Selection {
    const read = this.vocabulary.readSelector(selector);
    const { is, happened } = read.fields;
    const party = is === undefined || happened !== undefined ? NO_PARTY : PARTIES.indexOf(is);
    const gathers = this.gathers(read, party !== NO_PARTY);
    // A zone and the history give only the side that is asked for.
    const narrowing = read.narrowing.filter(([, word]) => word !== SELECTORS.side || is !== undefined);
    const hasCards = is !== undefined || gathers.length > 0;
    const select = selectionOf({
      found: new Found(),
      unitFields: unitFieldsOf(read.fields, is === undefined ? 'unit' : 'any'),
      firstUnits: is === undefined && read.zones.includes('battlefield') ? ALL_UNITS | BOTH_HQS : 0,
      party,
      gathers,
      narrowings: this.narrowings({ ...read, narrowing }, happened !== undefined, hasCards),
      hidesFaceDown,
      ban,
    });
    return readsOnlyLibrary(read) ? remembering(select) : select;
  }

  filter(selector: SelectorDefinition): Filter {
    const read = this.vocabulary.readSelector(selector);
    return filterOf(new Found(), unitFieldsOf(read.fields, 'any'), this.narrowings(read, true, true));
  }

  amount(amount: AmountDefinition): Amount {
    if (typeof amount === 'number') return () => amount;
    const { name, word, args } = this.vocabulary.readAmount(amount);
    this.reads.hidden += +(name === 'random');
    this.reads.own += +(name === 'value' && args.value === 'kredits' && args.player !== 'enemy');
    this.reads.each += +(name === 'stat' && args.of === undefined);
    const compiled = this.arguments(word.parameters, args) as never;
    const { evaluate } = word;
    return (context) => {
      context.state.spend(EXPRESSION_WORK);
      return clamp(evaluate(context, compiled), -MAX_AMOUNT, MAX_AMOUNT);
    };
  }

  condition(condition: ConditionDefinition): Predicate {
    const expression = this.vocabulary.readCondition(condition);
    if (expression !== null) {
      const { word } = expression;
      const compiled = this.arguments(word.parameters, expression.args) as never;
      const { evaluate } = word;
      return (context) => {
        context.state.spend(EXPRESSION_WORK);
        return evaluate(context, compiled);
      };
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
        return filterOf(
          new Found(),
          null,
          list.map((filter) => this.narrowing(SELECTORS.except, filter)),
        );
      case 'condition':
        return this.condition(given);
      case 'conditions':
        return list.map((condition) => this.condition(condition));
      default:
        return value;
    }
  }

  private gathers({ fields, zones }: ReadSelector, isParty: boolean): Gather[] {
    const { is, side = 'any', happened, during = 'turn', pick } = fields;
    if (happened !== undefined) {
      const moment = HAPPENINGS[happened as keyof typeof HAPPENINGS];
      if (during === 'game') this.keepHistory(moment);
      return [gatherHistory(moment, during as string, side)];
    }
    if (is !== undefined) {
      const named = this.reference(is);
      const gathers: Gather[] = isParty ? [] : [(context, found) => void found.copy(named(context))];
      if (zones.length > 0) gathers.push((context, found) => found.keep(context, isInZones, zones));
      return gathers;
    }
    this.reads.hand ||= zones.includes('hand');
    this.reads.own += +zones.includes('hand');
    this.reads.hidden += +(zones.includes('deck') || (zones.includes('hand') && side !== 'friendly'));
    const top = (fields.top as number | undefined) ?? (pick === 'top' ? MAX_DECK_CARDS : 0);
    return zones.filter((zone) => zone !== 'battlefield').map((zone) => gatherZone(zone, side, top));
  }

  private narrowings({ fields, narrowing }: ReadSelector, testsIs: boolean, hasCards: boolean): Narrowing[] {
    const narrowings = narrowing
      .filter(([, word]) => hasCards || !word.isForCards)
      .map(([, word, value]) => this.narrowing(word, value));
    return testsIs && fields.is !== undefined ? [this.narrowing(IS, fields.is), ...narrowings] : narrowings;
  }

  private narrowing(word: SelectorWord, written: unknown): Narrowing {
    const value = word.plugin === undefined ? this.argument(word.parameter, written) : written;
    return { narrow: word.narrow!, value: value as never };
  }
}
