import { includes, only, sizeOf } from '../../env/core/bits.js';
import type { Player } from '../../env/core/header.js';
import { CardType, isUnit } from '../../env/kards/state/card.js';
import { Keyword } from '../../env/kards/state/keywords.js';
import type { KardsGame } from '../../env/kards/game.js';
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
  Pile,
  Side,
  Stat,
  type UnitRef,
  type UnitSet,
} from '../../env/kards/state/cells.js';
import { affordableIn, armedIn, hasMark, unitsIn } from '../../env/kards/state/hand.js';
import {
  HAND_SIZE,
  LINE_SIZE,
  MAX_ACTIONS_IN_PHASE,
  MAX_KREDITS,
  MAX_SLOTS,
} from '../../env/kards/state/limits.js';
import { leftmost, withoutLeftmost } from '../../env/kards/state/line.js';
import { type KardsState } from '../../env/kards/state/state.js';
import { areAurasRight } from './auras.js';

/** What must hold between any two actions. These read the state itself, since views are too slow for every step. */

export function ensure(holds: boolean, invariant: string): void {
  if (!holds) throw new Error(`Broken invariant: ${invariant}.`);
}

export function checkPosition(game: KardsGame): void {
  const { state } = game;
  checkLines(state);
  checkPlayer(state, 0);
  checkPlayer(state, 1);
  ensure(areAurasRight(state), 'auras are what their sources say');
  ensure((state.group(Group.Damaged) | state.group(Group.Destroyed)) === 0, 'casualties are settled');
  ensure(state.global(Global.ActionsTaken) <= MAX_ACTIONS_IN_PHASE, 'a phase keeps to its actions');
  ensure(game.over === (game.legal.size === 0), 'only a finished game has no action');
  if (state.group(Group.Choices) !== 0) return;
  ensure(state.global(Global.QueueTail) === 0, 'no trigger is left waiting');
  const firstStands = state.defenseOf(hqOf(0)) > 0;
  const secondStands = state.defenseOf(hqOf(1)) > 0;
  ensure(game.over !== (firstStands && secondStands), 'the game ends when an HQ falls');
  ensure(game.winner === (firstStands === secondStands ? null : +secondStands), 'the HQ that stands wins');
}

export function checkRefusal(game: KardsGame, action: number): void {
  const hasReason = findRefusal(game.state, action) !== null;
  ensure(hasReason !== game.legal.has(action), 'an action is refused exactly when it is illegal');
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
  ensure(grouped === (first | second), 'a unit that has left is in no group');
}

function checkUnit(state: KardsState, unit: UnitRef, line: LineId): void {
  const defense = state.defenseOf(unit);
  const { type } = state.cardOf(unit);
  ensure(defense > 0 && defense <= fullDefense(state, unit), 'a unit has from 1 to its full defense');
  ensure(state.typeOf(unit) === type && includes(state.ofType(type), unit), "a unit has its card's type");
  let strays = 0;
  for (let keyword = Keyword.Blitz; keyword < Keyword.Count; keyword++) {
    strays |= (state.withKeyword(keyword) >> unit) ^ (state.stat(unit, Stat.Keywords) >> keyword);
  }
  ensure(!includes(strays, 0), "a unit is in its keywords' groups");
  const isExposed = line === FRONT || type === CardType.Fighter || state.has(unit, Keyword.Guard);
  ensure(!(isExposed && state.has(unit, Keyword.Smokescreen)), 'Smokescreen is only where it can be');
}

function checkPlayer(state: KardsState, player: Player): void {
  const kredits = state.side(player, Side.Kredits);
  const shown = state.side(player, Side.ShownKredits);
  const slots = state.side(player, Side.Slots);
  ensure(kredits >= 0 && kredits <= shown && shown <= MAX_KREDITS, 'kredits are in bounds');
  ensure(slots >= 0 && slots <= MAX_SLOTS, 'slots are in bounds');

  const handSize = state.side(player, Side.HandSize);
  const deckSize = state.side(player, Side.DeckSize);
  ensure(handSize >= 0 && handSize <= HAND_SIZE && deckSize >= 0, 'hand and deck are in bounds');
  ensure(
    handSize + deckSize + sizeOf(state.unitsOf(player)) + state.side(player, Side.Discards) ===
      state.side(player, Side.ListSize) + state.side(player, Side.Created),
    'cards are conserved',
  );

  let armed = 0;
  let affordable = 0;
  let units = 0;
  let known = 0;
  for (let index = 0; index < handSize; index++) {
    const held = state.inPile(player, Pile.Hand, index);
    armed |= +hasMark(held, HandBit.Armed) << index;
    affordable |= +(state.handCard(player, index).cost <= state.side(player, Side.Kredits)) << index;
    units |= +isUnit(state.handCard(player, index)) << index;
    known += +hasMark(held, HandBit.Known);
  }
  ensure(armed === armedIn(state, player) && units === unitsIn(state, player), 'the rows match the hand');
  ensure(affordable === affordableIn(state, player), 'the rows match the costs');
  ensure(known === state.side(player, Side.Known), 'known cards are counted');
}
