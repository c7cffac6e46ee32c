import { Header, type Player, PLAYERS } from '../../core/header.js';
import { nextBits, Purpose, seedStream } from '../../core/random.js';
import { Global, Pile, QUEUE, Side } from '../state/cells.js';
import { Context } from '../state/context.js';
import { abilityOf, ownerOf, sourceOf, subjectOf, writeTrigger } from '../state/queue.js';
import type { KardsState } from '../state/state.js';
import { cardAt, deckPlace, handPlace } from '../state/things.js';
import { placeHq } from './battlefield.js';
import { draw } from './hand.js';
import { addUnseen, countUnplayed, isPublic } from './knowledge.js';
import { openingHandSize } from './mulligan.js';
import { finishAction } from './perform.js';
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
  if (state.isExtended) finishAction(state);
}

function setUpPlayer(state: KardsState, player: Player, decks: readonly DeckSource[], ownDeck: number): void {
  placeHq(state, player);
  // With no deck to give it one, a seat has the nation of its default deck.
  if (decks.length === 0) return state.setSide(player, Side.Nation, player);
  const deckIndex = decks.length === 2 ? ownDeck : state.chance(decks.length);
  state.setSide(player, Side.DeckIndex, deckIndex);
  decks[deckIndex].writeList(state, player);
  const size = state.side(player, Side.ListSize);
  state.setSide(player, Side.DeckSize, size);
  for (let index = 0; index < size; index++) {
    const cardIndex = state.inPile(player, Pile.List, index);
    state.putInPile(player, Pile.Deck, index, cardIndex);
    addUnseen(state, player, state.table.cards[cardIndex]);
  }
  for (let drawn = 0; drawn < openingHandSize(player); drawn++) draw(state, player);
}

/** Works out a blank extension from the other cells, for a state that was saved without one. */
export function fillExtension(state: KardsState): void {
  for (const player of PLAYERS) {
    const hand = Array.from({ length: state.side(player, Side.HandSize) }, (_, index) =>
      handPlace(player, index),
    );
    const deck = Array.from({ length: state.side(player, Side.DeckSize) }, (_, index) =>
      deckPlace(player, index),
    );
    const unseen = [...hand, ...deck]
      .filter((place) => !isPublic(state, place))
      .map((place) => cardAt(state, place));
    for (const card of unseen.sort((a, b) => a.index - b.index)) {
      countUnplayed(state, player, card, -1);
      addUnseen(state, player, card);
    }
  }
  for (let at = state.global(Global.QueueHead); at < state.global(Global.QueueTail); at++) {
    const trigger = state.cells[QUEUE + at];
    const parties = new Context().bind(state, ownerOf(trigger), sourceOf(trigger));
    parties.subject = subjectOf(trigger);
    writeTrigger(state, at, abilityOf(state, trigger), parties);
  }
}
