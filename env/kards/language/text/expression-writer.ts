import type { Language } from '../../../core/text/language.js';
import {
  type AmountDefinition,
  type AmountRange,
  boundsOf,
  type ConditionDefinition,
  type FilterDefinition,
  type Reference,
  type SelectorDefinition,
  type TargetDefinition,
  UNIT_TYPES,
} from '../../cards/definition.js';
import { type AmountName, BOUND_PARAMETERS, type ConditionName } from '../vocabulary/amounts.js';
import type { Argument, Wording } from '../vocabulary/plugin.js';
import type { ReadSelector } from '../vocabulary/vocabulary.js';
import type { WordParameter } from '../vocabulary/word.js';
import type { AbilityContext } from '../compiler/context.js';
import { LIBRARY_OFFERS } from '../compiler/program.js';
import type { CardTable } from '../compiler/table.js';
import {
  type Amount,
  type HistoryEvent,
  type Limits,
  type Measure,
  type NounPhrase,
  type Noun,
  type Period,
  type Phrases,
  type Quality,
  type Quantity,
  type Statement,
  STRUCTURAL_FIELDS,
  type Things,
} from './phrases.js';
import { nounFor, type Referent, type Referents, UNITS_AND_HQS } from './referents.js';
import { type Scope, scopeAsWritten, scopeOnBattlefield, withoutRepeats } from './scope.js';
import { cardName, keywordName, translate } from './terms.js';
import { type Expression, factorsOf, mentions } from './variation.js';

/** Writes the parts of an ability that only read the game: selectors, amounts and conditions. */

/** What a text is written in, and for which cards. */
export interface Setting {
  readonly language: Language;
  readonly phrases: Phrases;
  readonly table: CardTable;
}

interface Reading {
  /** For a filter: what it is given to test. */
  readonly given?: readonly Noun[];
  /** A condition that is known to hold. */
  readonly established?: ConditionDefinition;
}

interface Picking extends Reading {
  readonly isAura?: boolean;
  /** Whether the ability goes on when a choice has no answer. */
  readonly isOptional?: boolean;
  /** Whether the things become new cards, so that "from the library" goes without saying. */
  readonly isMade?: boolean;
}

type Claim = Statement & { readonly isNegated?: boolean; readonly isCompound?: boolean };

const LETTERS = 'XYZWVUTSRQPNMLK';
const TYPES: readonly Noun[] = [...UNIT_TYPES, 'order', 'countermeasure'];
/** No HQ meets these fields. */
const CARD_FIELDS = ['keyword', 'tags', 'cards', 'has', 'rarities'];
/** The amounts that are one noun, and so need no brackets within another. */
const SIMPLE_AMOUNTS: readonly string[] = ['count', 'stat', 'distinct', 'value'];

const HISTORY_NOUNS: Readonly<Record<HistoryEvent, readonly Noun[]>> = {
  played: ['card'],
  drawn: ['card'],
  discarded: ['card'],
  dealtDamage: ['card'],
  destroyedUnit: ['card'],
  fired: ['countermeasure'],
  deployed: ['unit'],
  entered: ['unit'],
  moved: ['unit'],
  attacked: ['unit'],
  destroyed: ['unit'],
  promoted: ['unit'],
  wasAttacked: UNITS_AND_HQS,
  damaged: UNITS_AND_HQS,
  gainedDefense: ['hq'],
  gainedSlots: ['hq'],
  lostSlots: ['hq'],
};

/** Whether a selector asks anything of the thing that it names. */
export const asksAnything = ({
  side,
  nouns,
  line,
  adjacent,
  isOther,
  except,
  qualities,
  zones,
  history,
}: Things): boolean =>
  side !== 'any' ||
  isOther ||
  nouns.length + qualities.length + zones.length > 0 ||
  (line ?? adjacent ?? except ?? history) !== undefined;

/** One thing that has a name can still be counted, as a group of none or one. */
function countable(things: Things): Things {
  const { name, nouns, history } = things;
  return name === null || history !== undefined
    ? things
    : { ...things, name: null, among: name.text, nouns: nouns.length > 0 ? nouns : ['target'] };
}

function nounsOf(
  { fields, zones }: ReadSelector,
  { kind }: Scope,
  isNamed: boolean,
  given?: readonly Noun[],
): readonly Noun[] {
  if (fields.types !== undefined) return TYPES.filter((type) => fields.types!.includes(type as never));
  if (kind !== 'any') return [kind];
  if (isNamed) return [];
  const inZones: readonly Noun[] =
    zones.join() === 'battlefield'
      ? UNITS_AND_HQS
      : zones.includes('battlefield') && fields.kind === 'any'
        ? ['card', 'hq']
        : ['card'];
  const nouns = given ?? HISTORY_NOUNS[fields.happened as HistoryEvent] ?? inZones;
  return nouns.length > 1 && CARD_FIELDS.some((field) => field in fields)
    ? nouns.filter((noun) => noun !== 'hq')
    : nouns;
}

