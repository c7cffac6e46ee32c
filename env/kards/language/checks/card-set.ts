import { quote, UsageError } from '../../../core/checks.js';
import { hashText } from '../../../core/random.js';
import { checkMeaning, parseCard, withinCard } from './card.js';
import { refuse } from './field-error.js';
import { parsePlugin, finishPlugin } from './plugin.js';
import { deepFreeze } from './shapes.js';
import { STARTER_CARDS } from '../../cards/starters/starters.js';
import type { Plugin } from '../vocabulary/plugin.js';
import { Vocabulary } from '../vocabulary/vocabulary.js';
import type { CardDefinition } from '../../cards/definition.js';
import { MAX_CARDS } from '../../cards/limits.js';
import { CardNames } from './names.js';
import { CardTable } from '../compiler/table.js';

export interface CardSetOptions {
  /** Added to the starter cards. One with a starter card's id replaces it. */
  cards?: readonly CardDefinition[];
  plugins?: readonly Plugin[];
}

/** A change takes the place of the card with its id, so that every other card keeps its number and deals stay alike. */
export function replaceCards(
  cards: readonly CardDefinition[],
  changes: readonly CardDefinition[],
): CardDefinition[] {
  return [...new Map([...cards, ...changes].map((card) => [card?.id, card])).values()];
}

/** The starter cards and a user's own, checked and frozen. Each costly part is made when first asked for. */
export class CardSet {
  readonly all: readonly CardDefinition[];
  private compiled?: CardTable;
  private index?: CardNames;
  private hash?: number;

  constructor(
    readonly vocabulary: Vocabulary,
    /** The user's own. */
    readonly cards: readonly CardDefinition[],
  ) {
    this.all = replaceCards(STARTER_CARDS, cards);
  }

  get table(): CardTable {
    return (this.compiled ??= new CardTable(this.vocabulary, this.all));
  }

  get names(): CardNames {
    return this.index ?? this.indexNames();
  }

  /** A plug-in's code cannot be hashed, so its name and its data stand for it. */
  get fingerprint(): number {
    const plugins = this.vocabulary.plugins.map((plugin) => ({ ...plugin, url: undefined }));
    return (this.hash ??= hashText(JSON.stringify([this.all, plugins])));
  }

  /** Refuses a clash of names. The starter cards go first, so that the error names the user's card. */
  indexNames(): CardNames {
    const names = new CardNames();
    const own = new Set(this.cards);
    for (const card of this.all) if (!own.has(card)) names.add(card);
    this.cards.forEach((card, index) => withinCard(card, [index], () => names.add(card)));
    return (this.index = names);
  }
}

let starters: CardSet | undefined;

/** Shared by every game that has no cards or plug-ins of its own. */
export function starterSet(): CardSet {
  if (starters === undefined) deepFreeze(STARTER_CARDS);
  return (starters ??= new CardSet(new Vocabulary(Object.freeze([])), Object.freeze([])));
}

/** Sets with no plug-in, by their own frozen list of cards, so that handing that list back costs nothing. */
const checkedSets: WeakMap<object, CardSet> = new WeakMap();

function requireList(name: string, value: unknown, advice: string): void {
  if (!Array.isArray(value) || value.some((item) => typeof item === 'string')) {
    const given = Array.isArray(value) ? 'a list with text in it' : quote(value);
    const fix = value instanceof Promise ? 'Await it first.' : advice;
    throw new UsageError(`${name} must be a list of objects, not ${given}. ${fix}`);
  }
}

export const requireCardList = (cards: unknown): void =>
  requireList('cards', cards, 'readCards, from kards-gym/agents, reads them from a file.');

function buildVocabulary(given: readonly unknown[]): Vocabulary {
  if (given.length === 0) return starterSet().vocabulary;
  const plugins = Array.from(given, parsePlugin);
  const names = plugins.map(({ name }) => name);
  const repeat = names.find((name, index) => names.indexOf(name) < index);
  if (repeat !== undefined)
    throw new UsageError(`The plug-in ${quote(repeat)} is given twice. Give it once.`);
  return new Vocabulary(Object.freeze(plugins));
}

function parseCards(given: readonly unknown[], vocabulary: Vocabulary): CardDefinition[] {
  if (given.length > MAX_CARDS) throw new UsageError(`Give at most ${MAX_CARDS} cards, not ${given.length}.`);
  const ids = new Set<string>();
  return Array.from(given, (raw, index) =>
    withinCard(raw, [index], () => {
      const card = parseCard(raw, vocabulary);
      if (ids.has(card.id)) refuse(['id'], 'An earlier card has this id. Change one of them.');
      ids.add(card.id);
      return card;
    }),
  );
}

/** A mistake in a card is a `FieldError` whose path starts with the card's index. */
export function checkCardSet({ cards = [], plugins = [] }: CardSetOptions): CardSet {
  requireCardList(cards);
  requireList('plugins', plugins, 'loadPlugin, from kards-gym/agents, loads one from a file.');
  const starter = starterSet();
  const known = cards.length === 0 ? starter : checkedSets.get(cards);
  if (known !== undefined && plugins.length === 0) return known;

  const vocabulary = buildVocabulary(plugins);
  const set = new CardSet(vocabulary, Object.freeze(parseCards(cards, vocabulary)));
  const byId = new Map(set.all.map((card) => [card.id, card]));
  for (const plugin of vocabulary.plugins) finishPlugin(plugin, vocabulary, byId);
  set.cards.forEach((card, index) =>
    withinCard(card, [index], () => checkMeaning(card, { vocabulary, cards: byId })),
  );
  // A replaced card may be one that a starter card adds as a unit.
  for (const card of STARTER_CARDS.filter((starterCard) => byId.get(starterCard.id) === starterCard)) {
    withinCard(card, [], () => checkMeaning(card, { vocabulary, cards: byId }));
  }
  set.indexNames();
  if (plugins.length === 0) checkedSets.set(set.cards, set);
  return set;
}
