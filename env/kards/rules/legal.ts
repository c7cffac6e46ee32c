import type { ActionSet } from '../../core/action-set.js';
import { lowest, only, withoutLowest } from '../../core/bits.js';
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
} from '../actions.js';
import { CardType, isUnit } from '../cards/card.js';
import { FRONT, Global, Group, Pile, Side, Stage, type UnitSet } from '../state/cells.js';
import { LINE_SIZE, MOST_ACTIONS_IN_PHASE } from '../state/limits.js';
import { entryPositions, type Line, positionsOf, unitAt } from '../state/line.js';
import { hasMark, Held, type KardsState } from '../state/state.js';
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
  const movers = funded & ableToMove(state);
  const attackers = funded & ableToAttack(state);
  if (movers !== 0 && isFrontOpenTo(state, player)) listMoves(state, player, movers, legal);
  if (attackers === 0) return;
  defenses.survey(state, player);
  listAttacks(state, state.line(player), 0, attackers, legal);
  listAttacks(state, state.line(FRONT), FIRST_FRONT_PLACE, attackers, legal);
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
  const handSize = state.side(player, Side.HandSize);
  let affordable = 0;
  let units = 0;
  for (let index = 0; index < handSize; index++) {
    const card = state.handCard(player, index);
    affordable |= +(card.cost <= kredits) << index;
    units |= +isUnit(card) << index;
  }

  if (hasRoom(state, player)) {
    const positions = entryPositions(state.line(player));
    for (let rest = affordable & units; rest !== 0; rest = withoutLowest(rest)) {
      legal.add(deployAction(lowest(rest), 0), positions);
    }
  }

  let playable = 0;
  for (let rest = affordable & ~units; rest !== 0; rest = withoutLowest(rest)) {
    playable |= +canPlayTactic(state, player, lowest(rest)) << lowest(rest);
  }
  legal.add(Action.Play, playable);
}

/** Whether an order has its choices, or a countermeasure is still to be armed. */
export function canPlayTactic(state: KardsState, player: Player, handIndex: number): boolean {
  const card = state.handCard(player, handIndex);
  if (card.type === CardType.Order) return hasValidChoices(state, card, player);
  return !hasMark(state.inPile(player, Pile.Hand, handIndex), Held.Armed);
}

/** Rule 4.4. */
function unitsWithFunds(state: KardsState, player: Player): UnitSet {
  const kredits = state.side(player, Side.Kredits);
  let funded = 0;
  for (let rest = state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    funded |= +(state.activationCostOf(lowest(rest)) <= kredits) << lowest(rest);
  }
  return funded;
}

function listMoves(state: KardsState, player: Player, movers: UnitSet, legal: ActionSet): void {
  const positions = entryPositions(state.line(FRONT));
  for (let rest = positionsOf(state.line(player), movers); rest !== 0; rest = withoutLowest(rest)) {
    legal.add(moveAction(lowest(rest), 0), positions);
  }
}

function listAttacks(
  state: KardsState,
  line: Line,
  firstPlace: number,
  attackers: UnitSet,
  legal: ActionSet,
): void {
  for (let rest = positionsOf(line, attackers); rest !== 0; rest = withoutLowest(rest)) {
    const position = lowest(rest);
    const targets = defenses.targetsOf(state, unitAt(line, position));
    legal.add(attackAction(firstPlace + position, FIRST_FRONT_PLACE), targets);
  }
}
