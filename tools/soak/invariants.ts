import { includes, only, sizeOf } from '../../env/core/bits.js';
import type { Player } from '../../env/core/header.js';
import { CardType, isUnit } from '../../env/kards/state/card.js';
import { Keyword } from '../../env/kards/state/keywords.js';
import type { KardsGame, KardsRuleset } from '../../env/kards/game.js';
import { isChoicePending } from '../../env/kards/rules/choices.js';
import { findRefusal } from '../../env/kards/rules/refusals.js';
import { fullDefense } from '../../env/kards/rules/stats.js';
import {
  ALL_UNITS,
  FRONT,
  Global,
  Group,
  GROUP_COUNT,
  HandBit,
  hqOf,
  type LineId,
  NO_UNIT,
  Pile,
  Side,
  Stat,
  type UnitRef,
  type UnitSet,
} from '../../env/kards/state/cells.js';
import { affordableIn, armedIn, costOf, hasMark, unitsIn } from '../../env/kards/state/hand.js';
import {
  HAND_SIZE,
  LINE_SIZE,
  MAX_ACTIONS_IN_PHASE,
  MAX_DECK_CARDS,
  MAX_EXTRA_SLOTS,
  MAX_GROWTH,
  MAX_KREDITS,
  MAX_SLOTS,
  MAX_TURNS,
} from '../../env/kards/state/limits.js';
import { leftmost, withoutLeftmost } from '../../env/kards/state/line.js';
import { type KardsState } from '../../env/kards/state/state.js';
import { areAurasRight } from './auras.js';
import { ensure, ensureEqual } from './checking.js';
import { checkExtension } from './extension.js';

/** What must hold between any two actions. These read the state itself, since views are too slow for every step. */

export function checkPosition(game: KardsGame): void {
  const { state } = game;
  checkLines(state);
  checkPlayer(state, 0);
  checkPlayer(state, 1);
  checkConservation(state);
  if (state.isExtended) checkExtension(state);
  ensure(areAurasRight(state), 'auras are what their sources say');
  ensure((state.group(Group.Damaged) | state.group(Group.Destroyed)) === 0, 'casualties are settled');
  ensure(state.global(Global.ActionsTaken) <= MAX_ACTIONS_IN_PHASE, 'a phase keeps to its actions');
  ensure(game.over === (game.legal.size === 0), 'only a finished game has no action');
  if (isChoicePending(state)) return;
  ensure(state.global(Global.QueueTail) === 0, 'no trigger is left waiting');
  const firstStands = state.defenseOf(hqOf(0)) > 0;
  const secondStands = state.defenseOf(hqOf(1)) > 0;
  const isOutOfTurns = game.over && state.isExtended && state.global(Global.Turn) === MAX_TURNS;
  ensure(game.over !== (firstStands && secondStands) || isOutOfTurns, 'the game ends when an HQ falls');
  ensure(game.winner === (firstStands === secondStands ? null : +secondStands), 'the HQ that stands wins');
}

export function checkRefusal(game: KardsGame, action: number): void {
  const hasReason = findRefusal(game.state, action) !== null;
  ensure(hasReason !== game.legal.has(action), 'an action is refused exactly when it is illegal');
}

const spares: WeakMap<KardsRuleset, KardsGame[]> = new WeakMap();

/** A game of the same rules that a check may overwrite. Making one costs more than a check does. */
function spareOf(game: KardsGame, index: number): KardsGame {
  if (!spares.has(game.ruleset)) spares.set(game.ruleset, []);
  return (spares.get(game.ruleset)![index] ??= game.clone());
}

export function checkResample(game: KardsGame, viewer: Player, seed: number): void {
  const sample = game.resample(viewer, seed, spareOf(game, 0));
  checkPosition(sample);
  const hasSameActions =
    game.player !== viewer || String(sample.legalActions()) === String(game.legalActions());
  ensure(hasSameActions, 'a resampled game gives its player the same actions');
  ensureEqual(sample.observation(viewer), game.observation(viewer), 'a resampled game looks the same');
  const fromSample = sample.resample(viewer, seed + 1, spareOf(game, 1));
  const fromTruth = game.resample(viewer, seed + 1, spareOf(game, 0));
  ensureEqual(fromSample.cells, fromTruth.cells, 'a resample depends only on what its player knows');
}

/** Returns what stands on the line. */
function checkLine(state: KardsState, line: LineId): UnitSet {
  let members = 0;
  let length = 0;
  for (let rest = state.line(line); rest !== 0; rest = withoutLeftmost(rest), length++) {
    const unit = leftmost(rest);
    members |= only(unit);
    if (includes(ALL_UNITS, unit)) checkUnit(state, unit, line);
  }
  ensure(length <= LINE_SIZE && length === sizeOf(members), 'a line holds up to five different things');
  return members;
}

