import type { ActionSet } from '../../core/action-set.js';
import { firstFew, keepIf, lowest, only, withoutLowest } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { hasValidChoices, isChoicePending } from '../abilities/resolve.js';
import {
  Action,
  attackAction,
  chooseAction,
  deployAction,
  FIRST_FRONT_PLACE,
  lineOfPlace,
  moveAction,
  PLACES,
  unitInPlace,
} from '../actions.js';
import {
  ALL_UNITS,
  FRONT,
  Global,
  Group,
  Pile,
  RECORDS,
  Side,
  Stage,
  Stat,
  type UnitSet,
} from '../state/cells.js';
import { HAND_SIZE, LINE_SIZE, MOST_ACTIONS_IN_PHASE } from '../state/limits.js';
import { entryPositions, positionsOf } from '../state/line.js';
import { costOf, hasMark, Held, type KardsState } from '../state/state.js';
import { hasRoom, isFrontOpenTo } from './battlefield.js';
import { ableToAttack, ableToMove } from './readiness.js';
import { Defenses } from './targeting.js';

const defenses = new Defenses();

export const isOutOfActions = (state: KardsState): boolean =>
  state.global(Global.ActionsTaken) >= MOST_ACTIONS_IN_PHASE;

export function listActions(state: KardsState, legal: ActionSet): void {
  const player = state.active;
  if (isChoicePending(state)) return listChoices(state, player, legal);
  legal.add(Action.End, 1);
  if (state.global(Global.Stage) === Stage.Mulligan) return listMarks(state, player, legal);
  if (isOutOfActions(state)) return;

  listCardPlays(state, player, legal);
  const funded = unitsWithFunds(state, player);
  listMoves(state, player, keepIf(isFrontOpenTo(state, player), funded & ableToMove(state)), legal);
  listAttacks(state, player, funded & ableToAttack(state), legal);
}

function listChoices(state: KardsState, player: Player, legal: ActionSet): void {
  for (let place = 0; place < PLACES; place += LINE_SIZE) {
    legal.add(
      chooseAction(place),
      positionsOf(state.line(lineOfPlace(player, place)), state.group(Group.Choices)),
    );
  }
}

function listMarks(state: KardsState, player: Player, legal: ActionSet): void {
  let unmarked = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (!hasMark(state.inPile(player, Pile.Hand, index), Held.Marked)) unmarked |= only(index);
  }
  legal.add(Action.Mark, unmarked);
}

function listCardPlays(state: KardsState, player: Player, legal: ActionSet): void {
  const kredits = state.side(player, Side.Kredits);
  let affordable = 0;
  let units = 0;
  let aimed = 0;
  // Loops here have a fixed length where they can, since an unforeseen exit costs more than the idle rounds.
  for (let index = 0; index < HAND_SIZE; index++) {
    const held = state.inPile(player, Pile.Hand, index);
    affordable |= (+(costOf(held) <= kredits) & +!hasMark(held, Held.Armed)) << index;
    units |= +hasMark(held, Held.Unit) << index;
    aimed |= +hasMark(held, Held.Aimed) << index;
  }
  affordable &= firstFew(state.side(player, Side.HandSize));

  const positions = entryPositions(state.line(player));
  for (
    let rest = keepIf(hasRoom(state, player), affordable & units);
    rest !== 0;
    rest = withoutLowest(rest)
  ) {
    legal.add(deployAction(lowest(rest), 0), positions);
  }

  let playable = affordable & ~units;
  for (let rest = affordable & aimed; rest !== 0; rest = withoutLowest(rest)) {
    if (!hasValidChoices(state, state.handCard(player, lowest(rest)), player))
      playable &= ~only(lowest(rest));
  }
  legal.add(Action.Play, playable);
}

/** Rule 4.4. */
function unitsWithFunds(state: KardsState, player: Player): UnitSet {
  const kredits = state.side(player, Side.Kredits);
  let funded = 0;
  for (let unit = lowest(ALL_UNITS); unit < RECORDS; unit++) {
    funded |= +(state.stat(unit, Stat.ActivationCost) <= kredits) << unit;
  }
  return funded & state.unitsOf(player);
}

function listMoves(state: KardsState, player: Player, movers: UnitSet, legal: ActionSet): void {
  const positions = entryPositions(state.line(FRONT));
  for (let rest = positionsOf(state.line(player), movers); rest !== 0; rest = withoutLowest(rest)) {
    legal.add(moveAction(lowest(rest), 0), positions);
  }
}

function listAttacks(state: KardsState, player: Player, attackers: UnitSet, legal: ActionSet): void {
  if (attackers === 0) return;
  defenses.survey(state, player);
  const places =
    positionsOf(state.line(player), attackers) |
    (positionsOf(state.line(FRONT), attackers) << FIRST_FRONT_PLACE);
  for (let rest = places; rest !== 0; rest = withoutLowest(rest)) {
    const place = lowest(rest);
    const type = state.typeOf(unitInPlace(state, player, place));
    legal.add(attackAction(place, FIRST_FRONT_PLACE), defenses.targetsOf(type, place >= FIRST_FRONT_PLACE));
  }
}
