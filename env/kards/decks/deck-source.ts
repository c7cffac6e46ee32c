import type { Player } from '../../core/header.js';
import { type MainNation, NATIONS } from '../cards/definition.js';
import type { Card } from '../state/card.js';
import { Pile, Side } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import type { DeckSource } from '../rules/setup.js';

export function listCard(state: KardsState, player: Player, cardIndex: number): void {
  state.putInPile(player, Pile.List, state.side(player, Side.ListSize), cardIndex);
  state.addToSide(player, Side.ListSize, 1);
}

export class FixedDeck implements DeckSource {
  readonly cardIndexes: Int32Array;
  private readonly nationIndex: number;

  constructor(
    readonly name: string,
    nation: MainNation,
    cards: readonly Card[],
  ) {
    // Sorted, so that the order of the list cannot affect the deal.
    this.cardIndexes = Int32Array.from(cards, (card) => card.index).sort();
    this.nationIndex = NATIONS.indexOf(nation);
  }

  writeList(state: KardsState, player: Player): void {
    state.setSide(player, Side.Nation, this.nationIndex);
    for (let at = 0; at < this.cardIndexes.length; at++) listCard(state, player, this.cardIndexes[at]);
  }
}
