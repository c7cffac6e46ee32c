import { bitsToBytes, includes, only, packBytes } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { choosingAbility, isChoicePending } from '../abilities/resolve.js';
import { armorIn, countPluginKeywords, Keyword, plainKeywordsIn } from '../cards/keywords.js';
import { isOver } from '../rules/outcome.js';
import { ableToAttack, ableToAttackTwice, ableToMove } from '../rules/readiness.js';
import { damageOn } from '../rules/stats.js';
import { FRONT, Global, Group, hqOf, Pile, Side, Stage, Stat, type UnitRef } from '../state/cells.js';
import { LINE_SIZE } from '../state/limits.js';
import { leftmost, withoutLeftmost } from '../state/line.js';
import { type KardsState, marksOf } from '../state/state.js';
import { InSlot, MOST_SHOWN, Offset } from './layout.js';

/** Writes the values of `layout.ts`, in its order, several at a stroke. */

const shown = (value: number): number => Math.max(0, Math.min(MOST_SHOWN, value));

export function writeObservation(state: KardsState, player: Player, out: DataView, at: number): void {
  const inMulligan = state.global(Global.Stage) === Stage.Mulligan;
  const toMove = state.active === player && !isOver(state);
  out.setInt32(at, packBytes(shown(state.global(Global.Turn)), +(player === 0), +inMulligan, +toMove), true);
  writeSummary(state, player, Side.Kredits, out, at + Offset.OwnSummary);
  writeSummary(state, enemyOf(player), Side.ShownKredits, out, at + Offset.EnemySummary);
  writeBoard(state, player, out, at + Offset.Board);
  writeHand(state, player, out, at + Offset.Hand);
  if (isChoicePending(state)) copySlot(choosingAbility(state).features, out, at + Offset.Choosing);
}

function writeSummary(state: KardsState, player: Player, kredits: Side, out: DataView, at: number): void {
  const means = packBytes(
    shown(state.defenseOf(hqOf(player))),
    state.side(player, kredits),
    state.side(player, Side.Slots),
    state.side(player, Side.HandSize),
  );
  const reserves = packBytes(
    state.side(player, Side.DeckSize),
    shown(state.side(player, Side.Fatigue)),
    state.side(player, Side.OrdersLeft),
    state.side(player, Side.CountermeasuresLeft),
  );
  out.setInt32(at, means, true);
  out.setInt32(at + 4, reserves, true);
  out.setUint16(at + 8, packBytes(state.side(player, Side.Known), +state.holdsFront(player), 0, 0), true);
}

function writeBoard(state: KardsState, player: Player, out: DataView, at: number): void {
  const enemies = state.forcesOf(enemyOf(player));
  const movers = ableToMove(state);
  const attackers = ableToAttack(state);
  const doubleAttackers = ableToAttackTwice(state);
  for (let row = 0; row < 3; row++) {
    let slot = at + row * LINE_SIZE * Offset.SlotSize;
    const line = state.line(row === 0 ? player : row === 1 ? FRONT : enemyOf(player));
    for (let rest = line; rest !== 0; rest = withoutLeftmost(rest), slot += Offset.SlotSize) {
      const unit = leftmost(rest);
      const flags = packBytes(
        +includes(enemies, unit),
        +includes(movers, unit),
        +includes(attackers, unit) + +includes(doubleAttackers, unit),
        +state.isIn(Group.Pinned, unit),
      );
      out.setInt32(slot + InSlot.Flags, flags, true);
      writeUnit(state, unit, out, slot);
    }
  }
}

function writeUnit(state: KardsState, unit: UnitRef, out: DataView, slot: number): void {
  const stats = packBytes(
    shown(state.attackOf(unit)),
    shown(state.defenseOf(unit)),
    shown(state.activationCostOf(unit)),
    shown(damageOn(state, unit)),
  );
  out.setInt32(slot, stats, true);

  const features = state.cardOf(unit).boardFeatures;
  out.setFloat64(slot + InSlot.Armor, features[2], true);
  if (!state.isIn(Group.Suppressed, unit)) {
    out.setFloat64(slot + InSlot.Abilities, features[3], true);
    out.setFloat64(slot + InSlot.Abilities + 8, features[4], true);
  }

  const spent = state.isIn(Group.WasAttacked, unit) ? only(Keyword.Ambush) : 0;
  const keywords = state.stat(unit, Stat.Keywords) & ~spent;
  out.setInt32(slot + InSlot.Keywords, bitsToBytes(keywords), true);
  out.setInt32(slot + InSlot.Keywords + 4, bitsToBytes(keywords >> 4), true);
  if (keywords !== plainKeywordsIn(keywords)) {
    out.setUint16(
      slot + InSlot.Armor,
      packBytes(armorIn(keywords), countPluginKeywords(keywords), 0, 0),
      true,
    );
  }
}

function writeHand(state: KardsState, player: Player, out: DataView, at: number): void {
  const handSize = state.side(player, Side.HandSize);
  for (let index = 0, slot = at; index < handSize; index++, slot += Offset.SlotSize) {
    copySlot(state.handCard(player, index).handFeatures, out, slot);
    const marks = marksOf(state.inPile(player, Pile.Hand, index));
    if (marks !== 0)
      out.setInt32(slot + InSlot.Flags, out.getInt32(slot + InSlot.Flags, true) | bitsToBytes(marks), true);
  }
}

function copySlot(features: Float64Array, out: DataView, slot: number): void {
  out.setFloat64(slot, features[0], true);
  out.setFloat64(slot + 8, features[1], true);
  out.setFloat64(slot + 16, features[2], true);
  out.setFloat64(slot + 24, features[3], true);
  out.setFloat64(slot + 32, features[4], true);
}
