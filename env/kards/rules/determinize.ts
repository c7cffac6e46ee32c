import { lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { nextBelow } from '../../core/random.js';
import { type Card, CardType, isUnit } from '../state/card.js';
import { CARD_INDEX_MASK, Global, HandBit, Pile, PILES, Side, Stage } from '../state/cells.js';
import {
  ExtraCapacity,
  ExtraSide,
  FACE_DOWN_PLACES,
  Note,
  PLACE_CARDS,
  type Thing,
} from '../state/extension.js';
import { cardIndexOf, costOf, hasMark, markInHand, putInHand } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { cellAt, deckPlace, handPlace, setCardKeywords } from '../state/things.js';
import { refreshHand } from './auras.js';
import { arm, disarm } from './countermeasures.js';
import { askAgain, forgetLoops, forgetSecrets, guessCard } from './forget.js';
import { faceDownOf, knownTop, unseenAt } from './knowledge.js';
import { shuffleBelow, swapNotes, swapPlaces } from './piles.js';
import { seedDraws } from './setup.js';

/**
 * Rule 8.2: replaces all that `viewer` does not know. Cards are sorted before they are dealt again,
 * so that their true order cannot affect the result.
 */
export function determinize(state: KardsState, viewer: Player): void {
  const enemy = enemyOf(viewer);
  if (state.isExtended) state.work = 0;
  seedDraws(state);
  disarm(state, enemy);
  if (state.isExtended) redealFromUnseen(state, viewer);
  else redeal(state, viewer);
  const unaccounted = state.side(enemy, Side.ShownKredits) - state.side(enemy, Side.FiredCost);
  state.setSide(enemy, Side.Kredits, Math.max(0, unaccounted));
  if (state.isExtended) refreshHand(state, enemy);
  if (state.global(Global.Stage) === Stage.Battle) armAtRandom(state, enemy);
  else if (state.active === enemy) markAtRandom(state, enemy);
  if (state.isExtended) forgetLoops(state, viewer);
  if (state.isExtended && state.active === enemy) askAgain(state);
}

/** The enemy's hidden cards, while they are dealt. */
const stock = new Int32Array(ExtraCapacity.Unseen);
let stockSize = 0;

/** While cards are sorted: the copies of each card, and a bit for each card that has any. */
const copies = new Uint8Array(CARD_INDEX_MASK + 1);
const present = new Int32Array(copies.length / 32);

function tally(card: number): void {
  copies[card]++;
  present[card >> 5] |= only(card & 31);
}

/** Writes out the `size` tallied cards. A counting sort, since a comparison sort would mispredict most of its branches. */
function writeSorted(target: Int32Array, first: number, stride: number, size: number): void {
  for (let at = first, word = 0; at < first + stride * size; word++) {
    for (let rest = present[word]; rest !== 0; at += stride) {
      const card = (word << 5) | lowest(rest);
      target[at] = card;
      rest &= (rest - +(--copies[card] === 0)) | 0;
    }
    present[word] = 0;
  }
}

function fillStock(size: number): void {
  writeSorted(stock, 0, 1, size);
  stockSize = size;
}

function takeFromStock(state: KardsState, index: number): Card {
  const card = state.table.cards[stock[index]];
  stock[index] = stock[--stockSize];
  return card;
}

function tallyDeck(state: KardsState, player: Player, size: number): void {
  for (let at = 0; at < size; at++) tally(state.inPile(player, Pile.Deck, at));
}

function stockToDeck(state: KardsState, player: Player): void {
  for (let at = stockSize - 1; at >= 0; at--) state.putInPile(player, Pile.Deck, at, stock[at]);
}

/** Sorts the first `size` cards of a deck, which have no notes. */
function sortDeck(state: KardsState, player: Player, size: number): void {
  tallyDeck(state, player, size);
  writeSorted(state.cells, PILES + 2 * Pile.Deck + player, 2, size);
}

/** Without the extension, the cards that the viewer has not seen are just the enemy's hidden ones. */
function redeal(state: KardsState, viewer: Player): void {
  const enemy = enemyOf(viewer);
  const handSize = state.side(enemy, Side.HandSize);
  sortDeck(state, viewer, state.side(viewer, Side.DeckSize));
  const known = sortKnownFirst(state, enemy);
  for (let index = known; index < handSize; index++)
    tally(cardIndexOf(state.inPile(enemy, Pile.Hand, index)));
  tallyDeck(state, enemy, state.side(enemy, Side.DeckSize));
  fillStock(handSize - known + state.side(enemy, Side.DeckSize));
  dealHand(state, enemy, known);
  stockToDeck(state, enemy);
}

function redealFromUnseen(state: KardsState, viewer: Player): void {
  const enemy = enemyOf(viewer);
  const ownTop = knownTop(state, viewer, viewer);
  const enemyTop = knownTop(state, enemy, viewer);
  forgetSecrets(state, viewer);
  sortDeck(state, viewer, sortNotedLast(state, viewer, ownTop));
  shuffleBelow(state, viewer, ownTop);

  const known = sortKnownFirst(state, enemy);
  const hidden = state.side(enemy, Side.HandSize) - known + sortNotedLast(state, enemy, enemyTop);
  const unseen = state.extraSide(enemy, ExtraSide.UnseenSize);
  for (let index = 0; index < unseen; index++) {
    const entry = unseenAt(state, enemy, index);
    tally(entry > 0 ? entry : guessCard(state, enemy, state.table.abilities[-1 - entry]).index);
  }
  fillStock(unseen);
  for (let rest = faceDownOf(state, enemy); rest !== 0; rest = withoutLowest(rest))
    dealFaceDown(state, FACE_DOWN_PLACES + lowest(rest));
  // A card that was converted in secret is still listed after its replacement has been played.
  while (stockSize > hidden) takeFromStock(state, state.chance(stockSize));
  dealHand(state, enemy, known);
  stockToDeck(state, enemy);
  shuffleBelow(state, enemy, enemyTop);
}

function comesAfter(state: KardsState, first: Thing, second: Thing): boolean {
  if (!state.isExtended || cellAt(state, first) !== cellAt(state, second))
    return cellAt(state, first) > cellAt(state, second);
  let note = 0;
  while (note < Note.Count - 1 && state.note(first, note) === state.note(second, note)) note++;
  return state.note(first, note) > state.note(second, note);
}

/** Sorts a few cards of a pile, from the place `first` to before `end`. A player's places are two apart. */
function sortPlaces(state: KardsState, first: Thing, end: Thing): void {
  for (let next = first + 2; next < end; next += 2) {
    for (let at = next; at > first && comesAfter(state, at - 2, at); at -= 2) swapPlaces(state, at - 2, at);
  }
}

/** Returns how many cards of the hand are known. */
function sortKnownFirst(state: KardsState, player: Player): number {
  let known = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (hasMark(state.inPile(player, Pile.Hand, index), HandBit.Known))
      swapPlaces(state, handPlace(player, index), handPlace(player, known++));
  }
  sortPlaces(state, handPlace(player, 0), handPlace(player, known));
  return known;
}

