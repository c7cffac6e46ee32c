import { lowest, only, sizeOf } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { noteMovement, refreshAbilities, refreshWatchers } from './triggers.js';
import { forgetInQueue } from '../state/queue.js';
import { type Card, CardType } from '../state/card.js';
import { Keyword } from '../state/keywords.js';
import {
  ALL_UNITS,
  Change,
  FRONT,
  Global,
  Group,
  GROUP_COUNT,
  hqOf,
  type LineId,
  Side,
  Stat,
  TYPE_GROUPS,
  type UnitRef,
} from '../state/cells.js';
import { HQ_DEFENSE, LINE_SIZE } from '../state/limits.js';
import { insertAt, lengthOf, positionOf, removeAt } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { addToHand } from './hand.js';
import { refreshKeywords } from './keywords.js';
import { modify } from './stats.js';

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
  state.setStat(unit, Stat.Card, card.index);
  state.setStat(unit, Stat.Type, card.type);
  state.setStat(unit, Stat.OwnMoments, card.ownMoments);
  state.setStat(unit, Stat.Attack, card.attack);
  state.setStat(unit, Stat.Defense, card.defense);
  state.setStat(unit, Stat.MaxDefense, card.defense);
  state.setStat(unit, Stat.ActivationCost, card.activationCost);
  state.setStat(unit, Stat.Keywords, 0);
  state.setStat(unit, Stat.OwnKeywords, card.keywords);
  state.setChange(unit, Change.LostKeywords, 0);
  state.setStat(unit, Stat.PluginKeywords, 0);
  state.setStat(unit, Stat.OwnPluginKeywords, card.pluginKeywords);
  state.setChange(unit, Change.LostPluginKeywords, 0);
  state.join(Group.OfPlayer + player, unit);
  state.join(TYPE_GROUPS + card.type, unit);
  enterLine(state, unit, line, position);
  refreshKeywords(state, unit);
  if (card.isWatcher) refreshAbilities(state, unit);
  return unit;
}

/** Rule 4.1 and Alpine, for a unit that has just been deployed or added. */
export function arrive(state: KardsState, unit: UnitRef): void {
  state.join(Group.Arrived, unit);
  if (!state.has(unit, Keyword.Alpine)) return;
  const others = sizeOf(state.withKeyword(Keyword.Alpine) & state.unitsOf(state.ownerOf(unit))) - 1;
  if (others > 0) modify(state, unit, others, others, 0);
}

/** An effect's new unit joins the right end of the support line. With no room, there is none. */
export function addToSupport(state: KardsState, card: Card, player: Player): void {
  if (!hasRoom(state, player)) return;
  state.addToSide(player, Side.Created, 1);
  const unit = place(state, card, player, player, lengthOf(state.line(player)));
  state.report?.placed('unitAdded', unit);
  arrive(state, unit);
}

export function moveToFront(state: KardsState, unit: UnitRef, position: number): void {
  leaveLine(state, unit);
  enterLine(state, unit, FRONT, position);
  refreshKeywords(state, unit);
  state.report?.placed('moved', unit);
}

export function removeFromBattle(state: KardsState, unit: UnitRef): void {
  const wasWatcher = state.isIn(Group.Watchers, unit);
  leaveLine(state, unit);
  for (let group = 0; group < GROUP_COUNT; group++) state.removeFrom(group, only(unit));
  forgetInQueue(state, unit);
  if (wasWatcher) refreshWatchers(state);
}

export function retreat(state: KardsState, unit: UnitRef): void {
  const owner = state.ownerOf(unit);
  if (state.isIn(Group.AtFront, unit) && hasRoom(state, owner)) {
    state.report?.retreated(unit, 'support');
    // Rule 7.7: it has left any attack that it was part of.
    state.removeFrom(Group.Involved, only(unit));
    leaveLine(state, unit);
    enterLine(state, unit, owner, lengthOf(state.line(owner)));
    refreshKeywords(state, unit);
  } else {
    state.report?.retreated(unit, 'hand');
    removeFromBattle(state, unit);
    addToHand(state, owner, state.cardOf(unit));
  }
}
