import { Header, type Player } from '../../core/header.js';
import type { Card } from '../state/card.js';
import { Global, Group, hqOf, Pile, Side, Stage, Stat, type UnitRef } from '../state/cells.js';
import { appendToHand } from '../state/hand.js';
import type { Keywords } from '../state/keywords.js';
import { MAX_DECK_CARDS } from '../state/limits.js';
import type { KardsState } from '../state/state.js';
import { NOTHING } from '../state/things.js';
import { refreshAbilities } from '../rules/abilities.js';
import { moveToFront, place, placeFaceDown, placeHq } from '../rules/battlefield.js';
import { arm } from '../rules/countermeasures.js';
import { refreshKeywords } from '../rules/keywords.js';
import { addUnseen } from '../rules/knowledge.js';
import { setKredits } from '../rules/kredits.js';
import { finishAction } from '../rules/perform.js';
import { discard, enterHand, shuffleIntoDeck, takeFromDeck } from '../rules/piles.js';
import { type DeckSource, seedDraws } from '../rules/setup.js';
import { noteBondNations } from '../rules/turns.js';
import { listCard } from '../decks/deck-source.js';

/** A unit's stats and keywords are those before auras. */
export interface PlacedUnit extends Keywords {
  readonly card: Card;
  readonly attack: number;
  readonly defense: number;
  readonly maxDefense: number;
  readonly pinned: boolean;
  readonly suppressed: boolean;
  readonly faceDown: boolean;
  /** What it has done in this phase. */
  readonly deployed: boolean;
  readonly moved: boolean;
  readonly attacks: number;
}

export interface HeldCard {
  readonly card: Card;
  readonly armed: boolean;
  readonly known: boolean;
}

export interface SeatPosition {
  readonly hq: number;
  /** Before the armed cards are paid for. */
  readonly kredits: number;
  readonly slots: number;
  readonly fatigue: number;
  readonly hand: readonly HeldCard[];
  /** How many cards of the hand are dealt at random from the deck. */
  readonly drawn: number;
  readonly support: readonly PlacedUnit[];
  /** How many of `support` stand to the left of the HQ. */
  readonly hqPlace: number;
  readonly front: readonly PlacedUnit[];
  readonly discards: readonly Card[];
  /** The cards of the hand, the lines and the discards. */
  readonly named: readonly Card[];
  /** Each game draws one of these as the seat's whole deck. Without them, it has the game's. */
  readonly decks: readonly DeckSource[] | undefined;
}

/** A written position, checked and with its defaults. */
export interface KardsPosition {
  readonly turn: number;
  readonly toMove: Player;
  readonly seats: readonly [SeatPosition, SeatPosition];
}

/** `setUp` for a position. It sends no event and triggers no ability, but auras take effect. */
export function setUpPosition(
  state: KardsState,
  position: KardsPosition,
  decks: readonly DeckSource[],
): void {
  const { report } = state;
  state.report = null;
  state.cells.fill(0, Header.Size);
  state.cells[Header.Mover] = position.toMove;
  state.setGlobal(Global.Stage, Stage.Battle);
  state.setGlobal(Global.Turn, position.turn);
  seedDraws(state);
  setUpSeat(state, 0, position.seats[0], decks);
  setUpSeat(state, 1, position.seats[1], decks);
  finishAction(state);
  state.report = report;
}

function setUpSeat(
  state: KardsState,
  player: Player,
  seat: SeatPosition,
  usual: readonly DeckSource[],
): void {
  const { hand, support, front, discards, decks = usual } = seat;
  placeHq(state, player);
  state.setStat(hqOf(player), Stat.Defense, seat.hq);
  state.setSide(player, Side.Slots, seat.slots);
  state.setSide(player, Side.Fatigue, seat.fatigue);
  setKredits(state, player, seat.kredits);

  decks[decks.length === 2 ? player : state.chance(decks.length)].writeList(state, player);
  fillDeck(state, player, seat.named);
  for (let index = 0; index < hand.length; index++) {
    const { card, known, armed } = hand[index];
    enterHand(state, player, card, NOTHING, known);
    if (!known) addUnseen(state, player, card);
    if (armed) arm(state, player, index);
  }
  for (let dealt = 0; dealt < seat.drawn && state.side(player, Side.DeckSize) > 0; dealt++)
    appendToHand(state, player, takeFromDeck(state, player).handCell);
  for (let index = 0; index < discards.length; index++) discard(state, player, discards[index]);

  // Every unit enters by the support line, so those for the front go first, while it has room.
  for (let index = 0; index < front.length; index++)
    moveToFront(state, placeUnit(state, player, front[index], 0), index);
  for (let index = 0; index < support.length; index++)
    placeUnit(state, player, support[index], index + +(index >= seat.hqPlace));
  if (state.isExtended) noteBondNations(state, player);
}

const NO_CARD = 2 ** 31 - 1;
const sorted = new Int32Array(MAX_DECK_CARDS);

/** Takes the named cards from the seat's list, and makes a deck of the rest. A card that the list lacks is added to it. */
function fillDeck(state: KardsState, player: Player, named: readonly Card[]): void {
  const listSize = state.side(player, Side.ListSize);
  sorted.fill(NO_CARD);
  for (let index = 0; index < listSize; index++) sorted[index] = state.inPile(player, Pile.List, index);
  for (let index = 0; index < named.length; index++) {
    const copy = sorted.indexOf(named[index].index);
    if (copy >= 0) sorted[copy] = NO_CARD;
    else if (state.side(player, Side.ListSize) < MAX_DECK_CARDS) listCard(state, player, named[index].index);
    else state.addToSide(player, Side.Created, 1);
  }
  for (let index = 0; index < listSize; index++) {
    if (sorted[index] === NO_CARD) continue;
    shuffleIntoDeck(state, player, sorted[index]);
    addUnseen(state, player, state.table.cards[sorted[index]]);
  }
  sortList(state, player);
}

/** The list is public, so its order must not show which cards were added for the hand. */
function sortList(state: KardsState, player: Player): void {
  const size = state.side(player, Side.ListSize);
  sorted.fill(NO_CARD);
  for (let index = 0; index < size; index++) sorted[index] = state.inPile(player, Pile.List, index);
  sorted.sort();
  for (let index = 0; index < size; index++) state.putInPile(player, Pile.List, index, sorted[index]);
}

function placeUnit(state: KardsState, player: Player, placed: PlacedUnit, position: number): UnitRef {
  const { card, faceDown } = placed;
  const unit = faceDown
    ? placeFaceDown(state, card, NOTHING, player, position)
    : place(state, card, player, player, position);
  if (faceDown) addUnseen(state, player, card);
  else changeUnit(state, unit, placed);
  if (placed.pinned) state.join(Group.Pinned, unit);
  if (placed.deployed) state.join(Group.Arrived, unit);
  if (placed.moved) state.join(Group.Moved, unit);
  if (placed.attacks > 0) state.join(Group.Attacked, unit);
  if (placed.attacks > 1) state.join(Group.AttackedTwice, unit);
  return unit;
}

function changeUnit(state: KardsState, unit: UnitRef, placed: PlacedUnit): void {
  state.setStat(unit, Stat.Attack, placed.attack);
  state.setStat(unit, Stat.Defense, placed.defense);
  state.setStat(unit, Stat.MaxDefense, placed.maxDefense);
  state.setStat(unit, Stat.OwnKeywords, placed.keywords);
  state.setStat(unit, Stat.OwnPluginKeywords, placed.pluginKeywords);
  if (placed.suppressed) state.join(Group.Suppressed, unit);
  refreshKeywords(state, unit);
  refreshAbilities(state, unit);
}
