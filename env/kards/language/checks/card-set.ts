import { quote, UsageError } from '../../../core/checks.js';
import { hashText } from '../../../core/random.js';
import { checkMeaning, parseCard, withinCard } from './card.js';
import { refuse } from './field-error.js';
import { parsePlugin, finishPlugin } from './plugin.js';
import { deepFreeze } from './shapes.js';
import { EXPANSION, EXPANSION_CARDS, namesExpansionDeck } from '../../cards/expansion/expansion.js';
import { STARTER_CARDS } from '../../cards/starters/starters.js';
import type { Plugin } from '../vocabulary/plugin.js';
import { Vocabulary } from '../vocabulary/vocabulary.js';
import type { CardDefinition } from '../../cards/definition.js';
import { MAX_CARDS } from '../../cards/limits.js';
import { CardNames } from './names.js';
import { CardTable } from '../compiler/table.js';

type CardList = readonly (CardDefinition | typeof EXPANSION)[];

export interface CardSetOptions {
  /** Added to the starter cards: `'expansion'`, your own, or a list of both. Yours replace those with their ids. */
  cards?: CardList | typeof EXPANSION;
  plugins?: readonly Plugin[];
  /** A deck of the expansion brings the expansion's cards. */
  decks?: unknown;
}

/** A change takes the place of the card with its id, so that every other card keeps its number and deals stay alike. */
export function replaceCards(
  cards: readonly CardDefinition[],
  changes: readonly CardDefinition[],
): CardDefinition[] {
  return [...new Map([...cards, ...changes].map((card) => [card?.id, card])).values()];
}

/** The built-in cards and a user's own, checked and frozen. Each costly part is made when first asked for. */
export class CardSet {
  readonly all: readonly CardDefinition[];
  /** The `cards` option that gives this set again. */
  readonly option: CardList;
  private compiled?: CardTable;
  private index?: CardNames;
  private hash?: number;

  constructor(
    readonly vocabulary: Vocabulary,
    /** The user's own. */
    readonly cards: readonly CardDefinition[],
    readonly hasExpansion: boolean,
  ) {
    this.all = replaceCards(hasExpansion ? [...STARTER_CARDS, ...EXPANSION_CARDS] : STARTER_CARDS, cards);
    this.option = hasExpansion ? Object.freeze([EXPANSION, ...cards]) : cards;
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

  /** Refuses a clash of names. The built-in cards go first, so that the error names the user's card. */
  indexNames(): CardNames {
    const names = new CardNames();
    const own = new Set(this.cards);
    for (const card of this.all) if (!own.has(card)) names.add(card);
    this.cards.forEach((card, index) => withinCard(card, [index], () => names.add(card)));
    return (this.index = names);
  }
}

let starters: CardSet | undefined;
let expansion: CardSet | undefined;

/** Shared by every game that has no cards or plug-ins of its own. */
export function starterSet(): CardSet {
  if (starters === undefined) deepFreeze(STARTER_CARDS);
  return (starters ??= new CardSet(new Vocabulary(Object.freeze([])), Object.freeze([]), false));
}

function expansionSet(): CardSet {
  if (expansion === undefined) deepFreeze(EXPANSION_CARDS);
  return (expansion ??= new CardSet(starterSet().vocabulary, Object.freeze([]), true));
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

/** The user's own cards among the options, unchecked. */
export function ownCards({ cards = [] }: CardSetOptions): readonly CardDefinition[] {
  const own =
    cards === EXPANSION ? [] : Array.isArray(cards) ? cards.filter((card) => card !== EXPANSION) : cards;
  requireList(
    'cards',
    own,
    `readCards, from kards-gym/agents, reads them from a file, and "${EXPANSION}" is built in.`,
  );
  return own as readonly CardDefinition[];
}

export const hasExpansion = ({ cards, decks }: CardSetOptions): boolean =>
  [cards].flat().includes(EXPANSION) || namesExpansionDeck(decks);

/** The same options with these cards as the user's own. */
export const withOwnCards = <Options extends CardSetOptions>(
  options: Options,
  cards: readonly CardDefinition[],
): Options => ({ ...options, cards: hasExpansion(options) ? [EXPANSION, ...cards] : cards });

/** The expansion uses every built-in word, so a plug-in that hid one would change its cards. */
function refuseHiddenWords(plugin: Plugin): void {
  const { keywordNames, triggers, selectors, effects, conditions } = starterSet().vocabulary;
  const builtIn = {
    keywords: keywordNames,
    triggers: [...triggers.keys()],
    selectors: [...selectors.keys(), ...conditions.keys()],
    effects: [...effects.keys()],
  };
  for (const [kind, words] of Object.entries(builtIn)) {
    const hidden = Object.keys(plugin[kind as keyof typeof builtIn] ?? {}).find((word) =>
      words.includes(word),
    );
    if (hidden === undefined) continue;
    throw new UsageError(
      `Plug-in ${quote(plugin.name)}: the expansion uses the built-in word ${quote(hidden)}. Give yours another name.`,
    );
  }
}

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

/** A mistake in a card is a `FieldError` whose path starts with its index among the user's own. */
export function checkCardSet(options: CardSetOptions): CardSet {
  const { plugins = [] } = options;
  const cards = ownCards(options);
  requireList('plugins', plugins, 'loadPlugin, from kards-gym/agents, loads one from a file.');
  const builtIn = hasExpansion(options) ? expansionSet() : starterSet();
  const known = cards.length === 0 ? builtIn : checkedSets.get(options.cards as CardList);
  if (known?.hasExpansion === builtIn.hasExpansion && plugins.length === 0) return known;

  const vocabulary = buildVocabulary(plugins);
  if (builtIn.hasExpansion) vocabulary.plugins.forEach(refuseHiddenWords);
  const set = new CardSet(vocabulary, Object.freeze(parseCards(cards, vocabulary)), builtIn.hasExpansion);
  const byId = new Map(set.all.map((card) => [card.id, card]));
  for (const plugin of vocabulary.plugins) finishPlugin(plugin, vocabulary, byId);
  set.cards.forEach((card, index) =>
    withinCard(card, [index], () => checkMeaning(card, { vocabulary, cards: byId })),
  );
  // A replaced card may be one that a built-in card adds as a unit.
  for (const card of builtIn.all.filter((builtInCard) => byId.get(builtInCard.id) === builtInCard)) {
    withinCard(card, [], () => checkMeaning(card, { vocabulary, cards: byId }));
  }
  set.indexNames();
  if (plugins.length === 0) checkedSets.set(set.option, set);
  return set;
}
