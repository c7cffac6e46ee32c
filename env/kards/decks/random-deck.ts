import { UsageError } from '../../core/checks.js';
import type { Player } from '../../core/header.js';
import type { Card } from '../state/card.js';
import { ALL_NATIONS, NATIONS } from '../cards/definition.js';
import type { CardTable } from '../language/compiler/table.js';
import { Side } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { canBeAllied, copyLimit, countsAs, DECK_SIZE, isMainNation, MAX_ALLIED_CARDS } from './deck-rules.js';
import { listCard } from './deck-source.js';
import type { DeckSource } from '../rules/setup.js';

/** How many of a deck's cards, at most, are set aside for the featured ones. */
const MAX_FEATURED_CARDS = 20;

/** Every copy of some cards that a deck may hold. */
class Pool {
  readonly size: number;
  private readonly copies: Int32Array;
  private readonly isTaken: Uint8Array;

  constructor(cards: readonly Card[]) {
    this.copies = Int32Array.from(
      cards.flatMap((card) => Array<number>(copyLimit(card.definition)).fill(card.index)),
    );
    this.size = this.copies.length;
    this.isTaken = new Uint8Array(this.size);
  }

  /** Fills a stretch of `deck` with different copies, by Floyd's sampling, whose cost does not grow with the pool. */
  deal(state: KardsState, deck: Int32Array, start: number, end: number): void {
    const { copies, isTaken } = this;
    for (let at = start, last = this.size - (end - start); at < end; at++, last++) {
      const drawn = state.chance(last + 1);
      deck[at] = isTaken[drawn] ? last : drawn;
      isTaken[deck[at]] = 1;
    }
    for (let at = start; at < end; at++) {
      isTaken[deck[at]] = 0;
      deck[at] = copies[deck[at]];
    }
  }
}

/** A main nation and an ally, with the numbers of allied cards that make a legal deck. */
interface Alliance {
  readonly nation: number;
  /** The main nation's featured cards, and its others. */
  readonly featured: Pool;
  readonly main: Pool;
  readonly ally: Pool;
  readonly fewestAllied: number;
  readonly mostAllied: number;
}

function listAlliances(table: CardTable, featuredIds: ReadonlySet<string>): Alliance[] {
  const cards = table.definitions.filter(({ token }) => !token).map(({ id }) => table.card(id));
  const isFeatured = (card: Card): boolean => featuredIds.has(card.definition.id);
  return NATIONS.flatMap((mainNation, nation) => {
    const own = cards.filter(({ definition }) => countsAs(definition, mainNation));
    const others = cards.filter(({ definition }) => !countsAs(definition, mainNation));
    const featured = new Pool(own.filter(isFeatured));
    const main = new Pool(own.filter((card) => !isFeatured(card)));
    return ALL_NATIONS.filter((allyNation) => allyNation !== mainNation).flatMap((allyNation) => {
      const allied = others.filter(
        ({ definition }) => countsAs(definition, allyNation) && canBeAllied(definition, allyNation),
      );
      const ally = new Pool(allied);
      // The featured cards of a nation that cannot lead get into a deck only as its ally.
      const isAllyFeatured = !isMainNation(allyNation) && allied.some(isFeatured);
      const mostAllied = Math.min(MAX_ALLIED_CARDS, ally.size);
      const fewestAllied = Math.max(isAllyFeatured ? mostAllied : 0, DECK_SIZE - main.size - featured.size);
      const isLoaded = isMainNation(allyNation) || ally.size > 0;
      const isWanted = featuredIds.size === 0 || featured.size > 0 || isAllyFeatured;
      return isLoaded && isWanted && fewestAllied <= mostAllied
        ? { nation, featured, main, ally, fewestAllied, mostAllied }
        : [];
    });
  });
}

/** A new legal deck for each game. If some cards are featured, every deck is built around those of one nation, or of its ally. */
export class RandomDeck implements DeckSource {
  private readonly alliances: readonly Alliance[];
  private readonly deck: Int32Array = new Int32Array(DECK_SIZE);

  constructor(
    readonly name: string,
    table: CardTable,
    featuredIds: readonly string[],
  ) {
    this.alliances = listAlliances(table, new Set(featuredIds));
    if (this.alliances.length === 0) {
      throw new UsageError(
        `No nation has enough cards for a random deck of ${DECK_SIZE}. Add cards, or lower rarities.`,
      );
    }
  }

  writeList(state: KardsState, player: Player): void {
    const { alliances, deck } = this;
    const { nation, featured, main, ally, fewestAllied, mostAllied } =
      alliances[state.chance(alliances.length)];
    const allied = fewestAllied + state.chance(mostAllied - fewestAllied + 1);
    ally.deal(state, deck, 0, allied);
    const featuredEnd = Math.max(allied + Math.min(featured.size, MAX_FEATURED_CARDS), DECK_SIZE - main.size);
    featured.deal(state, deck, allied, featuredEnd);
    main.deal(state, deck, featuredEnd, DECK_SIZE);
    // The list is public, so its order must say nothing of the stream that drew it.
    deck.sort();
    state.setSide(player, Side.Nation, nation);
    for (let at = 0; at < DECK_SIZE; at++) listCard(state, player, deck[at]);
  }
}
