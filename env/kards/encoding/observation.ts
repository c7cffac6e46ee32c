import { includes, only, packBytes } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { longAt, ObservationBuffer, wordAt } from '../../core/observation-buffer.js';
import { choosingAbility, isChoicePending } from '../rules/resolve.js';
import { lineOfPlace, PLACES } from '../rules/actions.js';
import { armorIn, countPluginKeywords, Keyword, plainKeywordsIn } from '../state/keywords.js';
import { isOver } from '../rules/outcome.js';
import { ableToAttack, ableToAttackTwice, ableToMove } from '../rules/readiness.js';
import { damageOn } from '../rules/stats.js';
import { Global, Group, hqOf, Pile, Side, Stage, Stat, type UnitRef } from '../state/cells.js';
import { cardIndexOf, hasMark, Held } from '../state/hand.js';
import { LINE_SIZE } from '../state/limits.js';
import { leftmost, membership, pairOf, withoutLeftmost } from '../state/line.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { Row } from './features.js';
import { InSlot, MAX_SHOWN, Offset } from './layout.js';

/** Writes the values of `layout.ts`, in its order, several at a stroke. */

const shown = (value: number): number => Math.min(MAX_SHOWN, atLeastZero(value));

/** The eight plain keywords' bytes, for each set of them. */
const KEYWORD_LONGS = new Float64Array(
  Uint8Array.from({ length: 256 * 8 }, (_, at) => +includes(at >> 3, at & 7)).buffer,
);

export function writeObservation(
  state: KardsState,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  const inMulligan = state.global(Global.Stage) === Stage.Mulligan;
  const toMove = state.active === player && !isOver(state);
  out.words[wordAt(at)] = packBytes(shown(state.global(Global.Turn)), +(player === 0), +inMulligan, +toMove);
  writeSummary(state, player, Side.Kredits, out.bytes, at + Offset.OwnSummary);
  writeSummary(state, enemyOf(player), Side.ShownKredits, out.bytes, at + Offset.EnemySummary);
  writeBoard(state, player, out, at + Offset.Board);
  writeHand(state, player, out, at + Offset.Hand);
  if (isChoicePending(state)) out.longs.set(choosingAbility(state).features, longAt(at + Offset.Choosing));
}

function writeSummary(state: KardsState, player: Player, kredits: Side, bytes: Uint8Array, at: number): void {
  bytes[at] = shown(state.defenseOf(hqOf(player)));
  bytes[at + 1] = state.side(player, kredits);
  bytes[at + 2] = state.side(player, Side.Slots);
  bytes[at + 3] = state.side(player, Side.HandSize);
  bytes[at + 4] = state.side(player, Side.DeckSize);
  bytes[at + 5] = shown(state.side(player, Side.Fatigue));
  bytes[at + 6] = state.side(player, Side.OrdersLeft);
  bytes[at + 7] = state.side(player, Side.CountermeasuresLeft);
  bytes[at + 8] = state.side(player, Side.Known);
  bytes[at + 9] = +state.holdsFront(player);
}

function writeBoard(state: KardsState, player: Player, out: ObservationBuffer, at: number): void {
  const enemiesAndAttackers = pairOf(state.forcesOf(enemyOf(player)), ableToAttack(state));
  const secondAttackers = pairOf(0, ableToAttackTwice(state));
  const moversAndPinned = pairOf(ableToMove(state), state.group(Group.Pinned));
  const spentAmbushes = state.group(Group.WasAttacked) << Keyword.Ambush;
  const suppressed = state.group(Group.Suppressed);
  const features = state.table.features.longs;
  const { bytes, words, longs } = out;

  for (let place = 0; place < PLACES; place += LINE_SIZE) {
    let slot = at + place * Offset.SlotSize;
    for (let rest = state.line(lineOfPlace(player, place)); rest !== 0; rest = withoutLeftmost(rest)) {
      const unit = leftmost(rest);
      // The two flags of a pair are two bytes apart.
      const flags = membership(enemiesAndAttackers, unit) + membership(secondAttackers, unit);
      words[wordAt(slot)] = packStats(state, unit);
      words[wordAt(slot) + wordAt(InSlot.Flags)] = flags | (membership(moversAndPinned, unit) << 8);

      const keywords = state.stat(unit, Stat.Keywords) & ~((spentAmbushes >> unit) & only(Keyword.Ambush));
      const row = state.stat(unit, Stat.Card) * Row.Size;
      longs[longAt(slot) + longAt(InSlot.Keywords)] = KEYWORD_LONGS[plainKeywordsIn(keywords)];
      longs[longAt(slot) + longAt(InSlot.Armor)] = features[row + Row.BoardType];
      if (keywords !== plainKeywordsIn(keywords)) {
        bytes[slot + InSlot.Armor] = armorIn(keywords);
        bytes[slot + InSlot.Armor + 1] = countPluginKeywords(keywords);
      }
      if (!includes(suppressed, unit)) {
        longs[longAt(slot) + longAt(InSlot.Abilities)] = features[row + Row.BoardAbilities];
        longs[longAt(slot) + longAt(InSlot.Abilities) + 1] = features[row + Row.BoardAbilities + 1];
      }
      slot += Offset.SlotSize;
    }
  }
}

function packStats(state: KardsState, unit: UnitRef): number {
  const attack = state.stat(unit, Stat.Attack);
  const defense = state.stat(unit, Stat.Defense);
  const cost = state.stat(unit, Stat.ActivationCost);
  const damage = damageOn(state, unit);
  const areAllSmall = (attack | defense | cost | damage) >>> 6 === 0;
  if (areAllSmall) return packBytes(attack, defense, cost, damage);
  return packBytes(shown(attack), shown(defense), shown(cost), shown(damage));
}

function writeHand(state: KardsState, player: Player, { bytes, longs }: ObservationBuffer, at: number): void {
  const handSize = state.side(player, Side.HandSize);
  const features = state.table.features.longs;
  for (let index = 0, slot = at; index < handSize; index++, slot += Offset.SlotSize) {
    const held = state.inPile(player, Pile.Hand, index);
    copySlot(features, cardIndexOf(held) * Row.Size + Row.Hand, longs, longAt(slot));
    if (!hasMark(held, Held.Marked | Held.Armed | Held.Known)) continue;
    bytes[slot + InSlot.Flags] = +hasMark(held, Held.Marked);
    bytes[slot + InSlot.Flags + 1] = +hasMark(held, Held.Armed);
    bytes[slot + InSlot.Flags + 2] = +hasMark(held, Held.Known);
  }
}

function copySlot(source: Float64Array, from: number, target: Float64Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
  target[to + 4] = source[from + 4];
}