function checkLines(state: KardsState): void {
  const front = checkLine(state, FRONT);
  const first = state.forcesOf(0);
  const second = state.forcesOf(1);
  ensure(front === state.group(Group.AtFront), 'the front line and its group agree');
  ensure((front & first) === front || (front & second) === front, 'the front has one owner');
  ensure(checkLine(state, 0) === (first & ~front), "player 0's support line holds their other things");
  ensure(checkLine(state, 1) === (second & ~front), "player 1's support line holds their other things");
  ensure((first & second) === 0, 'a unit has one owner');
  ensure(includes(first & ~front, hqOf(0)) && includes(second & ~front, hqOf(1)), 'HQs stay in support');

  let grouped = 0;
  for (let group = 0; group < GROUP_COUNT; group++) grouped |= state.group(group);
  // The bit of no unit marks a choice of a card or an option.
  if (state.isExtended && isChoicePending(state)) grouped &= ~only(NO_UNIT);
  ensure(grouped === (first | second), 'a unit that has left is in no group');
}

function checkUnit(state: KardsState, unit: UnitRef, line: LineId): void {
  const defense = state.defenseOf(unit);
  const isFaceDown = includes(state.faceDown, unit);
  const type = isFaceDown ? CardType.Infantry : state.cardOf(unit).type;
  ensure(defense > 0 && defense <= fullDefense(state, unit), 'a unit has from 1 to its full defense');
  ensure(
    state.typeOf(unit) === type && includes(state.ofType(type), unit) !== isFaceDown,
    "a unit has its card's type, unless it is face down",
  );
  const size = Math.max(Math.abs(state.stat(unit, Stat.Attack)), state.stat(unit, Stat.MaxDefense));
  ensure(size < 2 * MAX_GROWTH, 'no stat nears the limit of its cell');
  let strays = 0;
  for (let keyword = Keyword.Blitz; keyword < Keyword.Count; keyword++) {
    strays |= (state.withKeyword(keyword) >> unit) ^ (state.stat(unit, Stat.Keywords) >> keyword);
  }
  ensure(!includes(strays, 0), "a unit is in its keywords' groups");
  const isExposed = line === FRONT || type === CardType.Fighter || state.has(unit, Keyword.Guard);
  ensure(!(isExposed && state.has(unit, Keyword.Smokescreen)), 'Smokescreen is only where it can be');
}

/** How many more cards a player has than they brought and made. */
const surplusOf = (state: KardsState, player: Player): number =>
  state.side(player, Side.HandSize) +
  state.side(player, Side.DeckSize) +
  sizeOf(state.unitsOf(player)) +
  state.side(player, Side.Discards) -
  state.side(player, Side.ListSize) -
  state.side(player, Side.Created);

/** Only in an extended state can a card change sides. */
function checkConservation(state: KardsState): void {
  const first = surplusOf(state, 0);
  ensure(first + surplusOf(state, 1) === 0 && (first === 0 || state.isExtended), 'cards are conserved');
}

function checkPlayer(state: KardsState, player: Player): void {
  const kredits = state.side(player, Side.Kredits);
  const shown = state.side(player, Side.ShownKredits);
  const slots = state.side(player, Side.Slots);
  ensure(kredits >= 0 && kredits <= shown && shown <= MAX_KREDITS, 'kredits are in bounds');
  ensure(slots >= 0 && slots <= (state.isExtended ? MAX_EXTRA_SLOTS : MAX_SLOTS), 'slots are in bounds');

  ensure(Math.abs(state.defenseOf(hqOf(player))) < 2 * MAX_GROWTH, 'no stat nears the limit of its cell');

  const handSize = state.side(player, Side.HandSize);
  const deckSize = state.side(player, Side.DeckSize);
  ensure(handSize >= 0 && handSize <= HAND_SIZE, 'the hand is in bounds');
  ensure(deckSize >= 0 && deckSize <= MAX_DECK_CARDS, 'the deck is in bounds');

  let armed = 0;
  let affordable = 0;
  let units = 0;
  let known = 0;
  for (let index = 0; index < handSize; index++) {
    const held = state.inPile(player, Pile.Hand, index);
    armed |= +hasMark(held, HandBit.Armed) << index;
    const cost = state.isExtended ? costOf(held) : state.handCard(player, index).cost;
    affordable |= +(cost <= kredits) << index;
    units |= +isUnit(state.handCard(player, index)) << index;
    known += +hasMark(held, HandBit.Known);
  }
  ensure(armed === armedIn(state, player) && units === unitsIn(state, player), 'the rows match the hand');
  ensure(affordable === affordableIn(state, player), 'the rows match the costs');
  ensure(known === state.side(player, Side.Known), 'known cards are counted');
}