export class ExpressionWriter {
  measure: Measure = 'amount';
  private readonly phrases: Phrases;
  /** The amounts that the clause being written has given a letter. */
  private lettered: { meaning: string; key: unknown }[] = [];

  constructor(
    private readonly setting: Setting,
    private readonly context: AbilityContext,
    private readonly referents: Referents,
  ) {
    this.phrases = setting.phrases;
  }

  // Selectors

  things(selector: SelectorDefinition, { given, established }: Reading = {}): Things {
    const { referents, context } = this;
    const { names } = this.phrases;
    const read = this.setting.table.vocabulary.readSelector(selector);
    const { fields } = read;
    const isPlain = given === undefined && fields.is === undefined && read.zones.join() === 'battlefield';
    const isPlayers =
      HISTORY_NOUNS[fields.happened as HistoryEvent]?.join() === 'hq' && fields.is === undefined;
    const scope = isPlain
      ? withoutRepeats(scopeOnBattlefield(fields, context), established, context)
      : scopeAsWritten(isPlayers ? { kind: 'hq', ...fields } : fields);
    const referent = this.referentIn(fields, scope);
    const mention = referent && referents.mention(referent);
    const name = mention?.isPlural ? null : mention;
    const nouns = nounsOf(read, scope, name !== null, mention?.isPlural ? [referent!.noun] : given);
    const qualities = this.qualities(selector, nouns.length > 0 ? nouns : (given ?? [referent!.noun]));
    const things: Things = {
      name,
      side: scope.side,
      nouns,
      line: scope.line,
      adjacent: fields.adjacent,
      self: names[referents.self],
      isOther: scope.isOther,
      except: scope.isNotSubject
        ? names[context.subject?.role === 'player' ? 'player' : referents.subject]
        : null,
      qualities,
      onlyQuality: Object.keys(selector).length === 1 ? qualities[0] : undefined,
      zones: isPlain || (given !== undefined && fields.zone === undefined) ? [] : read.zones,
      top: fields.top as number | undefined,
      among: mention?.isPlural ? mention.text : undefined,
      history:
        fields.happened === undefined
          ? undefined
          : { happened: fields.happened as HistoryEvent, during: (fields.during ?? 'turn') as Period },
    };
    return things.top === 1 && things.side !== 'any' && name === null ? this.asTopCard(things) : things;
  }

  /** "friendly tank", to follow "for each". */
  each(selector: SelectorDefinition): string {
    return this.phrases.group(countable(this.things(selector)), 'each');
  }

  /** A name with all that is asked of it, or a description. */
  describe(things: Things, quantity: Quantity): NounPhrase {
    const { name, nouns } = things;
    if (name !== null) {
      const text = this.phrases.qualified(name.text, things, quantity === 'one');
      return text === name.text ? name : { text, form: 'description', isPlural: false };
    }
    const isPlural =
      typeof quantity === 'string'
        ? ['all', 'every', 'plural'].includes(quantity)
        : quantity.pick !== 'offer' && quantity.count !== 1;
    const isBothHqs =
      isPlural &&
      typeof quantity === 'string' &&
      nouns.join() === 'hq' &&
      !asksAnything({ ...things, nouns: [] });
    return {
      text: this.phrases.group(things, quantity),
      form: 'description',
      isPlural,
      player: isBothHqs ? { side: 'both' } : undefined,
      owner: things.side !== 'any' && things.zones.length > 0 ? { side: things.side } : undefined,
    };
  }

  /** What a target picks, to be described where the text first needs it. */
  target(selector: SelectorDefinition, picking: Picking = {}): Referent {
    const { fields, zones } = this.setting.table.vocabulary.readSelector(selector);
    const { pick = 'all', count = 1, is } = fields;
    if (is !== undefined && Object.keys(typeof selector === 'string' ? { is } : selector).length === 1)
      return this.referents.find(is);
    const isFromLibrary = picking.isMade && pick !== 'all' && zones[0] === 'library';
    const things = this.referents.postponed((): Things => ({
      ...this.things(selector, picking),
      ...(isFromLibrary && { zones: [] }),
    }));
    const quantity = this.referents.postponed(() => this.quantity(fields, zones[0] === 'library', picking));
    const outline = this.referents.aside(things);
    const named = is === undefined ? undefined : this.referents.find(is);
    return {
      noun: outline.name === null ? nounFor(outline) : (named?.noun ?? nounFor(outline)),
      isPlural: outline.name === null && (pick === 'all' || (pick !== 'choice' && count !== 1)),
      name:
        outline.name === null || fields.top === 1
          ? undefined
          : named === undefined
            ? outline.name.text
            : named.name,
      player: asksAnything(outline) ? undefined : outline.name?.player,
      describeEach:
        outline.name === null && pick === 'all' ? () => this.phrases.group(things(), 'each') : undefined,
      describe: () => {
        const mention = this.describe(things(), quantity());
        const mayLack = picking.isOptional && pick === 'choice' && zones[0] !== 'library';
        return { ...mention, text: mayLack ? this.phrases.ifAny(mention.text) : mention.text, isFromLibrary };
      },
    };
  }

