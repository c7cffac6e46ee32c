import { quote, requireKnownKeys, suggest, UsageError } from '../../core/checks.js';
import { hashText } from '../../core/random.js';
import { ALL_NATIONS, ALLIES, type CardDefinition, type Nation, NATIONS } from '../cards/definition.js';
import { EXPANSION, EXPANSION_CARDS, EXPANSION_DECKS } from '../cards/expansion/expansion.js';
import { MAX_DECKS } from '../cards/limits.js';
import { STARTER_DECKS } from '../cards/starters/starters.js';
import type { Card } from '../state/card.js';
import { MAX_DECK_CARDS } from '../state/limits.js';
import type { DeckSource } from '../rules/setup.js';
import type { CardSet } from '../language/checks/card-set.js';
import { refuse, within } from '../language/checks/field-error.js';
import { label, object, parse, whole } from '../language/checks/shapes.js';
import { type DeckCode, isDeckCode, readDeckCode } from './deck-code.js';
import { addCopies, checkDeck, type Copies, mainNationOf } from './deck-rules.js';
import { FixedDeck } from './deck-source.js';
import { RandomDeck } from './random-deck.js';

/** Cards by id or name: one entry for each copy, or a count for each card. */
export type DeckList = readonly string[] | Readonly<Record<string, number>>;

/** What a deck file reads as. */
export interface DeckDefinition {
  name: string;
  /** Copies by card id. */
  cards: Readonly<Record<string, number>>;
}

/** `own-cards` is a random deck that is built around the user's cards. */
type RandomDeckName = 'random' | 'own-cards';

export type DeckName = Nation | RandomDeckName | 'starters' | typeof EXPANSION;
export type DeckOption = DeckName | DeckCode | DeckList | { name?: string; cards: DeckList };

export const DECK_NAMES: readonly DeckName[] = [...ALL_NATIONS, 'starters', EXPANSION, 'random', 'own-cards'];

const BUILT_IN_DECKS = { ...STARTER_DECKS, ...EXPANSION_DECKS };

export interface ResolvedDeck {
  /** Plain JSON that gives the same deck again. */
  readonly option: Nation | RandomDeckName | DeckDefinition;
  readonly source: DeckSource;
  /** Of its cards, whatever its name and the order of its list. */
  readonly fingerprint: number;
}

export function defineDeck(name: string, copies: Copies): DeckDefinition {
  const counts = Array.from(copies, ([card, held]) => [card.id, held] as const);
  return Object.freeze({ name, cards: Object.freeze(Object.fromEntries(counts)) });
}

export function countCopies(list: DeckList, { names }: CardSet): Copies {
  const copies = new Map<CardDefinition, number>();
  const entries = Array.isArray(list) ? Array.from(list, (name) => [name, 1]) : Object.entries(list);
  const count = whole(0, MAX_DECK_CARDS);
  for (const [name, held] of entries) {
    if (typeof name !== 'string')
      refuse([], `Give cards by id or name, not as ${quote(name)}. Definitions go in the cards option.`);
    const card = names.find(name) ?? refuse([], names.explainUnknown(name));
    const result = count.safeParse(held);
    if (!result.success) refuse([name], result.error.issues[0].message);
    addCopies(copies, card, held);
  }
  return copies;
}

function fixedDeck(option: Nation | DeckDefinition, copies: Copies, { table }: CardSet): ResolvedDeck {
  const cards = [...copies].flatMap(([{ id }, held]) => Array<Card>(held).fill(table.card(id)));
  const source = new FixedDeck(
    typeof option === 'string' ? option : option.name,
    mainNationOf(copies),
    cards,
  );
  return { option, source, fingerprint: hashText(source.cardIndexes.join()) };
}

export const builtInCopies = (nation: Nation, { table }: CardSet): Copies =>
  new Map(Object.entries(BUILT_IN_DECKS[nation]).map(([id, held]) => [table.card(id).definition, held]));

function namedDeck(name: Nation | RandomDeckName, set: CardSet, deckRules: boolean): ResolvedDeck {
  if (name === 'random' || name === 'own-cards') {
    const added = set.cards.length === 0 && set.hasExpansion ? EXPANSION_CARDS : set.cards;
    const featured = name === 'random' ? [] : added.map(({ id }) => id);
    if (name === 'own-cards' && featured.length === 0) {
      throw new UsageError('The deck "own-cards" is built around cards of your own. Give some cards too.');
    }
    return { option: name, source: new RandomDeck(name, set.table, featured), fingerprint: hashText(name) };
  }
  if (!set.hasExpansion && name in EXPANSION_DECKS) {
    throw new UsageError(
      `${quote(name)} is a deck of the expansion. Add --cards expansion (cards: 'expansion').`,
    );
  }
  const copies = builtInCopies(name, set);
  // A user's card that replaces a built-in card may be of another rarity or nation.
  if (set.cards.length > 0)
    within(
      () => `Deck ${quote(name)}`,
      [],
      () => checkDeck(copies, deckRules),
    );
  return fixedDeck(name, copies, set);
}

function ownDeck(
  deck: object | DeckCode,
  defaultName: string,
  set: CardSet,
  deckRules: boolean,
): ResolvedDeck {
  const isWrapped =
    typeof deck === 'object' && 'cards' in deck && typeof deck.cards === 'object' && deck.cards !== null;
  if (isWrapped) requireKnownKeys('deck field', deck, ['name', 'cards']);
  const { name = defaultName, cards } = (isWrapped ? deck : { cards: deck }) as {
    name?: string;
    cards: DeckList | DeckCode;
  };
  return within(
    () => `Deck ${quote(name)}`,
    [],
    () => {
      parse(object({ name: label() }), { name });
      const copies = isDeckCode(cards) ? readDeckCode(cards, set.names) : countCopies(cards, set);
      checkDeck(copies, deckRules);
      return fixedDeck(defineDeck(name, copies), copies, set);
    },
  );
}

function requireDeckName(given: unknown, set: CardSet): DeckName {
  const name = DECK_NAMES.find((known) => known === String(given).toLowerCase());
  if (name !== undefined) return name;
  throw new UsageError(`Unknown deck ${quote(given)}. ${adviseOnDeck(String(given), set)}`);
}

function adviseOnDeck(text: string, { names }: CardSet): string {
  if (names.find(text)) return 'That is a card: put the cards of each deck in a list of their own.';
  if (/[./\\]/.test(text)) return 'readDeck, from kards-gym/agents, reads one from a file.';
  return text.includes(',') ? "Give a list, such as ['germany', 'usa']." : suggest(text, DECK_NAMES);
}

/** At least two decks: one alone goes to both seats. */
export function resolveDecks(given: unknown, set: CardSet, deckRules: boolean): ResolvedDeck[] {
  const list: readonly unknown[] = Array.isArray(given) ? given : [given];
  if (list.length < 1 || list.length > MAX_DECKS) {
    throw new UsageError(`Give 1 to ${MAX_DECKS} decks, not ${list.length}.`);
  }
  const decks = Array.from(list, (deck, index): ResolvedDeck[] => {
    if (isDeckCode(deck) || (typeof deck === 'object' && deck !== null))
      return [ownDeck(deck, `deck ${index + 1}`, set, deckRules)];
    const name = requireDeckName(deck, set);
    const names = name === 'starters' ? NATIONS : name === EXPANSION ? ALLIES : [name];
    return names.map((each) => namedDeck(each, set, deckRules));
  }).flat();
  return decks.length === 1 ? [decks[0], decks[0]] : decks;
}
