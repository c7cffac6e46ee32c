import { includes, lowest, withoutLowest } from '../../core/bits.js';
import { enemyOf } from '../../core/header.js';
import { CardType } from '../state/card.js';
import { hqOf, Pile, Side, type UnitRef } from '../state/cells.js';
import { FACE_DOWN_PLACES, Permit } from '../state/extension.js';
import { costOf } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { attackAt, cardAt, handPlace, keywordsAt } from '../state/things.js';
import { Action, ACTION_PARTS, unitInPlace } from '../rules/actions.js';
import { isChoicePending } from '../rules/choices.js';
import { ableToMove, attacksLeft } from '../rules/readiness.js';
import { inReachOfHq } from '../rules/targeting.js';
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
    const { state } = lookahead.games[depth];
    if (depth === MAX_PLIES || !(isChoicePending(state) || this.mayHaveEnough(state))) return NO_LETHAL;
    const count = lookahead.list(depth);
    // Attacks on the HQ go first, so that a plain lethal is found with no wasted effort.
    for (let pass = 0; pass < 2; pass++) {
      for (let index = count - 1; index >= 0 && this.nodesLeft > 0; index--) {
        const action = lookahead.actions[depth][index];
        if (action === Action.End || attacksHq(state, action) !== (pass === 0)) continue;
        this.nodesLeft--;
        const next = lookahead.step(depth, action);
        if (next.over ? next.winner === lookahead.player : this.search(depth + 1) !== NO_LETHAL)
          return action;
      }
    }
    return NO_LETHAL;
  }

  /** An upper bound: it assumes that Guards, fighters and the enemy's front can all be cleared for free. */
  private mayHaveEnough(state: KardsState): boolean {
    const player = state.active;
    this.knapsack.clear();
    for (let rest = state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
      this.addUnit(state, lowest(rest));
    }
    for (let index = 0; index < state.side(player, Side.HandSize); index++) {
      this.addCard(state, index);
    }
    return this.knapsack.canGain(state.defenseOf(hqOf(enemyOf(player))), state.side(player, Side.Kredits));
  }

  private addUnit(state: KardsState, unit: UnitRef): void {
    const cost = state.activationCostOf(unit);
    if (includes(state.faceDown, unit))
      return this.knapsack.add(cost, attackAt(state, FACE_DOWN_PLACES + unit));
    const card = cardAt(state, unit);
    const inReach = includes(inReachOfHq(state), unit);
    const mayDoBoth = card.type === CardType.Tank || includes(state.permitted(Permit.MoveAndAttack), unit);
    const canDriveUp = !inReach && mayDoBoth && includes(ableToMove(state, 0), unit);
    const attacks = inReach || canDriveUp ? attacksLeft(state, unit, 0) : 0;
    if (attacks === 0) return;
    const damage = state.attackOf(unit) + this.lookahead.cardValues.of(card).burnInPlay;
    this.knapsack.add(canDriveUp ? 2 * cost : cost, attacks * damage);
  }

  private addCard(state: KardsState, index: number): void {
    const card = state.handCard(state.active, index);
    const held = handPlace(state.active, index);
    const keywords = keywordsAt(state, held);
    const strikesAtOnce = includes(keywords, Keyword.Blitz) && card.type !== CardType.Infantry;
    const attacks = strikesAtOnce ? 1 + +includes(keywords, Keyword.Fury) : 0;
    const { burn } = this.lookahead.cardValues.of(card);
    const cost =
      costOf(state.inPile(state.active, Pile.Hand, index)) + (burn === 0 ? card.activationCost : 0);
    if (burn + attacks > 0) this.knapsack.add(cost, burn + attacks * attackAt(state, held));
  }
}

function attacksHq(state: KardsState, action: number): boolean {
  const { kind, to } = ACTION_PARTS[action];
  return kind === 'attack' && unitInPlace(state, state.active, to) === hqOf(enemyOf(state.active));
}
