import type { UnitDefinition } from '../cards/definition.js';
import type { KardsGame } from '../game.js';
import type { CardSetOptions } from '../language/checks/card-set.js';
import { FixedDeck } from './deck-source.js';

/** The ids of the cards that can appear in a game: those in its decks, and those that a card or a plug-in can bring in. */
export function idsInPlay({ ruleset: { decks, table, options } }: Pick<KardsGame, 'ruleset'>): Set<string> {
  if (!decks.every((deck) => deck instanceof FixedDeck))
    return new Set(table.definitions.map(({ id }) => id));
  const ids = new Set(
    decks.flatMap((deck) => Array.from(deck.cardIndexes, (at) => table.cards[at].definition.id)),
  );
  const addNamedIn = (data: unknown): void => {
    const text = JSON.stringify(data ?? [], (_, value) =>
      typeof value === 'function' ? String(value) : value,
    );
    if (text.includes('"zone":"library"'))
      for (const index of table.library) ids.add(table.cards[index].definition.id);
    for (const word of text.split(/\\?["'`]/)) if (table.find(word) !== undefined) ids.add(word);
  };
  addNamedIn((options as CardSetOptions).plugins);
  // A set's loop also visits what is added during it.
  for (const id of ids) {
    const { abilities, pincer, promotesTo } = table.card(id).definition as UnitDefinition;
    addNamedIn([abilities, pincer, promotesTo]);
  }
  return ids;
}
