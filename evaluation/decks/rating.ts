import { Tally, type WinRecord } from '../arena/tally.js';
import { opponentIn, type Opponents } from './field.js';
import type { OrderedDeck } from './ordered-deck.js';
import type { DeckRunner, Stage, Trial } from './runner.js';

/** A deck's games against the field, on deals that no search used. */
export interface DeckRating extends WinRecord {
  readonly against: readonly (WinRecord & { readonly deck: string })[];
}

/** Plays every deck on the same new deals. `onDeal` gets each deal's rewards, in the decks' order. */
export async function rateDecks(
  runner: DeckRunner,
  decks: readonly OrderedDeck[],
  opponents: Opponents,
  span: Stage['span'],
  onDeal?: (deal: number, rewards: readonly number[]) => void,
): Promise<DeckRating[]> {
  const firstSeed = runner.seedFor('rating');
  const tallies = decks.map(() => ({ all: new Tally(), against: opponents.decks.map(() => new Tally()) }));
  function* trials(): Generator<Trial> {
    for (let deal = 0; ; deal++) {
      const met = opponentIn(deal, opponents.shares);
      const opponent = opponents.decks[met].list(firstSeed + deal);
      yield {
        deal,
        pairings: decks.map((deck) => [deck, opponent]),
        count(results) {
          const rewards = results.map(({ reward }) => reward);
          tallies.forEach(({ all, against }, deck) => {
            all.addResult(deal, rewards[deck]);
            against[met].addResult(deal, rewards[deck]);
          });
          onDeal?.(deal, rewards);
        },
      };
    }
  }
  await runner.play({ name: 'rating', span, firstSeed, trials: trials() });
  return tallies.map(({ all, against }) => ({
    ...all.record(),
    against: opponents.decks.map(({ name }, met) => ({ deck: name, ...against[met].record() })),
  }));
}
