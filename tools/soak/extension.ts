import { includes, lowest, sizeOf, withoutLowest } from '../../env/core/bits.js';
import type { Player } from '../../env/core/header.js';
import { grantedAbility, grantsOf } from '../../env/kards/rules/abilities.js';
import { isChoicePending } from '../../env/kards/rules/choices.js';
import { faceDownOf, isPublic, unseenAt } from '../../env/kards/rules/knowledge.js';
import { CardType, isUnit } from '../../env/kards/state/card.js';
import { ALL_UNITS, Global, Pile, RECORDS, Side, Stat } from '../../env/kards/state/cells.js';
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
} from '../../env/kards/state/extension.js';
import { HAND_SIZE, MAX_DECK_CARDS, MAX_TURNS } from '../../env/kards/state/limits.js';
import type { KardsState } from '../../env/kards/state/state.js';
import { cardAt, deckPlace, handPlace, hasFlag, phaseNumber } from '../../env/kards/state/things.js';
import { ensure } from './checking.js';

/** What must hold of the cells that only an extended state has. */

export function checkExtension(state: KardsState): void {
  checkRecords(state);
  checkGrants(state);
  checkAside(state);
  checkHiddenCards(state, 0);
  checkHiddenCards(state, 1);
  ensure(state.extra(Extra.HistorySize) <= ExtraCapacity.History, 'the history fits');
  ensure(!state.table.needsExtension || state.global(Global.Turn) <= MAX_TURNS, 'a game keeps to its turns');
}

function hasNoNotes({ cells }: KardsState, place: Thing): boolean {
  let notes = 0;
  for (let note = 0; note < Note.Count; note++) notes |= cells[NOTES + Note.Count * place + note];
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
  for (let place = ASIDE_PLACES; place < HAND_PLACES; place++) {
    if (state.cells[PLACE_CARDS + place] === 0) continue;
    const links = state.note(place, Note.Links);
    ensure(links !== 0 && (links & ~inUse) === 0, 'a card stays aside only while a grant is linked to it');
  }
  let leftOver = 0;
  for (let cell = Extra.StepsTaken; cell <= Extra.Defender; cell++) leftOver |= state.extra(cell);
  ensure(leftOver === 0, "an action's counters end with it");
}

/** Counts orders in the low half of a number, and countermeasures in the high half. */
const tallyOf = (type: CardType): number =>
  +(type === CardType.Order) | (+(type === CardType.Countermeasure) << 16);

function checkHiddenCards(state: KardsState, player: Player): void {
  const handSize = state.side(player, Side.HandSize);
  const deckSize = state.side(player, Side.DeckSize);
  const unseen = state.extraSide(player, ExtraSide.UnseenSize);
  let hidden = sizeOf(faceDownOf(state, player));
  let tally = 0;
  for (let index = 0; index < handSize; index++) {
    if (isPublic(state, handPlace(player, index))) tally += tallyOf(state.handCard(player, index).type);
    else hidden++;
  }
  for (let index = 0; index < deckSize; index++) {
    const place = deckPlace(player, index);
    ensure(state.inPile(player, Pile.Deck, index) !== 0, 'a deck has no gap');
    if (hasFlag(state, place, Flag.Known)) tally += tallyOf(cardAt(state, place).type);
    else hidden++;
  }
  for (let index = 0; index < unseen; index++) {
    const entry = unseenAt(state, player, index);
    ensure(index === 0 || unseenAt(state, player, index - 1) <= entry, 'the unseen cards are sorted');
    if (entry > 0) tally += tallyOf(state.table.cards[entry].type);
  }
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