  wording(target: string, isEnemy: boolean): Wording {
    const { language, table } = this.setting;
    return {
      target,
      isEnemy,
      cardName: (id) => this.phrases.quote(cardName(table.card(id).definition, language)),
      keywordName: (keyword) => keywordName(keyword, language, table),
    };
  }

  /** A parameter's value as the phrases take it. A filter in it tests things of the kinds `given`. */
  argument({ type }: WordParameter, value: unknown, given: readonly Noun[]): unknown {
    const { cardName: quoteCard, keywordName: nameKeyword } = this.wording('', false);
    switch (type) {
      case 'keyword':
        return nameKeyword(value as string);
      case 'card':
      case 'unitCard':
        return quoteCard(value as string);
      case 'cardIds':
        return (value as string[]).map(quoteCard);
      case 'bounds':
        return this.limits(value as AmountRange);
      case 'reference':
        return this.referents.mention(this.referents.find(value as Reference));
      case 'filter':
        return this.things(value as FilterDefinition, { given });
      case 'filters':
        return (value as FilterDefinition[]).map((filter) => this.things(filter, { given }));
      default:
        return value;
    }
  }

  private referentIn({ is }: FilterDefinition, { named }: Scope): Referent | null {
    if (named === 'subjectUnit')
      return this.referents.called(this.referents.subject === 'actorOrHq' ? 'actor' : this.referents.subject);
    // "If each one is a tank" would mean that all of them are.
    if (is === 'each' && this.referents.each.isPlural) return this.referents.called('thatOne');
    const reference = is ?? named;
    return reference === null ? null : this.referents.find(reference);
  }

  private qualities(selector: SelectorDefinition, nouns: readonly Noun[]): Quality[] {
    const { language, table } = this.setting;
    const written = Object.entries(typeof selector === 'string' ? {} : selector).filter(
      ([, value]) => value !== undefined,
    );
    const words = written.flatMap(([field, value]) => {
      const word = table.vocabulary.selectors.get(field);
      const isStructural =
        word?.plugin === undefined && (STRUCTURAL_FIELDS as readonly string[]).includes(field);
      return word === undefined || isStructural
        ? []
        : [{ field: field as keyof Phrases['selectors'], word, value }];
    });
    return words
      .sort((a, b) => +!!a.word.isLast - +!!b.word.isLast)
      .map(({ field, word: { plugin, parameter }, value }) =>
        plugin === undefined
          ? this.phrases.selectors[field](this.argument(parameter, value, nouns) as never)
          : this.phrases.pluginQuality((noun) =>
              translate(plugin.text, language)(value as Argument, this.wording(noun, false)),
            ),
      );
  }

  /** There is only one top card, so it can be called by name. */
  private asTopCard(things: Things): Things {
    const deck: Things = {
      ...things,
      nouns: ['card'],
      qualities: [],
      top: undefined,
      isOther: false,
      except: null,
    };
    const name = this.describe(deck, { pick: 'top', count: 1 });
    return {
      ...things,
      name,
      side: 'any',
      nouns: things.nouns.filter((noun) => noun !== 'card'),
      zones: [],
      top: undefined,
    };
  }

  private quantity(
    { pick = 'all', count = 1, among }: TargetDefinition,
    isInLibrary: boolean,
    { isAura }: Picking,
  ): Quantity {
    if (pick === 'all') return isAura ? 'every' : 'all';
    if (pick !== 'choice') return { pick, count: this.amount(count) };
    return among !== undefined || isInLibrary ? { pick: 'offer', count: among ?? LIBRARY_OFFERS } : 'one';
  }

  // Amounts

  /** With `isSigned`, a negative factor becomes the amount's sign. */
  amount(definition: AmountDefinition, isSigned: boolean = false): Amount {
    if (typeof definition === 'number') return definition;
    const [factor, rest] = factorsOf(definition);
    const isNegative = isSigned && factor < 0;
    const size = !isNegative ? definition : factor === -1 ? rest : { times: [-factor, rest] };
    const meaning = this.inWords(size);
    const isRandom = mentions(size, 'random');
    // Two rolls of the same die are two amounts.
    const key = isRandom ? {} : meaning;
    return {
      text: meaning,
      isNoun: !isNegative && !isRandom && !mentions(size, 'if', 'divide'),
      isNegative,
      letter: () => {
        const known = this.lettered.findIndex((entry) => entry.key === key);
        return LETTERS[known >= 0 ? known : this.lettered.push({ meaning, key }) - 1];
      },
    };
  }

