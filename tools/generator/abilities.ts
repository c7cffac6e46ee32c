import { PICKS, REFERENCES, ZONES } from '../../env/kards/cards/definition.js';
import { MAX_DEPTH, MAX_STAT } from '../../env/kards/cards/limits.js';
import { MAX_AMOUNT, MAX_DECK_CARDS, MAX_OFFERS } from '../../env/kards/state/limits.js';
import { BOUND_PARAMETERS } from '../../env/kards/language/vocabulary/amounts.js';
import {
  BASIC_EFFECTS,
  BASIC_KEYWORD_NAMES,
  BASIC_PARAMETERS,
  BASIC_SELECTORS,
  BASIC_TRIGGERS,
} from '../../env/kards/language/vocabulary/basic.js';
import { PLAYERS_NAMED } from '../../env/kards/language/vocabulary/effects.js';
import { PICK_PARAMETERS, SIDES_NAMED } from '../../env/kards/language/vocabulary/selectors.js';
import { takesTarget, type Vocabulary } from '../../env/kards/language/vocabulary/vocabulary.js';
import {
  type EffectWord,
  type ExpressionWord,
  isLasting,
  isRequired,
  reachOf,
  THING_KINDS,
  type ThingKind,
  type WordParameter,
  type WordParameters,
} from '../../env/kards/language/vocabulary/word.js';
import type { Dice } from './dice.js';
import { type Draft, draftList, draftObject, type Draw } from './drafts.js';

/** Drafts of abilities, drawn from the tables of words. What is named here only makes some words more common. */

export const TAGS = ['red', 'green', 'blue'];

export interface Style {
  /** Only the words that need no extended state. */
  readonly basic?: boolean;
  /** Numbers reach their limits, and blocks nest often, to strain the engine. */
  readonly extreme?: boolean;
}

/** The cards that an ability may name. */
export interface Ids {
  readonly all: readonly string[];
  readonly units: readonly string[];
}

type Draws = Record<string, Draw>;

/** Where a part stands. */
interface Place {
  /** How many blocks and given abilities hold it. */
  readonly blocks: number;
  /** How many selectors, amounts and conditions hold it. */
  readonly expressions: number;
  readonly trigger?: unknown;
}

export const OUTERMOST: Place = { blocks: 0, expressions: 0 };
const inBlock = (place: Place): Place => ({ ...place, blocks: place.blocks + 1, expressions: 0 });
const inExpression = (place: Place): Place => ({ ...place, expressions: place.expressions + 1 });

/** Moments that come in most games, and that the most effects suit. */
const COMMON_TRIGGERS = ['deployed', 'deployed', 'static', 'static', 'attacks', 'isAttacked', 'destroyed'];
const COMMON_EFFECTS = ['damage', 'damage', 'modify', 'modify', 'addCard'];
const FAVOURITES = 4;
/** An effect keeps its name for this many draws, so that one which is hard to place is not much rarer. */
const DRAWS_PER_NAME = 4;

export class AbilityDrafter {
  private readonly favourites: Map<string, readonly string[]> = new Map();
  private readonly triggers: readonly string[];
  private readonly effects: readonly string[];
  private readonly selectors: readonly string[];
  private readonly keywords: readonly string[];

  constructor(
    private readonly dice: Dice,
    private readonly vocabulary: Vocabulary,
    private readonly ids: Ids,
    private readonly style: Style,
  ) {
    const namesIn = (words: ReadonlyMap<string, { plugin?: unknown }>, basic: readonly string[]): string[] =>
      [...words.keys()].filter((name) => !style.basic || basic.includes(name) || words.get(name)!.plugin);
    this.triggers = namesIn(vocabulary.triggers, BASIC_TRIGGERS);
    this.effects = namesIn(vocabulary.effects, BASIC_EFFECTS);
    this.selectors = namesIn(vocabulary.selectors, BASIC_SELECTORS);
    this.keywords = style.basic
      ? [...BASIC_KEYWORD_NAMES, ...vocabulary.keywords.keys()]
      : vocabulary.keywordNames;
  }

  /** Each drafter favours a few words of each kind, so that rare words meet each other in one game. */
  private favouring(kind: string, words: readonly string[]): string {
    if (!this.favourites.has(kind)) this.favourites.set(kind, this.dice.sample(words, FAVOURITES));
    return this.dice.pick(this.dice.chance(0.35) ? this.favourites.get(kind)! : words);
  }

