import { either, keepIf, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { FRONT, Global, Group, HandBit, Pile, Side, Stage, Stat, type UnitSet } from '../state/cells.js';
import { ExtraSide } from '../state/extension.js';
import { affordableIn, armedIn, type HandSet, hasMark, targetedIn, unitsIn } from '../state/hand.js';
import { LINE_SIZE, MAX_ACTIONS_IN_PHASE } from '../state/limits.js';
import {
  firstHalf,
  lengthOf,
  pairOf,
  positionsOf,
  positionsOfEach,
  secondHalf,
  unitAt,
} from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { handPlace } from '../state/things.js';
import { Action, chooseAction, FIRST_FRONT_PLACE, lineOfPlace, PLACES } from './actions.js';
import { hasRoom, isFrontOpenTo } from './battlefield.js';
import { answers, choiceKind, ChoiceKind, hasValidChoices, isChoicePending } from './choices.js';
import { faceDownOf } from './knowledge.js';
import type { LegalSet } from './legal-set.js';
import { ableToAttack, ableToMove } from './readiness.js';
import { Defenses, mayHaveTargets } from './targeting.js';

const defenses = new Defenses();

export const isOutOfActions = (state: KardsState): boolean =>
  state.global(Global.ActionsTaken) >= MAX_ACTIONS_IN_PHASE;

export function listActions(state: KardsState, legal: LegalSet): void {
  const player = state.active;
  if (isChoicePending(state)) return legal.setBasics(choiceActions(state, player));
  if (state.global(Global.Stage) === Stage.Mulligan)
    return legal.setBasics(only(Action.End) | (unmarkedIn(state, player) << Action.Mark));
  legal.setBasics(only(Action.End));
  if (isOutOfActions(state)) return;

  listCardPlays(state, player, legal);
  listUnitActions(state, player, legal);
}

/** One bit for each action. A choice with no answer is passed by ending. */
function choiceActions(state: KardsState, player: Player): number {
  if (choiceKind(state) !== ChoiceKind.Target) return answers(state) << Action.Choose || only(Action.End);
  let actions = 0;
  for (let place = 0; place < PLACES; place += LINE_SIZE) {
    const line = state.line(lineOfPlace(player, place));
    actions |= positionsOf(line, state.group(Group.Choices)) << chooseAction(place);
  }
  return actions;
}

function unmarkedIn(state: KardsState, player: Player): HandSet {
  let unmarked = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    if (!hasMark(state.inPile(player, Pile.Hand, index), HandBit.Marked)) unmarked |= only(index);
  }
  return unmarked;
}

export const unplayableIn = (state: KardsState, player: Player): HandSet =>
  state.isExtended ? state.extraSide(player, ExtraSide.Unplayable) : 0;

function listCardPlays(state: KardsState, player: Player, legal: LegalSet): void {
  const affordable = affordableIn(state, player) & ~unplayableIn(state, player);
  const deployable = keepIf(hasRoom(state, player), affordable & unitsIn(state, player));
  let playable = affordable & ~unitsIn(state, player) & ~armedIn(state, player);
  for (let rest = playable & targetedIn(state, player); rest !== 0; rest = withoutLowest(rest)) {
    if (!hasValidChoices(state, state.handCard(player, lowest(rest)), handPlace(player, lowest(rest))))
      playable &= ~only(lowest(rest));
  }
  legal.setCardPlays(deployable, lengthOf(state.line(player)) + 1, playable);
}

/** Rule 4.4. */
function affordableUnits(state: KardsState, player: Player, units: UnitSet): UnitSet {
  const kredits = state.side(player, Side.Kredits);
  let affordable = 0;
  for (let rest = units; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    affordable |= +(state.stat(unit, Stat.ActivationCost) <= kredits) << unit;
  }
  return affordable;
}

function listUnitActions(state: KardsState, player: Player, legal: LegalSet): void {
  const faceDown = faceDownOf(state, player);
  const readyToMove = keepIf(isFrontOpenTo(state, player), ableToMove(state, faceDown));
  const readyToAttack = ableToAttack(state, faceDown) & mayHaveTargets(state, player);
  const affordable = affordableUnits(state, player, (readyToMove | readyToAttack) & state.unitsOf(player));
  if (affordable === 0) return;
  const attackers = readyToAttack & affordable;
  const support = state.line(player);
  const front = state.line(FRONT);
  const inSupport = positionsOfEach(support, pairOf(readyToMove & affordable, attackers));
  legal.setMoves(firstHalf(inSupport), lengthOf(front) + 1);
  if (attackers === 0) return;

  const attackingPlaces = secondHalf(inSupport) | (positionsOf(front, attackers) << FIRST_FRONT_PLACE);
  defenses.scan(state, enemyOf(player), attackers);
  for (let rest = attackingPlaces; rest !== 0; rest = withoutLowest(rest)) {
    const place = lowest(rest);
    const isAtFront = place >= FIRST_FRONT_PLACE;
    const unit = unitAt(either(isAtFront, front, support), place - keepIf(isAtFront, FIRST_FRONT_PLACE));
    const targets = state.isExtended
      ? defenses.targetsFor(state, unit)
      : defenses.targetsOf(state.typeOf(unit), isAtFront);
    legal.setAttacks(place, targets);
  }
}
