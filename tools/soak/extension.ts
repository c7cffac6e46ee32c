import { includes, lowest, sizeOf, withoutLowest } from '../../env/core/bits.js';
import type { Player } from '../../env/core/header.js';
import { grantedAbility, grantsOf } from '../../env/kards/rules/abilities.js';
import { isChoicePending } from '../../env/kards/rules/choices.js';
import { faceDownOf } from '../../env/kards/rules/knowledge.js';
import { type Card, CardType, isUnit } from '../../env/kards/state/card.js';
import { ALL_UNITS, Global, HandBit, Pile, PILES, RECORDS, Side, Stat } from '../../env/kards/state/cells.js';
import {
  ASIDE_PLACES,
  Extra,
  ExtraCapacity,
  ExtraSide,
  ExtraStat,
  FACE_DOWN,
  FACE_DOWN_PLACES,
  Flag,
  Grant,
  HAND_PLACES,
  Note,
  NOTES,
  PLACE_CARDS,
  SET_GROUPS,
  type Thing,
  UNSEEN,
} from '../../env/kards/state/extension.js';
import { cardIndexOf, hasMark } from '../../env/kards/state/hand.js';
import { HAND_SIZE, MAX_DECK_CARDS, MAX_TURNS } from '../../env/kards/state/limits.js';
import type { KardsState } from '../../env/kards/state/state.js';
import { cardAt, deckPlace, handPlace, phaseNumber } from '../../env/kards/state/things.js';
import { ensure } from './checking.js';

/** What must hold of the cells that only an extended state has. */

export function checkExtension(state: KardsState): void {
  checkRecords(state);
  checkGrants(state);
  checkAside(state);
  const tallyOf = talliesOf(state.table.cards);
  checkHiddenCards(state, 0, tallyOf);
  checkHiddenCards(state, 1, tallyOf);
  ensure(state.extra(Extra.HistorySize) <= ExtraCapacity.History, 'the history fits');
  ensure(!state.table.needsExtension || state.global(Global.Turn) <= MAX_TURNS, 'a game keeps to its turns');
}

function hasNoNotes({ cells }: KardsState, place: Thing): boolean {
  const first = NOTES + Note.Count * place;
  let notes = 0;
  for (let note = 0; note < Note.Count; note++) notes |= cells[first + note];
  return notes === 0;
}

function checkRecords(state: KardsState): void {
  const { everything, faceDown } = state;
  let grouped = 0;
  for (let group = FACE_DOWN; group < SET_GROUPS; group++) grouped |= state.group(group);
  ensure((grouped & ~everything) === 0, 'a unit that has left is in no group');
  ensure((faceDown & ~ALL_UNITS) === 0, 'only units are face down');

  for (let unit = 0; unit < RECORDS; unit++) {
    const hidden = FACE_DOWN_PLACES + unit;
    if (includes(faceDown, unit)) {
      ensure(isUnit(cardAt(state, hidden)), 'a face-down unit has a true card');
      ensure(state.stat(unit, Stat.Card) === 0, "a face-down unit's record shows no card");
    } else {
      ensure(state.cells[PLACE_CARDS + hidden] === 0, 'only a face-down unit has a hidden card');
    }
    if (includes(everything, unit)) continue;
    const leftOver = grantsOf(state, unit) | state.extraStat(unit, ExtraStat.Used);
    ensure(leftOver === 0 && hasNoNotes(state, unit), 'a unit that has left leaves nothing in its record');
  }
}

function checkGrants(state: KardsState): void {
  const inUse = state.extra(Extra.Grants);
  let held = 0;
  for (let rest = state.everything; rest !== 0; rest = withoutLowest(rest))
    held |= grantsOf(state, lowest(rest));
  ensure(isChoicePending(state) ? (held & ~inUse) === 0 : held === inUse, 'the grants in use are those held');
  for (let rest = held; rest !== 0; rest = withoutLowest(rest)) {
    const grant = lowest(rest);
    const expiry = state.grant(grant, Grant.Expiry);
    ensure(grantedAbility(state, grant) !== undefined, 'a grant has an ability');
    ensure(expiry === 0 || expiry >= phaseNumber(state), 'a grant ends in its phase');
    ensure((state.grant(grant, Grant.Anchors) & ~state.everything) === 0, 'a grant ends with its anchors');
  }
}

