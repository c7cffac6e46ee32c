import { includes, lesser, lowest, only, packBytes, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { longAt, type ObservationBuffer, wordAt } from '../../core/observation-buffer.js';
import {
  FRONT,
  Global,
  Group,
  HandBit,
  hqOf,
  Pile,
  Side,
  Stage,
  Stat,
  type UnitRef,
} from '../state/cells.js';
import { Note, type Thing } from '../state/extension.js';
import { cardIndexOf, costOf, hasMark } from '../state/hand.js';
import { armorIn, Keyword, plainKeywordsIn } from '../state/keywords.js';
import { MAX_SLOTS } from '../state/limits.js';
import {
  membership,
  occupiedPositions,
  pairOf,
  positionOf,
  type Positions,
  secondHalf,
} from '../state/line.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import {
  activationCostAt,
  attackAt,
  cardAt,
  cellAt,
  defenseAt,
  handPlace,
  keywordsAt,
  pluginKeywordsAt,
} from '../state/things.js';
import { FIRST_ENEMY_PLACE, FIRST_FRONT_PLACE, placeOfUnit, unitInPlace } from '../rules/actions.js';
import { choosingAbility, isChoicePending } from '../rules/choices.js';
import { faceDownOf, shownAs } from '../rules/knowledge.js';
import { isOver } from '../rules/outcome.js';
import { ableToAttack, ableToAttackTwice, ableToMove } from '../rules/readiness.js';
import { damageOn } from '../rules/stats.js';
import { type CardFeatures, ROW_ABILITIES, ROW_SIZE, ROW_TYPE } from './features.js';
import {
  ABILITIES_AT,
  ARMOR_AT,
  BASIC_KEYWORDS,
  basicKeywordsIn,
  BOARD_AT,
  BOARD_FLAGS_AT,
  CHOOSING_AT,
  countOtherKeywords,
  HAND_AT,
  HAND_FLAGS_AT,
  KEYWORDS_AT,
  MAX_SHOWN,
  OWN_SUMMARY_AT,
  SLOT_SIZE,
} from './layout.js';

/** Writes the values of `layout.ts`, in its order, several bytes at a time. */

const shown = (value: number): number => lesser(MAX_SHOWN, atLeastZero(value));

/** The eight basic keywords' bytes, for each set of them. */
const KEYWORD_LONGS = new Float64Array(
  Uint8Array.from({ length: 2 ** BASIC_KEYWORDS * 8 }, (_, at) => +includes(at >> 3, at & 7)).buffer,
);

const SHOWN_FLAGS = (1 << HandBit.Marked) | (1 << HandBit.Armed) | (1 << HandBit.Known);

export function writeObservation(
  state: KardsState,
  features: CardFeatures,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  features.update();
  const inMulligan = state.global(Global.Stage) === Stage.Mulligan;
  const toMove = state.active === player && !isOver(state);
  out.words[wordAt(at)] = packBytes(shown(state.global(Global.Turn)), +(player === 0), +inMulligan, +toMove);
  writeSummaries(state, player, out.words, wordAt(at + OWN_SUMMARY_AT));
  writeHqs(state, features.longs, player, out, at + BOARD_AT);
  writeUnits(state, features.longs, player, out, at + BOARD_AT);
  writeHand(state, features.longs, player, out, at + HAND_AT);
  if (state.isExtended) writeChanges(state, features.longs, player, out, at);
  if (isChoicePending(state))
    out.longs.set(features.choices[choosingAbility(state).index]!, longAt(at + CHOOSING_AT));
}

const clampEach = (first: number, second: number, third: number, fourth: number): number =>
  packBytes(shown(first), shown(second), shown(third), shown(fourth));

function packShown(first: number, second: number, third: number, fourth: number): number {
  const areAllSmall = (first | second | third | fourth) >>> 6 === 0;
  return areAllSmall ? packBytes(first, second, third, fourth) : clampEach(first, second, third, fourth);
}

const packResources = (state: KardsState, player: Player, kredits: Side): number =>
  packBytes(
    shown(state.defenseOf(hqOf(player))),
    state.side(player, kredits),
    lesser(state.side(player, Side.Slots), MAX_SLOTS),
    state.side(player, Side.HandSize),
  );

