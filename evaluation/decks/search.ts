import type { CardTable } from '../../env/kards/language/compiler/table.js';
import { CardModel } from './card-model.js';
import type { CardPool } from './card-pool.js';
import { opponentIn, type Opponents } from './field.js';
import type { OrderedDeck } from './ordered-deck.js';
import type { DeckRunner, Trial } from './runner.js';

/** The win rate of the decks that the search tried, up to its game number `games` and since the point before. */
export interface SearchPoint {
  readonly games: number;
  readonly winRate: number;
}

export interface Search {
  readonly table: CardTable;
  readonly pool: CardPool;
  readonly opponents: Opponents;
  /** The share of the budget to spend. */
  readonly share: number;
  /** The deck to try, if the cards had these values. */
  choose(values: Float64Array): OrderedDeck;
}

/** Choosing a deck takes time on one thread, and longer with more cards. So each deck plays a few games. */
const MIN_GAMES_A_DECK = 4;
const CARDS_FOR_A_GAME = 30;
const MAX_POINTS = 40;

/** Learns what each card is worth, by playing decks that may be the best. */
export async function learnCards(
  runner: DeckRunner,
  { table, pool, opponents, share, choose }: Search,
): Promise<{ model: CardModel; curve: SearchPoint[] }> {
  const model = new CardModel(table.cards.length, runner.seedFor('sampling'));
  const firstSeed = runner.seedFor('search');
  const gamesADeck = Math.max(MIN_GAMES_A_DECK, Math.ceil(pool.cards.length / CARDS_FOR_A_GAME));
  const curve = new Curve();
  function* trials(): Generator<Trial> {
    for (let deal = 0; ;) {
      const deck = choose(model.sample(pool.cards));
      for (let game = 0; game < gamesADeck; game++, deal++) {
        const opponent = opponents.decks[opponentIn(deal, opponents.shares)].list(firstSeed + deal);
        yield {
          deal,
          pairings: [[deck, opponent]],
          count([result]) {
            model.learn(result);
            curve.add(result.reward > 0);
          },
        };
      }
    }
  }
  await runner.play({ name: 'searching', span: [0, share], firstSeed, trials: trials() });
  return { model, curve: curve.points() };
}

/** Wins in runs of games. The runs double in length as needed, so that there are never many. */
class Curve {
  private runLength = 50;
  private games = 0;
  private wins: number[] = [];

  add(isWin: boolean): void {
    if (this.games === MAX_POINTS * this.runLength) {
      const { wins } = this;
      this.wins = Array.from({ length: MAX_POINTS / 2 }, (_, run) => wins[2 * run] + wins[2 * run + 1]);
      this.runLength *= 2;
    }
    const run = Math.floor(this.games++ / this.runLength);
    this.wins[run] = (this.wins[run] ?? 0) + +isWin;
  }

  points(): SearchPoint[] {
    const { runLength } = this;
    const whole = this.wins.slice(0, Math.floor(this.games / runLength));
    return whole.map((wins, run) => ({ games: (run + 1) * runLength, winRate: wins / runLength }));
  }
}