  sometimes(share: number, draw: Draw): Draw {
    return (siblings) => (this.dice.chance(share) ? draw(siblings) : undefined);
  }

  /** A share of 0 if only the basic words are wanted. */
  beyondBasic(share: number): number {
    return this.style.basic ? 0 : share;
  }

  several(least: number, most: number, draw: Draw): unknown[] {
    return draftList(Array(this.dice.between(least, most)).fill(draw));
  }

  /** Numbers are small, so that units live long enough to meet. */
  integer(least: number, most: number, usualMost: number = 3): number {
    if (this.style.extreme && this.dice.chance(0.3)) return this.dice.pick([least, most, most]);
    const low = Math.min(Math.max(least, -2), most);
    return this.dice.between(low, Math.max(low, Math.min(most, usualMost)));
  }

  keyword(): string {
    return this.favouring('keyword', this.keywords);
  }

  /** `isOrder` leaves out the trigger, unless the ability works in hand. */
  ability(place: Place, isOrder: boolean = false): Draft {
    const { dice, vocabulary } = this;
    const zone = place.blocks === 0 && dice.chance(this.beyondBasic(0.08)) ? 'hand' : undefined;
    const trigger = (): string =>
      dice.chance(0.45) ? dice.pick(COMMON_TRIGGERS) : this.favouring('trigger', this.triggers);
    const watchesAll = (ability: Draft): boolean => vocabulary.triggerOf(ability as never).of === 'any';
    return draftObject(
      {
        trigger: isOrder && zone === undefined ? this.sometimes(0.1, () => 'played') : trigger,
        by: this.sometimes(0.4, (ability) => (watchesAll(ability) ? dice.pick(SIDES_NAMED) : undefined)),
        of: this.sometimes(this.beyondBasic(zone ? 0.7 : 0.3), () => this.filter(place)),
        keyword: (ability) => (ability.trigger === 'losesKeyword' ? this.keyword() : undefined),
        when: this.sometimes(this.beyondBasic(0.1), () => this.condition(place)),
        once: this.sometimes(this.beyondBasic(0.1), () => dice.pick(['turn', 'game'])),
        condition: this.sometimes(0.15, () => this.condition(place)),
        ...this.block(place),
      },
      zone && { zone },
    );
  }

  private block(place: Place): Draws {
    const inner = ({ trigger = place.trigger }: Draft): Place => ({ ...place, trigger });
    return {
      effects: (block) => this.effectList(inner(block)),
      target: (block) => this.sharedTarget(inner(block), block.effects as Draft[]),
    };
  }

  /** Mostly one that suits the effects that have none of their own. */
  private sharedTarget(place: Place, effects: readonly Draft[]): unknown {
    const words = effects.flatMap(({ effect, target }) =>
      target === undefined ? this.vocabulary.effects.get(String(effect))! : [],
    );
    const kinds = words.map(reachOf).find((reach) => reach.length > 0);
    if (kinds !== undefined) return this.target(place, this.kindAmong(kinds));
    return words.some(({ on }) => on === 'block') && this.dice.chance(0.6) ? this.target(place) : undefined;
  }

  private kindAmong(kinds: readonly ThingKind[]): ThingKind {
    return this.dice.chance(0.4) ? kinds[0] : this.dice.pick(kinds);
  }

  private effectList(place: Place): unknown[] {
    const length = this.dice.pick(place.blocks === 0 ? [1, 1, 1, 2, 2, 3] : [1, 1, 2]);
    return draftList(Array.from({ length }, () => this.effectDraw(place)));
  }

  private effectDraw(place: Place): Draw {
    let name = '';
    let draws = 0;
    return () => {
      if (draws++ % DRAWS_PER_NAME === 0) name = this.effectName(place);
      return this.effect(name, place);
    };
  }

  private effectName({ blocks, trigger }: Place): string {
    const { dice, effects, vocabulary } = this;
    const wordOf = (name: string): EffectWord => vocabulary.effects.get(name)!;
    if (trigger === 'static')
      return dice.pick(['modify', ...effects.filter((name) => isLasting(wordOf(name)))]);
    if (blocks < MAX_DEPTH && dice.chance(this.beyondBasic(this.style.extreme ? 0.3 : 0.08)))
      return dice.pick(effects.filter((name) => wordOf(name).on === 'block'));
    return dice.chance(0.18) ? dice.pick(COMMON_EFFECTS) : this.favouring('effect', effects);
  }