function checkAside(state: KardsState): void {
  if (isChoicePending(state)) return;
  const inUse = state.extra(Extra.Grants);
  const { cells } = state;
  for (let at = PLACE_CARDS + ASIDE_PLACES, end = PLACE_CARDS + HAND_PLACES; at < end; at++) {
    if (cells[at] === 0) continue;
    const links = state.note(at - PLACE_CARDS, Note.Links);
    ensure(links !== 0 && (links & ~inUse) === 0, 'a card stays aside only while a grant is linked to it');
  }
  let leftOver = 0;
  for (let cell = Extra.StepsTaken; cell <= Extra.Defender; cell++) leftOver |= state.extra(cell);
  ensure(leftOver === 0, "an action's counters end with it");
}

const tallies: WeakMap<readonly Card[], Int32Array> = new WeakMap();

/** For each card, 1 if it is an order, and 1 in the high half if it is a countermeasure. */
function talliesOf(cards: readonly Card[]): Int32Array {
  if (tallies.get(cards)?.length !== cards.length) {
    const tallyOf = ({ type }: Card): number =>
      +(type === CardType.Order) | (+(type === CardType.Countermeasure) << 16);
    tallies.set(cards, Int32Array.from(cards, tallyOf));
  }
  return tallies.get(cards)!;
}

/** It is the longest check, so it walks the cells itself. A player's places and unseen cards are two apart. */
function checkHiddenCards(state: KardsState, player: Player, tallyOf: Int32Array): void {
  const { cells } = state;
  const handSize = state.side(player, Side.HandSize);
  const deckSize = state.side(player, Side.DeckSize);
  const unseen = state.extraSide(player, ExtraSide.UnseenSize);
  let hidden = sizeOf(faceDownOf(state, player)) + handSize + deckSize - state.side(player, Side.Known);
  let tally = 0;
  for (let index = 0; index < handSize; index++) {
    const held = state.inPile(player, Pile.Hand, index);
    if (hasMark(held, HandBit.Known)) tally += tallyOf[cardIndexOf(held)];
  }

  let hasGap = false;
  let flags = NOTES + Note.Count * deckPlace(player, 0) + Note.Flags;
  for (let at = PILES + 2 * Pile.Deck + player, end = at + 2 * deckSize; at < end; at += 2) {
    hasGap ||= cells[at] === 0;
    if ((cells[flags] & (1 << Flag.Known)) !== 0) {
      tally += tallyOf[cells[at]];
      hidden--;
    }
    flags += 2 * Note.Count;
  }
  ensure(!hasGap, 'a deck has no gap');

  let isSorted = true;
  for (let at = UNSEEN + player, end = at + 2 * unseen, last = cells[at]; at < end; at += 2) {
    isSorted &&= last <= cells[at];
    last = cells[at];
    if (last > 0) tally += tallyOf[last];
  }
  ensure(isSorted, 'the unseen cards are sorted');
  ensure(hidden <= unseen && unseen <= ExtraCapacity.Unseen, 'each hidden card is among the unseen');
  ensure(
    tally === state.side(player, Side.OrdersLeft) + (state.side(player, Side.CountermeasuresLeft) << 16),
    'the orders and countermeasures left are those that the enemy can count',
  );
  ensure(
    (handSize === HAND_SIZE || hasNoNotes(state, handPlace(player, handSize))) &&
      (deckSize === MAX_DECK_CARDS || hasNoNotes(state, deckPlace(player, deckSize))),
    'a card that has left a hand or a deck leaves no notes',
  );
}
