import { FixedDeck } from '../../env/kards/decks/deck-source.js';
import { KardsGame } from '../../env/kards/game.js';
import type { DeckSource } from '../../env/kards/rules/setup.js';
import { Side } from '../../env/kards/state/cells.js';
import { listedCards, type OrderedDeck } from './ordered-deck.js';

/** A deck of the field. A random one has another list for each seed. */
export interface FieldDeck {
  readonly name: string;
  readonly isRandom: boolean;
  list(seed: number): OrderedDeck;
}

/** Decks to beat, with how often each is met. */
export interface Opponents {
  readonly decks: readonly FieldDeck[];
  readonly shares: readonly number[];
}

export const fixedDeck = (name: string, deck: OrderedDeck): FieldDeck => ({
  name,
  isRandom: false,
  list: () => deck,
});

export function fieldDeck({ ruleset }: KardsGame, source: DeckSource): FieldDeck {
  const game = new KardsGame({ ...ruleset, decks: [source, source] });
  const list = (seed: number): OrderedDeck => {
    // The next seed, so that a random list says nothing of how its deal is shuffled.
    game.reset(seed + 1);
    return { nation: game.state.side(0, Side.Nation), cards: listedCards(game.state, 0) };
  };
  return source instanceof FixedDeck
    ? fixedDeck(source.name, list(0))
    : { name: source.name, isRandom: true, list };
}

/** The decks of a game. One that was given alone, and so went to both seats, counts once. */
export const fieldOf = (game: KardsGame): FieldDeck[] =>
  Array.from(new Set(game.ruleset.decks), (source) => fieldDeck(game, source));

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Which deck is met in a deal. Any run of deals keeps close to the shares, and meets each deck from both seats. */
export function opponentIn(deal: number, shares: readonly number[]): number {
  let rest = (Math.floor(deal / 2) * GOLDEN_RATIO) % 1;
  const index = shares.findIndex((share) => (rest -= share) < 0);
  return index < 0 ? shares.findLastIndex((share) => share > 0) : index;
}

export const evenly = (decks: readonly FieldDeck[]): Opponents => ({
  decks,
  shares: decks.map(() => 1 / decks.length),
});