  private effect(name: string, place: Place): Draft {
    const word = this.vocabulary.effects.get(name)!;
    const parameters = Object.entries(word.parameters ?? {}).filter(
      ([field]) => !this.style.basic || word.plugin !== undefined || BASIC_PARAMETERS.includes(field),
    );
    const draws = this.argumentsFor(Object.fromEntries(parameters), place);
    if (place.trigger === 'static') delete draws.duration;
    else if (word.on === 'player') {
      const players = (): readonly string[] =>
        this.dice.chance(this.beyondBasic(0.6)) ? PLAYERS_NAMED : ['friendly', 'enemy'];
      draws.player = this.sometimes(0.5, () => this.dice.pick(players()));
    } else if (takesTarget(word)) {
      draws.target = this.sometimes(this.beyondBasic(0.35), () =>
        this.target(place, this.kindAmong(word.on === 'block' ? THING_KINDS : reachOf(word))),
      );
    }
    return draftObject(draws, { effect: name });
  }

  private argumentsFor(parameters: WordParameters, place: Place): Draws {
    return Object.fromEntries(
      Object.entries(parameters).map(([name, parameter]) => [
        name,
        this.sometimes(isRequired(parameter) ? 1 : 0.45, () => this.argument(parameter, place)),
      ]),
    );
  }

  private argument(parameter: WordParameter, place: Place): unknown {
    const { dice, ids } = this;
    const inner = inExpression(place);
    switch (parameter.type) {
      case 'integer':
        return this.amount(place, parameter.min, parameter.max);
      case 'amount':
        return this.amount(place, -MAX_AMOUNT, MAX_AMOUNT);
      case 'pair':
        return this.several(2, 2, () => this.amount(place, -MAX_AMOUNT, MAX_AMOUNT));
      case 'range':
        return this.bounds(['min', 'max'], () => this.integer(0, MAX_STAT, 5));
      case 'bounds':
        return this.style.basic
          ? this.argument({ type: 'range' }, place)
          : this.bounds(Object.keys(BOUND_PARAMETERS), () => this.amount(inner, 0, MAX_STAT));
      case 'boolean':
        return dice.chance(0.5);
      case 'option':
        return dice.pick(parameter.options);
      case 'options':
        return dice.sample(parameter.options, dice.between(1, parameter.options.length - 1));
      case 'keyword':
        return this.keyword();
      case 'tags':
        return dice.sample(TAGS, dice.between(1, 2));
      case 'card':
        return dice.pick(ids.all);
      case 'unitCard':
        return dice.pick(ids.units);
      case 'cardIds':
        return dice.sample(ids.all, dice.between(1, 6));
      case 'reference':
        return dice.pick(REFERENCES);
      case 'selector':
        return this.orReference(0.3, () => draftObject(this.selector(inner)));
      case 'target':
        return this.target(place, dice.pick(THING_KINDS));
      case 'filter':
        return this.filter(inner);
      case 'filters':
        return this.several(2, 3, () => this.filter(inner));
      case 'condition':
        return this.condition(inner);
      case 'conditions':
        return this.several(2, 3, () => this.condition(inner));
      case 'ability':
        return this.ability(inBlock(place));
      case 'abilities':
        return this.several(1, 2, () => this.ability(inBlock(place)));
      case 'effects':
        return this.effectList(inBlock(place));
      case 'branches':
        return this.several(2, 3, () => draftObject(this.block(inBlock(place))));
    }
  }

  private bounds(ends: readonly string[], draw: Draw): Draft {
    const given = this.dice.sample(ends, this.dice.pick([1, 1, 1, 2]));
    return draftObject(Object.fromEntries(given.map((end) => [end, draw])));
  }

  /** Each level of an expression is rarer than the one around it. */
  private nests(share: number, { expressions }: Place): boolean {
    return this.dice.chance(this.beyondBasic(share / (1 + expressions) ** 2));
  }

  private expression(words: ReadonlyMap<string, ExpressionWord<unknown>>, place: Place): Draft {
    return draftObject(
      this.argumentsFor(this.dice.pick([...words.values()]).parameters, inExpression(place)),
    );
  }

