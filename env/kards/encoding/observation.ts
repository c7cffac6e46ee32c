import { includes, only, packBytes } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { choosingAbility, isChoicePending } from '../abilities/resolve.js';
import { lineOfPlace, PLACES } from '../actions.js';
import { armorIn, countPluginKeywords, Keyword, plainKeywordsIn } from '../cards/keywords.js';
import { isOver } from '../rules/outcome.js';
import { ableToAttack, ableToAttackTwice, ableToMove } from '../rules/readiness.js';
import { damageOn } from '../rules/stats.js';
import { Global, Group, hqOf, Pile, Side, Stage, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { cardIndexOf, hasMark, Held } from '../state/hand.js';
import { LINE_SIZE } from '../state/limits.js';
import { leftmost, withoutLeftmost } from '../state/line.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { Row } from './features.js';
import { InSlot, MOST_SHOWN, Offset } from './layout.js';

/** Writes the values of `layout.ts`, in its order, several at a stroke. */

const shown = (value: number): number => Math.min(MOST_SHOWN, atLeastZero(value));

/** The eight plain keywords' bytes, for each set of them. */
const KEYWORD_WORDS = new Float64Array(
  Uint8Array.from({ length: 256 * 8 }, (_, at) => +includes(at >> 3, at & 7)).buffer,
);

export function writeObservation(state: KardsState, player: Player, out: DataView, at: number): void {
  const inMulligan = state.global(Global.Stage) === Stage.Mulligan;
  const toMove = state.active === player && !isOver(state);
  out.setInt32(at, packBytes(shown(state.global(Global.Turn)), +(player === 0), +inMulligan, +toMove), true);
  writeSummary(state, player, Side.Kredits, out, at + Offset.OwnSummary);
  writeSummary(state, enemyOf(player), Side.ShownKredits, out, at + Offset.EnemySummary);
  writeBoard(state, player, out, at + Offset.Board);
  writeHand(state, player, out, at + Offset.Hand);
  if (isChoicePending(state)) copySlot(choosingAbility(state).features, 0, out, at + Offset.Choosing);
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

/** Two sets in one word, so that one shift gives a unit's flag in each, two bytes apart. */
const pairSets = (first: UnitSet, third: UnitSet): number => first | (third << 16);
const pairedFlags = (pair: number, unit: UnitRef): number => (pair >> unit) & 0x10001;

function writeBoard(state: KardsState, player: Player, out: DataView, at: number): void {
  const enemiesAndAttackers = pairSets(state.forcesOf(enemyOf(player)), ableToAttack(state));
  const secondAttackers = pairSets(0, ableToAttackTwice(state));
  const moversAndPinned = pairSets(ableToMove(state), state.group(Group.Pinned));
  const spentAmbushes = state.group(Group.WasAttacked) << Keyword.Ambush;
  const suppressed = state.group(Group.Suppressed);
  const features = state.table.features.words;

  for (let place = 0; place < PLACES; place += LINE_SIZE) {
    let slot = at + place * Offset.SlotSize;
    for (let rest = state.line(lineOfPlace(player, place)); rest !== 0; rest = withoutLeftmost(rest)) {
      const unit = leftmost(rest);
      const flags = pairedFlags(enemiesAndAttackers, unit) + pairedFlags(secondAttackers, unit);
      writeStats(state, unit, out, slot);
      out.setInt32(slot + InSlot.Flags, flags | (pairedFlags(moversAndPinned, unit) << 8), true);

      const keywords = state.stat(unit, Stat.Keywords) & ~((spentAmbushes >> unit) & only(Keyword.Ambush));
      const row = state.stat(unit, Stat.Card) * Row.Size;
      out.setFloat64(slot + InSlot.Keywords, KEYWORD_WORDS[plainKeywordsIn(keywords)], true);
      out.setFloat64(slot + InSlot.Armor, features[row + Row.BoardType], true);
      if (keywords !== plainKeywordsIn(keywords)) {
        out.setUint16(
          slot + InSlot.Armor,
          packBytes(armorIn(keywords), countPluginKeywords(keywords), 0, 0),
          true,
        );
      }
      if (!includes(suppressed, unit)) {
        out.setFloat64(slot + InSlot.Abilities, features[row + Row.BoardAbilities], true);
        out.setFloat64(slot + InSlot.Abilities + 8, features[row + Row.BoardAbilities + 1], true);
      }
      slot += Offset.SlotSize;
    }
  }
}

function writeStats(state: KardsState, unit: UnitRef, out: DataView, slot: number): void {
  const attack = state.stat(unit, Stat.Attack);
  const defense = state.stat(unit, Stat.Defense);
  const cost = state.stat(unit, Stat.ActivationCost);
  const damage = damageOn(state, unit);
  const areAllSmall = (attack | defense | cost | damage) >>> 6 === 0;
  if (areAllSmall) out.setInt32(slot, packBytes(attack, defense, cost, damage), true);
  else out.setInt32(slot, packBytes(shown(attack), shown(defense), shown(cost), shown(damage)), true);
}

function writeHand(state: KardsState, player: Player, out: DataView, at: number): void {
  const handSize = state.side(player, Side.HandSize);
  const features = state.table.features.words;
  for (let index = 0, slot = at; index < handSize; index++, slot += Offset.SlotSize) {
    const held = state.inPile(player, Pile.Hand, index);
    copySlot(features, cardIndexOf(held) * Row.Size + Row.Hand, out, slot);
    if (!hasMark(held, Held.Marked | Held.Armed | Held.Known)) continue;
    out.setUint16(
      slot + InSlot.Flags,
      packBytes(+hasMark(held, Held.Marked), +hasMark(held, Held.Armed), 0, 0),
      true,
    );
    out.setUint8(slot + InSlot.Flags + 2, +hasMark(held, Held.Known));
  }
}

function copySlot(words: Float64Array, first: number, out: DataView, slot: number): void {
  out.setFloat64(slot, words[first], true);
  out.setFloat64(slot + 8, words[first + 1], true);
  out.setFloat64(slot + 16, words[first + 2], true);
  out.setFloat64(slot + 24, words[first + 3], true);
  out.setFloat64(slot + 32, words[first + 4], true);
}
