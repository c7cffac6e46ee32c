import type { Game } from '../../../env/core/game.js';
import { enemyOf, PLAYERS } from '../../../env/core/header.js';
import type { KardsGame } from '../../../env/kards/game.js';
import type { Counters, Tally, TallyList, WinRecord } from '../tally.js';
import { type CardName, type CardResult, CardStats } from './card-stats.js';
import { ChangeTally, type VariantResult } from './variant.js';

/** A deck's games against the field, whichever agent played it. */
export interface DeckResult extends WinRecord {
  readonly deck: string;
  /** Its games against each deck, in the decks' order. It does not play itself. */
  readonly against: readonly WinRecord[];
}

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
export class DesignStats {
  readonly cards: CardStats;
  private readonly decks: readonly Tally[];
  /** By deck, then by the deck that it met. */
  private readonly against: readonly TallyList[];
  private readonly deckChanges: readonly ChangeTally[];
  private readonly agentChanges: readonly ChangeTally[];

  constructor(
    private readonly names: DesignNames,
    private readonly agentNames: readonly string[],
    counters: Counters,
  ) {
    this.decks = names.decks.map(() => counters.addTally());
    this.against = names.decks.map(() => counters.addTallies(names.decks.length));
    this.cards = new CardStats(names.cards, counters);
    this.deckChanges = names.decks.map(() => new ChangeTally(counters));
    this.agentChanges = agentNames.map(() => new ChangeTally(counters));
  }

  /** Counts a game, and the same deal in the variant if there is one. `decks` and `agents` are by seat. */
  add(
    deal: number,
    decks: readonly number[],
    agents: readonly number[],
    game: KardsGame,
    variant: Game | undefined,
  ): void {
    for (const seat of PLAYERS) {
      const [deck, reward] = [decks[seat], game.reward(seat)];
      this.decks[deck].addResult(deal, reward);
      this.against[deck].at(decks[enemyOf(seat)]).addResult(deal, reward);
      this.cards.add(deal, seat, game);
      if (variant === undefined) continue;
      this.deckChanges[deck].add(deal, reward, variant.reward(seat));
      this.agentChanges[agents[seat]].add(deal, reward, variant.reward(seat));
    }
  }

  results(): DesignResult {
    const { decks } = this.names;
    const result = {
      decks: decks.map((deck, at) => ({
        deck,
        ...this.decks[at].record(),
        against: this.against[at].records(),
      })),
      cards: this.cards.results(),
    };
    const variant = {
      decks: decks.map((deck, at) => ({ deck, ...this.deckChanges[at].change() })),
      agents: this.agentNames.map((agent, at) => ({ agent, ...this.agentChanges[at].change() })),
    };
    return variant.agents[0].games === 0 ? result : { ...result, variant };
  }
}
