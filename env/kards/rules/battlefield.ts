import { includes, lowest, only, sizeOf, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import type { UnitDefinition } from '../cards/definition.js';
import { type Card, CardType, isUnit, Moment } from '../state/card.js';
import {
  ALL_UNITS,
  Change,
  FRONT,
  Global,
  Group,
  GROUP_COUNT,
  hqOf,
  type LineId,
  NO_UNIT,
  Side,
  Stat,
  TYPE_GROUPS,
  type UnitRef,
} from '../state/cells.js';
import {
  Ban,
  CAPTURED,
  ExtraStat,
  FACE_DOWN,
  FACE_DOWN_PLACES,
  Flag,
  Note,
  PLACE_CARDS,
  PLACE_IDS,
  SET_GROUPS,
  type Thing,
} from '../state/extension.js';
import { Keyword } from '../state/keywords.js';
import { HQ_DEFENSE, LINE_SIZE } from '../state/limits.js';
import { insertAt, lengthOf, positionOf, removeAt } from '../state/line.js';
import { forgetInQueue } from '../state/queue.js';
import { moveAside, relocate } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import {
  baseStat,
  cardAt,
  cardStat,
  CardStat,
  changeCardStat,
  idOf,
  keywordsAt,
  NOTHING,
  pluginKeywordsAt,
  setCardKeywords,
  setFlag,
} from '../state/things.js';
import { noteMovement, refreshAbilities, refreshWatchers } from './abilities.js';
import { endGrants, NO_PHASE } from './grants.js';
import { addToDeck, addToHand, makeCard } from './hand.js';
import { loseKeyword, refreshKeywords } from './keywords.js';
import { removeUnseen } from './knowledge.js';
import { type DeckPosition, LASTING_FLAGS, restorePrint } from './piles.js';
import { modify, shiftDefense } from './stats.js';
import { raiseExtra, raiseMoment } from './triggers.js';

/** Section 3: units entering, crossing and leaving the three lines. */

export function placeHq(state: KardsState, player: Player): void {
  const hq = hqOf(player);
  state.setStat(hq, Stat.Type, CardType.Hq);
  state.setStat(hq, Stat.Defense, HQ_DEFENSE);
  state.setStat(hq, Stat.MaxDefense, HQ_DEFENSE);
  state.join(Group.OfPlayer + player, hq);
  enterLine(state, hq, player, 0);
}

export function frontController(state: KardsState): Player | null {
  return state.holdsFront(0) ? 0 : state.holdsFront(1) ? 1 : null;
}

export const hasRoom = (state: KardsState, line: LineId): boolean => lengthOf(state.line(line)) < LINE_SIZE;

/** Rule 4.2. */
export const isFrontOpenTo = (state: KardsState, player: Player): boolean =>
  (+!state.holdsFront(enemyOf(player)) & +hasRoom(state, FRONT)) !== 0;

function enterLine(state: KardsState, unit: UnitRef, line: LineId, position: number): void {
  state.setLine(line, insertAt(state.line(line), position, unit));
  if (line === FRONT) state.join(Group.AtFront, unit);
  noteMovement(state, state.ownerOf(unit));
}

function leaveLine(state: KardsState, unit: UnitRef): void {
  const line = state.lineOf(unit);
  state.setLine(line, removeAt(state.line(line), positionOf(state.line(line), unit)));
  state.removeFrom(Group.AtFront, only(unit));
  noteMovement(state, state.ownerOf(unit));
}

function print(state: KardsState, unit: UnitRef, card: Card): void {
  state.setStat(unit, Stat.Card, card.index);
  state.setStat(unit, Stat.Type, card.type);
  state.setStat(unit, Stat.OwnMoments, card.ownMoments);
  state.setStat(unit, Stat.Attack, card.attack);
  state.setStat(unit, Stat.Defense, card.defense);
  state.setStat(unit, Stat.MaxDefense, card.defense);
  state.setStat(unit, Stat.ActivationCost, card.activationCost);
  state.setStat(unit, Stat.OwnKeywords, card.keywords);
  state.setChange(unit, Change.LostKeywords, 0);
  state.setStat(unit, Stat.OwnPluginKeywords, card.pluginKeywords);
  state.setChange(unit, Change.LostPluginKeywords, 0);
  for (let rest = card.types; rest !== 0; rest = withoutLowest(rest))
    state.join(TYPE_GROUPS + lowest(rest), unit);
}

/** Puts a new unit, as printed, on a line that has room. */
export function place(
  state: KardsState,
  card: Card,
  player: Player,
  line: LineId,
  position: number,
): UnitRef {
  const unit = lowest(ALL_UNITS & ~state.everything);
  state.addToGlobal(Global.LastUnitId, 1);
  state.setStat(unit, Stat.Id, state.global(Global.LastUnitId));
  state.setStat(unit, Stat.Keywords, 0);
  state.setStat(unit, Stat.PluginKeywords, 0);
  print(state, unit, card);
  state.join(Group.OfPlayer + player, unit);
  enterLine(state, unit, line, position);
  refreshKeywords(state, unit);
  if (card.isWatcher) refreshAbilities(state, unit);
  return unit;
}

/** Gives a unit the changes that its card had at the place `from`. */
function copyChanges(state: KardsState, unit: UnitRef, from: Thing): void {
  const defense = Math.max(1, cardStat(state, from, CardStat.Defense));
  state.setStat(unit, Stat.Attack, cardStat(state, from, CardStat.Attack));
  state.setStat(unit, Stat.Defense, defense);
  state.setStat(unit, Stat.MaxDefense, defense);
  state.setStat(unit, Stat.ActivationCost, cardStat(state, from, CardStat.ActivationCost));
  state.setStat(unit, Stat.OwnKeywords, keywordsAt(state, from));
  state.setStat(unit, Stat.OwnPluginKeywords, pluginKeywordsAt(state, from));
  refreshKeywords(state, unit);
}

/** `place` for a card that is aside at `from`, or as printed if that is `NOTHING`. */
export function placeFrom(
  state: KardsState,
  card: Card,
  from: Thing,
  player: Player,
  line: LineId,
  position: number,
): UnitRef {
  const unit = place(state, card, player, line, position);
  if (from === NOTHING) return unit;
  copyChanges(state, unit, from);
  relocate(state, from, unit);
  restorePrint(state, unit);
  state.setNote(unit, Note.Flags, state.note(unit, Note.Flags) & LASTING_FLAGS);
  return unit;
}

/** Covert: the record holds no card, so that nothing which reads it can give the true one away. */
export function placeFaceDown(
  state: KardsState,
  card: Card,
  from: Thing,
  player: Player,
  position: number,
): UnitRef {
  const unit = place(state, state.table.cards[0], player, player, position);
  const hidden = FACE_DOWN_PLACES + unit;
  state.setStat(unit, Stat.Type, CardType.Infantry);
  state.setStat(unit, Stat.ActivationCost, 1);
  shiftDefense(state, unit, 1);
  state.join(FACE_DOWN, unit);
  state.cells[PLACE_CARDS + hidden] = card.index;
  if (from !== NOTHING) relocate(state, from, hidden);
  state.setNote(hidden, Note.Links, 0);
  return unit;
}

/** A unit becomes another card, as printed. It keeps its place, any pin, and what it has done in this phase. */
function become(state: KardsState, unit: UnitRef, card: Card): void {
  for (let type = 0; type < CardType.Hq; type++) state.removeFrom(TYPE_GROUPS + type, only(unit));
  state.removeFrom(Group.UnderAura, only(unit));
  state.removeFrom(Group.ChangedThisTurn, only(unit));
  state.removeFrom(Group.Suppressed, only(unit));
  state.setExtraStat(unit, ExtraStat.Used, 0);
  setFlag(state, unit, Flag.Salvaged, false);
  print(state, unit, card);
  refreshKeywords(state, unit);
  refreshAbilities(state, unit);
}

/** Does nothing to a unit that is face up. */
export function turnFaceUp(state: KardsState, unit: UnitRef): void {
  if (!includes(state.faceDown, unit)) return;
  const hidden = FACE_DOWN_PLACES + unit;
  const card = cardAt(state, hidden);
  state.removeFrom(FACE_DOWN, only(unit));
  become(state, unit, card);
  copyChanges(state, unit, hidden);
  state.setNote(unit, Note.Flags, state.note(hidden, Note.Flags) & LASTING_FLAGS);
  relocate(state, hidden, NOTHING);
  state.cells[PLACE_CARDS + hidden] = 0;
  removeUnseen(state, state.ownerOf(unit), card);
  state.report?.unit('revealed', unit);
  raiseExtra(state, Moment.Reveal, unit, NOTHING, 0);
}

export function promote(state: KardsState, unit: UnitRef): void {
  const was = state.cardOf(unit);
  const { promotesTo } = was.definition as UnitDefinition;
  if (promotesTo === undefined || state.isIn(Group.Suppressed, unit)) return;
  const card = state.table.card(promotesTo);
  if (!isUnit(card)) return;
  become(state, unit, card);
  state.report?.transformed('promoted', unit, was);
  raiseExtra(state, Moment.Promote, unit, NOTHING, 0);
}

/** The result counts as a unit that has just arrived. */
export function convertUnit(state: KardsState, unit: UnitRef, card: Card): void {
  const was = state.cardOf(unit);
  state.setExtraStat(unit, ExtraStat.Grants, 0);
  endGrants(state, only(unit), NO_PHASE);
  restorePrint(state, unit);
  setFlag(state, unit, Flag.Created, true);
  become(state, unit, card);
  state.join(Group.Arrived, unit);
  state.report?.transformed('converted', unit, was);
}

/** Rule 4.1 and Alpine, for a unit that has just been deployed or added. */
export function arrive(state: KardsState, unit: UnitRef): void {
  state.join(Group.Arrived, unit);
  raiseExtra(state, Moment.Enter, unit, NOTHING, 0);
  if (!state.has(unit, Keyword.Alpine)) return;
  const others = sizeOf(state.withKeyword(Keyword.Alpine) & state.unitsOf(state.ownerOf(unit))) - 1;
  if (others > 0) modify(state, unit, others, others, 0);
}

/** The line that an effect's unit joins, or `NO_LINE` if it has no room. */
export const NO_LINE = -1;

export function lineWithRoom(
  state: KardsState,
  player: Player,
  prefersFront: boolean,
): LineId | typeof NO_LINE {
  return prefersFront && isFrontOpenTo(state, player) ? FRONT : hasRoom(state, player) ? player : NO_LINE;
}

/** An effect puts a card on a line that has room: to the right of `beside` if that stands there, or else at the right end. */
export function addToLine(
  state: KardsState,
  card: Card,
  from: Thing,
  player: Player,
  line: LineId,
  beside: UnitRef,
): void {
  const isBeside = includes(state.forcesOf(player), beside) && state.lineOf(beside) === line;
  const position = isBeside ? positionOf(state.line(line), beside) + 1 : lengthOf(state.line(line));
  const unit = placeFrom(state, card, from, player, line, position);
  state.report?.placed('unitAdded', unit);
  arrive(state, unit);
}

/** Makes a new unit. With no room, there is none. */
export function addUnit(
  state: KardsState,
  card: Card,
  player: Player,
  prefersFront: boolean,
  beside: UnitRef,
): void {
  const line = lineWithRoom(state, player, prefersFront);
  if (line !== NO_LINE) addToLine(state, card, makeCard(state, player, card), player, line, beside);
}

export function moveToFront(state: KardsState, unit: UnitRef, position: number): void {
  leaveLine(state, unit);
  enterLine(state, unit, FRONT, position);
  refreshKeywords(state, unit);
  state.report?.placed('moved', unit);
}

/** The player whose hand, deck and discards a unit goes back to. */
export const homeOf = (state: KardsState, unit: UnitRef): Player =>
  (state.ownerOf(unit) ^ +(state.isExtended && state.isIn(CAPTURED, unit))) as Player;

/** Keeps a leaving unit aside as it last was, for the abilities that refer to it. */
function rememberUnit(state: KardsState, unit: UnitRef): Thing {
  raiseExtra(state, Moment.Leave, unit, NOTHING, 0);
  const aside = moveAside(state, unit);
  if (aside !== NOTHING) {
    state.cells[PLACE_IDS + aside] = idOf(state, unit);
    changeCardStat(
      state,
      aside,
      CardStat.Attack,
      state.attackOf(unit) - baseStat(state, aside, CardStat.Attack),
    );
    changeCardStat(
      state,
      aside,
      CardStat.Defense,
      state.defenseOf(unit) - baseStat(state, aside, CardStat.Defense),
    );
    changeCardStat(
      state,
      aside,
      CardStat.ActivationCost,
      state.activationCostOf(unit) - state.cardOf(unit).activationCost,
    );
    setCardKeywords(state, aside, keywordsAt(state, unit), pluginKeywordsAt(state, unit));
    setFlag(state, aside, Flag.Destroyed, state.isIn(Group.Destroyed, unit));
    setFlag(state, aside, Flag.WasAtFront, state.isIn(Group.AtFront, unit));
  }
  for (let group = FACE_DOWN; group < SET_GROUPS; group++) state.removeFrom(group, only(unit));
  for (let stat = 0; stat < ExtraStat.Count; stat++) state.setExtraStat(unit, stat, 0);
  endGrants(state, only(unit), NO_PHASE);
  return aside;
}

/** Returns the unit's place aside. */
export function removeFromBattle(state: KardsState, unit: UnitRef): Thing {
  const aside = state.isExtended ? rememberUnit(state, unit) : NOTHING;
  const wasWatcher = state.isIn(Group.Watchers, unit);
  leaveLine(state, unit);
  for (let group = 0; group < GROUP_COUNT; group++) state.removeFrom(group, only(unit));
  forgetInQueue(state, unit);
  if (wasWatcher) refreshWatchers(state);
  return aside;
}

/** It goes back as printed. */
export function returnToHand(state: KardsState, unit: UnitRef): void {
  const home = homeOf(state, unit);
  const card = state.cardOf(unit);
  raiseExtra(state, Moment.Return, unit, NOTHING, 0);
  const aside = removeFromBattle(state, unit);
  restorePrint(state, aside);
  addToHand(state, home, card, aside);
}

export function returnToDeck(state: KardsState, unit: UnitRef, position: DeckPosition): void {
  const home = homeOf(state, unit);
  const card = state.cardOf(unit);
  state.report?.left(unit, 'deck');
  const aside = removeFromBattle(state, unit);
  restorePrint(state, aside);
  addToDeck(state, home, card, aside, false, position);
}

export function removeFromGame(state: KardsState, unit: UnitRef): void {
  const home = homeOf(state, unit);
  state.report?.left(unit, 'removed');
  state.addToSide(home, Side.Created, -1);
  const aside = removeFromBattle(state, unit);
  if (aside === NOTHING) return;
  setFlag(state, aside, Flag.Removed, true);
  setFlag(state, aside, Flag.OfSecondPlayer, home === 1);
}

/** Rule 7.7: it has left any attack that it was part of. */
function moveToRightEnd(state: KardsState, unit: UnitRef, player: Player, line: LineId): void {
  state.removeFrom(Group.Involved, only(unit));
  leaveLine(state, unit);
  state.removeFrom(Group.OfPlayer + enemyOf(player), only(unit));
  state.join(Group.OfPlayer + player, unit);
  enterLine(state, unit, line, lengthOf(state.line(line)));
  refreshKeywords(state, unit);
}

export function retreat(state: KardsState, unit: UnitRef): void {
  if (includes(state.banned(Ban.Retreat), unit)) return;
  const owner = state.ownerOf(unit);
  const staysInPlay = state.isIn(Group.AtFront, unit) && hasRoom(state, owner);
  raiseExtra(state, Moment.Retreat, unit, NOTHING, 0);
  state.report?.retreated(unit, staysInPlay ? 'support' : 'hand');
  if (staysInPlay) moveToRightEnd(state, unit, owner, owner);
  else returnToHand(state, unit);
}

/** An effect moves a unit to the front, which costs it nothing. */
export function advance(state: KardsState, unit: UnitRef): void {
  if (state.isIn(Group.AtFront, unit) || !isFrontOpenTo(state, state.ownerOf(unit))) return;
  state.removeFrom(Group.Involved, only(unit));
  loseKeyword(state, unit, Keyword.Smokescreen);
  moveToFront(state, unit, lengthOf(state.line(FRONT)));
  raiseMoment(state, Moment.Move, unit, NO_UNIT);
}

export function takeControl(state: KardsState, unit: UnitRef, player: Player): void {
  const line = state.group(Group.AtFront) === only(unit) ? FRONT : player;
  if (state.ownerOf(unit) === player || (line !== FRONT && !hasRoom(state, line))) return;
  state.report?.unit('captured', unit);
  moveToRightEnd(state, unit, player, line);
  state.setGroup(CAPTURED, state.group(CAPTURED) ^ only(unit));
  state.join(Group.Arrived, unit);
  refreshWatchers(state);
}
