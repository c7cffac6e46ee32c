import type { Agent } from '../../core/agent.js';
import { enemyOf } from '../../core/header.js';
import { requireSeat, type Seat } from '../../core/seat.js';
import { Global, hqOf, Pile, Stage } from '../state/cells.js';
import { costOf } from '../state/hand.js';
import { Action, ACTION_PARTS, unitInPlace } from '../rules/actions.js';
import { isChoicePending } from '../rules/choices.js';
import { Lookahead, type Position, sampleGame } from './lookahead.js';

const WIN = 2 ** 20;

/** An action is judged with up to this many of the choices that it asks for. */
const MAX_CHOICES = 2;

/** How much it likes each kind of play, in the points of `evaluate`. */
const LIKING = { card: 200, cardKredit: 100, hqAttack: 100 } as const;

/** It misjudges each play by up to this many points. */
const MISJUDGEMENT = 40;

function scoreOf(lookahead: Lookahead, depth: number, action: number): number {
  const game = lookahead.step(depth, action);
  if (game.over) return game.winner === lookahead.player ? WIN : -WIN;
  if (!isChoicePending(game.state) || depth === MAX_CHOICES) return lookahead.evaluate(depth + 1);
  let best = -WIN;
  for (let index = lookahead.list(depth + 1) - 1; index >= 0; index--) {
    best = Math.max(best, scoreOf(lookahead, depth + 1, lookahead.actions[depth + 1][index]));
  }
  return best;
}

function likingFor({ state }: Position, action: number): number {
  const { kind, from, to } = ACTION_PARTS[action];
  const player = state.active;
  if (kind === 'deploy' || kind === 'play')
    return LIKING.card + LIKING.cardKredit * costOf(state.inPile(player, Pile.Hand, from));
  return kind === 'attack' && unitInPlace(state, player, to) === hqOf(enemyOf(player)) ? LIKING.hqAttack : 0;
}

function decide(lookahead: Lookahead, seat: Seat): number {
  const { root } = lookahead;
  if (root.state.global(Global.Stage) === Stage.Mulligan) return Action.End;
  const mustAnswer = isChoicePending(root.state);
  lookahead.begin();
  const before = lookahead.evaluate(0);
  let choice: number = Action.End;
  let best = -Infinity;
  for (let index = 0, count = lookahead.list(0); index < count; index++) {
    const action = lookahead.actions[0][index];
    if (action === Action.End) continue;
    const gain = scoreOf(lookahead, 0, action) - before;
    if (gain <= 0 && !mustAnswer) continue;
    const appeal = gain + (gain > 0 ? likingFor(root, action) + seat.randomBelow(MISJUDGEMENT) : 0);
    if (appeal <= best) continue;
    best = appeal;
    choice = action;
  }
  return choice;
}

/**
 * Plays as a person who is new to the game does. Every play gains something, and a win in one play is taken.
 * But it keeps any opening hand, spends on its dearest card before it thinks of its units, and attacks the HQ
 * when a trade would be better. It never plans two plays together.
 */
export function createBeginner(): Agent {
  let lookahead: Lookahead | undefined;
  return {
    act(seat: Seat): number {
      const root = sampleGame(requireSeat(seat), lookahead?.root);
      if (lookahead?.root !== root) lookahead = new Lookahead(root);
      return decide(lookahead, seat);
    },
  };
}
