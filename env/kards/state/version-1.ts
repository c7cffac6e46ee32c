import { Header, type Player, PLAYERS } from '../../core/header.js';
import {
  Change,
  Global,
  Group,
  HandBit,
  KEYWORD_GROUPS,
  type LineId,
  Pile,
  QUEUE,
  Side,
  Stat,
  TYPE_GROUPS,
} from './cells.js';
import { appendToHand } from './hand.js';
import { armor } from './keywords.js';
import { makeTrigger } from './queue.js';
import type { KardsState } from './state.js';

/**
 * Reads a state in the layout that version-1 checkpoints hold. The order and the numbers in this file are
 * that layout's, and never change. Fields that were added since stay 0.
 */

export const VERSION_1_SIZE = 1125;

const GLOBALS = [
  Global.Stage,
  Global.Turn,
  Global.ActionsTaken,
  Global.LastUnitId,
  Global.Sandbox,
  Global.AurasStale,
  Global.AurasReadStats,
  Global.QueueHead,
  Global.QueueTail,
  Global.Cancelled,
];

// prettier-ignore
const GROUPS = [
  Group.OfPlayer, Group.OfSecondPlayer, Group.AtFront,
  ...Array.from({ length: 5 }, (_, type) => TYPE_GROUPS + type),
  ...Array.from({ length: 8 }, (_, keyword) => KEYWORD_GROUPS + keyword),
  Group.Arrived, Group.Moved, Group.Attacked, Group.AttackedTwice, Group.WasAttacked, Group.Pinned,
  Group.PinnedInOwnPhase, Group.Suppressed, Group.ChangedThisTurn, Group.UnderAura, Group.Watchers,
  Group.Damaged, Group.Destroyed, Group.Involved, null, null, Group.Targets, Group.Choices,
];

/** Null for the hand's size and bit planes, which are rebuilt, and for the draw streams. */
// prettier-ignore
const SIDES = [
  Side.Kredits, Side.ShownKredits, Side.Slots, Side.Fatigue, null, null, null, null, Side.DeckSize,
  Side.Known, Side.OrdersLeft, Side.CountermeasuresLeft, Side.Watched, Side.Discards, Side.FiredCost,
  null, null, Side.Created, Side.ListSize, Side.Nation, Side.DeckIndex,
];

// prettier-ignore
const STATS = [
  Stat.Card, Stat.Type, Stat.Attack, Stat.Defense, Stat.MaxDefense, Stat.ActivationCost, Stat.Keywords,
  Stat.OwnKeywords, Stat.OwnMoments, Stat.Id,
];

// prettier-ignore
const CHANGES = [
  Change.TurnAttack, Change.TurnDefenseBonus, Change.TurnDefensePenalty, Change.TurnActivationCost,
  Change.AuraAttack, Change.AuraDefenseBonus, Change.AuraDefensePenalty, Change.AuraActivationCost,
  Change.AuraKeywords, Change.LostKeywords,
];

/** Where each block started. */
const AT = {
  globals: 8,
  lines: 18,
  groups: 21,
  sides: 55,
  handSizes: 63,
  streams: 85,
  stats: 97,
  hands: 257,
  decks: 277,
  lists: 397,
  discards: 517,
  changes: 709,
  queue: 869,
};

// A set of keywords had 8 plain ones, then 3 levels of Heavy Armor, then the plug-ins'.
const builtIn = (old: number): number => (old & 0xff) | armor(32 - Math.clz32((old >> 8) & 7));
const fromPlugins = (old: number): number => old >> 11;

function readPlayer(state: KardsState, old: Int32Array, player: Player): void {
  const read = (start: number, index: number): number => old[start + 2 * index + player];
  SIDES.forEach((cell, row) => cell === null || state.setSide(player, cell, read(AT.sides, row)));
  state.cells.set(old.subarray(AT.streams + 2 * player).subarray(0, 2), state.drawStream(player));
  for (let index = 0; index < read(AT.handSizes, 0); index++) {
    const cell = read(AT.hands, index);
    const flags = [HandBit.Marked, HandBit.Known, HandBit.Armed].map(
      (bit, at) => ((cell >> (16 + at)) & 1) << bit,
    );
    appendToHand(
      state,
      player,
      flags.reduce((all, flag) => all | flag, state.table.cards[cell & 0xffff].handCell),
    );
  }
  for (let index = 0; index < 60; index++) {
    state.putInPile(player, Pile.Deck, index, read(AT.decks, index));
    state.putInPile(player, Pile.List, index, read(AT.lists, index));
  }
  for (let index = 0; index < 96; index++)
    state.putInPile(player, Pile.Discards, index, read(AT.discards, index));
}

function readUnit(state: KardsState, old: Int32Array, unit: number): void {
  STATS.forEach((stat, row) => state.setStat(unit, stat, old[AT.stats + 16 * row + unit]));
  CHANGES.forEach((change, row) => state.setChange(unit, change, old[AT.changes + 16 * row + unit]));
  for (const [stat, pluginStat] of [
    [Stat.Keywords, Stat.PluginKeywords],
    [Stat.OwnKeywords, Stat.OwnPluginKeywords],
  ]) {
    state.setStat(unit, pluginStat, fromPlugins(state.stat(unit, stat)));
    state.setStat(unit, stat, builtIn(state.stat(unit, stat)));
  }
  for (const [change, pluginChange] of [
    [Change.AuraKeywords, Change.AuraPluginKeywords],
    [Change.LostKeywords, Change.LostPluginKeywords],
  ]) {
    state.setChange(unit, pluginChange, fromPlugins(state.change(unit, change)));
    state.setChange(unit, change, builtIn(state.change(unit, change)));
  }
}

export function readVersion1(state: KardsState, old: Int32Array): void {
  state.cells.fill(0).set(old.subarray(0, Header.Size));
  GLOBALS.forEach((cell, at) => state.setGlobal(cell, old[AT.globals + at]));
  for (let line = 0; line < 3; line++) state.setLine(line as LineId, old[AT.lines + line]);
  GROUPS.forEach((group, at) => group === null || state.setGroup(group, old[AT.groups + at]));
  for (const player of PLAYERS) readPlayer(state, old, player);
  for (let unit = 0; unit < 16; unit++) readUnit(state, old, unit);
  old.subarray(AT.queue).forEach((cell, at) => {
    state.cells[QUEUE + at] = makeTrigger(
      cell >> 9,
      ((cell >> 8) & 1) as Player,
      (cell >> 4) & 15,
      cell & 15,
    );
  });
}
