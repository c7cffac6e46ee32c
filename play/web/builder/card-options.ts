// The builder always offers the expansion. A game gets its cards only if it needs them, since they slow it down.
import { UsageError } from '../../../env/core/checks.js';
import { EXPANSION, EXPANSION_CARDS } from '../../../env/kards/cards/expansion/expansion.js';
import type { DeckDefinition } from '../../../env/kards/decks/deck-options.js';
import { type CardSet, checkCardSet, ownCards } from '../../../env/kards/language/checks/card-set.js';
import type { KardsOptions } from '../../../env/kards/options.js';

const withExpansion = (options: KardsOptions): KardsOptions => ({
  ...options,
  cards: [EXPANSION, ...ownCards(options)],
});

/** The game's own cards, and the expansion's unless a name or a plug-in's word clashes with them. */
export function widestCardSet(options: KardsOptions): CardSet {
  try {
    return checkCardSet(withExpansion(options));
  } catch (error) {
    if (error instanceof UsageError) return checkCardSet(options);
    throw error;
  }
}

/** The same options, with the expansion if one of these decks lists a card that only it has. */
export function withCardsOf(options: KardsOptions, decks: readonly unknown[]): KardsOptions {
  const own = new Set(ownCards(options).map(({ id }) => id));
  const listed = new Set(decks.flatMap((deck) => Object.keys((deck as Partial<DeckDefinition>).cards ?? {})));
  return EXPANSION_CARDS.some(({ id }) => listed.has(id) && !own.has(id)) ? withExpansion(options) : options;
}
