import { quote, UsageError } from '../../../env/core/checks.js';
import { type DeckDefinition, resolveDecks } from '../../../env/kards/decks/deck-options.js';
import { FixedDeck, listCard } from '../../../env/kards/decks/deck-source.js';
import { KardsGame } from '../../../env/kards/game.js';
import { checkCardSet } from '../../../env/kards/language/checks/card-set.js';
import type { KardsOptions } from '../../../env/kards/options.js';
import type { DeckSource } from '../../../env/kards/rules/setup.js';
import { Side } from '../../../env/kards/state/cells.js';

/** A variant that changes a deck's list. */

/** The cards of `after`, with each that `before` has too in the place that it has there. */
function inOrderOf(before: FixedDeck, after: FixedDeck): { cards: number[]; shared: number } {
  const added = [...after.cardIndexes];
  const kept = Array.from(before.cardIndexes, (card) =>
    added.includes(card) ? added.splice(added.indexOf(card), 1)[0] : undefined,
  );
  const shared = after.cardIndexes.length - added.length;
  return { cards: [...kept.flatMap((card) => card ?? added.shift() ?? []), ...added], shared };
}

/** The same options, with each changed deck in place of the one that shares most cards with it. */
export function replaceDecks(options: KardsOptions, changes: readonly DeckDefinition[]): KardsOptions {
  const resolve = (decks: unknown): ReturnType<typeof resolveDecks> =>
    resolveDecks(decks, checkCardSet(options), options.deckRules !== false);
  const decks = resolve(options.decks);
  const replacements = new Map<number, DeckDefinition>();
  for (const change of changes) {
    const [{ source: after }] = resolve([change]);
    const shared = decks.map(({ source }) =>
      source instanceof FixedDeck ? inOrderOf(source, after as FixedDeck).shared : 0,
    );
    const most = Math.max(1, ...shared);
    const nearest = decks.filter((_, at) => shared[at] === most);
    const named = nearest.filter(({ source }) => source.name === after.name);
    const [first, ...others] = named.length > 0 ? named : nearest;
    const what = `The variant's deck ${quote(after.name)}`;
    if (first === undefined)
      throw new UsageError(`${what} shares no card with any deck. Give the deck that it changes too.`);
    const rival = others.find(({ fingerprint }) => fingerprint !== first.fingerprint);
    if (rival !== undefined) {
      const both = [first, rival].map(({ source }) => quote(source.name)).join(' as ');
      throw new UsageError(`${what} is as much like ${both}. Give it the name of the one that it changes.`);
    }
    if (replacements.has(first.fingerprint))
      throw new UsageError(
        `${what} is the second that changes ${quote(first.source.name)}. Give one at a time.`,
      );
    replacements.set(first.fingerprint, change);
  }
  return {
    ...options,
    decks: decks.map(({ option, fingerprint }) => replacements.get(fingerprint) ?? option),
  };
}

/**
 * The variant, with its lists in the order of the original's. A deal draws by place in the list, so the two
 * games then stay the same until a changed card is drawn.
 */
export function pairedWith(original: KardsGame, variant: KardsGame): KardsGame {
  const decks = variant.ruleset.decks.map((after, at): DeckSource => {
    const before = original.ruleset.decks[at];
    if (!(before instanceof FixedDeck && after instanceof FixedDeck)) return after;
    const { cards } = inOrderOf(before, after);
    return {
      name: after.name,
      writeList(state, player) {
        after.writeList(state, player);
        state.setSide(player, Side.ListSize, 0);
        for (const card of cards) listCard(state, player, card);
      },
    };
  });
  return new KardsGame({ ...variant.ruleset, decks });
}
