import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Budget, Spent } from '../learning/budget.js';

/** The training of a response against a frozen agent. */
export interface Training {
  readonly game: Game;
  readonly opponent: Agent;
  /** The opponent as the caller gave it: a name or a path can go to other threads. */
  readonly source: string | Agent;
  readonly name: string;
  readonly budget: Budget;
  readonly seed: number;
  readonly workers?: number;
  readonly out?: string;
  readonly signal?: AbortSignal;
  /** Until it returns, `response` plays what has been learned so far. */
  onProgress(spent: Spent, response: Agent): Promise<void>;
}

export interface Trained extends Spent {
  readonly response: Agent;
}
