import type { Agent } from './agent.js';
import { UsageError } from './checks.js';
import type { Game } from './game.js';
import type { Match } from './match.js';

export function applyOpponentAction(game: Game, action: number): void {
  if (!game.legal.has(action))
    throw new UsageError(`The opponent's move was refused. ${game.refusal(action)}`);
  game.applyLegal(action);
}

/** Lets the opponent move until each of the games is over or waits for its learner. */
export function playOpponent<View>(opponent: Agent<View>, matches: readonly Match<View, object>[]): void {
  if (opponent.actBatch === undefined || matches.length === 1) {
    for (let index = 0; index < matches.length; index++) {
      const match = matches[index];
      while (match.awaitsOpponent) applyOpponentAction(match.game, opponent.act(match.game.seat()));
    }
    return;
  }
  let waiting = matches;
  while ((waiting = waiting.filter((match) => match.awaitsOpponent)).length > 0) {
    const actions = opponent.actBatch(waiting.map(({ game }) => game.seat()));
    waiting.forEach(({ game }, index) => applyOpponentAction(game, actions[index]));
  }
}