const packDeck = (state: KardsState, player: Player): number =>
  packShown(
    state.side(player, Side.DeckSize),
    state.side(player, Side.Fatigue),
    state.side(player, Side.OrdersLeft),
    state.side(player, Side.CountermeasuresLeft),
  );

const packRest = (state: KardsState, player: Player): number =>
  state.side(player, Side.Known) | (+state.holdsFront(player) << 8);

/** Each player has ten bytes, so the enemy's start in the middle of a word. */
function writeSummaries(state: KardsState, player: Player, words: Int32Array, at: number): void {
  const resources = packResources(state, enemyOf(player), Side.ShownKredits);
  const deck = packDeck(state, enemyOf(player));
  words[at] = packResources(state, player, Side.Kredits);
  words[at + 1] = packDeck(state, player);
  words[at + 2] = pairOf(packRest(state, player), resources);
  words[at + 3] = pairOf(secondHalf(resources), deck);
  words[at + 4] = pairOf(secondHalf(deck), packRest(state, enemyOf(player)));
}

/** An HQ's slot has only its defense, its side and its type, which is that of card 0. */
function writeHqs(
  state: KardsState,
  features: Float64Array,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  const { words, longs } = out;
  for (let isEnemy = 0; isEnemy < 2; isEnemy++) {
    const owner = (player ^ isEnemy) as Player;
    const hq = hqOf(owner);
    const slot = (at + (isEnemy * FIRST_ENEMY_PLACE + positionOf(state.line(owner), hq)) * SLOT_SIZE) | 0;
    words[wordAt(slot)] = packShown(0, state.defenseOf(hq), 0, damageOn(state, hq));
    words[wordAt(slot) + wordAt(BOARD_FLAGS_AT)] = isEnemy;
    longs[longAt(slot) + longAt(ARMOR_AT)] = features[ROW_TYPE];
  }
}

/** The positions of the units in a player's support line. */
function supportPositions(state: KardsState, player: Player): Positions {
  const line = state.line(player);
  return occupiedPositions(line) ^ only(positionOf(line, hqOf(player)));
}

function writeUnits(
  state: KardsState,
  features: Float64Array,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  const faceDown = faceDownOf(state, player);
  const enemiesAndAttackers = pairOf(state.forcesOf(enemyOf(player)), ableToAttack(state, faceDown));
  const secondAttackers = pairOf(0, ableToAttackTwice(state, faceDown));
  const moversAndPinned = pairOf(ableToMove(state, faceDown), state.group(Group.Pinned));
  const spentAmbushes = state.group(Group.WasAttacked) << Keyword.Ambush;
  const suppressed = state.group(Group.Suppressed);
  const { bytes, words, longs } = out;
  // One loop for all three lines, since the end of each loop is mispredicted.
  const places =
    supportPositions(state, player) |
    (occupiedPositions(state.line(FRONT)) << FIRST_FRONT_PLACE) |
    (supportPositions(state, enemyOf(player)) << FIRST_ENEMY_PLACE);

  for (let rest = places; rest !== 0; rest = withoutLowest(rest)) {
    const unit = unitInPlace(state, player, lowest(rest));
    const slot = (at + lowest(rest) * SLOT_SIZE) | 0;
    // The two flags of a pair are two bytes apart.
    const flags = membership(enemiesAndAttackers, unit) + membership(secondAttackers, unit);
    words[wordAt(slot)] = packStats(state, unit);
    words[wordAt(slot) + wordAt(BOARD_FLAGS_AT)] = flags | (membership(moversAndPinned, unit) << 8);

    const keywords = state.stat(unit, Stat.Keywords) & ~((spentAmbushes >> unit) & only(Keyword.Ambush));
    const row = cardIndexOf(state.stat(unit, Stat.Card)) * ROW_SIZE;
    longs[longAt(slot) + longAt(KEYWORDS_AT)] = KEYWORD_LONGS[basicKeywordsIn(keywords)];
    longs[longAt(slot) + longAt(ARMOR_AT)] = features[row + ROW_TYPE];
    bytes[(slot + ARMOR_AT) | 0] = armorIn(keywords);
    const pluginKeywords = state.stat(unit, Stat.PluginKeywords);
    if (((plainKeywordsIn(keywords) >> BASIC_KEYWORDS) | pluginKeywords) !== 0)
      bytes[slot + ARMOR_AT + 1] = countOtherKeywords(keywords, pluginKeywords);
    if (!includes(suppressed, unit)) {
      longs[longAt(slot) + longAt(ABILITIES_AT)] = features[row + ROW_ABILITIES];
      longs[longAt(slot) + longAt(ABILITIES_AT) + 1] = features[row + ROW_ABILITIES + 1];
    }
  }
}