  private amount(place: Place, least: number, most: number): unknown {
    const share = place.expressions === 0 ? 0.2 : 1.6;
    return this.nests(share, place)
      ? this.expression(this.vocabulary.amounts, place)
      : this.integer(least, most);
  }

  private condition(place: Place): Draft {
    if (this.nests(0.45, place)) return this.expression(this.vocabulary.conditions, place);
    return draftObject({
      ...this.selector(place),
      atLeast: this.sometimes(0.2, () => this.dice.between(0, 3)),
      atMost: this.sometimes(0.2, () => this.dice.between(0, 3)),
    });
  }

  private orReference(share: number, draw: () => Draft): unknown {
    return this.dice.chance(this.beyondBasic(share)) ? this.dice.pick(REFERENCES) : draw();
  }

  /** A side, and about one more field: a selector with more would seldom match anything. */
  private narrowing(place: Place): Draws {
    const share = 1 / (1 + place.expressions) / this.selectors.length;
    const shares: Partial<Record<string, number>> = { side: 0.55, self: 0.1, subject: 0.08, kind: 0.08 };
    const draws: Draws = {};
    for (const name of this.selectors) {
      const { parameter, narrow } = this.vocabulary.selectors.get(name)!;
      if (narrow === undefined) continue;
      draws[name] = this.sometimes(shares[name] ?? share, () =>
        parameter.type === 'integer'
          ? this.integer(parameter.min, parameter.max)
          : this.argument(parameter, place),
      );
    }
    return draws;
  }

  private filter(place: Place): unknown {
    const is = this.sometimes(0.08, () => this.dice.pick(REFERENCES));
    return this.orReference(0.1, () => draftObject({ is, ...this.narrowing(place) }));
  }

  /** Where to look for a kind of thing. */
  private source(kind: ThingKind): Draws {
    const { dice } = this;
    const field =
      (name: string): Draw =>
      () =>
        this.argument(this.vocabulary.selectors.get(name)!.parameter, OUTERMOST);
    const inZone = (zone: string): Draws => ({
      zone: () => (dice.chance(0.12) ? dice.sample(ZONES.slice(0, 3), dice.between(1, 3)) : zone),
      ...((zone === 'hand' || zone === 'deck') && { side: field('side') }),
      top: this.sometimes(zone === 'deck' ? 0.25 : 0, () => this.integer(1, MAX_DECK_CARDS)),
    });
    if (dice.chance(this.beyondBasic(0.1))) return { is: field('is') };
    if (kind === 'hq') return { kind: () => dice.pick(['hq', 'any']) };
    if (kind === 'unit' || this.style.basic)
      return dice.chance(this.beyondBasic(0.05)) ? inZone('battlefield') : {};
    if (kind !== 'aside') return inZone(kind);
    if (dice.chance(0.5)) return inZone(dice.pick(['discards', 'library']));
    return { happened: field('happened'), during: this.sometimes(0.7, field('during')) };
  }

  private selector(place: Place, kind: ThingKind = this.kindAmong(THING_KINDS)): Draws {
    return { ...this.narrowing(place), ...this.source(kind) };
  }

  private target(place: Place, kind?: ThingKind): unknown {
    const { dice } = this;
    const { trigger = 'played' } = place;
    const choices = trigger === 'played' || trigger === 'deployed' ? ['choice', 'choice'] : [];
    const picks = ({ zone, happened }: Draft): readonly string[] => [
      ...choices,
      ...((zone ?? happened) === undefined ? ['all', 'random'] : PICKS.filter((pick) => pick !== 'choice')),
    ];
    const isCounted = ({ pick }: Draft): boolean => pick !== undefined && pick !== 'all' && pick !== 'choice';
    return this.orReference(kind === 'aside' ? 0.4 : 0.25, () =>
      draftObject({
        ...this.selector(place, kind),
        pick: this.sometimes(trigger === 'static' ? 0 : 0.65, (target) => dice.pick(picks(target))),
        count: this.sometimes(0.4, (target) =>
          isCounted(target) ? this.argument(PICK_PARAMETERS.count, place) : undefined,
        ),
        among: this.sometimes(this.beyondBasic(0.25), ({ pick }) =>
          pick === 'choice' ? this.integer(2, MAX_OFFERS) : undefined,
        ),
      }),
    );
  }
}
