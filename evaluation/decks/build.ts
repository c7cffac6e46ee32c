import { UsageError } from '../../env/core/checks.js';
import type { MainNation } from '../../env/kards/cards/definition.js';
import type { DeckDefinition } from '../../env/kards/decks/deck-options.js';
import { DECK_SIZE, MAX_ALLIED_CARDS } from '../../env/kards/decks/deck-rules.js';
import type { CardTable } from '../../env/kards/language/compiler/table.js';
import { CardPool, type PoolOptions } from './card-pool.js';
import { evenly, fieldOf, type Opponents } from './field.js';
import { definitionOf, nationOf, type OrderedDeck } from './ordered-deck.js';
import { type DeckRating, rateDecks } from './rating.js';
import { checkJobOptions, type DeckJobOptions, type DeckJobResult, DeckRunner } from './runner.js';
import { learnCards, type SearchPoint } from './search.js';

export interface BuildOptions extends DeckJobOptions, PoolOptions {}

export interface BuildResult extends DeckJobResult {
  readonly deck: DeckDefinition;
  readonly nation: MainNation;
  readonly rating: DeckRating;
  readonly curve: readonly SearchPoint[];
}

const SEARCH_SHARE = 0.85;

/** Searches the legal decks for the one that wins most against the game's decks. */
export async function buildDeck(options: BuildOptions): Promise<BuildResult> {
  const game = checkJobOptions('buildDeck', options, ['owned', 'nation', 'ally']);
  const { table } = game.ruleset;
  const pool = new CardPool(game, options);
  if (pool.isEmpty) throw tooFewCards(options);
  return DeckRunner.run(game, options, async (runner) => {
    const { deck, ...found } = await findDeck(runner, table, pool, evenly(fieldOf(game)), 1);
    return { deck: definitionOf(`best ${nationOf(deck)}`, deck, table), nation: nationOf(deck), ...found };
  });
}

export function tooFewCards({ owned, nation }: PoolOptions): UsageError {
  const need = `It needs ${DECK_SIZE} cards, with at least ${DECK_SIZE - MAX_ALLIED_CARDS} of the main nation.`;
  return new UsageError(
    `The ${owned ? 'owned' : 'loaded'} cards make no legal deck${nation ? ` of ${nation}` : ''}. ${need}`,
  );
}

/** Finds a deck and rates it, with this share of the budget. */
export async function findDeck(
  runner: DeckRunner,
  table: CardTable,
  pool: CardPool,
  opponents: Opponents,
  share: number,
): Promise<{ deck: OrderedDeck; rating: DeckRating; curve: SearchPoint[] }> {
  const choose = (values: Float64Array): OrderedDeck => pool.bestDeck(values);
  const { model, curve } = await learnCards(runner, {
    table,
    pool,
    opponents,
    share: SEARCH_SHARE * share,
    choose,
  });
  const deck = pool.bestDeck(model.means);
  const [rating] = await rateDecks(runner, [deck], opponents, [SEARCH_SHARE * share, share]);
  return { deck, rating, curve };
}
