import { Header, type Player } from '../../core/header.js';
import { nextBits, Purpose, seedStream } from '../../core/random.js';
import { Global, Pile, Side } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { placeHq } from './battlefield.js';
import { countUnplayed, draw, shuffleIntoDeck } from './hand.js';
import { openingHandSize } from './mulligan.js';
import { startBattle } from './turns.js';

/** Section 1. */

/** Where a player's cards come from at the start of a game. */
export interface DeckSource {
  readonly name: string;
  /** Sets the player's nation and lists their cards, without allocating. */
  writeList(state: KardsState, player: Player): void;
}

export interface Setup {
  /** Two decks go to the two seats. From more, each seat draws one for each game. None makes a sandbox. */
  readonly decks: readonly DeckSource[];
  readonly mulligan: boolean;
}

export function seedDraws(state: KardsState): void {
  const low = nextBits(state.cells, Header.Chance);
  const high = nextBits(state.cells, Header.Chance);
  seedStream(state.cells, state.drawStream(0), low, high, Purpose.Deck);
  seedStream(state.cells, state.drawStream(1), low, high, Purpose.Deck + 1);
}

export function setUp(state: KardsState, { decks, mulligan }: Setup, swapSides: boolean): void {
  state.cells.fill(0, Header.Size);
  state.setGlobal(Global.Sandbox, +(decks.length === 0));
  seedDraws(state);
  setUpPlayer(state, 0, decks, +swapSides);
  setUpPlayer(state, 1, decks, +!swapSides);
  if (!mulligan) startBattle(state);
}

function setUpPlayer(state: KardsState, player: Player, decks: readonly DeckSource[], ownDeck: number): void {
  placeHq(state, player);
  // With no deck to give it one, a seat has the nation of its default deck.
  if (decks.length === 0) return state.setSide(player, Side.Nation, player);
  const deckIndex = decks.length === 2 ? ownDeck : state.chance(decks.length);
  state.setSide(player, Side.DeckIndex, deckIndex);
  decks[deckIndex].writeList(state, player);
  for (let index = 0; index < state.side(player, Side.ListSize); index++) {
    const card = state.table.cards[state.inPile(player, Pile.List, index)];
    shuffleIntoDeck(state, player, card.index);
    countUnplayed(state, player, card, 1);
  }
  for (let drawn = 0; drawn < openingHandSize(player); drawn++) draw(state, player);
}
