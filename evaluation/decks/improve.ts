import { requireInteger, UsageError } from '../../env/core/checks.js';
import { type DeckDefinition, type DeckOption, resolveDecks } from '../../env/kards/decks/deck-options.js';
import { DECK_SIZE, copyLimit } from '../../env/kards/decks/deck-rules.js';
import type { KardsGame } from '../../env/kards/game.js';
import { checkCardSet } from '../../env/kards/language/checks/card-set.js';
import type { KardsOptions } from '../../env/kards/options.js';
import type { CardName } from '../arena/design/card-stats.js';
import { type Change, ChangeTally } from '../arena/design/variant.js';
import { Counters } from '../arena/tally.js';
import { applySwap, CardPool, type PoolOptions } from './card-pool.js';
import { DEFAULT_SWAPS, MAX_SWAPS } from './defaults.js';
import { evenly, fieldDeck, fieldOf } from './field.js';
import { copiesOf, definitionOf, type OrderedDeck } from './ordered-deck.js';
import { type DeckRating, rateDecks } from './rating.js';
import { checkJobOptions, type DeckJobOptions, type DeckJobResult, DeckRunner } from './runner.js';
import { learnCards, type SearchPoint } from './search.js';

export interface ImproveOptions extends DeckJobOptions, Pick<PoolOptions, 'owned'> {
  /** One legal deck, in any form of the `decks` option. */
  deck: DeckOption;
  /** The most swaps to propose. */
  swaps?: number;
}

export interface Swap {
  readonly remove: CardName;
  readonly add: CardName;
  readonly copies: number;
  /** What it changes, once the swaps before it are made. */
  readonly gain: Change;
}

export interface ImproveResult extends DeckJobResult {
  readonly swaps: readonly Swap[];
  /** The deck with every swap made, and its rating. */
  readonly deck: DeckDefinition;
  readonly rating: DeckRating;
  /** What all the swaps change together. */
  readonly gain: Change;
  readonly curve: readonly SearchPoint[];
}

/** The rest rates the swaps, which takes a game for each of them on every deal. */
const SEARCH_SHARE = 0.6;

/** Finds the few swaps that raise a deck's win rate most against the game's decks. */
export async function improveDeck(options: ImproveOptions): Promise<ImproveResult> {
  const game = checkJobOptions('improveDeck', options, ['deck', 'owned', 'swaps']);
  const { table } = game.ruleset;
  const count = requireInteger('swaps', options.swaps ?? DEFAULT_SWAPS, 1, MAX_SWAPS);
  const { name, start } = readStart(game, options.deck);
  const pool = new CardPool(game, { owned: options.owned }, start);
  const isOverLimit = [...copiesOf(start, table)].some(([card, held]) => held > copyLimit(card));
  if (pool.isEmpty || isOverLimit || start.cards.length !== DECK_SIZE)
    throw new UsageError(
      'Only a deck that follows the deck rules can be improved. Turn them on to see which it breaks.',
    );
  const opponents = evenly(fieldOf(game));
  const nameOf = (card: number): CardName => {
    const { id, name } = table.cards[card].definition;
    return { id, name };
  };

  return DeckRunner.run(game, options, async (runner) => {
    const choose = (values: Float64Array): OrderedDeck =>
      pool.bestSwaps(start, count, values).reduce(applySwap, start);
    const { model, curve } = await learnCards(runner, {
      table,
      pool,
      opponents,
      share: SEARCH_SHARE,
      choose,
    });
    // A swap must still gain if both of its cards are misjudged by a standard deviation.
    const shifted = (by: number): Float64Array =>
      model.means.map((mean, card) => mean + by * model.deviation(card));
    const swaps = pool.bestSwaps(start, count, shifted(-1), shifted(1));
    const decks = [start];
    for (const swap of swaps) decks.push(applySwap(decks.at(-1)!, swap));

    const [total, ...gains] = decks.map(() => new ChangeTally(new Counters()));
    const ratings = await rateDecks(runner, decks, opponents, [SEARCH_SHARE, 1], (deal, rewards) => {
      total.add(deal, rewards[0], rewards.at(-1)!);
      gains.forEach((gain, swap) => gain.add(deal, rewards[swap], rewards[swap + 1]));
    });
    return {
      swaps: swaps.map(({ remove, add, copies }, at) => ({
        remove: nameOf(remove),
        add: nameOf(add),
        copies,
        gain: gains[at].change(),
      })),
      deck: definitionOf(name, decks.at(-1)!, table),
      rating: ratings.at(-1)!,
      gain: total.change(),
      curve,
    };
  });
}

function readStart(game: KardsGame, deck: DeckOption | undefined): { name: string; start: OrderedDeck } {
  if (deck === undefined) throw new UsageError('Give the deck to improve.');
  const options: KardsOptions = game.ruleset.options;
  const [{ source }, ...others] = resolveDecks([deck], checkCardSet(options), options.deckRules !== false);
  const { name, isRandom, list } = fieldDeck(game, source);
  if (isRandom || others.length > 1)
    throw new UsageError('Give one deck to improve: a nation, or a list of cards.');
  return { name, start: list(0) };
}
