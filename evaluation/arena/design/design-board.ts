import type { Game } from '../../../env/core/game.js';
import { PLAYERS } from '../../../env/core/header.js';
import type { KardsGame } from '../../../env/kards/game.js';
import type { Matchup } from '../matchups.js';
import type { Seating } from '../scoreboard.js';
import type { Ledger } from '../tally.js';
import { CardBoard, type CardName, type CardResult } from './card-board.js';
import { DeckBoard, type DeckResult } from './deck-board.js';
import { ChangeTally, type VariantResult } from './variant.js';

export interface DesignResult {
  readonly decks: readonly DeckResult[];
  readonly cards: readonly CardResult[];
  readonly variant?: VariantResult;
}

export interface DesignNames {
  readonly decks: readonly string[];
  readonly cards: readonly CardName[];
}

export const designNames = ({ ruleset }: KardsGame): DesignNames => ({
  decks: ruleset.decks.map((deck) => deck.name),
  cards: ruleset.table.definitions.map(({ id, name }) => ({ id, name })),
});

/** What a KARDS arena tells a designer: how decks and cards did, and what a variant changed. */
export class DesignBoard {
  private readonly deckNames: readonly string[];
  private readonly decks: DeckBoard;
  private readonly cards: CardBoard;
  private readonly deckChanges: readonly ChangeTally[];
  private readonly agentChanges: readonly ChangeTally[];

  constructor(
    { decks, cards }: DesignNames,
    private readonly agentNames: readonly string[],
    ledger: Ledger,
  ) {
    this.deckNames = decks;
    this.decks = new DeckBoard(this.deckNames, ledger);
    this.cards = new CardBoard(cards, ledger);
    this.deckChanges = this.deckNames.map(() => new ChangeTally(ledger));
    this.agentChanges = agentNames.map(() => new ChangeTally(ledger));
  }

  watch(game: Game): void {
    this.cards.watch(game as KardsGame);
  }

  /** Counts a watched game, and its replay with the variant if there is one. */
  add(deal: number, matchup: Matchup, { agents }: Seating, game: Game, replay: Game | undefined): void {
    for (const seat of PLAYERS) {
      this.decks.add(deal, matchup, seat, game);
      this.cards.add(deal, seat, game as KardsGame);
      if (replay === undefined) continue;
      this.deckChanges[matchup.decks[seat]].add(deal, game.reward(seat), replay.reward(seat));
      this.agentChanges[agents[seat]].add(deal, game.reward(seat), replay.reward(seat));
    }
  }

  results(): DesignResult {
    const result = { decks: this.decks.results(), cards: this.cards.results() };
    const decks = this.deckChanges.map((tally, index) => ({
      deck: this.deckNames[index],
      ...tally.change(),
    }));
    const agents = this.agentChanges.map((tally, index) => ({
      agent: this.agentNames[index],
      ...tally.change(),
    }));
    return agents[0].games === 0 ? result : { ...result, variant: { decks, agents } };
  }
}
