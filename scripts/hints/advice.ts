import { loadAgent } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game, Ruleset } from '../../env/core/game.js';
import { type Coach, type Policy, type RatedMove, redraws } from './coach.js';

export interface Advice {
  readonly best: RatedMove;
  readonly moves: readonly RatedMove[];
  /** The trained agent's estimate. Null where a scripted bot had to advise. */
  readonly winChance: number | null;
}

const TRIALS = 32;

const trainedAgents = new WeakMap<Ruleset, Promise<Agent | null>>();

/** Null for options that it was not made for. */
function trainedAgent(game: Game): Promise<Agent | null> {
  const agent =
    trainedAgents.get(game.ruleset) ??
    loadAgent('pretrained', game).catch((error: unknown) => {
      if (error instanceof UsageError) return null;
      throw error;
    });
  trainedAgents.set(game.ruleset, agent);
  return agent;
}

/** 1 if the action wins at once in every redrawn game, -1 if it loses in every one, and otherwise 0. */
function sureResult(game: Game, action: number): number {
  const rewards = redraws(game, TRIALS).map((trial) => (trial.apply(action), trial.reward(game.player)));
  return rewards.every((reward) => reward === rewards[0]) ? rewards[0] : 0;
}

/** The agent's likeliest move, except that a sure win is never missed and a sure loss comes last. */
export async function advise(game: Game, coach: Coach): Promise<Advice> {
  const agent = await trainedAgent(game);
  const policy: Policy = (position) => {
    if (agent !== null) return agent.policy!(position.seat());
    const action = position.ruleset.bots[coach.bot].act(position.seat());
    return Array.from({ length: position.actionCount }, (_, each) => +(each === action));
  };
  const moves = coach.moves(policy);
  const scores = moves.map(({ action, probability }) => 2 * sureResult(game, action) + probability);
  const value = agent?.assess!(game.seat()).value;
  const winChance = value === undefined ? null : Math.min(0.99, Math.max(0.01, (value + 1) / 2));
  return { best: moves[scores.indexOf(Math.max(...scores))], moves, winChance };
}
