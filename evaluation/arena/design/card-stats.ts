import type { Player } from '../../../env/core/header.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { Pile, Side } from '../../../env/kards/state/cells.js';
import type { Counters, Tally, WinRecord } from '../tally.js';

/** One card over all games. A game counts once for each player who had the card. */
export interface CardResult {
  readonly id: string;
  readonly name: string;
  /** Times deployed, played or armed. */
  readonly plays: number;
  /** The share of the `drawn` games in which it was played at all. */
  readonly playRate: number | null;
  /** Games in which a copy came to the player's hand and was not put back in the mulligan. */
  readonly drawn: WinRecord;
  /** Games in which it was in the player's deck list, and was never drawn. */
  readonly notDrawn: WinRecord;
}

interface Use {
  copiesDrawn: number;
  plays: number;
}

export type CardName = Pick<CardResult, 'id' | 'name'>;

interface CardTallies {
  readonly name: string;
  readonly drawn: Tally;
  readonly notDrawn: Tally;
  readonly played: Tally;
  readonly plays: Tally;
}

/** What one game's players drew and played, by card id. */
class CardLog {
  readonly uses: readonly Map<string, Use>[] = [new Map(), new Map()];

  record(event: KardsEvent): void {
    switch (event.type) {
      case 'drew':
      case 'cardAdded':
        return void this.useOf(event.player, event.card).copiesDrawn++;
      case 'marked':
        return void this.useOf(event.player, event.card).copiesDrawn--;
      case 'orderPlayed':
      case 'armed':
        return void this.useOf(event.player, event.card).plays++;
      case 'deployed':
        return void this.useOf(event.unit.owner, event.unit.card).plays++;
    }
  }

  /** An event leaves out the card only for an HQ or for a viewer who may not know it. */
  useOf(player: Player, card: string = ''): Use {
    let use = this.uses[player].get(card);
    if (use === undefined) this.uses[player].set(card, (use = { copiesDrawn: 0, plays: 0 }));
    return use;
  }
}

export class CardStats {
  private readonly tallies: ReadonlyMap<string, CardTallies>;
  private readonly logs: WeakMap<KardsGame, CardLog> = new WeakMap();

  constructor(cards: readonly CardName[], counters: Counters) {
    this.tallies = new Map(
      cards.map(({ id, name }) => [
        id,
        {
          name,
          drawn: counters.addTally(),
          notDrawn: counters.addTally(),
          played: counters.addTally(),
          plays: counters.addTally(),
        },
      ]),
    );
  }

  /** Call it before each deal, since the opening hands count. */
  watch(game: KardsGame): void {
    const log = new CardLog();
    this.logs.set(game, log);
    game.listen('all', (event) => log.record(event));
  }

  add(deal: number, seat: Player, game: KardsGame): void {
    const { state } = game;
    const log = this.logs.get(game) as CardLog;
    for (let at = 0; at < state.side(seat, Side.ListSize); at++) {
      log.useOf(seat, state.table.cards[state.inPile(seat, Pile.List, at)].definition.id);
    }
    for (const [id, { copiesDrawn, plays }] of log.uses[seat]) {
      const tallies = this.tallies.get(id) as CardTallies;
      (copiesDrawn > 0 ? tallies.drawn : tallies.notDrawn).addResult(deal, game.reward(seat));
      if (copiesDrawn === 0) continue;
      tallies.played.add(deal, +(plays > 0));
      tallies.plays.add(deal, plays);
    }
  }

  /** The cards that were in any game, the best when drawn first. */
  results(): CardResult[] {
    return Array.from(this.tallies, ([id, { name, drawn, notDrawn, played, plays }]) => ({
      id,
      name,
      plays: plays.sums.score,
      playRate: played.mean,
      drawn: drawn.record(),
      notDrawn: notDrawn.record(),
    }))
      .filter((card) => card.drawn.games + card.notDrawn.games > 0)
      .sort((one, other) => (other.drawn.winRate ?? -1) - (one.drawn.winRate ?? -1));
  }
}