function isNoted(state: KardsState, card: Thing): boolean {
  let notes = 0;
  for (let note = 0; note < Note.Count; note++) notes |= state.note(card, note);
  return notes !== 0;
}

/** For the cards of a deck that lie under its `top` ones. Returns how many have no notes. */
function sortNotedLast(state: KardsState, player: Player, top: number): number {
  const size = state.side(player, Side.DeckSize) - top;
  let plain = size;
  for (let index = size - 1; index >= 0; index--) {
    if (isNoted(state, deckPlace(player, index)))
      swapPlaces(state, deckPlace(player, index), deckPlace(player, --plain));
  }
  sortPlaces(state, deckPlace(player, plain), deckPlace(player, size));
  return plain;
}

/** Fills a hand from the stock after its first `known` cards, and shuffles it. */
function dealHand(state: KardsState, player: Player, known: number): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const cell =
      index < known
        ? state.inPile(player, Pile.Hand, index)
        : takeFromStock(state, nextBelow(state.cells, state.drawStream(player), stockSize)).handCell;
    const other = state.chance(index + 1);
    putInHand(state, player, index, state.inPile(player, Pile.Hand, other));
    putInHand(state, player, other, cell);
    if (state.isExtended) swapNotes(state, handPlace(player, index), handPlace(player, other));
  }
}

/** A unit with Covert is the likeliest to be face down, but an effect can give Covert to any unit. */
const fitFaceDown = (card: Card): number => +isUnit(card) << ((card.keywords >> Keyword.Covert) & 1);

function dealFaceDown(state: KardsState, place: Thing): void {
  const { cards } = state.table;
  let best = 0;
  for (let at = 1, ties = 1; at < stockSize; at++) {
    const gain = fitFaceDown(cards[stock[at]]) - fitFaceDown(cards[stock[best]]);
    if (gain > 0) ties = 0;
    if (gain >= 0 && state.chance(++ties) === 0) best = at;
  }
  const dealt = takeFromStock(state, best);
  const card = isUnit(dealt) ? dealt : cards.find(isUnit)!;
  state.cells[PLACE_CARDS + place] = card.index;
  setCardKeywords(state, place, card.keywords | only(Keyword.Covert), card.pluginKeywords);
}

function markAtRandom(state: KardsState, player: Player): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (state.chance(2) === 1) markInHand(state, player, index, HandBit.Marked);
  }
}

/** Each countermeasure that the kredits on show could have paid for is armed half of the time. */
function armAtRandom(state: KardsState, player: Player): void {
  const hasHadPhase = player === state.active || player === 0 || state.global(Global.Turn) > 1;
  if (!hasHadPhase || (!state.isExtended && state.side(player, Side.CountermeasuresLeft) === 0)) return;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const cost = costOf(state.inPile(player, Pile.Hand, index));
    const couldBeArmed =
      state.handCard(player, index).type === CardType.Countermeasure &&
      cost <= state.side(player, Side.Kredits);
    if (couldBeArmed && state.chance(2) === 1) arm(state, player, index);
  }
}
