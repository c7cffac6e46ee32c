import type { Agent } from './agent.js';
import { UsageError } from './checks.js';
import type { Game } from './game.js';

/** A game in which an opponent has one seat. */
export interface Encounter<View = unknown> {
  readonly game: Game<View>;
  readonly awaitsOpponent: boolean;
}

export class IllegalMoveError extends UsageError {
  readonly reason: string;

  constructor(game: Game, action: unknown) {
    const reason =
      action instanceof Promise
        ? 'It gave a promise, but act may not be async.'
        : game.refusal(action as number);
    super(`The opponent's move was refused. ${reason}`);
    this.reason = reason;
  }
}

export function applyOpponentAction(game: Game, action: number): void {
  if (!game.legal.has(action)) throw new IllegalMoveError(game, action);
  game.applyLegal(action);
}

/** Lets the opponent move until each of the games is over or waits for its learner. */
export function playOpponent<View>(opponent: Agent<View>, matches: readonly Encounter<View>[]): void {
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