function packStats(state: KardsState, unit: UnitRef): number {
  const defense = state.stat(unit, Stat.Defense);
  const damage = state.stat(unit, Stat.MaxDefense) - defense;
  return packShown(state.stat(unit, Stat.Attack), defense, state.stat(unit, Stat.ActivationCost), damage);
}

function writeHand(
  state: KardsState,
  features: Float64Array,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  const { bytes, longs } = out;
  const handSize = state.side(player, Side.HandSize);
  for (let index = 0, slot = at; index < handSize; index++, slot += SLOT_SIZE) {
    const cell = state.inPile(player, Pile.Hand, index);
    copySlot(features, cardIndexOf(cell) * ROW_SIZE, longs, longAt(slot));
    if ((cell & SHOWN_FLAGS) === 0) continue;
    bytes[slot + HAND_FLAGS_AT] = +hasMark(cell, HandBit.Marked);
    bytes[slot + HAND_FLAGS_AT + 1] = +hasMark(cell, HandBit.Armed);
    bytes[slot + HAND_FLAGS_AT + 2] = +hasMark(cell, HandBit.Known);
  }
}

/** Writes over the cards in hand with what they are now, and over the blank records of face-down units. */
function writeChanges(
  state: KardsState,
  features: Float64Array,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const card = handPlace(player, index);
    const slot = at + HAND_AT + index * SLOT_SIZE;
    if (isAsPrinted(state, card)) continue;
    out.words[wordAt(slot)] = packBytes(
      shown(attackAt(state, card)),
      shown(defenseAt(state, card)),
      shown(activationCostAt(state, card)),
      shown(costInHand(state, card)),
    );
    writeKeywords(state, card, out, slot);
  }
  for (let rest = state.faceDown; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const card = shownAs(state, unit, player);
    const slot = at + BOARD_AT + placeOfUnit(state, player, unit) * SLOT_SIZE;
    const row = cardAt(state, card).index * ROW_SIZE;
    // The enemy's has no type at all, which tells it from any other unit.
    out.longs[longAt(slot + ARMOR_AT)] = card === unit ? 0 : features[row + ROW_TYPE];
    out.longs[longAt(slot + ABILITIES_AT)] = features[row + ROW_ABILITIES];
    out.longs[longAt(slot + ABILITIES_AT) + 1] = features[row + ROW_ABILITIES + 1];
    out.bytes[slot] = shown(attackAt(state, card));
    out.bytes[slot + 1] = shown(Math.max(1, defenseAt(state, card)));
    writeKeywords(state, card, out, slot);
  }
}

function isAsPrinted(state: KardsState, card: Thing): boolean {
  let changes = costOf(cellAt(state, card)) ^ costOf(cardAt(state, card).handCell);
  for (let note = Note.Stats; note <= Note.Flags; note++) changes |= state.note(card, note);
  return changes === 0;
}

function writeKeywords(
  state: KardsState,
  card: Thing,
  { bytes, longs }: ObservationBuffer,
  slot: number,
): void {
  const keywords = keywordsAt(state, card);
  longs[longAt(slot + KEYWORDS_AT)] = KEYWORD_LONGS[basicKeywordsIn(keywords)];
  bytes[slot + ARMOR_AT] = armorIn(keywords);
  bytes[slot + ARMOR_AT + 1] = countOtherKeywords(keywords, pluginKeywordsAt(state, card));
}

/** A hand's cell stops at a cost that nobody can pay, so one that is as printed there is read from the card. */
function costInHand(state: KardsState, place: Thing): number {
  const card = cardAt(state, place);
  const cost = costOf(cellAt(state, place));
  return cost === costOf(card.handCell) ? card.cost : cost;
}

function copySlot(source: Float64Array, from: number, target: Float64Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
  target[to + 4] = source[from + 4];
}