  /** Writes a clause, and then says what its letters stand for. */
  explained(write: () => string): string {
    const outer = this.lettered;
    this.lettered = [];
    const text = write();
    const notes = this.lettered.map(({ meaning }, index) => this.phrases.define(LETTERS[index], meaning));
    this.lettered = outer;
    return notes.length === 0 ? text : this.phrases.note(text, notes);
  }

  private inWords(amount: Expression): string {
    const { amounts } = this.phrases;
    const read = this.setting.table.vocabulary.readAmount(amount);
    const { args } = read;
    const name = read.name as AmountName;
    switch (name) {
      case 'count':
        return amounts.count(countable(this.things(args.count as SelectorDefinition)));
      case 'stat':
      case 'distinct':
        return amounts[name]({
          ...args,
          ...this.measured((args.of ?? 'each') as SelectorDefinition),
        } as never);
      case 'value':
        return amounts.value({
          value: args.value,
          player: { side: args.player },
          measure: this.measure,
        } as never);
      case 'if':
        return amounts.if({
          condition: this.referents.aside(() => this.provided(args.if as ConditionDefinition, 'if', false)),
          value: this.operand(args.then as AmountDefinition),
          otherwise: this.operand((args.else ?? 0) as AmountDefinition),
        });
      default: {
        const [a, b] = (args[name] as AmountDefinition[]).map((operand) => this.operand(operand));
        // A factor reads best first, and a limit last.
        const isReversed =
          name === 'times'
            ? typeof b === 'number'
            : (name === 'least' || name === 'most') && typeof a === 'number';
        return amounts[name](isReversed ? [b, a] : [a, b]);
      }
    }
  }

  private measured(selector: SelectorDefinition): { of: NounPhrase; things?: Things } {
    if (typeof selector === 'string') return { of: this.referents.mention(this.referents.find(selector)) };
    const things = this.things(selector);
    return { of: this.describe(things, 'plural'), things };
  }

  private operand(amount: AmountDefinition): number | string {
    if (typeof amount === 'number') return amount;
    const text = this.inWords(amount);
    return SIMPLE_AMOUNTS.some((name) => name in amount) ? text : this.phrases.bracket(text);
  }

  private limits(range: AmountRange): Limits {
    const ends = Object.entries(range).filter(
      ([end, amount]) => end in BOUND_PARAMETERS && amount !== undefined,
    );
    return Object.fromEntries(ends.map(([end, amount]) => [end, this.operand(amount)]));
  }

  // Conditions

  /** "if you have a tank". With `mayInvert`, a denial becomes "unless". */
  provided(condition: ConditionDefinition, word: 'if' | 'while', mayInvert: boolean): string {
    const { text, denial, isNegated } = this.claim(condition);
    return isNegated && mayInvert
      ? this.phrases.provided(text, 'unless')
      : this.phrases.provided(isNegated ? denial : text, word);
  }

  private claim(condition: ConditionDefinition): Claim {
    const { conditions, bracket } = this.phrases;
    const read = this.setting.table.vocabulary.readCondition(condition);
    if (read === null) return this.claimOfSelector(condition);
    const { args } = read;
    const name = read.name as ConditionName;
    switch (name) {
      case 'amount':
        return conditions.amount(this.operand(args.amount as AmountDefinition), this.limits(args));
      case 'turn':
        return conditions.turn(args.turn as 'friendly' | 'enemy');
      case 'not': {
        const claim = this.claim(args.not as ConditionDefinition);
        return { ...claim, isNegated: !claim.isNegated };
      }
      default: {
        const parts = (args[name] as ConditionDefinition[]).map((part) => {
          const { text, denial, isNegated, isCompound } = this.claim(part);
          return isNegated ? denial : isCompound ? bracket(text) : text;
        });
        return { ...conditions[name](parts), isCompound: parts.length > 1 };
      }
    }
  }

  private claimOfSelector(condition: ConditionDefinition): Claim {
    const { referents, phrases } = this;
    const things = this.things(condition);
    const bounds = boundsOf(condition);
    const { is } = this.setting.table.vocabulary.readSelector(condition).fields;
    referents.focusOn(is === undefined || things.name === null ? null : referents.find(is));
    const isYesOrNo = bounds.atLeast === 1 || bounds.atMost === 0;
    if (things.name === null || things.history !== undefined || !isYesOrNo)
      return phrases.thereAre(countable(things), bounds);
    const asksPresence = is === undefined && condition.top === undefined && !asksAnything(things);
    return {
      ...phrases.isSo(things.name, asksPresence ? { ...things, zones: ['battlefield'] } : things),
      isNegated: bounds.atLeast === 0,
    };
  }
}
