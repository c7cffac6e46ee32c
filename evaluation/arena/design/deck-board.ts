import type { Game } from '../../../env/core/game.js';
import { enemyOf, type Player } from '../../../env/core/header.js';
import type { Matchup } from '../matchups.js';
import type { Ledger, Tally, WinRecord } from '../tally.js';

/** A deck's games against the field, whichever agent played it. */
export interface DeckResult extends WinRecord {
  readonly deck: string;
  /** Its games against each deck, in the decks' order. It does not play itself. */
  readonly against: readonly WinRecord[];
}

export class DeckBoard {
  private readonly field: readonly Tally[];
  private readonly against: readonly (readonly Tally[])[];

  constructor(
    private readonly names: readonly string[],
    ledger: Ledger,
  ) {
    this.field = names.map(() => ledger.open());
    this.against = names.map(() => names.map(() => ledger.open()));
  }

  add(deal: number, { decks }: Matchup, seat: Player, game: Game): void {
    this.field[decks[seat]].addResult(deal, game.reward(seat));
    this.against[decks[seat]][decks[enemyOf(seat)]].addResult(deal, game.reward(seat));
  }

  results(): DeckResult[] {
    return this.names.map((deck, index) => ({
      deck,
      ...this.field[index].record(),
      against: this.against[index].map((tally) => tally.record()),
    }));
  }
}
