import type { Player } from '../../env/core/header.js';
import { type CardDefinition, type MainNation, NATIONS } from '../../env/kards/cards/definition.js';
import { type DeckDefinition, defineDeck } from '../../env/kards/decks/deck-options.js';
import { addCopies, type Copies } from '../../env/kards/decks/deck-rules.js';
import type { CardTable } from '../../env/kards/language/compiler/table.js';
import { Pile, Side } from '../../env/kards/state/cells.js';
import type { KardsState } from '../../env/kards/state/state.js';

/**
 * A deck whose order is kept. A deal draws by place in the list, so on the same deal, two lists that differ
 * in a few places give the same game until one of those is drawn.
 */
export interface OrderedDeck {
  /** An index of `NATIONS`. */
  readonly nation: number;
  /** Indexes of the card table, one for each copy. */
  readonly cards: readonly number[];
}

export const listedCards = (state: KardsState, player: Player): number[] =>
  Array.from({ length: state.side(player, Side.ListSize) }, (_, at) => state.inPile(player, Pile.List, at));

/** A deck in a result. It is also a value for the `decks` option. */
export const definitionOf = (name: string, deck: OrderedDeck, table: CardTable): DeckDefinition =>
  defineDeck(name, copiesOf(deck, table));

export const nationOf = (deck: OrderedDeck): MainNation => NATIONS[deck.nation];

/** The cheapest first. */
export function copiesOf({ cards }: OrderedDeck, table: CardTable): Copies {
  const copies = new Map<CardDefinition, number>();
  const byCost = cards.toSorted(
    (one, other) => table.cards[one].cost - table.cards[other].cost || one - other,
  );
  for (const card of byCost) addCopies(copies, table.cards[card].definition, 1);
  return copies;
}
