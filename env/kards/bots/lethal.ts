import { includes, lowest, withoutLowest } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { CardType } from '../state/card.js';
import { hqOf, Pile, Side } from '../state/cells.js';
import { FACE_DOWN_PLACES, Permit } from '../state/extension.js';
import { affordableIn, costOf } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { attackAt, handPlace, keywordsAt } from '../state/things.js';
import { Action, ACTION_PARTS, placeOfUnit } from '../rules/actions.js';
import { isChoicePending } from '../rules/choices.js';
import { ableToAttack, ableToMove, attacksLeft } from '../rules/readiness.js';
import { inReachOfHq } from '../rules/targeting.js';
import type { CardValues } from './card-values.js';
import { Knapsack } from './knapsack.js';
import { type Lookahead, MAX_PLIES } from './lookahead.js';

export const NO_LETHAL = -1;

/** The most actions that one search tries. */
const MAX_NODES = 120;

/** Looks for a line that wins this turn, but only while the damage that kredits can buy might be enough. */
export class LethalSearch {
  private nodesLeft = 0;
  private readonly knapsack: Knapsack = new Knapsack();

  constructor(private readonly lookahead: Lookahead) {}

  /** The first action of such a line, or `NO_LETHAL`. */
  find(): number {
    this.nodesLeft = MAX_NODES;
    return this.search(0);
  }

  private search(depth: number): number {
    const { lookahead } = this;
    const { state } = lookahead.open(depth);
    if (depth === MAX_PLIES) return NO_LETHAL;
    if (!isChoicePending(state) && !mayDealEnough(state, this.knapsack, lookahead.cardValues))
      return NO_LETHAL;
    const count = lookahead.list(depth);
    const hqPlace = placeOfUnit(state, state.active, hqOf(enemyOf(state.active)));
    // Attacks on the HQ go first, so that a plain lethal is found with no wasted effort.
    for (let pass = 0; pass < 2; pass++) {
      for (let index = count - 1; index >= 0 && this.nodesLeft > 0; index--) {
        const action = lookahead.actions[depth][index];
        if (action === Action.End || attacksPlace(action, hqPlace) !== (pass === 0)) continue;
        this.nodesLeft--;
        const next = lookahead.step(depth, action);
        if (next.over ? next.winner === lookahead.player : this.search(depth + 1) !== NO_LETHAL)
          return action;
      }
    }
    return NO_LETHAL;
  }
}

/** An upper bound: it assumes that Guards, fighters and the enemy's front can all be cleared for free. */
function mayDealEnough(state: KardsState, knapsack: Knapsack, cardValues: CardValues): boolean {
  const player = state.active;
  knapsack.clear();
  addUnits(state, knapsack, cardValues);
  for (let rest = affordableIn(state, player); rest !== 0; rest = withoutLowest(rest))
    addCard(state, lowest(rest), knapsack, cardValues);
  return knapsack.canGain(state.defenseOf(hqOf(enemyOf(player))), state.side(player, Side.Kredits));
}

function addUnits(state: KardsState, knapsack: Knapsack, cardValues: CardValues): void {
  const units = state.unitsOf(state.active);
  for (let rest = units & state.faceDown; rest !== 0; rest = withoutLowest(rest))
    knapsack.add(state.activationCostOf(lowest(rest)), attackAt(state, FACE_DOWN_PLACES + lowest(rest)));
  const inReach = inReachOfHq(state);
  const movers = ableToMove(state, 0);
  const attackers = units & ~state.faceDown & ableToAttack(state, 0) & (inReach | movers);
  for (let rest = attackers; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const card = state.cardOf(unit);
    const mustDriveUp = !includes(inReach, unit);
    if (mustDriveUp && card.type !== CardType.Tank && !includes(state.permitted(Permit.MoveAndAttack), unit))
      continue;
    const damage = state.attackOf(unit) + cardValues.of(card).burnInPlay;
    knapsack.add(state.activationCostOf(unit) << +mustDriveUp, attacksLeft(state, unit, 0) * damage);
  }
}

function addCard(state: KardsState, index: number, knapsack: Knapsack, cardValues: CardValues): void {
  const card = state.handCard(state.active, index);
  const held = handPlace(state.active, index);
  const keywords = state.isExtended ? keywordsAt(state, held) : card.keywords;
  const strikesAtOnce = includes(keywords, Keyword.Blitz) && card.type !== CardType.Infantry;
  const { burn } = cardValues.of(card);
  if (burn === 0 && !strikesAtOnce) return;
  const attacks = strikesAtOnce ? 1 + +includes(keywords, Keyword.Fury) : 0;
  const cost = costOf(state.inPile(state.active, Pile.Hand, index)) + (burn === 0 ? card.activationCost : 0);
  if (burn + attacks > 0) knapsack.add(cost, burn + attacks * attackAt(state, held));
}

function attacksPlace(action: number, place: number): boolean {
  const { kind, to } = ACTION_PARTS[action];
  return kind === 'attack' && to === place;
}
